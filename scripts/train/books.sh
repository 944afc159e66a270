#!/usr/bin/env bash
# Makes a variant's built-in opening book anew in weights/, or checks the 6x6 book's proof. See docs/training.md.
set -euo pipefail
cd "$(dirname "$0")/../.."
threads=${THREADS:-2}
variant=${1:-}
# It grows out of the way, so that the script can be killed and run again without a new build.
growing=target/books/$variant.book

sowflip() {
    cargo run --quiet --locked --release --features train -- "$@"
}

learn() {
    mkdir -p "$(dirname "$growing")"
    sowflip book learn --variant "$variant" --out "$growing" --set threads="$threads" "$@"
}

# Each grows wide at first, for what people play, and then deep, along the best lines.
case $* in
    verify) sowflip train --threads "$threads" othello6 verify ;;
    othello6) sowflip train --threads "$threads" othello6 book --out weights/othello6.book ;;
    othello)
        named=(--games src/study/openings/names.txt --plies 18)
        learn "${named[@]}" --positions 10000 --ply-cost 1.5
        learn "${named[@]}" --positions 20000 --ply-cost 0.5
        mv "$growing" weights/
        ;;
    oware | abapa)
        learn --set nodes=500000 --set tablebase=builtin --positions 3000 --ply-cost 1
        learn --set nodes=500000 --set tablebase=builtin --positions 10000 --ply-cost 0.25
        mv "$growing" weights/
        ;;
    *) echo "usage: [THREADS=2] $0 othello|othello6|oware|abapa|verify" >&2; exit 2 ;;
esac
