#!/usr/bin/env bash
# Rebuilds a variant's built-in opening book in weights/, or checks the 6x6 book's proof. See docs/training.md.
set -euo pipefail
cd "$(dirname "$0")/../.."
threads=${THREADS:-2}
variant=${1:-}
# The book grows outside weights/, so that a killed run can resume without triggering a new build.
book=target/books/$variant.book

sowflip() {
    cargo run --quiet --locked --release --features train -- "$@"
}

learn() {
    sowflip book learn --variant "$variant" --out "$book" --set threads="$threads" "$@"
}

compress_into_weights() {
    zstd -19 --force --rm "$book" -o "weights/$variant.book.zst"
}

if [[ $variant != verify ]] && ! command -v zstd >/dev/null; then
    echo "$0: zstd is needed" >&2
    exit 1
fi
mkdir -p "$(dirname "$book")"

# A learned book first grows wide, to cover what people play, and then deep, along the best lines.
case $* in
    verify) sowflip train --threads "$threads" othello6 verify ;;
    othello6)
        sowflip train --threads "$threads" othello6 book --out "$book"
        compress_into_weights
        ;;
    othello)
        named=(--games src/study/openings/names.txt --plies 18)
        learn "${named[@]}" --positions 10000 --ply-cost 1.5
        learn "${named[@]}" --positions 20000 --ply-cost 0.5
        compress_into_weights
        ;;
    oware | abapa)
        learn --set nodes=500000 --set tablebase=builtin --positions 3000 --ply-cost 1
        learn --set nodes=500000 --set tablebase=builtin --positions 10000 --ply-cost 0.25
        compress_into_weights
        ;;
    *) echo "usage: [THREADS=2] $0 othello|othello6|oware|abapa|verify" >&2; exit 2 ;;
esac
