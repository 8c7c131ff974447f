"""The teacher's reinforcement learning: the processor plays, while the GPU evaluates and learns."""

import struct
import time

import torch
from torch import Tensor

from . import native, resnet
from .native import CELLS, DEVICE, IS_CUDA, RECORD, pinned, zeros

CHUNK, BATCH = (1024, 768) if IS_CUDA else (32, 16)
MOVES = 16


class Replay:
    """The latest samples of one board size."""

    def __init__(self, side: int, room: int) -> None:
        self.records = zeros(room, RECORD, dtype=torch.int16)
        self.count = 0
        self.end, self.window = zeros(dtype=torch.int64), zeros()
        grid = torch.arange(side * side).view(side, side)
        turns = [one.rot90(turn).flatten() + CELLS for one in (grid, grid.T) for turn in range(4)]
        self.symmetries = torch.arange(RECORD).repeat(8, 1)
        self.symmetries[:, CELLS : CELLS + side * side] = torch.stack(turns)
        self.symmetries = self.symmetries.to(DEVICE)

    def add(self, records: Tensor, window: float) -> None:
        places = torch.arange(self.count, self.count + len(records), device=DEVICE) % len(self.records)
        self.records[places] = records.to(DEVICE, non_blocking=True)
        self.count += len(records)
        self.end.fill_(self.count)
        self.window.fill_(min(window, self.count, len(self.records)))

    def latest(self) -> Tensor:
        """The samples of the window, from the oldest on."""
        places = torch.arange(self.count - int(self.window), self.count, device=DEVICE)
        return self.records[places % len(self.records)].cpu()

    def batch(self) -> Tensor:
        ages = (torch.rand(BATCH, device=DEVICE) * self.window).long()
        records = self.records[(self.end - 1 - ages) % len(self.records)]
        return records.gather(1, self.symmetries[torch.randint(8, (BATCH,), device=DEVICE)])


class Pool:
    """The games on one board size, and the graphs that answer them and learn from them."""

    def __init__(self, teacher: resnet.Teacher, side: int, games: list[int], seed: int, replay: Replay) -> None:
        self.teacher, self.side, self.replay = teacher, side, replay
        self.games = native.call("new_pool", side, torch.tensor(games, dtype=torch.int32), seed)
        room = 4 * sum(games) + CHUNK
        self.questions, self.samples = pinned(room, RECORD), pinned(2 * room, RECORD)
        self.answers = pinned(room, 2 + 2 * MOVES, dtype=torch.float32)
        self.all_questions = zeros(room, RECORD, dtype=torch.int16)
        self.all_questions[:, native.SIDE] = side
        self.all_answers = zeros(*self.answers.shape)
        self.chunk, self.chunk_answers = self.all_questions[:CHUNK].clone(), self.all_answers[:CHUNK].clone()
        self.answer = native.graphed(self.answer_chunk)
        self.learn = None
        self.answered = torch.cuda.Event() if IS_CUDA else None
        self.losses, self.credit, self.evaluations, self.steps = zeros(3), 0.0, 0, 0
        self.waited = self.played = 0.0

    def __str__(self) -> str:
        value, draw, policy = self.losses.tolist()
        return (
            f"side {self.side}: {self.replay.count / 1e6:.2f}M samples, {self.evaluations / 1e6:.0f}M evaluations, "
            f"played {self.played:.0f} s, waited {self.waited:.0f} s, losses {value:.4f} {draw:.3f} {policy:.3f}"
        )

    @torch.no_grad()
    def answer_chunk(self) -> None:
        values, logs = resnet.evaluate(self.teacher.average, self.chunk, self.side)
        logs, cells = logs.topk(MOVES, sorted=False)
        torch.cat([values.sigmoid(), logs.exp(), cells.float()], 1, out=self.chunk_answers)

    def learn_batch(self) -> None:
        self.losses.lerp_(self.teacher.learn(self.replay.batch(), self.side), 0.01)

    def advance(self, descents: int, nodes: int, trust: float, reuse: float, window: float) -> float:
        """Plays on, and queues the GPU's work. Returns the seconds that it waited for the GPU."""
        start = time.perf_counter()
        if self.answered:
            self.answered.synchronize()
        waited = time.perf_counter() - start
        effort = torch.tensor(list(struct.pack("IIf", descents, nodes, trust)), dtype=torch.uint8)
        counts = torch.tensor([len(self.questions), len(self.samples)])
        native.call("advance", self.games, effort, self.answers, self.questions, self.samples, counts)
        self.waited, self.played = self.waited + waited, self.played + time.perf_counter() - start - waited
        asked, sampled = counts.tolist()
        self.replay.add(self.samples[:sampled], window)
        self.all_questions[:asked].copy_(self.questions[:asked], non_blocking=True)
        for first in range(0, asked, CHUNK):
            self.chunk.copy_(self.all_questions[first : first + CHUNK])
            self.answer()
            self.all_answers[first : first + CHUNK] = self.chunk_answers
        self.answers[:asked].copy_(self.all_answers[:asked], non_blocking=True)
        if self.answered:
            self.answered.record()
        self.evaluations += asked
        self.credit += sampled * reuse / BATCH * (self.replay.count > 20 * BATCH)
        for _ in range(int(self.credit)):
            self.learn = self.learn or native.graphed(self.learn_batch)
            self.learn()
            self.credit, self.steps = self.credit - 1, self.steps + 1
        return waited

    def take_lines(self) -> Tensor:
        numbers = torch.empty(1 << 24, dtype=torch.int16)
        return numbers[: native.call("take_lines", self.games, numbers, len(numbers))].clone()
