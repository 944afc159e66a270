#!/usr/bin/env bash
# Builds for Windows, runs windows.py on the result under Wine, and type-checks the tests for Windows.
# It needs Wine, MinGW-w64's gcc, and Rust's target x86_64-pc-windows-gnu, or else rust-src to build it from.
set -euo pipefail

if (($# != 1)); then
    echo "usage: $0 NATIVE_SOWFLIP" >&2
    exit 2
fi
native=$(realpath "$1")
cd "$(dirname "$0")/../.."
target=x86_64-pc-windows-gnu
built=${CARGO_TARGET_DIR:-target}/$target/quick

cargo=(cargo)
[[ -d $(rustc --print target-libdir --target $target) ]] || cargo=(env RUSTC_BOOTSTRAP=1 cargo -Zbuild-std)
# A match computes the SHA-256 of each engine's program, which is slow without optimisation.
cargo+=(--config profile.quick.package.sha2.opt-level=2)
# Give the main thread 1 MiB of stack, as Microsoft's linker does for the released program. MinGW's default is 2 MiB.
"${cargo[@]}" rustc --locked --profile quick --target $target --bin sowflip -- -C link-arg=-Wl,--stack,1048576

programs=$(mktemp -d)
export WINEPREFIX=$programs/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'wineserver --kill --wait || true; rm -rf "$programs"' EXIT
cp "$built/sowflip.exe" "$programs"
# With -Zbuild-std, the standard library is in the folder deps.
rustc --edition 2024 --target $target -L "$built/deps" tests/arena/mock_engine.rs --out-dir "$programs"

# Rust's standard library takes its random numbers from this DLL, which Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -o "$programs/bcryptprimitives.dll" -x c - <<'END'
unsigned char SystemFunction036(void *, unsigned long);
int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
END

# Keep Wine's server running. Its exit would end leftover engines, and hide that Sowflip had failed to.
mkdir "$WINEPREFIX"
wineserver --persistent
wine wineboot --init >/dev/null 2>&1
python3 scripts/check/windows.py "$programs" "$native"

# The release workflow runs the tests on Windows itself, so they must at least compile.
"${cargo[@]}" check --locked --profile quick --target $target --tests
