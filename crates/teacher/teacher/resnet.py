"""The teacher: a residual network on the features of the built-in one."""

import os
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from . import native
from .native import DEVICE, IS_CUDA, zeros
from .optimisers import Adam, Muon

HALF = torch.bfloat16 if IS_CUDA else torch.float32
FUSED = [IS_CUDA and os.environ.get("FUSED", "1") == "1"]
TABLE = (native.load_rows(native.BUILT_IN)[:, : native.FEATURE_ROWS] * 32).to(torch.int8).contiguous()
ONE = [1, 1]
Weights = dict[str, Tensor]


class Convolution(torch.autograd.Function):
    """A convolution, an optional skip connection and a ReLU, in one pass over memory."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, weights: Tensor, skip: Tensor | None) -> Tensor:
        if not FUSED[0]:
            outputs = functional.conv2d(inputs, weights, padding=1)
            outputs = (outputs if skip is None else outputs.add_(skip)).relu_()
        elif skip is None:
            outputs = torch.cudnn_convolution_relu(inputs, weights, None, ONE, ONE, ONE, 1)
        else:
            outputs = torch.cudnn_convolution_add_relu(inputs, weights, skip, 1, None, ONE, ONE, ONE, 1)
        context.save_for_backward(inputs, weights, outputs)
        return outputs

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        inputs, weights, outputs = context.saved_tensors
        gradient = torch.ops.aten.threshold_backward(gradient, outputs, 0).contiguous(memory_format=torch.channels_last)
        to_inputs, to_weights, _ = torch.ops.aten.convolution_backward(
            gradient, inputs, weights, None, ONE, ONE, ONE, False, [0, 0], 1, [True, True, False]
        )
        return to_inputs, to_weights, gradient if context.needs_input_grad[2] else None


def initial_weights(blocks: int, width: int) -> Weights:
    def normal(*shape: int, gain: float) -> Tensor:
        return torch.randn(shape, device=DEVICE) * (gain / torch.Size(shape[2:]).numel() ** 0.5)

    convolutions = normal(2 * blocks, width, 3, 3, width, gain=1.4)
    convolutions[1::2] *= 0.3
    return {
        "stem": normal(1, width, 128, gain=1.4),
        "convolutions": convolutions,
        "broadcast": normal(1, width, width, gain=0.1),
        "summary": normal(1, 128, 2 * width, gain=0.7),
        "hidden": normal(1, 128, 128, gain=1.4),
        "outputs": zeros(2 + width, 128),
        "biases": zeros(2 + width + 256),
    }


def evaluate(weights: Weights, records: Tensor, side: int) -> tuple[Tensor, Tensor]:
    """The logits of a win and of a draw, and the logarithm of each point's chance."""
    count, width = len(records), weights["stem"].shape[1]
    planes = torch.empty(count, side, side, 128, dtype=torch.bfloat16, device=DEVICE)
    shifts = zeros(count, dtype=torch.uint8)
    native.launch("planes", count, records=records, shifts=shifts, table=TABLE, shapes=native.SHAPES, planes=planes)
    trunk = functional.linear(planes.to(HALF), weights["stem"][0].to(HALF)).permute(0, 3, 1, 2)
    layers = weights["convolutions"].to(HALF).permute(0, 1, 4, 2, 3).unbind()
    for layer in range(0, len(layers), 2):
        if layer == len(layers) // 4 * 2:
            # Threats anywhere on the board matter everywhere.
            mean = trunk.mean((2, 3)) * (side * side / 225)
            trunk = trunk + functional.linear(mean, weights["broadcast"][0].to(HALF))[:, :, None, None]
        trunk = Convolution.apply(Convolution.apply(trunk, layers[layer], None), layers[layer + 1] * 0.5, trunk)
    points = trunk.permute(0, 2, 3, 1).flatten(1, 2)
    peaks = points.max(1).values if torch.is_grad_enabled() else points.amax(1)
    summary = torch.cat([points.mean(1) * (side * side / 100), peaks / 2], 1).float()
    first, second, last = weights["biases"].split([128, 128, 2 + width])
    hidden = functional.linear(summary, weights["summary"][0], first).relu()
    hidden = hidden + functional.linear(hidden, weights["hidden"][0], second).relu()
    values, direction = functional.linear(hidden, weights["outputs"] / 4, last).split([2, width], 1)
    # Eight like columns suit the matrix units better than one.
    logits = (points @ direction.to(HALF)[:, :, None].expand(-1, -1, 8).contiguous())[:, :, 0].float()
    return values, logits.masked_fill(native.surprises(records, side) == 0, -1e4).log_softmax(1)


def losses(weights: Weights, records: Tensor, side: int) -> Tensor:
    """The mean divergences of the win chance, the chance of a draw and the policy."""
    values, logs = evaluate(weights, records, side)
    targets = records[:, native.WIN : native.DRAW + 1] / native.CERTAIN
    surprises = native.surprises(records, side)
    chances = ((1 - surprises.float()) / 16).exp() * ((surprises > 0) & (surprises < 255))
    # The moves that have no chance of their own count as one, which has the rest.
    others = logs.masked_fill(surprises < 255, -1e4).logsumexp(1, keepdim=True)
    rest = (1 - chances.sum(1, keepdim=True)).clamp(min=0) * (others > -1e3)
    chances, logs = torch.cat([chances, rest], 1), torch.cat([logs, others], 1)
    chances = chances / chances.sum(1, keepdim=True).clamp(min=1e-9)
    policy = (chances.xlogy(chances) - chances * logs).sum(1).mean(0, keepdim=True)
    return torch.cat([divergence(values, targets).mean(0), policy])


def divergence(logits: Tensor, chances: Tensor) -> Tensor:
    entropy = chances.xlogy(chances) + (1 - chances).xlogy(1 - chances)
    return functional.binary_cross_entropy_with_logits(logits, chances, reduction="none") + entropy


class Teacher:
    """The weights that learn, and their moving average, which plays."""

    def __init__(self, blocks: int = 8, width: int = 64) -> None:
        self.weights = initial_weights(blocks, width)
        self.average = {name: weights.clone() for name, weights in self.weights.items()}
        self.optimisers = {name: (Muon if one.dim() > 2 else Adam)(one) for name, one in self.weights.items()}
        self.rate, self.pace = zeros(), zeros()
        self.shares = torch.tensor([1.0, 0.15, 0.3], device=DEVICE)

    def learn(self, records: Tensor, side: int) -> Tensor:
        weights = {name: one.detach().requires_grad_() for name, one in self.weights.items()}
        found = losses(weights, records, side)
        gradients = torch.autograd.grad(found @ self.shares, list(weights.values()))
        for (name, one), gradient in zip(self.weights.items(), gradients, strict=True):
            step = self.optimisers[name].direction(gradient.contiguous())
            one.sub_(self.rate * (step + 0.03 * one if one.dim() > 2 else step / 8))
            self.average[name].lerp_(one, self.pace)
        return found.detach()
