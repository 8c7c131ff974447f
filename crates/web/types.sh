#!/usr/bin/env bash
# Writes the JSON Schema from the Rust types, and the TypeScript and Python types from the schema.
# With --check it only fails if those two are out of date; `cargo test` checks the schema.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tools.sh
source .ci/tools.sh
types=crates/web/page/engine/protocol.d.ts
results=crates/python/pentad/results.py

# The generator looks for unused definitions only under an object, so `Tasks` becomes the root.
generate() {
    node --print 'const { Tasks, ...definitions } = require("./crates/app/schema.json").definitions;
        JSON.stringify({ title: "Tasks", ...Tasks, definitions })' |
        json2ts --no-additionalProperties --unreachableDefinitions --style.printWidth=100 \
            --bannerComment '// Made from crates/app/schema.json by crates/web/types.sh.'
}

use_node_tools
if [[ ${1-} == --check ]]; then
    generate | diff $types -
    python3 crates/python/tools/write_results.py | diff $results -
else
    PENTAD_WRITE_SCHEMA=1 cargo test --package pentad --package pentad-app --lib \
        the_schema_is_that_of_the_types
    generate >$types
    python3 crates/python/tools/write_results.py >$results
fi
