#!/usr/bin/env bash
# Checks the readers on a folder of real game files, the HTML pages in a browser, and the completions in Bash.
# It needs Chromium and Playwright for Python.
set -euo pipefail

if (($# != 2)); then
    echo "usage: $0 SOWFLIP DATA_FOLDER" >&2
    exit 2
fi
sowflip=$1 data=$2 scripts=$(dirname "$0")

python3 "$scripts/files.py" "$sowflip" "$data"
python3 "$scripts/pages.py" "$sowflip"

# shellcheck disable=SC1090
source <("$sowflip" completions bash)
COMP_WORDS=(sowflip convert --to s) COMP_CWORD=3
_sowflip sowflip s --to
[[ ${COMPREPLY[*]} == sgf ]]
echo "Bash completes a format's name."
