#!/usr/bin/env bash
# Checks and plays other engines, set up as in the manual, and fails unless every game is played to its end.
set -euo pipefail

if (($# < 2 || $# > 4)); then
    echo "usage: $0 SOWFLIP GTP_RHINO [EDAX [NTEST]], each in the folder that has its data" >&2
    exit 2
fi
sowflip=$1 rhino=$2 edax=${3-} ntest=${4-}
starter=$(dirname "$0")/../starter_bot.py
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Black must pass in the last two openings, and gtp-rhino rejects a pass as a move.
printf '%s\n' f5d6c3d3 d3c3b3b2f5a3a1c1 d3c3b3b2f5a3a1c1e3 >"$folder/openings"

# plays GAMES PROGRAM SETTING...
plays() {
    local games=$1 program=$2 out
    shift 2
    out=$(mktemp -d -p "$folder")
    "$sowflip" match --games "$games" --openings "$folder/openings" --out "$out" --log "$out/log" \
        --engine name=sowflip depth=2 --engine name=peer cmd="$program" dir="$(dirname "$program")" "$@" >/dev/null
    if [[ $(grep -c '"reason":"no-moves"' "$out/games.jsonl") -ne $games ]]; then
        tail -n 200 "$out/log" >&2
        echo "error: a game was forfeited" >&2
        exit 1
    fi
    echo "$(basename "$program") $*: played $games of $games to the end"
}

# is_refused PROGRAM SETTING...
is_refused() {
    local output
    output=$("$sowflip" match --games 1 --engine --engine cmd="$1" dir="$(dirname "$1")" "${@:2}" 2>&1) || true
    grep 'has no other limit' <<<"$output"
}

# passes PROGRAM SETTING...
passes() {
    local output
    # The margin is for a busy machine.
    if ! output=$("$sowflip" check cmd="$1" dir="$(dirname "$1")" timemargin=3000 "${@:2}"); then
        echo "$output" >&2
        exit 1
    fi
    echo "$(basename "$1") ${*:2}: passed $(grep -c '^ok' <<<"$output") tests"
}

for dialect in native gtp uci nboard; do
    passes "$sowflip" proto="$dialect"
done
passes "$sowflip" --variant kalah
passes "$sowflip" proto=uci --variant abapa

for dialect in native gtp; do
    passes "$starter" proto="$dialect"
    plays 6 "$starter" proto="$dialect" movetime=100 timemargin=3000
done

passes "$rhino" proto=gtp arg=-l arg=1
plays 6 "$rhino" proto=gtp arg=-l arg=1
if [[ -n $edax ]]; then
    plays 6 "$edax" proto=nboard arg=-nboard arg=-n arg=1 depth=4
    plays 2 "$edax" proto=gtp arg=-gtp arg=-n arg=1 tc=10+0.1 timemargin=500
    plays 1 "$edax" proto=gtp arg=-gtp arg=-n arg=1 movetime=1000 timemargin=500
    is_refused "$edax" proto=nboard arg=-nboard tc=60
fi
if [[ -n $ntest ]]; then
    passes "$ntest" proto=nboard
    plays 6 "$ntest" proto=nboard depth=4 tc=60+1
    is_refused "$ntest" proto=nboard tc=60
fi
