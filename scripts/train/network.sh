#!/usr/bin/env bash
# Improves a variant's network for as long as it is left running, in rounds of self-play, a fit and a match.
# It may be killed at any time; run it again with the same folder to resume. See docs/training.md.
set -euo pipefail
root=$(dirname "$0")/../..

if [ $# -ne 2 ]; then
    echo "usage: [SETTING=VALUE ...] $0 VARIANT FOLDER" >&2
    exit 2
fi
variant=$1 folder=$2

case $variant in
    othello) depth=3 solve=13 games=200000 match='nodes=5000' openings=random:8 ;;
    othello6) depth=6 solve=16 games=20000 match='nodes=1000' openings=random:6 ;;
    # Any real search solves 4×4, and it has few openings.
    othello4) depth=1 solve=12 games=10000 match='depth=1' openings=random:5 MATCH_GAMES=${MATCH_GAMES:-100} ;;
    othello10) depth=3 solve=12 games=10000 match='nodes=3000' openings=random:8 ;;
    kalah) depth=7 solve=14 games=20000 match='nodes=1000' openings=random:4 ;;
    oware | abapa) depth=4 solve=0 games=100000 match='nodes=3000' openings=random:8 ;;
    *) echo "$0: '$variant' is not a plain variant's own name" >&2; exit 2 ;;
esac
: "${START:=$root/weights/$variant.bin}" "${DEPTH:=$depth}" "${SOLVE:=$solve}" "${GAMES:=$games}" "${SEEDS:=15}"
: "${MATCH_GAMES:=1000}" "${THREADS:=1}" "${SEED:=0}"
read -ra fit_flags <<<"${FIT:-}"
batch_size=100

say() {
    echo "$(date '+%F %T') $*"
}

# Copies so that a kill leaves no half of a file.
put() {
    mkdir -p "$(dirname "$2")"
    cp "$1" "$2.partial"
    mv "$2.partial" "$2"
}

train() {
    "$sowflip" train "$variant" --threads "$THREADS" "$@"
}

# The folder keeps its own copies of the program and the first weights, so that later work on them does no harm.
prepare() {
    sowflip=$folder/bin/sowflip
    if [ -n "${SOWFLIP:-}" ]; then
        put "$SOWFLIP" "$sowflip"
    elif [ ! -x "$sowflip" ]; then
        cargo install --quiet --locked --features train --path "$root" --root "$folder"
    fi
    if [ ! -f "$folder/0/$variant.bin" ]; then
        mkdir -p "$folder/0"
        if [ "$START" = nothing ]; then
            touch "$folder/0/is-random"
            train fit --out "$folder/0/$variant.bin"
        else
            # Passing through a fit without games checks the file.
            train fit --from "$START" --out "$folder/0/$variant.bin"
        fi
    fi
    table_flags=()
    if [[ $variant == oware || $variant == abapa ]]; then
        # A larger table than the built-in one teaches the network the endings just beyond that.
        local table=$folder/$variant-$SEEDS.tablebase
        [ -f "$table" ] || "$sowflip" tablebase build --variant "$variant" --seeds "$SEEDS" --threads "$THREADS" --out "$table"
        table_flags=(--tablebase "$table")
    fi
}

play() {
    local depth=$DEPTH
    # Deep searches are wasted on a network that knows nothing yet.
    if [ -f "$folder/0/is-random" ] && ((round < depth)); then depth=$round; fi
    say "round $round: $GAMES games at depth $depth, by the network of round $best"
    SOWFLIP_WEIGHTS=$folder/$best train "${table_flags[@]}" selfplay "$folder/$round/games" --seed $((SEED * 10000 + round)) \
        --batches $(((GAMES + batch_size - 1) / batch_size)) --batch-size $batch_size --depth "$depth" --solve "$SOLVE"
}

# Every fit begins anew from round 0. Going on from the last would learn the old games again and again, by heart.
fit() {
    local start=(--from "$folder/0/$variant.bin") first=1 sources=() earlier
    # A random network's early games are too bad to learn from for long.
    if [ -f "$folder/0/is-random" ]; then start=() first=$(((round + 1) / 2)); fi
    for ((earlier = first; earlier <= round; earlier++)); do
        sources+=("$folder/$earlier/games")
    done
    if [ -d "$folder/more-games" ]; then sources+=("$folder/more-games"); fi
    local command=(fit "${start[@]}" "${fit_flags[@]}" --out "$folder/$round/$variant.bin" "${sources[@]}")
    say "round $round: sowflip train $variant ${command[*]}" | tee -a "$folder/$round/fit.txt"
    train "${command[@]}" | tee -a "$folder/$round/fit.txt"
}

# Writes the number of the better round to the file `best`, which ends this one.
judge() {
    local results=$folder/$round/match wins losses
    say "round $round: a match against round $best"
    "$sowflip" match --variant "$variant" --games "$MATCH_GAMES" --openings $openings --seed "$round" \
        --concurrency "$THREADS" --out "$results" --each cmd=env "$match" option.book=off option.hash=4 timeout=86400 \
        --engine "name=round-$round" "arg=SOWFLIP_WEIGHTS=$folder/$round" "arg=$sowflip" \
        --engine "name=round-$best" "arg=SOWFLIP_WEIGHTS=$folder/$best" "arg=$sowflip"
    read -r wins losses < <("$sowflip" report --json "$results" | jq -r '.pairings[0] | "\(.wins) \(.losses)"')
    echo $((wins > losses ? round : best)) >"$folder/$round/best.partial"
    mv "$folder/$round/best.partial" "$folder/$round/best"
}

command -v jq >/dev/null || { echo "$0: jq is needed" >&2; exit 1; }
renice -n 19 -p $$ >/dev/null
# Every way to the folder must be spelt alike, or a match would not resume.
mkdir -p "$folder"
folder=$(cd "$folder" && pwd -P)
prepare

best=0
for ((round = 1; round <= ${ROUNDS:-round}; round++)); do
    if [ ! -f "$folder/$round/best" ]; then
        if [ ! -f "$folder/$round/$variant.bin" ]; then
            play
            fit
        fi
        judge
    fi
    best=$(<"$folder/$round/best")
    say "after round $round the best network is $folder/$best/$variant.bin"
done
