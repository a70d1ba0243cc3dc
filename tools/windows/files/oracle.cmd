@echo off
"%~dp0program\python.exe" "%~dp0program\launcher.py" %*
exit /b %errorlevel%
