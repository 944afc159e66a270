# A tag such as v0.2.0 makes a draft release with an archive for each system. A run by hand only builds the archives.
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

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # Each is built where it can also be played. An old Linux asks least of a player's glibc.
        include:
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { system: windows-2025, target: x86_64-pc-windows-msvc }
          - { system: macos-15-intel, target: x86_64-apple-darwin }
          - { system: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.system }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
      - run: python scripts/archive.py --target "$TARGET" --out archives
      - run: python scripts/check/unpacked.py archives/*
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: archives/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Check that the tag is the program's version
        run: ls "sowflip-${GITHUB_REF_NAME#v}"-*
      - run: sha256sum sowflip-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" sowflip-* SHA256SUMS --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
