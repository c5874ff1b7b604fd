#!/bin/sh
# Double-click this to set showctl up, the first time, and open its launcher.
cd "$(dirname "$0")/.." || exit 1

# The Finder does not give the folders that python.org's and Homebrew's installers use.
PATH="$PATH:/Library/Frameworks/Python.framework/Versions/Current/bin:/opt/homebrew/bin:/usr/local/bin"
for python in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        "$python" scripts/launch.py && exit 0
        echo "showctl could not start. The lines above say why. Press Return to close this window."
        read -r _
        exit 1
    fi
done
echo "showctl needs Python 3.11 or later. Install it from https://www.python.org/downloads/ and try again."
echo "Press Return to close this window."
read -r _
exit 1
