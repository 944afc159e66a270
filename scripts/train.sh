#!/usr/bin/env bash
# Learns a variant's weights from nothing, in rounds of self-play and fitting.
# Run it again with the same folder to resume. See docs/training.md.
set -euo pipefail

if [ $# -lt 2 ] || [ $# -gt 3 ]; then
    echo "usage: $0 othello|othello6|othello4 FOLDER [THREADS]" >&2
    exit 2
fi
variant=$1 folder=$2 threads=${3:-2}

# A round is: batches of 2000 games, search depth, plies solved at the end, and lambda.
# The early ones are quick, and only carry knowledge of the end back to the opening.
warm_up=("10 1 8 1" "10 2 10 1" "10 2 10 1" "15 2 10 1" "20 2 12 0.95" "30 3 12 0.95")
case $variant in
    othello) rounds=("${warm_up[@]}" "50 3 12 0.9" "80 4 14 0.9" "120 4 14 0.85" "200 5 15 0.85") ;;
    othello6) rounds=("${warm_up[@]}" "40 4 14 0.85") ;;
    othello4) rounds=("2 1 12 1") ;;
    *) echo "$0: '$variant' has no learned evaluation" >&2; exit 2 ;;
esac

if [ -z "${SOWFLIP:-}" ]; then
    cargo install --quiet --locked --features train --path "$(dirname "$0")/.." --root "$folder"
    SOWFLIP=$folder/bin/sowflip
fi

mkdir -p "$folder/0"
"$SOWFLIP" train "$variant" fit --out "$folder/0/$variant.bin"
for round in $(seq ${#rounds[@]}); do
    [ -f "$folder/$round/$variant.bin" ] && continue
    read -r batches depth solve lambda <<<"${rounds[round - 1]}"
    echo "round $round of ${#rounds[@]}"
    SOWFLIP_WEIGHTS=$folder/$((round - 1)) "$SOWFLIP" train "$variant" selfplay "$folder/$round/$variant" \
        --batches "$batches" --depth "$depth" --solve "$solve" --seed "$round" --threads "$threads"
    # Older games were played too badly to learn from.
    games=()
    for recent in $(seq $((round > 3 ? round - 2 : round)) "$round"); do
        games+=("$folder/$recent/$variant"/*.games)
    done
    "$SOWFLIP" train "$variant" fit --lambda "$lambda" --out "$folder/$round/$variant.bin" "${games[@]}"
done
echo "the weights are in $folder/${#rounds[@]}/$variant.bin"
