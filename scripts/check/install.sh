#!/usr/bin/env bash
# Checks what users of Cargo get: builds the package, runs its examples in a separate crate, and installs the program.
# With --git the program is also installed from this repository's HEAD, by its URL.
set -euo pipefail
shopt -s inherit_errexit

if [[ $* != '' && $* != --git ]]; then
    echo "usage: $0 [--git]" >&2
    exit 2
fi
cd "$(dirname "$0")/../.."
repository=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# CC=false fails any crate that needs a C compiler. The target folder is shared, so that built dependencies are reused.
export CC=false CXX=false CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$repository/target}

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$work"
mkdir "$work/sowflip"
tar -xzf "$work"/package/*.crate -C "$work/sowflip" --strip-components 1

mkdir -p "$work/outside/src"
cd "$work/outside"
cp -r ../sowflip/examples src/bin
cp ../sowflip/Cargo.lock .
cat >Cargo.toml <<'END'
[package]
name = "outside"
edition = "2024"

[dependencies]
anyhow = "1"
sowflip = { path = "../sowflip", default-features = false }

[profile.quick]
inherits = "dev"
debug = false
incremental = false
END
crates=$(cargo tree --quiet --target all --prefix none | cut -d ' ' -f 1 | sort -u)
echo "The library needs: ${crates//$'\n'/ }"
grep -qx sowflip <<<"$crates"
if grep -E '^(clap|rustyline|indicatif|sysinfo|askama|httparse|tungstenite|tokio)' <<<"$crates"; then
    echo "Only the program may depend on those crates, not the library." >&2
    exit 1
fi
for example in src/bin/*.rs; do
    output=$(cargo run --quiet --profile quick --bin "$(basename "$example" .rs)")
    echo "$(basename "$example") prints $(wc -l <<<"$output") lines."
    [[ $output ]]
done

installs() {
    CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo install --quiet --locked --debug --root "$work/root" "$@"
    [[ $(ls "$work/root/bin") == sowflip ]]
    [[ $("$work/root/bin/sowflip" <<<$'setoption depth 2\nplay f5\ngenmove') == *'= '[a-h][1-8] ]]
    rm -r "$work/root"
    echo "cargo install $1 gives a program that plays."
}

installs --path "$work/sowflip"
if (($#)); then
    installs --git "file://$repository" sowflip
fi
