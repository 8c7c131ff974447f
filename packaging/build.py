#!/usr/bin/env python3
"""Build the release archives into dist/. docs/releasing.md says what each platform needs."""

from __future__ import annotations

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
PROGRAMS = ("pbrain-pentad", "pentad")
DOCUMENTS = ("README.md", "LICENSE", "protocol.md", "docs", "strategies/*.strategy")
GOMOCUP_MAX_BYTES = 8_000_000
SYSTEM_DLLS = {
    f"{name}.dll"
    for name in "advapi32 bcrypt kernel32 msvcrt ntdll shell32 user32 userenv ws2_32".split()
}

Contents = dict[str, Path]  # Each name in an archive, and the file that it holds.


@dataclass(frozen=True)
class Target:
    name: str
    triple: str

    @property
    def is_windows(self) -> bool:
        return "windows" in self.triple


# The win7 target runs on every Windows since 7, and under Wine 8; the usual one needs Windows 10.
TARGETS = {
    "linux": Target(f"linux-{platform.machine()}", f"{platform.machine()}-unknown-linux-gnu"),
    "windows": Target("windows-x86_64", "x86_64-win7-windows-gnu"),
    "macos-arm": Target("macos-aarch64", "aarch64-apple-darwin"),
    "macos-intel": Target("macos-x86_64", "x86_64-apple-darwin"),
}


def run(*command: str, **variables: str) -> str:
    environment = os.environ | variables
    return subprocess.check_output(command, cwd=ROOT, env=environment, encoding="utf-8")


def compile_programs(target: Target, build_folder: Path) -> Contents:
    command = ["cargo", "build", "--release", "--locked", "--bins", "--target", target.triple]
    variables = {"CARGO_PROFILE_RELEASE_STRIP": "symbols"}
    if target.is_windows:
        command.append("-Zbuild-std")  # No standard library is shipped for this target.
        variables["RUSTC_BOOTSTRAP"] = "1"
    run(*command, **variables)
    names = [program + (".exe" if target.is_windows else "") for program in PROGRAMS]
    return {name: build_folder / target.triple / "release" / name for name in names}


def check_dlls(program: Path) -> None:
    headers = run("x86_64-w64-mingw32-objdump", "-p", str(program))
    needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)", headers)}
    if not needed:
        sys.exit(f"error: cannot read the imports of {program}")
    if extra := needed - SYSTEM_DLLS:
        sys.exit(f"error: {program.name} needs {', '.join(sorted(extra))}")


def licence_texts(package: dict[str, Any]) -> list[str]:
    """A crate's own licence files or, if it ships none, the MIT licence in its authors' name."""
    texts = [
        file.read_text(encoding="utf-8", errors="replace").strip()
        for file in sorted(Path(package["manifest_path"]).parent.iterdir())
        if file.is_file() and re.match("LICEN[CS]E|COPY|NOTICE", file.name, re.IGNORECASE)
    ]
    if texts:
        return texts
    if "MIT" not in re.split(" OR |/", package["license"] or ""):
        sys.exit(f"error: {package['name']} ships no licence text, and is not under MIT")
    authors = ", ".join(package["authors"]) or f"The {package['name']} authors"
    title, _, terms = (ROOT / "LICENSE").read_text(encoding="utf-8").strip().split("\n\n", 2)
    return [f"{title}\n\nCopyright (c) {authors}\n\n{terms}"]


def notices(target: Target, packages: list[dict[str, Any]], crate: str = "pentad") -> str:
    """The licences of the crates that are linked in, each text once."""
    tree = run("cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none",
               "--target", target.triple, "--package", crate)  # fmt: skip
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    summary: list[str] = []
    users: dict[str, list[str]] = {}
    for package in packages:
        if (package["name"], f"v{package['version']}") in linked:
            summary.append(f"{package['name']} {package['version']}: {package['license']}")
            for text in licence_texts(package):
                users.setdefault(text, []).append(package["name"])
    heading = "Pentad contains Rust's standard library (MIT OR Apache-2.0) and these crates."
    texts = [f"==== {', '.join(names)}\n\n{text}" for text, names in users.items()]
    return "\n\n".join([heading, "\n".join(summary), *texts]) + "\n"


def write_archive(path: Path, contents: Contents) -> Path:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
            for name, file in contents.items():
                zipped.write(file, name)
    else:
        with tarfile.open(path, "w:gz") as tarred:
            for name, file in contents.items():
                tarred.add(file, name, filter=without_owner)
    return path


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def gomocup_zip(brain: Path, licences: Contents, drafts: Path) -> Path:
    """Managers look for pbrain-*.exe at the top of the zip, with 64 in a 64-bit brain's name.

    Gomocup wants the zip's own name without pbrain-.
    """
    contents = {"pbrain-pentad64.exe": brain} | licences
    archive = write_archive(drafts / "pentad.zip", contents)
    if (size := archive.stat().st_size) > GOMOCUP_MAX_BYTES:
        sys.exit(f"error: {archive.name} has {size} bytes; Gomocup allows {GOMOCUP_MAX_BYTES}")
    return archive


def package(target: Target, metadata: dict[str, Any], drafts: Path) -> list[Path]:
    version = next(p["version"] for p in metadata["packages"] if p["name"] == "pentad")
    programs = compile_programs(target, Path(metadata["target_directory"]))
    third_party = drafts / "THIRD-PARTY.txt"
    third_party.write_text(notices(target, metadata["packages"]), encoding="utf-8")
    licences = {"LICENSE": ROOT / "LICENSE", third_party.name: third_party}
    documents = run("git", "ls-files", "-z", *DOCUMENTS).split("\0")[:-1]
    files = programs | licences | {name: ROOT / name for name in documents}

    folder = f"pentad-{version}-{target.name}"
    contents = {f"{folder}/{name}": file for name, file in files.items()}
    if not target.is_windows:
        return [write_archive(drafts / f"{folder}.tar.gz", contents)]
    for program in programs.values():
        check_dlls(program)
    return [
        write_archive(drafts / f"{folder}.zip", contents),
        gomocup_zip(programs["pbrain-pentad.exe"], licences, drafts),
    ]


def main() -> None:
    usual = ["macos-arm", "macos-intel"] if sys.platform == "darwin" else ["linux", "windows"]
    parser = argparse.ArgumentParser(description=__doc__)
    choices = f"any of {', '.join(TARGETS)} (default: {' '.join(usual)})"
    parser.add_argument("platforms", nargs="*", default=usual, metavar="PLATFORM", help=choices)
    platforms = parser.parse_args().platforms
    if unknown := [name for name in platforms if name not in TARGETS]:
        parser.error(f"{unknown[0]} is no platform: choose {choices}")

    metadata = json.loads(run("cargo", "metadata", "--locked", "--format-version=1"))
    DIST.mkdir(exist_ok=True)
    for name in platforms:
        # An archive reaches dist/ only when it is whole and has passed its checks.
        with tempfile.TemporaryDirectory(dir=DIST) as drafts:
            for draft in package(TARGETS[name], metadata, Path(drafts)):
                archive = draft.replace(DIST / draft.name)
                print(f"{archive.relative_to(ROOT)}  {archive.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}\nSee docs/releasing.md for what the build needs.")
