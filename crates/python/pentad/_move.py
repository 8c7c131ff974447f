"""Moves, and the forms in which arguments take them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from pentad import _native

MoveLike: TypeAlias = str | tuple[int, int]
MovesLike: TypeAlias = str | Iterable[MoveLike]
SizeLike: TypeAlias = int | str | tuple[int, int]


class Move(str):
    """A point such as `h8`, or `pass`: a string that knows its place. `a1` is `(0, 0)`."""

    __slots__ = ()

    def __new__(cls, move: MoveLike) -> Move:
        return _native.move_of(move)

    @property
    def xy(self) -> tuple[int, int]:
        """The column and the row, from 0. A pass raises `ValueError`."""
        return _native.xy_of(self)

    def __reduce__(self) -> tuple[type[Move], tuple[str]]:
        return Move, (str(self),)
