#!/usr/bin/env bash
# Builds the engine for browsers and Node into a folder that npm can pack or install, and that any static host can
# serve. See docs/embedding.md. It needs Rust's target wasm32-unknown-unknown, and binaryen's wasm-opt.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}/web-engine
out=${1:-$root/target/web}
if (($# > 1)) || [[ $out == -* ]]; then
    echo "usage: $0 [FOLDER]" >&2
    exit 2
fi
if [[ ! -e $out/sowflip.wasm && (-e $out/package.json || -e $out/README.md) ]]; then
    echo "$0: $out has a package.json or README.md of its own; name a new folder" >&2
    exit 1
fi
command -v wasm-opt >/dev/null || {
    echo "$0: wasm-opt is missing; it comes with binaryen" >&2
    exit 1
}

# Use the same versions of the dependencies as the main package.
cp "$root/Cargo.lock" "$root/web/engine/"
messages=$(RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+simd128" cargo build --release --target wasm32-unknown-unknown \
    --manifest-path "$root/web/engine/Cargo.toml" --target-dir "$target" --message-format json-render-diagnostics)
# Cargo's messages name the folder into which build.rs decompressed the weights. It is the only local build script.
weights=$(sed -n '/"package_id":"path+/s/.*"out_dir":"\([^"]*\)".*/\1/p' <<<"$messages")/weights

# Asyncify slows down every function that might be suspended, which would include every function that can panic.
# A panic never suspends, so the panic handlers are excluded, and most functions stay as they are.
mkdir -p "$out/data" "$out/schemas"
wasm-opt "$target/wasm32-unknown-unknown/release/sowflip_web.wasm" --output "$out/sowflip.wasm" --asyncify \
    "-O${WASM_OPT_LEVEL:-2}" \
    --pass-arg=asyncify-imports@host.receive,host.fetch \
    --pass-arg='asyncify-removelist@*panic_fmt*,*handle_alloc_error*'

cp "$root"/web/engine/{sowflip,worker,runtime,stdio}.js "$root/web/board/connection.js" "$root"/LICENSE-* "$out"
cp "$root"/web/engine/package/{README.md,*.d.ts} "$out"
cp "$root"/schemas/* "$out/schemas"
cp "$weights"/* "$out/data"
{
    echo 'export const DATA_FILES = {'
    for file in "$weights"/*; do
        echo "  \"${file##*/}\": new URL(\"./data/${file##*/}\", import.meta.url),"
    done
    echo '};'
} >"$out/data.js"

# The module contains other people's crates, and their licences ask to go with it.
sed -n '/"package_id":"registry+/s|.*"manifest_path":"\([^"]*\)Cargo.toml".*|\1|p' <<<"$messages" | sort -u |
    while read -r crate; do
        printf '\n==== %s\n\n' "$(basename "$crate")"
        find "$crate" -maxdepth 1 -type f \( -iname 'licen*' -o -iname 'copy*' \) -exec cat {} +
    done >"$out/THIRD-PARTY.txt"

version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$root/Cargo.toml" | head -n 1)
sed "s/\"0.0.0\"/\"$version\"/" "$root/web/engine/package/package.json" >"$out/package.json"
echo "The engine is in $out"
