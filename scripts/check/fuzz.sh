#!/usr/bin/env bash
# Fuzzes each parser for some seconds. It needs cargo-fuzz and a C++ compiler, and runs on stable Rust.
# An input that takes a second counts as a failure, so run it on a quiet machine.
# With FUZZ_BUILT=1 it uses the binaries that are in FOLDER already.
set -euo pipefail

if (($# < 2)); then
    echo "usage: $0 SECONDS FOLDER [TARGET]...   (FOLDER keeps the binaries, corpora, logs and findings)" >&2
    exit 2
fi
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$2"
seconds=$1 folder=$(cd "$2" && pwd)
shift 2
targets=("$@")
((${#targets[@]})) || targets=(file pgn sgf ggf jsonl wthor native uci nboard)

# Adds stdin to a target's corpus.
seed() {
    mkdir -p "$folder/corpus/$1"
    cat >"$folder/corpus/$1/seed-$2"
}

# Each target prepends the bytes that identify its format, so the seeds leave them out.
seed file 1 <<<$'id,moves\n1,d3c3b3b2f5a3a1c1e3\nF5 F6 Parallel\nb1a1a2c1d4a3d1b4a4c4\nFfBe'
seed file 2 <<<$'% a\n-----OX--XO----- X; B1:-10;\n3-3-2-2-2-1-1-2-2-2-2-2-24-0-S moves FbA'
printf '\xff\xfef\x005\x00\r\x00\n\x00' | seed file 3
seed pgn 1 <<<$'[Black "a \\"b\\""]\n[FEN "4/1pP1/1Pp1/4 b"]\n\n1. b1 {c} (1. a2) a1 $1 *'
seed pgn 2 <<<$'[Variant "Oware Abapa"]\n[South "s"]\n\n1. E c 2. B f+2 { c } 26-22'
seed sgf 1 <<<'SZ[4]PB[a\]]AB[aa:ab]AE[dd]PL[B];B[ba]C[c](;W[c1])(;W[]))'
seed ggf 1 <<<'PB[%5D]TY[4]BO[4 ---- -O*- -*O- ---- *]B[B1/1.5/10]W[c1];)'
seed jsonl 1 <<<'"id":0,"variant":"othello4","players":["a","b"],"start":"-----OX--XO----- X","moves":["b1"],'\
'"score":[4,1],"winner":"black","reason":"time","seconds":[0,0],"event":"e","comments":[[1,"c"]]}'
{
    printf '\1\0\0\0\0\0\xe8\7\0\0\0\0\0\0\0\0\0\0\0\0\x38\x40\x21'
    head -c 57 /dev/zero
} | seed wthor 1
for dialect in native uci nboard; do
    sed -n 's/^> //p' "$root/protocol.md" | seed "$dialect" 1
done
seed native 2 <<<$'load "a b" 2\nsave a\nloadsgf a 3\ntime_settings 60 0.5 10\nsetoption depth 5'

if [[ -z ${FUZZ_BUILT:-} ]]; then
    cargo fuzz build --sanitizer none --codegen-units 16 --fuzz-dir "$root/fuzz" --target-dir "$folder/target"
fi
# A backtrace for each rejected input would take most of the time.
export RUST_LIB_BACKTRACE=0
failed=0
for target in "${targets[@]}"; do
    program=("$folder"/target/*/release/"$target")
    # One second is libFuzzer's shortest timeout, and far more than 2 KB should take. The timeout is only
    # polled, so a slow input can escape it; the log is searched for those too.
    if "${program[0]}" -max_total_time="$seconds" -timeout=1 -report_slow_units=1 -max_len=2048 \
        -artifact_prefix="$folder/$target-" "$folder/corpus/$target" 2>"$folder/$target.log" &&
        ! grep -q '^Slowest unit' "$folder/$target.log"; then
        echo "$target: $(tail -n 1 "$folder/$target.log")"
    else
        echo "$target: FAILED; see $folder/$target.log"
        failed=1
    fi
done
exit "$failed"
