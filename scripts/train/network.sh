#!/usr/bin/env bash
# Improves a variant's network for as long as it is left running, in rounds of self-play, training and a test match.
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
    *) echo "$0: '$variant' is not the name of a variant; aliases and house rules are not accepted" >&2; exit 2 ;;
esac
: "${START:=$root/weights/$variant.bin}" "${DEPTH:=$depth}" "${SOLVE:=$solve}" "${GAMES:=$games}" "${SEEDS:=15}"
: "${MATCH_GAMES:=1000}" "${THREADS:=1}" "${SEED:=0}"
read -ra fit_flags <<<"${FIT:-}"
batch_size=100

log() {
    echo "$(date '+%F %T') $*"
}

# Copies through a temporary name, so that a kill never leaves a partial file.
copy_atomically() {
    mkdir -p "$(dirname "$2")"
    cp "$1" "$2.partial"
    mv "$2.partial" "$2"
}

train() {
    "$sowflip" train "$variant" --threads "$THREADS" "$@"
}

# The folder keeps its own copies of the program and the initial weights, so a run survives changes to the source.
prepare() {
    sowflip=$folder/bin/sowflip
    if [ -n "${SOWFLIP:-}" ]; then
        copy_atomically "$SOWFLIP" "$sowflip"
    elif [ ! -x "$sowflip" ]; then
        cargo install --quiet --locked --features train --path "$root" --root "$folder"
    fi
    if [ ! -f "$folder/0/$variant.bin" ]; then
        mkdir -p "$folder/0"
        if [ "$START" = nothing ]; then
            touch "$folder/0/is-random"
            train fit --out "$folder/0/$variant.bin"
        else
            local start=$START
            if [ ! -f "$START" ] && [ -f "$START.zst" ]; then
                start=$folder/start.bin
                zstd --quiet --decompress --force "$START.zst" -o "$start"
            fi
            # With no games, `fit` only validates and copies the weights.
            train fit --from "$start" --out "$folder/0/$variant.bin"
        fi
    fi
    table_flags=()
    if [[ $variant == oware || $variant == abapa ]]; then
        # A larger tablebase teaches the network the endgames just beyond the built-in one.
        local table=$folder/$variant-$SEEDS.tablebase
        [ -f "$table" ] || "$sowflip" tablebase build --variant "$variant" --seeds "$SEEDS" --threads "$THREADS" --out "$table"
        table_flags=(--tablebase "$table")
    fi
}

self_play() {
    local depth=$DEPTH
    # Deep searches are wasted on a network that knows nothing yet.
    if [ -f "$folder/0/is-random" ] && ((round < depth)); then depth=$round; fi
    log "round $round: $GAMES games at depth $depth, by the network of round $best"
    SOWFLIP_WEIGHTS=$folder/$best train "${table_flags[@]}" selfplay "$folder/$round/games" --seed $((SEED * 10000 + round)) \
        --batches $(((GAMES + batch_size - 1) / batch_size)) --batch-size $batch_size --depth "$depth" --solve "$SOLVE"
}

# Training always starts from the weights of round 0. Continuing from the last round would overfit the old games.
train_network() {
    local start=(--from "$folder/0/$variant.bin") first=1 sources=() earlier
    # A random network's early games are too bad to learn from for long.
    if [ -f "$folder/0/is-random" ]; then start=() first=$(((round + 1) / 2)); fi
    for ((earlier = first; earlier <= round; earlier++)); do
        sources+=("$folder/$earlier/games")
    done
    if [ -d "$folder/more-games" ]; then sources+=("$folder/more-games"); fi
    local command=(fit "${start[@]}" "${fit_flags[@]}" --out "$folder/$round/$variant.bin" "${sources[@]}")
    log "round $round: sowflip train $variant ${command[*]}" | tee -a "$folder/$round/fit.txt"
    train "${command[@]}" | tee -a "$folder/$round/fit.txt"
}

# Plays the new network against the best so far. Writing the winner's round to the file `best` completes the round.
play_match() {
    local results=$folder/$round/match wins losses
    log "round $round: a match against round $best"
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
# A match resumes only if its arguments are the same, so the folder's path is made canonical.
mkdir -p "$folder"
folder=$(cd "$folder" && pwd -P)
prepare

best=0
for ((round = 1; round <= ${ROUNDS:-round}; round++)); do
    if [ ! -f "$folder/$round/best" ]; then
        if [ ! -f "$folder/$round/$variant.bin" ]; then
            self_play
            train_network
        fi
        play_match
    fi
    best=$(<"$folder/$round/best")
    log "after round $round the best network is $folder/$best/$variant.bin"
done
