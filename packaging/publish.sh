#!/usr/bin/env bash
# Publishes each crate that the registry lacks in this version, after those that it depends on.
# `cargo publish` alone stops at the registry's limit on new crates, and cannot go on from there.
set -euo pipefail
cd "$(dirname "$0")/.."

# The registry takes five new crates at once, and then one every ten minutes.
PAUSE=${PAUSE:-610}
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# No crate goes out unless all of them build.
cargo package --locked
for crate in pentad-{game,records,results,core,ladder,shipped-strategies,strategy,book,lab,app,web} pentad; do
    until cargo publish --locked --no-verify --package "$crate" 2>&1 | tee "$log"; do
        if grep -qE 'already (exists|uploaded)' "$log"; then
            break
        fi
        grep -q 'Too Many Requests' "$log"
        echo "Waiting $PAUSE s for the registry's limit." >&2
        sleep "$PAUSE"
    done
done
