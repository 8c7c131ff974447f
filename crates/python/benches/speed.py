"""Times the board against the `renju` package, the vectorised environment, and labelling.

It takes about a minute, and needs `pip install numpy renju` and a release build of `pentad`.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from renju import RenjuBoard
from renju.check_forbid import get_foul_type

from pentad import Position, arrays, write
from pentad.envs.vector import VectorEnv

RULES = ["freestyle", "standard", "renju", "caro", "caro-exact"]


def cpu_seconds(work: Callable[[], object], least: float = 0.5) -> float:
    """The time of one call, from as many as take `least` seconds."""
    calls, began = 0, time.process_time()
    while (spent := time.process_time() - began) < least:
        work()
        calls += 1
    return spent / calls


def random_positions(count: int, rule: str, stones: range) -> list[Position]:
    """Games that go on, with moves drawn from the network's policy."""
    rng, found = random.Random(1), list[Position]()
    while len(found) < count:
        position, length = Position("h8", rule), rng.choice(stones)
        while len(position.moves) < length and not position.is_over:
            policy = arrays.evaluate([position], threads=1).policy.ravel()
            position.play(position.move_of(rng.choices(range(225), policy.tolist())[0]))
        if not position.is_over:
            found.append(position)
    return found


def board() -> None:
    ours = random_positions(50, "renju", range(20, 41, 2))
    theirs = [RenjuBoard("".join(position.moves)) for position in ours]
    moves = [position.legal_moves[100].xy for position in ours]

    def our_moves() -> None:
        for position, move in zip(ours, moves, strict=True):
            position.play(move)
            position.undo()

    def their_moves() -> None:
        for position, move in zip(theirs, moves, strict=True):
            position.play_move(*move)
            position.undo()

    def their_legal_points(position: RenjuBoard) -> list[tuple[int, int]]:
        grid = [[0] * 15 for _ in range(15)]
        for number, (x, y) in enumerate(position.moves):
            grid[x][y] = 1 + number % 2
        free = ((x, y) for y in range(15) for x in range(15) if not grid[x][y])
        return [point for point in free if not get_foul_type(grid, *point)]

    def compare(name: str, one: Callable[[], object], other: Callable[[], object]) -> None:
        fast, slow = (cpu_seconds(work) / len(ours) * 1e6 for work in (one, other))
        print(f"{name}: {fast:.2f} us, renju {slow:,.0f} us: {slow / fast:,.0f} times as fast")

    compare("Play and undo", our_moves, their_moves)
    compare(
        "Legal points",
        lambda: [position.legal_moves for position in ours],
        lambda: [their_legal_points(position) for position in theirs],
    )


def environment(rule: str, count: int) -> None:
    env = VectorEnv(count, rule, seed=1)

    def steps() -> None:
        for _ in range(100):
            env.step(env.random_actions())

    steps()
    rate = 100 * count / cpu_seconds(steps, 1) / 1e6
    print(f"{count} games of {rule}: {rate:.2f} million steps a second, with choosing the moves")


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """The wall time, and the processor time of this process and its children."""
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    work()
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def labelling(program: str, nodes: int) -> None:
    positions = random_positions(1000, "freestyle", range(4, 16))
    scores: dict[str, list[int]] = {}
    with tempfile.TemporaryDirectory() as folder:
        write(file := Path(folder, "positions.pos"), positions)

        def native() -> list[int]:
            options = f"--nodes {nodes} --lines 1 --threads 1 --json".split()
            command = [program, "analyze", str(file), *options]
            lines = subprocess.check_output(command, stderr=subprocess.DEVNULL).splitlines()
            return [json.loads(line)["lines"][0]["score"] for line in lines]

        def python(threads: int) -> list[int]:
            return list(map(int, arrays.label(positions, nodes=nodes, threads=threads).score))

        def run(name: str, work: Callable[[], list[int]]) -> tuple[float, float]:
            wall, cpu = timed(lambda: scores.update({name: work()}))
            print(f"1,000 labels at {nodes:,} nodes, {name}: {wall:.2f} s, {cpu:.2f} s of CPU")
            return wall, cpu

        _, program_cpu = run("pentad analyze", native)
        one_wall, one_cpu = run("one thread", lambda: python(1))
        two_wall, _ = run("two threads", lambda: python(2))
    print(f"One thread takes {one_cpu / program_cpu:.0%} of the program's CPU time.")
    print(f"Two threads are {one_wall / two_wall:.2f} times as fast as one.")
    print(f"The same scores: {sum(len(set(it)) == 1 for it in zip(*scores.values(), strict=True))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pentad", default="pentad", help="the program (default: on the PATH)")
    parser.add_argument("--nodes", type=int, default=10_000, help="for each label")
    arguments = parser.parse_args()
    board()
    for rule in RULES:
        environment(rule, 256)
    for rule in "freestyle", "renju":
        environment(rule, 4096)
    labelling(arguments.pentad, arguments.nodes)


if __name__ == "__main__":
    main()
