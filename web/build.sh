#!/usr/bin/env bash
# Builds the engine for browsers and Node into a folder that any static host can serve. See docs/embedding.md.
# It needs Rust's target wasm32-unknown-unknown, and binaryen's wasm-opt.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}/web-engine
out=${1:-$root/target/web}
if (($# > 1)) || [[ $out == -* ]]; then
    echo "usage: $0 [FOLDER]" >&2
    exit 2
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
mkdir -p "$out/data"
wasm-opt "$target/wasm32-unknown-unknown/release/sowflip_web.wasm" --output "$out/sowflip.wasm" --asyncify -O2 \
    --pass-arg=asyncify-imports@host.receive,host.fetch \
    --pass-arg='asyncify-removelist@*panic_fmt*,*handle_alloc_error*'

cp "$root"/web/engine/{sowflip,worker,runtime,stdio}.js "$root"/LICENSE-* "$out"
cp "$weights"/* "$out/data"
echo '{ "type": "module" }' >"$out/package.json"
echo "The engine is in $out"
