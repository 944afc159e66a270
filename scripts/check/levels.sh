#!/usr/bin/env bash
# Plays each level against the one below, and fails unless it scores 65%. With OLDER, plays it against
# the same level of that binary, and fails unless it scores 35 to 65%. The machine's load does not change the games.
set -euo pipefail

if [[ -n ${OLDER:-} ]]; then
    lowest=1 highest=9 min_percent=35 max_percent=65 gap=0 opponent=(name=older "cmd=$OLDER") label="the older "
else
    lowest=2 highest=10 min_percent=65 max_percent=100 gap=1 opponent=(name=lower) label=
fi
usage() {
    echo "usage: [CONCURRENCY=1] [NODES=1000000] [OLDER=SOWFLIP] $0 SOWFLIP [GAMES [LEVEL...]]," \
        "with levels from $lowest to $highest" >&2
    exit 2
}
sowflip=${1:-} games=${2:-200} levels=("${@:3}")
[[ -n $sowflip && $games =~ ^[1-9][0-9]*$ ]] || usage
known=$(seq -s ' ' "$lowest" "$highest")
((${#levels[@]})) || read -ra levels <<<"$known"
for level in "${levels[@]}"; do
    [[ " $known " == *" $level "* ]] || usage
done
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

failed=0
for variant in othello oware; do
    for level in "${levels[@]}"; do
        out=$folder/$variant-$level
        # The node limit binds only the highest levels. It gives level 10 a fraction of its usual second a move.
        "$sowflip" match --variant "$variant" --games "$games" --concurrency "${CONCURRENCY:-1}" --out "$out" \
            --openings random:6 --each "nodes=${NODES:-1000000}" \
            --engine "option.level=$level" --engine "${opponent[@]}" "option.level=$((level - gap))" >/dev/null
        [[ $("$sowflip" report --json "$out") =~ \"wins\":([0-9]+),\"draws\":([0-9]+),\"losses\":([0-9]+) ]]
        wins=${BASH_REMATCH[1]} draws=${BASH_REMATCH[2]} losses=${BASH_REMATCH[3]} verdict=
        percent=$((50 * (2 * wins + draws) / games))
        ((percent >= min_percent)) || verdict=", too little"
        ((percent <= max_percent)) || verdict=", too much"
        ! grep -q '"fault":' "$out/games.jsonl" || verdict=", with forfeits"
        echo "$variant, level $level against $label$((level - gap)): +$wins =$draws -$losses, $percent%$verdict"
        [[ -z $verdict ]] || failed=1
    done
done
exit "$failed"
