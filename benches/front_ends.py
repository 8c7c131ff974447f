#!/usr/bin/env python3
"""Time each request, small and large, through the command line, `pentad serve` and WebAssembly.

Run `cargo build --release` and `crates/web/build.sh` first. Arguments pick tasks. The figures are
CPU milliseconds: a command's include its start, and the others are for an engine that is running.
"""

from __future__ import annotations

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PENTAD = os.environ.get("PENTAD", str(ROOT / "target/release/pentad"))
NATIVE_ONLY = ("study", "book")
GAME = "h8i9j6g9h9h10i7g8g7j7i5h4k6i6k5k7l7m8j4i3j5l5h5g5"
VCT = "g4e3f5g8c8h3e5g5f6f8"


@dataclass(frozen=True)
class Case:
    task: str
    fields: dict[str, object]
    command: str = ""  # The arguments that ask the same, where there are any.
    repeats: int = 300

    @property
    def request(self) -> dict[str, object]:
        return {"task": self.task, "progress": False, **self.fields}


def thinking(task: str, command: str, position: str, nodes: int, **more: object) -> Case:
    fields = {"position": position, "nodes": nodes, **more}
    line = f"{command} {position} --nodes {nodes} --json"
    return Case(task, fields, line, 30 if nodes <= 1000 else 2)


def cases(folder: Path) -> list[Case]:
    """A small and then a large input for each task."""
    rng, points = random.Random(1), [f"{x}{y}" for x in "abcdefghijklmno" for y in range(1, 16)]
    scatter = "".join(rng.sample(points, 60))
    few, many = ("\n".join("".join(rng.sample(points, 20)) for _ in range(n)) for n in (1, 5000))
    (folder / "few.txt").write_text(few)
    (folder / "many.txt").write_text(many)
    (folder / "book.txt").write_text("\n".join(f"h8{point}" for point in points if point != "h8"))
    cpu_ms(folder, "book import book.txt --book a.book")
    rif = ["h8 h9 j10", "i9", "offer g7 j9", "choose g7"]
    three = "h8a1i8a15j8"
    return [
        Case("info", {}),
        *(Case("status", {"rule": "renju", "position": it}) for it in ("h8", scatter)),
        *(thinking("search", "analyze -n 1", "h8i9j6", n, fresh=True) for n in (100, 200_000)),
        thinking("review", "analyze --review", "h8i9j6", 100),
        thinking("review", "analyze --review", GAME, 5000),
        thinking("solve", "solve --vcf", three + "o1", 1000, kind="vcf"),
        thinking("solve", "solve --all --rule renju", VCT, 200_000, rule="renju", all=True),
        thinking("defend", "solve --defend --vcf", three, 1000, kind="vcf"),
        thinking("defend", "solve --defend --why", three, 200_000, why=True),
        *(
            Case("prove", {"position": it, "time_ms": 600_000}, f"prove {it} -j 1", 2)
            for it in (three + "o1", "h8a1i8b15")
        ),
        *(Case("strategy", {"position": it}, repeats=30) for it in ("", "h8i9")),
        *(Case("opening", {"opening": "rif", "actions": it}) for it in ([], rif)),
        Case("advise", {"opening": "swap2", "seed": 1, "nodes": 100}, repeats=10),
        Case("advise", {"opening": "swap2", "seed": 1, "nodes": 100_000}, repeats=2),
        *(thinking("study", "analyze --opening swap2", "h8i9j6", n, opening="swap2")
          for n in (100, 100_000)),
        Case("read", {"text": few}),
        Case("read", {"text": many, "merge": True}, repeats=2),
        Case("convert", {"text": few, "to": "sgf"}, "convert few.txt --to sgf"),
        Case("convert", {"text": many, "to": "sgf"}, "convert many.txt --to sgf", 2),
        *(Case("diagram", {"position": it}, f"show {it} --svg") for it in ("h8", scatter)),
        *(Case("book", {"position": it}, f"book show {it} --json --book a.book", 100)
          for it in ("h8h9", "h8")),
    ]  # fmt: skip


def cpu_ms(folder: Path, arguments: str, text: str = "") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [PENTAD, *arguments.split()]
    done = subprocess.run(command, cwd=folder, input=text, capture_output=True, encoding="utf-8")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0 or '"error":{' in done.stdout:
        sys.exit(f"error: {arguments}: {done.stderr}{done.stdout[:300]}")
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def served(folder: Path, case: Case) -> float:
    """What the repeats add to a server's first answer."""
    serve = "serve --book a.book" if case.task == "book" else "serve"
    line = json.dumps(case.request) + "\n"
    once, often = (cpu_ms(folder, serve, line * count) for count in (1, 1 + case.repeats))
    return (often - once) / case.repeats


def in_webassembly(chosen: list[Case]) -> list[float]:
    lines = "".join(json.dumps([case.request, case.repeats]) + "\n" for case in chosen)
    # Without the flag, the optimising compiler's threads would count against the first requests.
    command = ["node", "--no-liftoff", str(ROOT / "benches/ask.mjs")]
    return [float(it) for it in subprocess.check_output(command, input=lines.encode()).split()]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        chosen = [case for case in cases(folder) if case.task in (sys.argv[1:] or [case.task])]
        times = iter(in_webassembly([case for case in chosen if case.task not in NATIVE_ONLY]))
        print(f"{'task':10}{'command':>10}{'serve':>10}{'wasm':>10}")
        for case in chosen:
            runs = [cpu_ms(folder, case.command) for _ in range(3 if case.command else 0)]
            wasm = None if case.task in NATIVE_ONLY else next(times)
            row = (min(runs, default=None), served(folder, case), wasm)
            cells = ("" if it is None else f"{it:.2f}" for it in row)
            print(f"{case.task:10}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
