#!/usr/bin/env bash
# Runs the kernels' tests and the bench signature on an emulated 64-bit ARM. Emulated times say nothing about speed.
# It needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user, and Rust's target
# aarch64-unknown-linux-gnu, or else rust-src to build it from.
set -euo pipefail
cd "$(dirname "$0")/../.."

target=aarch64-unknown-linux-gnu
options=(--locked --release --no-default-features --lib --target "$target")
options+=(--target-dir "${CARGO_TARGET_DIR:-target}/arm")
if [[ ! -d $(rustc --print target-libdir --target "$target") ]]; then
    export RUSTC_BOOTSTRAP=1
    options+=(-Zbuild-std)
fi
# The time is spent in Sowflip's own code, so the dependencies are built without optimisation.
for setting in 'package."*".opt-level=0' opt-level=2 lto=false codegen-units=16; do
    options+=(--config "profile.release.$setting")
done
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu"

output=$(cargo test "${options[@]}" -- --show-output kernel:: engine::bench::) || {
    echo "$output"
    exit 1
}
# Cargo succeeds even if a filter matches no test, so check that each group ran, and with NEON.
for wanted in test\ {games::othello::kernel,eval::kernel,engine::bench}'::.* ok' 'kernel +neon'; do
    grep -Ex "$wanted" <<<"$output"
done
