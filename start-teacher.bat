@echo off
rem Windows: a double click opens the teacher's home.
pushd "%~dp0"
set PYTHON=python
py -3 -c pass >nul 2>nul
if not errorlevel 1 set PYTHON=py -3
%PYTHON% -c pass >nul 2>nul
if errorlevel 1 echo Python 3.11+: https://www.python.org/downloads/
%PYTHON% start.py --teacher %*
if errorlevel 1 pause
