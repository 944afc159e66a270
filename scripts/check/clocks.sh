#!/usr/bin/env bash
# Plays on very short clocks with no time margin, and fails on any forfeit. Run it on a quiet machine.
set -euo pipefail

if (($# < 1 || $# > 2)) || [[ ! ${2:-200} =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: [CONCURRENCY=1] $0 SOWFLIP [GAMES-FOR-EACH-CLOCK]" >&2
    exit 2
fi
sowflip=$1 games=$(((${2:-200} + 1) / 2))
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

failed=0
for clock in 1+0.01 1; do
    for variant in othello oware; do
        out=$folder/$variant-$clock
        "$sowflip" match --variant "$variant" --games "$games" --concurrency "${CONCURRENCY:-1}" --out "$out" \
            --each "tc=$clock" timemargin=0 --engine name=native --engine name=uci proto=uci >/dev/null
        played=$(wc -l <"$out/games.jsonl")
        forfeits=$(grep -c '"fault":' "$out/games.jsonl" || true)
        echo "$variant at tc=$clock: $forfeits forfeits in $played games"
        ((forfeits == 0 && played == games)) || failed=1
    done
done
exit "$failed"
