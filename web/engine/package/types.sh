#!/usr/bin/env bash
# Writes the package's types, from the JSDoc, into a folder. They are committed, so that build.sh needs no Node.
set -euo pipefail

out=$(realpath "${1:?usage: $0 FOLDER}")
cd "$(dirname "$0")/../.."
emitted=$(mktemp -d)
trap 'rm -r "$emitted"' EXIT

node_modules/.bin/tsc --project engine/package --outDir "$emitted"
for source in engine/sowflip board/connection; do
    cat <(echo "// Generated from web/$source.js by \`npm run types\`.") "$emitted/$source.d.ts" |
        node_modules/.bin/prettier --stdin-filepath types.d.ts >"$out/${source#*/}.d.ts"
done
