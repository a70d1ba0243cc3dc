@echo off
setlocal
title Aaronson Oracle
if not exist "%~dp0program\python.exe" (
    echo This cannot run from inside the zip. Right-click the zip, and choose Extract All.
    pause
    exit /b 1
)
"%~dp0program\python.exe" "%~dp0program\launcher.py" schedule %*
set outcome=%errorlevel%
pause
exit /b %outcome%
