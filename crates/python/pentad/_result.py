"""From the engine's JSON to the classes of `pentad.results`, and back."""

from __future__ import annotations

import dataclasses
import functools
import types
import typing
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from pentad._move import Move

T = TypeVar("T")


@dataclasses.dataclass(frozen=True)
class Result:
    """An answer of the engine, or a part of one."""

    def to_dict(self) -> dict[str, Any]:
        """The object as `pentad serve` and `--json` give it."""
        return {
            field.name.rstrip("_"): _plain(value)
            for field in dataclasses.fields(self)
            if (value := getattr(self, field.name)) is not None or field.default is not None
        }


class _Line(Protocol):
    @property
    def move(self) -> Move: ...
    @property
    def score(self) -> int: ...
    @property
    def win_chance(self) -> float: ...
    @property
    def line(self) -> list[Move]: ...


class _HasLines(Protocol):
    @property
    def lines(self) -> Sequence[_Line]: ...


class BestLine:
    """Gives a search's result the main fields of its first line."""

    @property
    def move(self: _HasLines) -> Move:
        """The move to play."""
        return self.lines[0].move

    @property
    def score(self: _HasLines) -> int:
        """For the side to move: 0 is level, 200 a win chance of 73%, and wins lie beyond 29,000."""
        return self.lines[0].score

    @property
    def win_chance(self: _HasLines) -> float:
        """For the side to move, from 0 to 1. A draw counts half."""
        return self.lines[0].win_chance

    @property
    def line(self: _HasLines) -> list[Move]:
        """The move and its continuation."""
        return self.lines[0].line


def _plain(value: object) -> object:
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Move) else value


def decode(kind: type[T], value: object) -> T:
    decoded: T = _decoder(typing.cast(object, kind))(value)
    return decoded


@functools.cache
def _decoder(kind: object) -> Callable[[Any], Any]:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (list, dict):
        item = _decoder(parts[-1])
        if origin is list:
            return lambda values: [item(value) for value in values]
        return lambda values: {key: item(value) for key, value in values.items()}
    if origin in (typing.Union, types.UnionType) and parts[1:] == (types.NoneType,):
        some = _decoder(parts[0])
        return lambda value: None if value is None else some(value)
    if isinstance(kind, type) and issubclass(kind, Result):
        hints = typing.get_type_hints(kind).items()
        fields = [(name, name.rstrip("_"), _decoder(hint)) for name, hint in hints]
        return lambda values: kind(
            **{name: read(values[key]) for name, key, read in fields if key in values}
        )
    return Move if kind is Move else lambda value: value
