#!/usr/bin/env bash
# Tests the whole pipeline: trains the 4×4 network from scratch, and measures it against solved values.
set -euo pipefail

if [ $# -ne 1 ]; then
    echo "usage: $0 SOWFLIP (a build with the feature train)" >&2
    exit 2
fi
sowflip=$1

# In discs. The initial random network has an error of about 10.
max_error=1.5

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

error_of() {
    "$sowflip" train othello4 error "$folder/$1/othello4.bin" "$folder/fresh" | awk '$1 == "all" { print $NF }'
}

SOWFLIP=$sowflip START=nothing ROUNDS=1 GAMES=10000 FIT='--epochs 12 --head-rate 0.005' \
    "$(dirname "$0")/network.sh" othello4 "$folder"
if [ "$(<"$folder/1/best")" != 1 ]; then
    echo "$0: the new network did not beat the random one" >&2
    exit 1
fi

"$sowflip" train othello4 selfplay "$folder/fresh" --batches 1 --batch-size 1000 --depth 1 --solve 12 --seed 999
before=$(error_of 0) after=$(error_of 1)
echo "the error against solved values fell from $before to $after discs; at most $max_error is allowed"
awk -v error="$after" -v max=$max_error 'BEGIN { exit !(error > 0 && error <= max) }'
