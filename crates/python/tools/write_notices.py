"""Writes LICENSE-THIRD-PARTY for a wheel: the licences of the crates that a target links in."""

import json
import runpy
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]

if len(sys.argv) != 2:
    sys.exit("usage: write_notices.py TARGET, such as x86_64-unknown-linux-gnu")
packaging = runpy.run_path(str(PACKAGE.parents[1] / "packaging" / "build.py"))
target = packaging["Target"]("wheel", sys.argv[1])
command = "cargo metadata --locked --format-version=1 --filter-platform".split()
packages = json.loads(packaging["run"](*command, target.triple))["packages"]
notices = packaging["notices"](target, packages, "pentad-python")
(PACKAGE / "LICENSE-THIRD-PARTY").write_bytes(notices.encode())
