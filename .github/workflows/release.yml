# A tag such as v0.2.0 runs the tests, builds an archive and a wheel for each system, and makes a draft release.
# A run by hand does the same without the release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: stable

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-26]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo test --locked --no-fail-fast

  archive:
    strategy:
      fail-fast: false
      matrix:
        # Each archive is built on its own system, so that it can be played there. A Linux program needs the glibc
        # that it was linked against, so those are built in a container with the oldest glibc that the manual promises.
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "ubuntu:22.04", glibc: "2.35" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: "ubuntu:22.04", glibc: "2.35" }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: macos-26-intel, target: x86_64-apple-darwin }
          - { runner: macos-26, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      GLIBC: ${{ matrix.glibc }}
    steps:
      - name: Install a linker, Python and rustup in the container
        if: matrix.container
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates curl gcc git libc6-dev python-is-python3
          curl --proto '=https' --tlsv1.2 --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
        env:
          DEBIAN_FRONTEND: noninteractive
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
      - run: python scripts/archive.py --target "$TARGET" --out archives
      - run: python scripts/check/unpacked.py archives/* ${GLIBC:+--glibc "$GLIBC"}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives/*
          if-no-files-found: error

  wheel:
    strategy:
      fail-fast: false
      matrix:
        # One wheel serves every Python from 3.10 on. The containers' old glibc lets it run on clusters too.
        include:
          - { runner: ubuntu-24.04, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { runner: ubuntu-24.04-arm, container: quay.io/pypa/manylinux_2_28_aarch64 }
          - { runner: windows-2025 }
          - { runner: macos-26-intel }
          - { runner: macos-26 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - name: Install rustup and choose a Python in the container
        if: matrix.container
        run: |
          curl --proto '=https' --tlsv1.2 --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp313-cp313/bin >>"$GITHUB_PATH"
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: python -m pip install maturin==1.17.3 pytest==9.2.0
      - run: python scripts/archive.py --wheel-notices python/LICENSE-THIRD-PARTY
      - run: maturin build --manifest-path python/Cargo.toml --profile dist --out wheels
      - run: python -m pip install wheels/*
      - name: Run the tests that need no other package
        run: pytest python/tests --ignore python/tests/test_openspiel.py -k 'not openspiel and not pettingzoo'
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.runner }}
          path: wheels/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, archive, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that the tag is the program's version
        run: ls "sowflip-${GITHUB_REF_NAME#v}"-*
      - run: sha256sum sowflip-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" sowflip-* SHA256SUMS --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
