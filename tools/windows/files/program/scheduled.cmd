@echo off
rem Task Scheduler runs a copy of this that is kept outside the extracted zip, because an update
rem deletes that folder. The first argument is the folder that the zip is extracted into.
setlocal
set "job="
pushd "%~1"
if errorlevel 1 goto missing
for /d %%f in (*) do if exist "%%f\program\scheduled.cmd" set "job=%%f\program"
if not defined job goto missing
"%job%\python.exe" "%job%\launcher.py" nightly %2 %3 %4 %5 %6 %7 %8 %9
exit /b %errorlevel%

:missing
set "alert=%~dp0Table needs attention.txt"
>"%alert%" echo No games were pulled, because the Aaronson Oracle's folder is no longer in "%~1".
>>"%alert%" echo Extract the zip again, and double-click "Schedule the nightly pull" in it.
start "" notepad "%alert%"
exit /b 1
