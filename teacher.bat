@echo off
rem Windows: a double click opens the teacher's home.
pushd "%~dp0"
set PYTHON=python
for %%p in (py.exe) do if not "%%~$PATH:p"=="" set PYTHON=py
%PYTHON% start.py --teacher %*
if errorlevel 9009 echo Python 3.11+: https://www.python.org/downloads/
if errorlevel 1 pause
