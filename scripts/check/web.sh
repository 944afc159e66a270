#!/usr/bin/env bash
# Builds and lints the WebAssembly module, compares it with the native binary, and tests the npm package and the board.
# Besides the tools of web/build.sh, it needs Node, and those of board.py and browsers.py.
set -euo pipefail

sowflip=$(realpath "${1:?usage: $0 SOWFLIP}")
cd "$(dirname "$0")/../.."
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

web/build.sh "$target/web"
web/site.sh "$target/site" "$target/web"
RUSTFLAGS="-C target-feature=+simd128" cargo clippy --release --manifest-path web/engine/Cargo.toml \
    --target wasm32-unknown-unknown --target-dir "$target/web-engine" -p sowflip -p sowflip-web -- -D warnings
python3 scripts/check/web.py "$sowflip" "$target/web"
python3 scripts/check/npm.py "$target/web" --bundlers
python3 scripts/check/board.py "$sowflip" --site "$target/site"
xvfb-run -a python3 scripts/check/browsers.py "$sowflip" firefox webkit --site "$target/site"

# Test the library as another crate would build it for WebAssembly: data included, no SIMD, and no JavaScript host.
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER="node web/engine/tests/run_wasm.js" cargo test --locked --profile quick \
    --no-default-features --test wasm --target wasm32-unknown-unknown --target-dir "$target/web-engine"
