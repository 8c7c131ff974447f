"""Batches of positions as NumPy arrays. This needs `pentad[numpy]`.

A batch is up to a million positions of one size, under any rules. Boards are indexed `[y, x]`, and
an action is `y * width + x`. Scores and chances are those of the side to move. Each function uses
all cores, unless `threads` says otherwise, releases the GIL, and stops on Ctrl-C.
"""

from __future__ import annotations

import collections
import dataclasses
from collections.abc import Iterable, Iterator, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pentad import _checks, _native
from pentad._checks import Path
from pentad._move import SizeLike
from pentad._native import Network, Position

__all__ = [
    "Evaluations",
    "Labels",
    "Samples",
    "evaluate",
    "label",
    "legal_masks",
    "planes",
    "samples",
    "selfplay",
]

# The games that `samples` reads, and shuffles, at a time.
_GAMES_IN_MEMORY = 256


@dataclasses.dataclass(frozen=True, eq=False)
class Evaluations:
    """What the network makes of each position."""

    score: NDArray[np.int32]
    """0 is level, 200 is a win chance of 73%, and wins lie beyond 29,000."""
    win_chance: NDArray[np.float32]
    """From 0 to 1. A draw counts half."""
    policy: NDArray[np.float32]
    """Each point's chance to be the best, as `(N, height, width)`. Zeros if the game is over."""


@dataclasses.dataclass(frozen=True, eq=False)
class Labels:
    """What a search makes of each position."""

    action: NDArray[np.int64]
    """The best move, or -1 if the game is over."""
    score: NDArray[np.int32]
    win_chance: NDArray[np.float32]
    draw_chance: NDArray[np.float32]
    """NaN where the search has none."""
    proved: NDArray[np.bool_]
    """Whether a win or loss in the score is certain."""
    depth: NDArray[np.uint32]


@dataclasses.dataclass(frozen=True, eq=False)
class Samples:
    """Searched positions of self-play, all of one rule and size."""

    rule: str
    planes: NDArray[np.int8]
    legal: NDArray[np.bool_]
    policy: NDArray[np.float32]
    """The chance that a longer search plays each point, as `(N, height, width)`."""
    action: NDArray[np.int64]
    """The move played."""
    score: NDArray[np.int32]
    win_chance: NDArray[np.float32]
    result: NDArray[np.float32]
    """1 if the side to move won the game, 0 if it lost, 0.5 for a draw. NaN on a detour."""

    def __len__(self) -> int:
        return len(self.action)


def planes(positions: Iterable[Position], *, threads: int | None = None) -> NDArray[np.int8]:
    """`(N, 3, height, width)`: the side to move's stones, the other's, and 1 if Black is to move.

    A dead stone stands in both sides' planes.
    """
    return _native.planes(positions, _checks.thread_count(threads))["planes"]


def legal_masks(positions: Iterable[Position], *, threads: int | None = None) -> NDArray[np.bool_]:
    """`(N, height, width)`: where the side to move may play."""
    return _native.legal_masks(positions, _checks.thread_count(threads))["legal"]


def evaluate(
    positions: Iterable[Position], *, network: Network | None = None, threads: int | None = None
) -> Evaluations:
    """The network's value and policy.

    It has learnt nothing of the empty board, or of positions with a four to block or a win by
    fours to play. Those get the score and the one move of a search of depth 1.
    """
    return Evaluations(**_native.evaluate(positions, network, _checks.thread_count(threads)))


def label(
    positions: Iterable[Position],
    *,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    network: Network | None = None,
    threads: int | None = None,
) -> Labels:
    """A new engine's search of each position, within limits that hold for each."""
    if time is None and nodes is None and depth is None:
        raise TypeError("give a limit for each search: nodes, depth or time")
    limits = tuple(_checks.limits(time, nodes, depth).values())
    return Labels(**_native.label(positions, limits, network, _checks.thread_count(threads)))


def selfplay(
    path: Path,
    games: int,
    *,
    nodes: int = 300,
    seed: int = 0,
    rule: str | None = None,
    size: SizeLike | None = None,
    network: Network | None = None,
    threads: int | None = None,
) -> int:
    """Adds the games of `pentad selfplay` that a `.samples` file lacks, and counts their positions.

    Without a `rule` and a `size`, those vary from game to game.
    """
    games, nodes = _checks.whole("games", games, 0, 10**7), _checks.whole("nodes", nodes, 1)
    run = games, nodes, _checks.whole("seed", seed, 0)
    return _native.selfplay(path, run, (rule, size), network, _checks.thread_count(threads))


def samples(
    paths: Path | Iterable[Path],
    batch_size: int = 1024,
    *,
    rule: str | None = None,
    size: SizeLike | None = None,
    seed: int | None = None,
    shard: tuple[int, int] = (0, 1),
    threads: int | None = None,
) -> Iterator[Samples]:
    """The positions in `.samples` files, or in folders of them, a batch at a time.

    `rule` and `size` pick among the games, and a `seed` shuffles them and their positions.
    `shard=(i, n)` takes share `i`, from 0, of `n`, as a data loader's workers need. The last batch
    of each rule and size may be short.
    """
    batch_size = _checks.whole("batch_size", batch_size, 1, 1_000_000)
    if not isinstance(shard, Sized) or len(shard) != 2:
        raise TypeError("shard must be a pair such as (0, 4)")
    shares = _checks.whole("shard[1]", shard[1], 1, 2**31)
    share = _checks.whole("shard[0]", shard[0], 0, shares - 1)
    rng = None if seed is None else np.random.default_rng(_checks.whole("seed", seed, 0))
    files = _native.SampleFiles([_checks.existing(path) for path in _checks.paths(paths)])
    wanted = Position(rule="freestyle" if rule is None else rule, size=15 if size is None else size)
    games = [
        (number, board)
        for number, board in enumerate(files.boards())
        if (rule is None or board[0] == wanted.rule) and (size is None or board[1:] == wanted.size)
    ]
    if not games:
        raise ValueError(f"the files hold no games{' of that kind' if rule or size else ''}")
    return _batches(files, games[share::shares], batch_size, rng, _checks.thread_count(threads))


def _batches(
    files: _native.SampleFiles,
    games: list[tuple[int, tuple[str, int, int]]],
    batch_size: int,
    rng: np.random.Generator | None,
    threads: int,
) -> Iterator[Samples]:
    to_come = collections.Counter(board for _, board in games)
    unread = collections.defaultdict(list)
    left_over: dict[object, dict[str, NDArray[Any]]] = {}
    for index in range(len(games)) if rng is None else rng.permutation(len(games)):
        number, board = games[index]
        unread[board].append(number)
        to_come[board] -= 1
        if to_come[board] and len(unread[board]) < _GAMES_IN_MEMORY:
            continue
        rows = files.read(unread.pop(board), threads)
        if earlier := left_over.pop(board, None):
            rows = {name: np.concatenate([earlier[name], rows[name]]) for name in rows}
        count = len(rows["action"])
        order = np.arange(count) if rng is None else rng.permutation(count)
        end = count - count % batch_size if to_come[board] else count
        for start in range(0, end, batch_size):
            yield Samples(board[0], **_take(rows, order[start : start + batch_size]))
        if end < count:
            left_over[board] = _take(rows, order[end:])


def _take(rows: dict[str, NDArray[Any]], indices: NDArray[Any]) -> dict[str, NDArray[Any]]:
    return {name: column[indices] for name, column in rows.items()}
