"""Trains the engine's network on the teacher's view of positions around the teacher's games."""

import argparse
import time
from pathlib import Path

import torch
from torch import Tensor

from . import native, resnet
from .native import DEVICE, IS_CUDA, RECORD, pinned, zeros
from .optimisers import Soap
from .student import Recipe, Student

CHUNK, CHUNKS, HELD_OUT = (2048, 16, 1 << 16) if IS_CUDA else (64, 4, 256)
# Each round labels so many shares of each board side.
SIDES = [20, 15, 20, 15, 15]


class Labeller:
    """Finds positions of one board side, and has the teacher label them."""

    def __init__(self, weights: resnet.Weights, lines: Tensor, side: int) -> None:
        self.weights, self.side = weights, side
        self.library = native.call("new_library", lines, len(lines), side)
        self.found = pinned(CHUNK * CHUNKS, RECORD)
        self.chunk = zeros(CHUNK, RECORD, dtype=torch.int16)
        self.chunk[:, native.SIDE] = side
        self.label = native.graphed(self.label_chunk)

    @torch.no_grad()
    def label_chunk(self) -> None:
        values, logs = resnet.evaluate(self.weights, self.chunk, self.side)
        # A win by fours has its label already.
        is_open = self.chunk[:, native.WIN, None] >= 0
        chances = self.chunk[:, native.WIN : native.DRAW + 1]
        chances.copy_(torch.where(is_open, (values.sigmoid() * native.CERTAIN).short(), chances))
        surprises = native.surprises(self.chunk, self.side)
        labels = (1.5 - 16 * logs).clamp(max=255).to(torch.uint8)
        surprises.copy_(torch.where(is_open & (surprises > 0), labels, surprises))

    def fill(self, records: Tensor, seed: int) -> None:
        native.call("walk", self.library, seed, self.found, len(self.found))
        records.copy_(self.found)
        for chunk in records.split(CHUNK):
            self.chunk.copy_(chunk)
            self.label()
            chunk.copy_(self.chunk)


def labelled(folder: Path, most: int, seconds: float) -> Tensor:
    weights = torch.load(folder / "teacher.pt", DEVICE)["average"]
    lines = torch.load(folder / "lines.pt")
    labellers = {side: Labeller(weights, lines, side) for side in set(SIDES)}
    shares = torch.empty(most // (CHUNK * CHUNKS), CHUNK * CHUNKS, RECORD, dtype=torch.int16, device=DEVICE)
    end = time.perf_counter() + seconds
    for index, share in enumerate(shares):
        labellers[SIDES[index % len(SIDES)]].fill(share, index)
        if time.perf_counter() > end:
            break
    return shares[: index + 1].flatten(0, 1)


def hold_out(records: Tensor) -> tuple[Tensor, Tensor]:
    """The positions to learn from, and others to test on."""
    first = len(SIDES) * CHUNK * CHUNKS
    return records[first:], records[: first : max(1, first // HELD_OUT)].contiguous()


def train(recipe: Recipe, records: Tensor, steps: float, seconds: float = float("inf")) -> Student:
    """Ends after the steps or the seconds, whichever pass first."""

    def batch() -> Tensor:
        return records[torch.randint(len(records), (recipe.batch,), device=DEVICE)]

    student = Student(recipe, batch())
    student.wake(batch())
    learn = native.graphed(lambda: student.learn(batch()))
    step, start = 0, time.perf_counter()
    while (progress := max(step / steps, (time.perf_counter() - start) / seconds)) < 1:
        student.rate.fill_(recipe.rate * min(1, step / 200, 1.25 * (1 - progress)))
        learn()
        step += 1
        if step % (20 if step < 200 else 200) == 0:
            for optimiser in student.optimisers:
                if isinstance(optimiser, Soap):
                    optimiser.find_bases()
    student.steps = step
    return student


@torch.no_grad()
def report(student: Student, records: Tensor) -> dict[str, float]:
    job, found = student.run(records)
    value, swing, _ = student.losses(records, found).mean(0).tolist()
    priors, first_choice, entropy = job["losses"].mean(0).tolist()
    logit, fall, rise, _ = found["outputs"].abs().mean(0).tolist()
    alive = (found["active"].mean(0) > 1e-3).sum().item()
    return {
        "value": value, "priors": priors, "first choice": first_choice, "swing": swing,
        "entropy": entropy, "logit": logit, "fall": fall, "rise": rise, "live units": alive,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the teacher's run, and gets student.pnn")
    parser.add_argument("--positions", type=int, default=60_000_000, help="each takes 832 bytes")
    parser.add_argument("--steps", type=int, default=50_000)
    options = parser.parse_args()
    lessons, tests = hold_out(labelled(options.folder, options.positions, float("inf")))
    trained = train(Recipe(), lessons, options.steps)
    print(report(trained, tests))
    trained.save(options.folder / "student.pnn")
