@echo off
rem Double-click this to set showctl up, the first time, and open its launcher.
rem pushd, unlike cd, also works in a folder on a network share.
pushd "%~dp0.."

set "CHECK=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py -3"
%PYTHON% -c "%CHECK%" >nul 2>&1 || set "PYTHON=python"
%PYTHON% -c "%CHECK%" >nul 2>&1 || (
    echo showctl needs Python 3.11 or later. Install it from https://www.python.org/downloads/ and try again.
    pause
    exit /b 1
)
%PYTHON% scripts\launch.py || (
    echo showctl could not start. The lines above say why.
    pause
    exit /b 1
)
