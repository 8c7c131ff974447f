# shellcheck shell=bash
# Functions that put tools on the PATH. What is missing is installed in the user's cache.

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/pentad
WASM=wasm32-unknown-unknown

has() {
    command -v "$1" >/dev/null
}

# Usage: use_conda FOLDER PACKAGE...
use_conda() {
    local folder=$TOOLS/$1
    if [[ ! -e $folder/installed ]]; then
        micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "${@:2}"
        touch "$folder/installed"
    fi
    PATH=$folder/bin:$PATH
}

use_linters() {
    cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

    if ! has shellcheck || ! has actionlint; then
        if ! has micromamba; then
            echo "error: install shellcheck and actionlint, or micromamba, which fetches them" >&2
            return 1
        fi
        use_conda linters shellcheck=0.11.0 actionlint=1.7.12
    fi

    [[ -x $TOOLS/python/bin/pip ]] || python3 -m venv "$TOOLS/python"
    "$TOOLS/python/bin/pip" install --quiet ruff==0.17.8 mypy==2.5.0
    PATH=$TOOLS/python/bin:$PATH
    use_node_tools
}

use_python_tools() {
    [[ -x $TOOLS/python-tests/bin/pip ]] || python3 -m venv "$TOOLS/python-tests"
    "$TOOLS/python-tests/bin/pip" install --quiet --no-compile -r crates/python/requirements-test.txt
    PATH=$TOOLS/python-tests/bin:$PATH
}

# Usage: install_packages FOLDER
install_packages() {
    npm install --prefix "$1" --no-package-lock --no-audit --no-fund --loglevel error
}

use_node_tools() {
    install_packages .ci
    PATH=$PWD/.ci/node_modules/.bin:$PATH
}

# Usage: use_browser DEBIAN_PACKAGE OTHER_NAME
use_browser() {
    if has "$1" || has "$2"; then
        return
    fi
    if ! has apt-get || ((EUID != 0)); then
        echo "error: install $2, and put it on the PATH under that name" >&2
        return 1
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$1" >/dev/null
}

# This may change the compiler, so builds get a folder of their own.
use_wasm_tools() {
    if [[ ! -d $(rustc --print target-libdir --target "$WASM") ]]; then
        if has micromamba; then
            use_conda rust-1.96.0 rust=1.96.0 "rust-std-$WASM=1.96.0"
        else
            rustup target add "$WASM"
        fi
    fi
    export CARGO_TARGET_DIR=target/wasm
    # A search recurses too deeply for the usual stack of 1 MB to be safe.
    export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=8388608"
}
