#!/usr/bin/env bash
# Learns a variant's network from nothing, in rounds of self-play and fitting.
# Run it again with the same folder to resume. See docs/training.md.
set -euo pipefail

if [ $# -lt 2 ] || [ $# -gt 3 ]; then
    echo "usage: $0 VARIANT FOLDER [THREADS]" >&2
    exit 2
fi
variant=$1 folder=$2 threads=${3:-2}

# A round is: batches of 2000 games, search depth, plies solved at the end, and lambda.
# The early ones are quick, and only carry knowledge of the end back to the opening.
warm_up=("5 1 8 1" "10 1 8 1" "10 2 10 1" "15 2 10 0.9" "30 2 10 0.85")
case $variant in
    othello) rounds=("${warm_up[@]}" "60 2 10 0.8" "120 3 11 0.8" "200 3 12 0.8" "130 4 13 0.75") ;;
    othello6) rounds=("${warm_up[@]}" "60 3 12 0.8") ;;
    othello4) rounds=("10 1 12 1") ;;
    oware | abapa) rounds=("5 1 0 0.9" "10 2 0 0.9" "20 2 0 0.85" "30 3 0 0.8" "50 4 0 0.8") ;;
    *) echo "$0: '$variant' is not othello, othello6, othello4, oware or abapa" >&2; exit 2 ;;
esac

if [ -z "${SOWFLIP:-}" ]; then
    cargo install --quiet --locked --features train --path "$(dirname "$0")/.." --root "$folder"
    SOWFLIP=$folder/bin/sowflip
fi
train=("$SOWFLIP" train "$variant" --threads "$threads")

mkdir -p "$folder/0"
if [[ $variant != othello* ]]; then
    # A larger table than the built-in one teaches the network the endings just beyond that.
    table=$folder/$variant.tablebase
    [ -f "$table" ] || "$SOWFLIP" tablebase build --variant "$variant" --seeds 15 --threads "$threads" --out "$table"
    train+=(--tablebase "$table")
fi

"${train[@]}" fit --out "$folder/0/$variant.bin"
for round in $(seq ${#rounds[@]}); do
    [ -f "$folder/$round/$variant.bin" ] && continue
    read -r batches depth solve lambda <<<"${rounds[round - 1]}"
    echo "round $round of ${#rounds[@]}"
    SOWFLIP_WEIGHTS=$folder/$((round - 1)) "${train[@]}" selfplay "$folder/$round/$variant" \
        --batches "$batches" --depth "$depth" --solve "$solve" --seed "$round"
    # Older games were played too badly to learn from. The newest are learned twice.
    games=()
    for recent in $(seq $((round > 4 ? round - 3 : 1)) "$round") "$round"; do
        games+=("$folder/$recent/$variant")
    done
    "${train[@]}" fit --lambda "$lambda" --out "$folder/$round/$variant.bin" "${games[@]}"
done
echo "the weights are in $folder/${#rounds[@]}/$variant.bin"
