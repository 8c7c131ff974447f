#!/usr/bin/env bash
# Builds the board as a static site in dist/site, and the engine of the npm package.
# It installs Rust's WebAssembly target if need be.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tools.sh
source .ci/tools.sh
web=crates/web site=dist/site

use_wasm_tools
cargo rustc --locked --release --package pentad-web --target "$WASM" --crate-type cdylib -- \
    -Cstrip=symbols
cp "$CARGO_TARGET_DIR/$WASM/release/pentad_web.wasm" $web/npm/pentad.wasm
python3 $web/notices.py >$web/npm/THIRD-PARTY.txt

rm -rf $site
mkdir -p $site
cp -R $web/page/. LICENSE $site
cp $web/npm/{pentad.wasm,THIRD-PARTY.txt} $site/engine
rm $site/engine/{served.js,*.d.ts}

list_files() {
    (cd $site && find . -type f ! -name '.*' ! -name offline.js | LC_ALL=C sort)
}
version=$(list_files | (cd $site && xargs cksum) | cksum | cut -d' ' -f1)
files=$(list_files | sed 's/.*/"&",/' | tr -d '\n')
sed -e "s|^const VERSION = .*|const VERSION = \"$version\";|" \
    -e "s|^const FILES = .*|const FILES = [$files];|" $web/offline.js >$site/offline.js
echo "The site is in $site." >&2
