@echo off
rem For Task Scheduler. Checks the table and pulls its games, and opens an alert if either fails.
"%~dp0python.exe" "%~dp0launcher.py" nightly %*
exit /b %errorlevel%
