#!/usr/bin/env python3
"""Measure the review of many games. The games are Pentad's own, at levels 25, 50 and 75.

Usage: benches/review.py PENTAD [GAMES]    the time on one core and on two, and the peak memory
       benches/review.py PENTAD accuracy   each level's accuracy over 40 games
"""

from __future__ import annotations

import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

LEVELS = (25, 50, 75)
OPENINGS = 10
LONGEST_GAME = 80
MOST_TIME_ON_TWO = 0.55
MOST_GROWTH = 1.25
# The nodes of a move in the games, and of a search in their review.
FOR_SPEED = (1000, 400)
FOR_ACCURACY = (20_000, 10_000)


def pentad(*arguments: str) -> str:
    return subprocess.run(
        [sys.argv[1], *arguments], stdout=subprocess.PIPE, check=True, text=True
    ).stdout


def play(nodes: int) -> list[str]:
    """Each pair of levels plays each opening with both colours. The games are SGF."""
    openings = pentad("openings", f"--count={OPENINGS}", "--seed=1", "--nodes=5000", "--to=pos")
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.argv[1], "serve"], stdin=pipe, stdout=pipe, text=True) as server:

        def ask(**request: object) -> dict[str, Any]:
            assert server.stdin and server.stdout
            print(json.dumps({"progress": False, **request}), file=server.stdin, flush=True)
            return dict(json.loads(server.stdout.readline())["result"])

        games = []
        fixtures = itertools.product(openings.split(), itertools.permutations(LEVELS, 2))
        for seed, (opening, levels) in enumerate(fixtures):
            moves = re.findall(r"[a-z]\d+", opening)
            given = len(moves)
            while len(moves) < LONGEST_GAME and not ask(task="status", position=moves)["outcome"]:
                level = levels[len(moves) % 2]
                found = ask(task="search", position=moves, strength=level, seed=seed, nodes=nodes)
                moves.append(found["lines"][0]["move"])
            games.append(as_sgf(levels, moves, given))
        return games


def as_sgf(levels: tuple[int, ...], moves: list[str], given: int) -> str:
    nodes = [
        f";{'BW'[ply % 2]}[{move[0]}{chr(ord('a') + 15 - int(move[1:]))}]"
        for ply, move in enumerate(moves)
    ]
    nodes[given - 1] += "C[End of the opening]"
    return f"(;GM[4]SZ[15]PB[level {levels[0]}]PW[level {levels[1]}]{''.join(nodes)})\n"


def review(file: Path, games: list[str], count: int, jobs: int) -> tuple[float, float]:
    """The seconds and the peak megabytes that a review of so many games takes."""
    file.write_text("".join(itertools.islice(itertools.cycle(games), count)))
    options = ["--review", "--json", f"--nodes={FOR_SPEED[1]}", f"--jobs={jobs}"]
    began = time.perf_counter()
    child = subprocess.Popen([sys.argv[1], "analyze", file, *options], stdout=subprocess.PIPE)
    assert child.stdout
    reviewed = sum(1 for _ in child.stdout)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - began
    if status != 0 or reviewed != count:
        sys.exit(f"only {reviewed} of {count} games were reviewed")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{count} games, --jobs {jobs}: {seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes:.1f} MB")
    return seconds, megabytes


def speed(file: Path, count: int) -> bool:
    games = play(FOR_SPEED[0])
    _, memory_for_few = review(file, games, count // 10, 2)
    on_one, _ = review(file, games, count, 1)
    on_two, memory = review(file, games, count, 2)
    share, growth = on_two / on_one, memory / memory_for_few
    print(f"two cores take {share:.3f} of the time; ten times the games {growth:.2f} of the memory")
    return share <= MOST_TIME_ON_TWO and growth <= MOST_GROWTH


def accuracy(file: Path) -> bool:
    file.write_text("".join(play(FOR_ACCURACY[0])))
    lines = pentad("analyze", str(file), "--totals", "--json", f"--nodes={FOR_ACCURACY[1]}")
    bounds = []
    for player in sorted(json.loads(lines.splitlines()[-1])["players"], key=lambda it: it["name"]):
        mean, margin = 100 * player["accuracy"], 100 * player["accuracy_margin"]
        record = f"won {player['wins']} of {player['games']}, {player['choices']} choices"
        print(f"{player['name']}: {mean:.1f} ± {margin:.1f}% ({record})")
        bounds += [mean - margin, mean + margin]
    return bounds == sorted(bounds)


def main() -> int:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    task = sys.argv[2] if len(sys.argv) > 2 else "1000"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "games.sgf")
        return int(not (accuracy(file) if task == "accuracy" else speed(file, int(task))))


if __name__ == "__main__":
    sys.exit(main())
