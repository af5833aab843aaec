# Builds the trefoil binary for each system. A tag such as v0.1.0 also drafts a release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-22.04, binary: trefoil }
          - { name: macos-aarch64, os: macos-latest, binary: trefoil }
          - { name: windows-x86_64, os: windows-latest, binary: trefoil.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal --target wasm32-unknown-unknown
          rustup default 1.95.0
      - run: cargo xtask dist
      - name: Run the template away from the checkout
        run: |
          mkdir -p "$RUNNER_TEMP/trefoil"
          cp target/release/${{ matrix.binary }} LICENSE-* README.md "$RUNNER_TEMP/trefoil"
          cd "$RUNNER_TEMP"
          trefoil/${{ matrix.binary }} new "my game"
          trefoil/${{ matrix.binary }} check "my game"
          trefoil/${{ matrix.binary }} run "my game" --headless --ticks 600
          tar -czf trefoil-${{ matrix.name }}.tar.gz trefoil
      - uses: actions/upload-artifact@v4
        with:
          name: trefoil-${{ matrix.name }}
          path: ${{ runner.temp }}/trefoil-${{ matrix.name }}.tar.gz
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
