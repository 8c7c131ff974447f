"""A Gymnasium environment against the engine, registered as `Pentad-v0`."""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pentad import Engine, Position, SizeLike, _checks
from pentad._engine import Level, level_fields
from pentad.envs._match import RENDER_MODES, Match

Planes: TypeAlias = NDArray[np.int8]


class OpponentEnv(gymnasium.Env[Planes, SupportsIndex]):
    """The agent plays `colour` against a `level`, such as `"rung 4"`, `"easy"` or `37`.

    The engine searches at most `nodes` a move, so that a seed repeats its games. `info` has the
    `action_mask`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}

    def __init__(
        self,
        rule: str = "freestyle",
        size: SizeLike = 15,
        *,
        level: Level = "rung 1",
        colour: Literal["black", "white", "random"] = "black",
        nodes: int = 1_000_000,
        render_mode: str | None = None,
    ) -> None:
        if colour not in ("black", "white", "random"):
            raise ValueError(f"{colour!r} is not a colour: choose black, white or random")
        level_fields(level)
        self._level, self._nodes = level, _checks.whole("nodes", nodes, 1)
        self._colours = ["black", "white"] if colour == "random" else [colour]
        self._match, self._engine = Match(rule, size, render_mode), Engine()
        self.colour: str = self._colours[0]
        """The agent's colour in this game."""
        self.render_mode = render_mode
        self.observation_space = self._match.planes_space()
        self.action_space = gymnasium.spaces.Discrete(self._match.action_count())

    @property
    def position(self) -> Position:
        """A copy of the position."""
        return self._match.position.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        """`options={"position": position}` starts from there."""
        super().reset(seed=seed)
        self._match.reset(options)
        self.colour = self._colours[self.np_random.integers(len(self._colours))]
        self._reply()
        if self._match.outcome is not None:
            raise ValueError("the opponent ends the game before the agent has a move")
        return self._match.planes(self.colour), self._info()

    def step(self, action: SupportsIndex) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        match = self._match
        if match.outcome is None and match.position.to_move != self.colour:
            raise RuntimeError("the opponent has not moved: call reset")
        match.play(action)
        self._reply()
        is_over = match.outcome is not None
        return match.planes(self.colour), match.reward(self.colour), is_over, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, as learners with masks ask for it."""
        return self._match.mask(self.colour).astype(np.bool_)

    def render(self) -> str | None:
        return self._match.render()

    def close(self) -> None:
        self._engine.close()

    def _reply(self) -> None:
        position = self._match.position
        if self._match.outcome is None and position.to_move != self.colour:
            seed = int(self.np_random.integers(2**63))
            found = self._engine.search(position, level=self._level, nodes=self._nodes, seed=seed)
            self._match.play(position.action_of(found.move))
        self._match.show()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._match.mask(self.colour)}


gymnasium.register("Pentad-v0", entry_point=f"{__name__}:OpponentEnv")
