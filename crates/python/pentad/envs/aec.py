"""A PettingZoo environment for two agents, `black` and `white`."""

from __future__ import annotations

from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from pentad import Position, SizeLike
from pentad.envs._match import RENDER_MODES, Match

Observation: TypeAlias = dict[str, NDArray[np.int8]]


class TwoPlayerEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """An observation has the agent's own view as `observation`, and its `action_mask`."""

    metadata = {"name": "pentad_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self, rule: str = "freestyle", size: SizeLike = 15, *, render_mode: str | None = None
    ) -> None:
        self._match = match = Match(rule, size, render_mode)
        self.render_mode = render_mode
        self.possible_agents = ["black", "white"]
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self.possible_agents:
            mask = spaces.Box(0, 1, (match.action_count(),), np.int8)
            parts: spaces.Space[Any] = spaces.Dict(
                observation=match.planes_space(), action_mask=mask
            )
            self.observation_spaces[agent] = parts
            self.action_spaces[agent] = spaces.Discrete(match.action_count())
        self._begin()

    @property
    def position(self) -> Position:
        """A copy of the position."""
        return self._match.position.copy()

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options={"position": position}` starts from there. The game has no chance to seed."""
        self._match.reset(options)
        self._begin()
        self._match.show()

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise ValueError(f"{agent!r} is not an agent: choose black or white")
        return {"observation": self._match.planes(agent), "action_mask": self._match.mask(agent)}

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations.get(self.agent_selection):
            self._was_dead_step(action)
            return
        if not self.agents:
            raise RuntimeError("the game is over: call reset")
        if action is None:
            raise TypeError("None is an action only once the game is over")
        self._match.play(action)
        self.rewards = {agent: self._match.reward(agent) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, self._match.outcome is not None)
        self.agent_selection = self._match.position.to_move
        self._accumulate_rewards()
        self._match.show()

    def render(self) -> str | None:
        return self._match.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _begin(self) -> None:
        self.agents = self.possible_agents.copy()
        self.agent_selection = self._match.position.to_move
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
