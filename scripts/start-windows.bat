@echo off
rem Double-click this to set showctl up, the first time, and open its launcher.
rem pushd, unlike cd, also works in a folder on a network share.
pushd "%~dp0.."

rem The first two can have MIDI.
set "PYTHON="
for %%P in ("py -3.12" "py -3.11" "py -3.13" "py -3.14" "python") do call :try %%P
if not defined PYTHON (
    echo showctl needs Python 3.11 to 3.14, 64-bit, for Intel and AMD. That kind also runs on Windows 11 on Arm.
    echo Install Python 3.14 from https://www.python.org/downloads/ and try again, or use showctl's installer.
    pause
    exit /b 1
)
%PYTHON% scripts\launch.py
if not %errorlevel%==0 (
    echo showctl could not start. The lines above say why.
    pause
    exit /b 1
)
exit /b 0

:try
if defined PYTHON exit /b
%~1 scripts\setup_environment.py >nul 2>&1
if %errorlevel%==0 set "PYTHON=%~1"
