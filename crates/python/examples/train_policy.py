"""Trains a small PyTorch policy on Pentad's self-play, and plays it against a level.

pip install "./crates/python[gymnasium]" torch
python crates/python/examples/train_policy.py --level "rung 3"
"""

from __future__ import annotations

import argparse
import collections
from pathlib import Path

import torch
from torch import nn

from pentad import arrays
from pentad.envs.gym import OpponentEnv

CHANNELS = 32
BATCH_SIZE = 128


def new_policy() -> nn.Module:
    """Its first layer sees a whole five, and the others see the rows that cross."""
    return nn.Sequential(
        nn.Conv2d(3, CHANNELS, 7, padding=3),
        nn.ReLU(),
        nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1),
        nn.ReLU(),
        nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1),
        nn.ReLU(),
        nn.Conv2d(CHANNELS, 1, 1),
    )


def logits_of(policy: nn.Module, planes: torch.Tensor, legal: torch.Tensor) -> torch.Tensor:
    logits: torch.Tensor = policy(planes.float()).flatten(1)
    return logits.masked_fill(~legal.flatten(1), -1e9)


def train(policy: nn.Module, file: Path, rule: str, epochs: int) -> None:
    optimiser = torch.optim.AdamW(policy.parameters(), lr=3e-3)
    for epoch in range(epochs):
        losses = []
        for turn, batch in enumerate(arrays.samples(file, BATCH_SIZE, rule=rule, seed=epoch)):
            # No rule tells a board from its mirror images, so each batch is turned another way.
            planes, legal, target = (
                torch.from_numpy(boards).rot90(turn % 4, (-2, -1)).flip([-1] * (turn // 4 % 2))
                for boards in (batch.planes, batch.legal, batch.policy)
            )
            loss = nn.functional.cross_entropy(logits_of(policy, planes, legal), target.flatten(1))
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            losses.append(loss.item())
        print(f"Epoch {epoch + 1}: loss {sum(losses) / len(losses):.3f}")


def play(policy: nn.Module, env: OpponentEnv, games: int) -> str:
    rewards = collections.Counter[float]()
    for seed in range(games):
        planes, _ = env.reset(seed=seed)
        reward, is_over = 0.0, False
        while not is_over:
            view, legal = torch.from_numpy(planes), torch.from_numpy(env.action_masks())
            with torch.no_grad():
                action = int(logits_of(policy, view[None], legal[None]).argmax())
            planes, reward, is_over, _, _ = env.step(action)
        rewards[reward] += 1
    return f"{rewards[1]} wins, {rewards[0]} draws and {rewards[-1]} losses"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rule", default="freestyle")
    parser.add_argument("--level", default="rung 3", help="such as easy, 37 or 'rung 3'")
    parser.add_argument("--games", type=int, default=600, help="of self-play")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--samples", type=Path, default=Path("runs/policy.samples"))
    options = parser.parse_args()
    env = OpponentEnv(options.rule, level=options.level, colour="random")

    count = arrays.selfplay(options.samples, options.games, nodes=60, rule=options.rule, size=15)
    print(f"Self-play added {count:,} positions to {options.samples}")
    torch.manual_seed(0)
    policy = new_policy()
    print(f"Untrained, against {options.level}: {play(policy, env, 100)}")
    train(policy, options.samples, options.rule, options.epochs)
    print(f"Trained, against {options.level}: {play(policy, env, 100)}")


if __name__ == "__main__":
    main()
