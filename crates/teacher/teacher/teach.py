"""Trains the teacher: first on the engine's games, and then on its own."""

import argparse
import time
from dataclasses import dataclass
from pathlib import Path

import torch

from .native import DEVICE, IS_CUDA, wait
from .resnet import Teacher
from .selfplay import Pool, Replay

# For each board side, the games in flight under freestyle, standard, renju, caro and caro-exact.
GAMES = {20: [1900, 40, 24, 60, 24], 15: [450, 650, 900, 350, 720]}
REPLAY = 2_500_000 if IS_CUDA else 10_000


@dataclass
class Stage:
    descents: int
    nodes: int
    trust: float
    reuse: float
    rate: float
    window: float


def stage_at(second: float, imitation: float, total: float) -> Stage:
    """The teacher imitates the engine at first, and then trusts it less and less."""
    if second < imitation:
        return Stage(0, 200, 1.0, 3.0, 0.006, REPLAY)
    progress = min(1.0, (second - imitation) / (total - imitation))
    return Stage(
        descents=round(24 + 40 * progress),
        nodes=100,
        trust=max(0.08, 0.4 - progress),
        reuse=5.0,
        rate=0.004 * min(1.0, 1.6 * (1.05 - progress)),
        window=400_000 + 900_000 * progress,
    )


def teach(folder: Path, seconds: float, imitation: float, total: float) -> None:
    teacher, second, lines = Teacher(), 0.0, []
    replays = {side: Replay(side, REPLAY) for side in GAMES}
    if (folder / "teacher.pt").exists():
        state = torch.load(folder / "teacher.pt", DEVICE)
        teacher.weights, teacher.average, second = state["weights"], state["average"], state["second"]
        lines = [torch.load(folder / "lines.pt")]
    if (folder / "replay.pt").exists():
        for side, records in torch.load(folder / "replay.pt", mmap=True).items():
            replays[side].add(records, REPLAY)
    pools = [
        Pool(teacher, side, [n if IS_CUDA else n // 200 for n in games], side + int(second), replays[side])
        for side, games in GAMES.items()
    ]
    start, end, reported = time.perf_counter() - second, min(second + seconds, total), second
    while (second := time.perf_counter() - start) < end:
        stage, steps = stage_at(second, imitation, total), sum(pool.steps for pool in pools)
        teacher.rate.fill_(stage.rate * min(1.0, (1 + steps) / 200))
        teacher.pace.fill_(0.005)
        for pool in pools:
            pool.advance(stage.descents, stage.nodes, stage.trust, stage.reuse, stage.window)
        if second > reported + 20:
            reported = second
            print(f"{second:4.0f} s", *pools, sep=" | ", flush=True)
            if not all(pool.losses.isfinite().all() for pool in pools):
                raise ArithmeticError("the teacher has diverged")
            lines += [pool.take_lines() for pool in pools]
    wait()
    state = {"weights": teacher.weights, "average": teacher.average, "second": second}
    torch.save(state, folder / "teacher.pt")
    torch.save(torch.cat(lines + [pool.take_lines() for pool in pools]), folder / "lines.pt")
    if second < total:
        torch.save({side: one.latest() for side, one in replays.items()}, folder / "replay.pt")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the run, which goes on from where it is")
    parser.add_argument("--total", type=float, default=750, help="seconds of the whole run")
    parser.add_argument("--imitation", type=float, default=80, help="seconds on the engine's games")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="pause after so many")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    teach(options.folder, options.seconds, options.imitation, options.total)
