@echo off
rem Runs the command line on the Java in JAVA_HOME or on the PATH.
setlocal
set "LIB_FOLDER=%~dp0..\lib"

rem JAVA_HOME often holds a project's older JDK. An old Java would exit with 1, which means findings.
set "JAVA_EXE=%JAVA_HOME%\bin\java.exe"
"%JAVA_EXE%" -version 2>&1 | findstr /r /c:"version .1[7-9]" /c:"version .[2-9][0-9]" >nul
if not errorlevel 1 goto run
set "JAVA_EXE=java.exe"
"%JAVA_EXE%" -version 2>&1 | findstr /r /c:"version .1[7-9]" /c:"version .[2-9][0-9]" >nul
if not errorlevel 1 goto run
echo cache-lint: needs Java 17 or later, in JAVA_HOME or on the PATH 1>&2
exit /b 2

:run
if not defined CACHE_LINT_OPTS goto start
"%JAVA_EXE%" %CACHE_LINT_OPTS% -version >nul 2>&1
if not errorlevel 1 goto start
echo cache-lint: Java does not start with the options in CACHE_LINT_OPTS 1>&2
exit /b 2

:start
set "FLAGS="
if "%~1"=="lsp" set "FLAGS=-XX:+ExitOnOutOfMemoryError -XX:C1MaxInlineSize=35"
"%JAVA_EXE%" "@%LIB_FOLDER%\jvm.options" %FLAGS% %CACHE_LINT_OPTS% -jar "%LIB_FOLDER%\cache-lint.jar" %*
exit /b %ERRORLEVEL%
