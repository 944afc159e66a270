#!/usr/bin/env bash
# Plays a match in shards with GNU parallel, then reports on them. Running it again resumes.
set -euo pipefail

usage() {
    echo "usage: [SOWFLIP=PROGRAM] $0 SHARDS DIR [PARALLEL-OPTION...] -- MATCH-OPTION..." >&2
    exit 2
}

[[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ ]] || usage
sowflip=${SOWFLIP:-sowflip} shards=$1 out=$2
shift 2
parallel_options=()
while (($#)) && [[ $1 != -- ]]; do
    parallel_options+=("$1")
    shift
done
(($# > 1)) || usage
shift

# Quoting escapes braces too, so parallel does not mistake braces in the user's options for a placeholder.
command="$(printf '%q ' "$sowflip" match "$@") --shard {}/$shards --out $(printf %q "$out")/{} >/dev/null"
failed=0
seq "$shards" | PARALLEL_SHELL=bash parallel --tag --line-buffer "${parallel_options[@]}" "$command" || failed=1

folders=()
for ((shard = 1; shard <= shards; shard++)); do
    [[ ! -f $out/$shard/match.json ]] || folders+=("$out/$shard")
done
((${#folders[@]} == 0)) || "$sowflip" report -- "${folders[@]}"
if ((failed || ${#folders[@]} < shards)); then
    echo "error: not every shard is finished and in $out" >&2
    exit 1
fi
