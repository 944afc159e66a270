#!/usr/bin/env bash
# Builds for Windows, and has windows.py use the result under Wine. Needs Wine and MinGW-w64's gcc, and on the PATH a
# Rust that has either the target or rust-src.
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
# A match takes the digest of each program, which is slow unoptimised.
cargo+=(--config profile.quick.package.sha2.opt-level=2)
# The main thread gets 1 MiB of stack, as Microsoft's linker gives the released program. MinGW's would give it two.
"${cargo[@]}" rustc --locked --profile quick --target $target --bin sowflip -- -C link-arg=-Wl,--stack,1048576

programs=$(mktemp -d)
export WINEPREFIX=$programs/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'wineserver --kill --wait || true; rm -rf "$programs"' EXIT
cp "$built/sowflip.exe" "$programs"
# The standard library is among the dependencies, if it had to be built.
rustc --edition 2024 --target $target -L "$built/deps" tests/arena/mock_engine.rs --out-dir "$programs"

# Rust's standard library takes its random numbers from this DLL, which Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -o "$programs/bcryptprimitives.dll" -x c - <<'END'
unsigned char SystemFunction036(void *, unsigned long);
int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
END

# The server stays up between programs, so that it is never what ends an engine.
mkdir "$WINEPREFIX"
wineserver --persistent
wine wineboot --init >/dev/null 2>&1
python3 scripts/check/windows.py "$programs" "$native"
