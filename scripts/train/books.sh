#!/usr/bin/env bash
# Grows a variant's built-in opening book in weights/, or proves the 6x6 book by solving. See docs/training.md.
set -euo pipefail
cd "$(dirname "$0")/../.."
threads=${THREADS:-2}

sowflip() {
    cargo run --quiet --locked --release --features train -- "$@"
}

learn() {
    sowflip book learn --variant "$1" --out "weights/$1.book" --set threads="$threads" --set tablebase=builtin "${@:2}"
}

case $* in
    verify) sowflip train --threads "$threads" othello6 verify ;;
    othello6) sowflip train --threads "$threads" othello6 book --out weights/othello6.book ;;
    othello | abapa) learn "$1" --positions 120 --set nodes=300000 ;;
    oware) learn oware --positions 120 --set nodes=300000 --ply-cost 0.25 ;;
    *) echo "usage: [THREADS=2] $0 othello|othello6|oware|abapa|verify" >&2; exit 2 ;;
esac
