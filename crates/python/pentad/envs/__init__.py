"""Environments for reinforcement learning, under every rule.

| Module | Class | Needs |
| --- | --- | --- |
| `pentad.envs.aec` | `TwoPlayerEnv` | `pentad[pettingzoo]` |
| `pentad.envs.gym` | `OpponentEnv` | `pentad[gymnasium]` |
| `pentad.envs.vector` | `VectorEnv` | `pentad[numpy]` |

An observation is as `pentad.arrays.planes` gives it, and an action is `y * width + x`. The reward
is 1 for a win, -1 for a loss, and otherwise 0. A move on a taken or forbidden point loses.
"""
