# Builds the board as a static site, and publishes it to GitHub Pages.
# First choose "GitHub Actions" as the source, in the repository's settings under Pages.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# A deployment that has begun runs to its end.
concurrency:
  group: pages

env:
  RUSTUP_TOOLCHAIN: stable

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown --no-self-update
      - name: Install the binaryen that .ci/run tests with
        run: |
          "$CONDA/bin/conda" create -y -p "$RUNNER_TEMP/binaryen" --override-channels -c conda-forge binaryen=121
          echo "$RUNNER_TEMP/binaryen/bin" >>"$GITHUB_PATH"
      - run: web/site.sh site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
