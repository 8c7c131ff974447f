"""The engine's network, trained in floats. `crates/lab` has the same forward pass for the processor."""

import math
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from . import native
from .native import DEVICE, FEATURE_ROWS, HEAD_ROWS, PARTS_OF_ROWS, TRAITS, VIEWS, launch, zeros
from .optimisers import Adam, Soap
from .resnet import divergence

FOLD_BLOCKS = -(-VIEWS * FEATURE_ROWS * 8 // 384)
LIMIT, TAIL = 32.0, 0.15


@dataclass
class Recipe:
    start: str = "built-in"
    rate: float = 0.003
    dense: float = 1.0
    decay: float = 0.3
    own: float = 0.3
    priors: float = 0.2
    swing: float = 0.04
    focus: float = 0.0
    units: int = 64
    heads: str = ""
    batch: int = 8192
    alive: float = 0.02


def stepped(weights: Tensor, limit: float) -> Tensor:
    """As the integers will hold them, but with the gradient of the floats."""
    return weights + ((weights.clamp(-limit, limit) * 512).round() / 512 - weights).detach()


def factors(records: Tensor, heads: str) -> list[tuple[Tensor, int]]:
    stones, flags = records[:, native.STONES], records[:, native.FLAGS].long()
    known = {
        "p": ((stones > 16).long() + (stones > 36) + (stones > 80), 4),
        "f": (flags & 3, 4),
        "o": (flags & 1, 2),
        "s": ((records[:, native.SIDE] > 15).long(), 2),
    }
    return [(records[:, native.VIEW].long(), VIEWS), (records[:, native.HEAD].long(), 2), *(known[c] for c in heads)]


class Student:
    def __init__(self, recipe: Recipe, records: Tensor) -> None:
        self.recipe, self.rate, units = recipe, zeros(), recipe.units
        levels = [count for _, count in factors(records, recipe.heads)]
        self.heads = heads = math.prod(levels)
        # A head is the sum of a part for all heads, one for each of its factors, and one of its own.
        indices = torch.unravel_index(torch.arange(heads), levels)
        columns = [torch.ones(heads, 1), *map(functional.one_hot, indices), torch.eye(heads)]
        self.sharing = torch.cat(columns, 1).to(DEVICE)
        parts = self.sharing.shape[1]
        self.paces = torch.tensor([1.0] + [0.3] * sum(levels) + [0.15] * heads, device=DEVICE)[:, None, None]
        self.decays = torch.tensor([0.02] + [0.05] * sum(levels) + [0.2] * heads, device=DEVICE)[:, None, None]
        # The last row of a layer is its biases. `last` holds the outputs, the offsets and the room.
        self.layers = [zeros(parts, 129, units), zeros(parts, units + 1, 128), zeros(parts, 1, 33 * 4 + 57)]
        self.inherited, self.own = zeros(VIEWS, FEATURE_ROWS, 32), zeros(VIEWS, FEATURE_ROWS, 32)
        self.parts, self.centre = zeros(len(TRAITS), 32), zeros(VIEWS, 16)
        self.table, self.mean = zeros(VIEWS, FEATURE_ROWS, 32, dtype=torch.int8), zeros(128)
        if recipe.start == "random":
            self.parts.uniform_(-1, 1).mul_(TRAITS[:, 1:])
            self.layers[0][0].uniform_(-0.13, 0.13)
            self.layers[1][0].uniform_(-0.13, 0.13)
            self.layers[2][0, 0, : 32 * 4 : 4].uniform_(-0.13, 0.13)
        else:
            self.inherit(native.load_rows(native.BUILT_IN if recipe.start == "built-in" else Path(recipe.start)))
        self.fold()
        self.mean.copy_(self.pool(records)["inputs"].clamp(max=LIMIT).mean(0))
        if recipe.start != "random":
            self.layers[0][:, -1] += self.mean @ self.layers[0][:, :-1]
        self.optimisers = [Soap(self.layers[0]), Soap(self.layers[1]), Adam(self.layers[2])]
        self.row_optimisers = [Adam(self.parts, 1e-7), Adam(self.own, 1e-6), Adam(self.centre)]
        self.activity = zeros(heads, units + 32) + 0.5

    def inherit(self, rows: Tensor) -> None:
        self.inherited.copy_(rows[:, :FEATURE_ROWS])
        self.centre.copy_(rows[:, FEATURE_ROWS, :16])
        heads = rows[:, FEATURE_ROWS + 1 :].reshape(2 * VIEWS, HEAD_ROWS, 32)
        first, upper = heads[:, :258].reshape(-1, 129, 64).roll(-1, 1), heads[:, 258:518].reshape(-1, 65, 128).roll(-1, 1)
        more = self.recipe.units - 64
        first = functional.pad(first, (0, more))
        upper = torch.cat([upper[:, :-1], zeros(12, more, 128), upper[:, -1:]], 1)
        outputs = torch.cat([heads[:, [518, 519, 520, 524]].mT, torch.cat([heads[:, 521, :3], heads[:, 525, :1]], 1)[:, None]], 1)
        last = torch.cat([outputs.flatten(1), heads[:, 522:524, :28].flatten(1), heads[:, 525, 1:2]], 1)[:, None]
        for layer, weights in zip(self.layers, (first, upper, last), strict=True):
            weights = weights.repeat_interleave(self.heads // 12, 0)
            weights = weights.flatten(1).cpu().double()
            # Each kind of part takes the mean of what is left for its heads.
            for part, members in enumerate(self.sharing.T.cpu() > 0):
                layer[part] = (share := weights[members].mean(0)).view(layer.shape[1:])
                weights[members] -= share

    def wake(self, records: Tensor) -> int:
        """Gives the first layer's units that never fire new inputs, and no outputs."""
        dead = self.run(records)[1]["active"][:, : self.recipe.units].mean(0) < 1e-3
        first, upper, _ = self.layers
        first[:, :, dead], upper[:, :-1][:, dead] = 0, 0
        first[0, :-1, dead] = 0.03 * torch.randn(128, int(dead.sum()), device=DEVICE)
        return int(dead.sum())

    def fold(self) -> None:
        floats = self.inherited + self.own
        launch("fold", FOLD_BLOCKS, floats=floats, parts=self.parts, parts_of_rows=PARTS_OF_ROWS, table=self.table)

    def pool(self, records: Tensor, shifts: Tensor | None = None) -> dict[str, Tensor]:
        count = len(records)
        shifts = zeros(count, dtype=torch.uint8) if shifts is None else shifts
        job = dict(records=records, shifts=shifts, table=self.table, centre=self.centre)
        job |= dict(inputs=zeros(count, 128), summits=zeros(count, 32, dtype=torch.uint8))
        launch("pool", count, **job)
        return job

    def folded(self, layers: list[Tensor]) -> list[Tensor]:
        first, upper, last = (torch.einsum("hp,pio->hio", self.sharing, layer) for layer in layers)
        return [torch.cat([stepped(first[:, :-1], 2.58), first[:, -1:]], 1), upper.clamp(-7.75, 7.75), last]

    def run(self, records: Tensor, shifts: Tensor | None = None, layers: list[Tensor] | None = None) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
        """The kernels' tensors, and the others."""
        count, job, head = len(records), self.pool(records, shifts), 0
        for level, levels in factors(records, self.recipe.heads):
            head = head * levels + level
        chosen = zeros(count, self.heads).scatter_(1, head[:, None], 1.0)

        def dense(inputs: Tensor, layer: Tensor) -> Tensor:
            sums = (inputs @ layer[:, :-1].transpose(0, 1).flatten(1)).view(count, self.heads, -1)
            return sums.gather(1, head[:, None, None].expand(-1, 1, layer.shape[2]))[:, 0] + chosen @ layer[:, -1]

        first, upper, last = self.folded(layers or self.layers)
        inputs = job["inputs"].requires_grad_(layers is not None)
        hidden = functional.hardtanh(dense(inputs.clamp(max=LIMIT) - self.mean, first), 0, LIMIT)
        second, direction = dense(hidden, upper).split([32, 96], 1)
        second = functional.hardtanh(second, 0, LIMIT)
        weights, biases, offsets, by_room = (chosen @ last[:, 0]).split([128, 4, 56, 1], 1)
        # The draw output changes nothing that the others use.
        seen = torch.stack([second, second, second, second.detach()], 2)
        outputs = (seen * weights.view(count, 32, 4)).sum(1) + biases
        draw = outputs[:, 3] + by_room[:, 0] * records[:, native.PLIES_LEFT] / 200
        direction = torch.cat([direction, offsets], 1)
        job |= dict(direction=direction, errors=zeros(count, 400), to_direction=zeros(count, 152), losses=zeros(count, 3))
        launch("policy", count, **job)
        active = (torch.cat([hidden, second], 1) > 0).float()
        return job, dict(outputs=outputs, draw=draw, chosen=chosen, active=active)

    def losses(self, records: Tensor, found: dict[str, Tensor]) -> Tensor:
        """For each position: the value's divergence, the quantile losses, and the draw's cross-entropy."""
        win, draw = (records[:, native.WIN : native.DRAW + 1].clamp(min=0) / native.CERTAIN).unbind(1)
        value, fall, rise, _ = found["outputs"].unbind(1)
        gain = win.logit(0.0025) - value
        slack = torch.stack([fall + gain, rise - gain])
        swing = (TAIL * slack + (-slack).relu()).sum(0)
        most = (2 * torch.minimum(win, 1 - win)).clamp(1e-3, 1)
        drawn = most * functional.binary_cross_entropy_with_logits(found["draw"], (draw / most).clamp(max=1), reduction="none")
        return torch.stack([divergence(value, win), swing, drawn], 1) * (records[:, native.WIN, None] >= 0)

    def learn(self, records: Tensor) -> None:
        recipe, count = self.recipe, len(records)
        layers = [layer.detach().requires_grad_() for layer in self.layers]
        job, found = self.run(records, torch.randint(4, (count,), dtype=torch.uint8, device=DEVICE), layers)
        value, swing, drawn = self.losses(records, found).sum(0) / count
        win = records[:, native.WIN, None].clamp(min=0) / native.CERTAIN
        weight = recipe.priors / count * (1 + recipe.focus * (6 * win * (1 - win) - 1))
        total = value + recipe.swing * swing + drawn + (job["direction"] * (job["to_direction"] * weight)).sum()
        to_inputs, *to_layers = torch.autograd.grad(total, [job["inputs"], *layers])
        with torch.no_grad():
            to_table, to_centre, to_parts = map(torch.zeros_like, (self.own, self.centre, self.parts))
            job["errors"] *= weight
            launch("backward", count, **job, to_inputs=to_inputs.contiguous(), to_table=to_table, to_centre=to_centre)
            launch("unfold", FOLD_BLOCKS, floats=to_table, parts=to_parts, parts_of_rows=PARTS_OF_ROWS)
            self.gradients = to_table, to_centre
            by_parts, by_own, by_centre = self.row_optimisers
            self.parts -= self.rate * by_parts.direction(to_parts).addcmul_(self.parts, TRAITS[:, :1], value=recipe.decay)
            self.own.addcmul_(by_own.direction(to_table).add_(self.own, alpha=recipe.decay), self.rate, value=-recipe.own)
            self.centre.sub_(self.rate * by_centre.direction(to_centre)).clamp_(-3.9, 3.9)
            rates = self.rate * recipe.dense * self.paces
            for layer, optimiser, gradient in zip(self.layers, self.optimisers, to_layers, strict=True):
                layer -= rates * optimiser.direction(gradient.contiguous()).addcmul_(layer, self.decays, value=recipe.decay)
            # A unit that stops firing would never learn again, so its bias rises until it does.
            self.activity.lerp_(found["chosen"].T @ found["active"] / (found["chosen"].sum(0)[:, None] + 1e-3), 0.1)
            push = (self.activity < recipe.alive) * (self.rate * 0.5)
            self.layers[0][-self.heads :, -1] += push[:, :-32]
            self.layers[1][-self.heads :, -1, :32] += push[:, -32:]
            self.mean += (job["inputs"].clamp(max=LIMIT).mean(0) - self.mean) * self.rate
            self.fold()

    def save(self, path: Path, value: float = 1, policy: float = 1, swing: float = 1) -> None:
        """Writes the network, with its logits scaled by these factors."""
        first, upper, last = self.folded(self.layers)
        first[:, -1] -= self.mean @ first[:, :-1]
        upper[:, :, 32:] *= policy
        outputs, offsets, by_room = last[:, 0].split([132, 56, 1], 1)
        outputs = outputs.view(12, 33, 4) * torch.tensor([value, swing, swing, 1], device=DEVICE)
        heads = zeros(12, HEAD_ROWS, 32)
        heads[:, :258], heads[:, 258:518] = first.roll(1, 1).view(12, -1, 32), upper.roll(1, 1).view(12, -1, 32)
        heads[:, [518, 519, 520, 524]] = outputs[:, :32].mT
        heads[:, 521, :3], heads[:, 525, 0], heads[:, 525, 1:2] = outputs[:, 32, :3], outputs[:, 32, 3], by_room
        heads[:, 522:524, :28] = offsets.view(12, 2, 28) * policy
        centre = functional.pad(self.centre, (0, 16))[:, None]
        native.call("save_network", path, torch.cat([self.table / 32, centre, heads.view(VIEWS, -1, 32)], 1).cpu().contiguous())
