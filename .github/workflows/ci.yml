# Tests every change, and turns a tag such as v1.2.3 into a release.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:
    inputs:
      publish_site:
        description: Publish the board on GitHub Pages
        type: boolean

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The Windows build uses -Zbuild-std, which may change from one Rust to the next.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          go_folder=$(go env GOPATH)
          PATH=$go_folder/bin:$PATH .ci/run
          cargo package --locked
      - if: runner.os != 'Linux'
        run: cargo test --locked

  # The shipped proofs are verified in full at a release, and when they or what checks them change.
  proofs:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - env:
          # Empty for a tag and for a run by hand, which always verify.
          BASE: ${{ github.ref_type == 'branch' && (github.event.pull_request.base.sha || github.event.before) || '' }}
        run: |
          if [[ -n $BASE ]] && git diff --quiet "$BASE" HEAD -- strategies crates/strategy crates/core/src/{game,board,solver}; then
            echo "Neither the proofs nor their checker has changed."
          else
            rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
            .ci/run proofs
          fi

  package:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      matrix:
        include:
          # A Linux program needs a C library as new as its builder's. Runners with an old one are
          # retired, and containers are not.
          - { os: ubuntu-latest, container: "rust:1.95.0-bookworm" }
          - { os: macos-latest, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
      - name: Check that the tag names the crate's version
        if: github.ref_type == 'tag'
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - if: runner.os == 'Linux'
        run: |
          apt-get update && apt-get install -y gcc-mingw-w64-x86-64-win32
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - if: runner.os == 'macOS'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - run: packaging/build.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ runner.os }}
          path: dist/*
          if-no-files-found: error

  web:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check that the tag names the npm package's version
        if: github.ref_type == 'tag'
        run: test "v$(node -p 'require("./crates/web/package.json").version')" = "$GITHUB_REF_NAME"
      - name: Build the npm package and the site
        run: npm pack ./crates/web
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: pentad-*.tgz
          if-no-files-found: error
      - if: inputs.publish_site
        uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  wheel:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: universal2-apple-darwin, crates_of: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python crates/python/tools/write_notices.py ${{ matrix.crates_of || matrix.target }}
      - if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: pipx run maturin sdist --manifest-path crates/python/Cargo.toml --out dist
      # On Linux this builds in a container with an old C library.
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --manifest-path crates/python/Cargo.toml --out dist
      - name: Test the wheel
        run: |
          pip install dist/*.whl -r crates/python/requirements-test.txt
          pytest crates/python/tests
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  site:
    if: inputs.publish_site
    needs: [test, web]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: [test, proofs, package, web, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: "{Linux,macOS,npm,wheel-*}"
          merge-multiple: true
      - run: sha256sum -- *.zip *.tar.gz *.tgz *.whl > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes -- *
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
