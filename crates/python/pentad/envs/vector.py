"""Many games that move in step. This needs only NumPy."""

from __future__ import annotations

import copy
import random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pentad import Position, SizeLike, _checks, _native

MAX_GAMES = 16_384


class Step(NamedTuple):
    """The games after a move in each. Every array is new, and so safe to keep."""

    planes: NDArray[np.int8]
    """`(N, 3, height, width)`, for the side that is now to move."""
    legal: NDArray[np.bool_]
    """`(N, height, width)`."""
    reward: NDArray[np.float32]
    """For the side that moved: 1 for a win, -1 for an illegal move, and otherwise 0."""
    done: NDArray[np.bool_]
    """Whether the move ended the game. `planes` and `legal` are then those of a new one."""


class VectorEnv:
    """`count` games, in which the caller moves for both sides. `seed` is for `random_actions`.

    A step runs on one core and releases the GIL, so threads can each run an environment.
    """

    def __init__(
        self, count: int, rule: str = "freestyle", size: SizeLike = 15, *, seed: int | None = None
    ) -> None:
        self._count = _checks.whole("count", count, 1, MAX_GAMES)
        self._empty = Position(rule=rule, size=size)
        self._rng = random.Random(_checks.optional_whole("seed", seed, 0))
        self._games = _native.Games([self._empty] * self._count)

    def reset(self) -> Step:
        """Starts every game again."""
        planes, legal = self._games.reset()
        return Step(planes, legal, np.zeros(self._count, np.float32), np.zeros(self._count, bool))

    def step(self, actions: ArrayLike) -> Step:
        """Makes a move in each game. If an action is off the board, no game moves."""
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        if given.shape != (self._count,):
            raise ValueError(f"actions must have the shape ({self._count},), not {given.shape}")
        return Step(*self._games.step(given.astype(np.int64, copy=False).tobytes()))

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, all equally likely."""
        return self._games.random_actions(self._rng.getrandbits(64))

    def positions(self) -> list[Position]:
        """Copies of the positions, as `pentad.arrays` and an `Engine` take them."""
        return self._games.positions()

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"VectorEnv({self._count}, {self._empty.rule!r}, {self._empty.size})"

    def __getstate__(self) -> dict[str, Any]:
        """A copy has the same games, and goes on with the same random actions."""
        return vars(self) | {"_games": self.positions(), "_rng": copy.copy(self._rng)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _games=_native.Games(state["_games"]))
