#!/usr/bin/env bash
# Builds the WebAssembly example and checks it under Node. It installs the target if need be.
#
# Usage: run.sh [NATIVE_PENTAD [DEPTH]]
# Given a native `pentad`, it also compares the signature and the speed of `bench`.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=.ci/tools.sh
source "$root/.ci/tools.sh"

(
    cd "$root"
    use_wasm_tools
    cargo build --locked --release --package pentad-wasm-example --target "$WASM"
)
module=$root/target/wasm/$WASM/release/pentad_wasm_example.wasm
node "$root/examples/wasm/main.mjs" "$module" "$@"
