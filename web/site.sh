#!/usr/bin/env bash
# Builds the board, with the engine as WebAssembly, into a folder that any static host can serve. See docs/playing.md.
# It needs the same tools as web/build.sh.
set -euo pipefail

web=$(cd "$(dirname "$0")" && pwd)
out=${1:-$web/../target/site}
if (($# > 1)) || [[ $out == -* ]]; then
    echo "usage: $0 [FOLDER]" >&2
    exit 2
fi

"$web/build.sh" "$out/engine"
mkdir -p "$out/board" "$out/drawing"
cp "$web"/board/*.{js,css,svg} "$out/board"
cp "$web"/drawing/*.{js,css} "$out/drawing"
sed 's/name="engine" content="socket"/name="engine" content="worker"/' "$web/board/index.html" >"$out/index.html"
echo "The board is in $out"
