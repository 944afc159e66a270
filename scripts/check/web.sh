#!/usr/bin/env bash
# Lints all JavaScript, builds the WebAssembly module, and tests it beside the native binary and behind the board.
# Besides what web/build.sh needs, that takes Node, Chromium and Playwright for Python.
set -euo pipefail

sowflip=$(realpath "${1:?usage: $0 SOWFLIP}")
cd "$(dirname "$0")/../.."
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

npm --prefix web ci --no-audit --no-fund
npm --prefix web run lint

web/site.sh "$target/site"
cargo fmt --check --manifest-path web/engine/Cargo.toml
RUSTFLAGS="-C target-feature=+simd128" cargo clippy --release --manifest-path web/engine/Cargo.toml \
    --target wasm32-unknown-unknown --target-dir "$target/web-engine" -p sowflip -p sowflip-web -- -D warnings
python3 scripts/check/web.py "$sowflip" "$target/site/engine"
python3 scripts/check/board.py "$sowflip" --site "$target/site"

# The library as others would build it: with its data, and without vectors or a host.
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER="node web/engine/tests/run_wasm.js" cargo test --locked --profile quick \
    --no-default-features --test wasm --target wasm32-unknown-unknown --target-dir "$target/web-engine"
