"""Prints the licences of the crates in the WebAssembly engine."""

import json
import runpy
import sys
from pathlib import Path

packaging = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "build.py"))
target = packaging["Target"]("wasm", "wasm32-unknown-unknown")
command = (
    "cargo",
    "metadata",
    "--locked",
    "--format-version=1",
    "--filter-platform",
    target.triple,
)
packages = json.loads(packaging["run"](*command))["packages"]
sys.stdout.buffer.write(packaging["notices"](target, packages, "pentad-web").encode())
