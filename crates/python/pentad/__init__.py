"""Pentad: a five-in-a-row engine, solver and board.

>>> import pentad
>>> position = pentad.Position("h8i9", rule="renju")
>>> position.play(pentad.Engine().search(position, nodes=10_000).move)

`pentad.arrays` and `pentad.envs` are imported on their own, since they need other packages.
"""

import importlib
from typing import TYPE_CHECKING

from pentad import _native
from pentad._files import merge, parse, read, serialize, write
from pentad._move import Move, MoveLike, MovesLike, SizeLike
from pentad._native import Game, Network, Node, PentadWarning, Position, Symmetry

__version__: str = _native.VERSION
__all__ = [
    "Cancelled",
    "Engine",
    "Game",
    "Move",
    "MoveLike",
    "MovesLike",
    "Network",
    "Node",
    "PentadWarning",
    "Position",
    "SizeLike",
    "Symmetry",
    "Verification",
    "merge",
    "parse",
    "read",
    "results",
    "serialize",
    "verify",
    "write",
]

if TYPE_CHECKING:
    from pentad import results
    from pentad._engine import Cancelled, Engine, Verification, verify
else:

    def __getattr__(name: str) -> object:
        # Making the results' classes takes most of an import, and a board needs none of them.
        if name not in __all__:
            raise AttributeError(f"module 'pentad' has no attribute {name!r}")
        module = importlib.import_module(
            "pentad.results" if name == "results" else "pentad._engine"
        )
        return globals().setdefault(name, getattr(module, name, module))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
