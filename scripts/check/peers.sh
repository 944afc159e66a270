#!/usr/bin/env bash
# Plays a short match against the real gtp-rhino, and fails unless every game is played to its end.
set -euo pipefail

if (($# != 2)); then
    echo "usage: $0 SOWFLIP GTP_RHINO" >&2
    exit 2
fi
sowflip=$1 rhino=$2 games=6
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Black must pass in the last two, and gtp-rhino refuses to be told a pass.
printf '%s\n' f5d6c3d3 d3c3b3b2f5a3a1c1 d3c3b3b2f5a3a1c1e3 >"$folder/openings"
"$sowflip" match --games "$games" --openings "$folder/openings" --out "$folder" --log "$folder/log" \
    --engine name=sowflip depth=2 \
    --engine name=rhino cmd="$rhino" proto=gtp arg=-l arg=1

if [[ $(grep -c '"reason":"no-moves"' "$folder/games.jsonl") -ne $games ]]; then
    cat "$folder/log" >&2
    echo "error: a game was forfeited" >&2
    exit 1
fi
echo "All $games games were played to the end."
