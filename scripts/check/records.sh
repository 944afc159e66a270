#!/usr/bin/env bash
# The checks of game files that need more than Rust: real files, a browser, and a shell.
set -euo pipefail

if (($# != 2)); then
    echo "usage: $0 SOWFLIP DATA_FOLDER" >&2
    exit 2
fi
sowflip=$1 data=$2 scripts=$(dirname "$0")

if ! command -v chromium >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-dejavu-core
fi
python3 -c 'import playwright' 2>/dev/null || python3 -m pip install --quiet playwright==1.66.1

python3 "$scripts/files.py" "$sowflip" "$data"
python3 "$scripts/pages.py" "$sowflip"

# shellcheck disable=SC1090
source <("$sowflip" completions bash)
COMP_WORDS=(sowflip convert --to s) COMP_CWORD=3
_sowflip sowflip s --to
[[ ${COMPREPLY[*]} == sgf ]]
echo "Bash completes a format's name."
