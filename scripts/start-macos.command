#!/bin/sh
# Double-click this to set showctl up, the first time, and open its launcher.
cd "$(dirname "$0")/.." || exit 1

fail() {
    echo "$1"
    echo "Press Return to close this window."
    read -r _
    exit 1
}

macos=$(sw_vers -productVersion)
[ "${macos%%.*}" -ge 13 ] || fail "showctl needs macOS 13 or later, and this is $macos. Update this Mac under Software Update."

# The Finder does not give the folders that python.org's and Homebrew's installers use.
PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"
# Plain python3 is not tried: Apple's is 3.9, or offers to download the developer tools. The first two can have MIDI.
for python in python3.12 python3.11 python3.13 python3.14; do
    if "$python" scripts/setup_environment.py 2>/dev/null; then
        "$python" scripts/launch.py || fail "showctl could not start. The lines above say why."
        exit 0
    fi
done
fail "showctl needs Python 3.11 to 3.14, and none was found. The Python that comes with macOS is too old, and 3.15 or later is too new.
Install Python 3.14 from https://www.python.org/downloads/ and try again. Any other Python can stay."
