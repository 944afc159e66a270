#!/usr/bin/env bash
# Checks the Python package as a user gets it: installs a wheel in a new environment outside the checkout, and runs
# the linters and the tests there. The tests include the examples and the manual.
# It builds the wheel, unless one is given. With --sdist, it is built from the source distribution, which is slow.
set -euo pipefail
shopt -s inherit_errexit

if (($# > 1)) || [[ $* != '' && $* != --sdist && ! -f $* ]]; then
    echo "usage: $0 [WHEEL | --sdist]" >&2
    exit 2
fi
repository=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [[ -f $* ]]; then
    cp "$1" "$work"
fi
cd "$work"

python3 -m venv environment
export PATH=$work/environment/bin:$PATH PYTHONDONTWRITEBYTECODE=1
install() {
    pip install --quiet --disable-pip-version-check "$@"
}

install --no-compile maturin==1.17.3 pytest==9.2.0 ruff==0.17.8 mypy==2.5.0 numpy==2.4.6 open-spiel==2.0.2 \
    pettingzoo==1.28.0 gymnasium==1.4.0
case $* in
'') (cd "$repository/python" && maturin build --quiet --release --out "$work") ;;
--sdist)
    (cd "$repository/python" && maturin sdist --out "$work")
    pip wheel --quiet --disable-pip-version-check --no-deps sowflip-*.tar.gz
    ;;
esac
install sowflip-*.whl

ruff check --no-cache "$repository/python"
ruff format --no-cache --check "$repository/python"
mypy --config-file "$repository/python/pyproject.toml" --strict --package sowflip
mypy --config-file "$repository/python/pyproject.toml" --strict "$repository"/{python/examples,scripts/bench/python.py}
stubtest --concise sowflip
pytest --quiet -p no:cacheprovider "$repository/python/tests"
