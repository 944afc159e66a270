#!/usr/bin/env bash
# Builds the board, with the engine as WebAssembly, into a folder that any static host can serve. See docs/playing.md.
# ENGINE is a folder from web/build.sh. Without it the engine is built, which needs that script's tools.
#
# The code goes into a folder that is named after its content, and each large file is named after its own. So no cache
# can mix the files of two builds, and an update downloads a large file only if it has changed.
set -euo pipefail
shopt -s inherit_errexit

web=$(cd "$(dirname "$0")" && pwd)
out=${1:-$web/../target/site}
if (($# > 2)) || [[ $out == -* ]]; then
    echo "usage: $0 [FOLDER [ENGINE]]" >&2
    exit 2
fi
stage=$(mktemp -d)
trap 'rm -r "$stage"' EXIT
engine=${2:-$stage/engine}
(($# == 2)) || "$web/build.sh" "$engine" >/dev/null

digest() {
    openssl dgst -sha256 -binary | openssl base64
}

short_digest() {
    digest | tr -dc a-z0-9 | cut -c 1-10
}

# Prints an entry of a JavaScript object for each file in these folders: its path, and the value of `integrity` for it.
integrity_entries() {
    find "$@" -type f ! -name '*.txt' ! -name 'LICENSE-*' | LC_ALL=C sort | while read -r file; do
        echo "  \"$file\": \"sha256-$(digest <"$file")\","
    done
}

site=$stage/site
mkdir -p "$site"/{packed,code/{board,drawing,engine,site}}
cp "$web"/board/*.{js,css,svg} "$site/code/board"
cp "$web"/drawing/*.{js,css} "$site/code/drawing"
cp "$web"/site/*.{js,css} "$site/code/site"
# A page from a cache may outlive the folder of its code, and must still be able to say so.
mv "$site/code/site/load-failure.js" "$site"
cp "$engine"/{{sowflip,worker,runtime,connection,data}.js,LICENSE-*,THIRD-PARTY.txt} "$site/code/engine"
cp -R "$web"/site/{icons,manifest.json} "$site"

# Few hosts compress such files, so the page unpacks them itself. With the suffix .gz, some hosts would interfere.
packed=$(for file in "$engine/sowflip.wasm" "$engine"/data/*; do
    path=packed/${file##*/}.$(short_digest <"$file").pack
    gzip -9 -n <"$file" >"$site/$path"
    echo "  \"${file##*/}\": { path: \"$path\", size: $(($(wc -c <"$site/$path"))) },"
done)

mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$site"
version=$({
    integrity_entries .
    cat "$web"/{site.sh,board/index.html,site/head.html,site/service-worker/main.js}
} | short_digest)
constants="const VERSION = \"$version\";
const PACKED_FILES = {
$packed
};"
printf '%s\n' "$constants" 'export { VERSION, PACKED_FILES };' >code/site/build.js
mv code "$version"
cp -R . "$out"

# These two files lead to all the others, so they are written last.
{
    printf '%s\n' "$constants" 'const CODE_FILES = {'
    integrity_entries "$version" icons manifest.json load-failure.js
    echo '};'
    cat "$web/site/service-worker/main.js"
} >"$out/service-worker.js"
sed -e 's/name="engine" content="socket"/name="engine" content="worker"/' -e "/<title>/r $web/site/head.html" \
    "$web/board/index.html" | sed -E "s#(href|src)=\"(board|drawing|site)/#\1=\"$version/\2/#g" >"$out/index.html"
echo "The board is in $out"
