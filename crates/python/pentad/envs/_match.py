"""One game as the PettingZoo and Gymnasium environments play it."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pentad import Position, SizeLike, _checks, arrays

RENDER_MODES = ["ansi", "human"]


class Match:
    def __init__(self, rule: str, size: SizeLike, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode must be None or one of {RENDER_MODES}")
        self.render_mode = render_mode
        self.position = Position(rule=rule, size=size)
        self.outcome: str | None = None

    def planes_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, self.planes("black").shape, np.int8)

    def action_count(self) -> int:
        width, height = self.position.size
        return width * height

    def reset(self, options: dict[str, Any] | None) -> None:
        """`options["position"]` may give a `Position` to start from."""
        empty = Position(rule=self.position.rule, size=self.position.size)
        start = _checks.instance("position", (options or {}).get("position", empty), Position)
        if (start.rule, start.size) != (empty.rule, empty.size):
            raise ValueError("the position must have the environment's rule and size")
        if start.is_over:
            raise ValueError("the position's game is over")
        self.position, self.outcome = start.copy(), None

    def play(self, action: SupportsIndex) -> None:
        if self.outcome is not None:
            raise RuntimeError("the game is over: call reset")
        move = self.position.move_of(action)
        if self.position.is_legal(move):
            self.position.play(move)
            self.outcome = self.position.outcome
        else:
            self.outcome = "white" if self.position.to_move == "black" else "black"

    def reward(self, colour: str) -> float:
        return 0.0 if self.outcome in (None, "draw") else 1.0 if self.outcome == colour else -1.0

    def planes(self, colour: str) -> NDArray[np.int8]:
        """The board as this side sees it, whoever is to move."""
        planes: NDArray[np.int8] = arrays.planes([self.position], threads=1)[0]
        if colour == self.position.to_move:
            return planes
        return np.stack([planes[1], planes[0], 1 - planes[2]])

    def mask(self, colour: str) -> NDArray[np.int8]:
        if colour != self.position.to_move or self.outcome is not None:
            return np.zeros(self.action_count(), np.int8)
        return arrays.legal_masks([self.position], threads=1).ravel().astype(np.int8)

    def render(self) -> str | None:
        self.show()
        return str(self.position) if self.render_mode == "ansi" else None

    def show(self) -> None:
        if self.render_mode == "human":
            print(self.position)
