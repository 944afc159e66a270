#!/usr/bin/env bash
# Makes a variant's opening book in weights/, or proves the 6x6 book by solving. See docs/training.md.
set -euo pipefail
cd "$(dirname "$0")/../.."

train() {
    cargo run --quiet --locked --release --features train -- train --threads "${THREADS:-2}" "$@"
}

case $* in
    verify) train othello6 verify ;;
    othello6) train othello6 book --out weights/othello6.book ;;
    othello) train othello book --out weights/othello.book --positions 250 --nodes 5000000 ;;
    oware | abapa) train "$1" book --out "weights/$1.book" --positions 100 --nodes 12000000 --ply-cost 25 --tolerance 15 ;;
    *) echo "usage: [THREADS=2] $0 othello|othello6|oware|abapa|verify" >&2; exit 2 ;;
esac
