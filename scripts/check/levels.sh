#!/usr/bin/env bash
# Plays each level against the one below, and fails unless it scores 65%. Load does not change the games.
set -euo pipefail

if (($# < 1)) || [[ ! "${*:2}" =~ ^([1-9][0-9]*( ([2-9]|10))*)?$ ]]; then
    echo "usage: [CONCURRENCY=1] [NODES=1000000] $0 SOWFLIP [GAMES [LEVEL...]], with levels from 2 to 10" >&2
    exit 2
fi
sowflip=$1 games=${2:-200} levels=("${@:3}")
((${#levels[@]})) || levels=({2..10})
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

failed=0
for variant in othello oware; do
    for level in "${levels[@]}"; do
        out=$folder/$variant-$level
        # The lower levels stop sooner by themselves. Level 10 gets a fraction of its usual second.
        "$sowflip" match --variant "$variant" --games "$games" --concurrency "${CONCURRENCY:-1}" --out "$out" \
            --openings random:6 --each "nodes=${NODES:-1000000}" \
            --engine "option.level=$level" --engine "option.level=$((level - 1))" >/dev/null
        [[ $("$sowflip" report --json "$out") =~ \"wins\":([0-9]+),\"draws\":([0-9]+),\"losses\":([0-9]+) ]]
        wins=${BASH_REMATCH[1]} draws=${BASH_REMATCH[2]} losses=${BASH_REMATCH[3]} verdict=
        percent=$((50 * (2 * wins + draws) / games))
        ((percent >= 65)) || verdict=", too little"
        ! grep -q '"fault":' "$out/games.jsonl" || verdict=", with forfeits"
        echo "$variant, level $level against $((level - 1)): +$wins =$draws -$losses, $percent%$verdict"
        [[ -z $verdict ]] || failed=1
    done
done
exit "$failed"
