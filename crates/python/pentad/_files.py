"""Game files of every format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from pentad import _checks, _native
from pentad._checks import Path
from pentad._move import SizeLike
from pentad._native import Game, Position

Format: TypeAlias = Literal["pos", "offset", "psq", "sgf", "lib", "sav"]
Games: TypeAlias = Game | Position | Iterable[Game | Position]


def read(
    path: Path,
    *,
    rule: str | None = None,
    size: SizeLike | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> list[Game]:
    """The games in a file of any format, gzipped or not.

    `rule`, `size` and `encoding` replace the file's own. A bad game raises `ValueError`, or with
    `skip_bad` gives a warning.
    """
    return _native.read(_checks.existing(path), (rule, size, encoding, skip_bad))


def parse(
    content: str | bytes,
    *,
    rule: str | None = None,
    size: SizeLike | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> list[Game]:
    """Like `read`, for a file's content, typed moves or a diagram."""
    if isinstance(content, str):
        if encoding is not None:
            raise ValueError("encoding is for bytes, not for a string")
        content, encoding = content.encode(), "utf-8"
    return _native.parse(content, (rule, size, encoding, skip_bad))


def write(path: Path, games: Games, format: Format | None = None) -> None:
    """Writes games in one step, in the format that the name ends in unless one is given.

    Games that it replaces are kept as `NAME.1.bak`. A write-protected file, or one that holds
    something else, raises `OSError`. A warning says what the format has no place for.
    """
    _native.write(path, games_in(games), format)


def serialize(games: Games, format: Format = "sgf") -> bytes:
    """The content that `write` would give a file."""
    return _native.serialize(games_in(games), format)


def merge(games: Games) -> Game:
    """All lines of the games as one tree, in which mirror images are joined."""
    return _native.merge(games_in(games))


def games_in(games: Games) -> Iterator[Game]:
    for game in games if isinstance(games, Iterable) else [games]:
        if not isinstance(game, (Game, Position)):
            raise TypeError(f"expected a Game or a Position, not {type(game).__name__}")
        yield Game(game) if isinstance(game, Position) else game
