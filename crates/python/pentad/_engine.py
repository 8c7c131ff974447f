"""The engine. Each of its tasks is a request of `pentad serve`, answered in this process."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import json
import operator
import os
import weakref
from collections.abc import Callable, Generator, Iterable
from typing import Any, Literal, TypeAlias, TypeVar

from pentad import _checks, _native, results
from pentad._checks import Path
from pentad._files import Games, games_in
from pentad._move import Move, MovesLike
from pentad._native import Network, Position
from pentad._result import Result, decode

Level: TypeAlias = int | str
R = TypeVar("R", bound=Result)


class Cancelled(Exception):
    """`Engine.stop` ended a task that had no result yet."""


class Engine:
    """Searches, solves and reviews, one task at a time, and keeps what it learns for the next.

    A task releases the GIL, and Ctrl-C ends it. Its limits are `time` in seconds, `nodes` on each
    thread, and `depth`. The first that is reached applies, and without any it takes one second.

    `memory` is the most megabytes of the search's table, and again of the solver's. `book` names a
    book or a `.db`, and any strategies. A book keeps what the engine finds, unless `read_only`.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        memory: int = 256,
        network: Network | None = None,
        book: Path | Iterable[Path] | None = None,
        read_only: bool = False,
    ) -> None:
        threads = _checks.whole("threads", threads, 1, _checks.MAX_THREADS)
        memory = _checks.whole("memory", memory, 1, 65_536)
        books = [os.path.abspath(path) for path in _checks.paths(() if book is None else book)]
        self._session = _native.Session(threads, memory << 20, network, books, read_only)
        self._options: dict[str, Any] = dict(
            threads=threads, memory=memory, network=network, book=books, read_only=read_only
        )
        self._owner = os.getpid()
        self._close = weakref.finalize(self, _close, self._session, self._owner)

    def search(
        self,
        position: Position,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        lines: int | None = None,
        only: MovesLike | None = None,
        exclude: MovesLike = (),
        level: Level | None = None,
        seed: int | None = None,
        fresh: bool = False,
        progress: Callable[[results.SearchResult], object] | None = None,
    ) -> results.SearchResult:
        """The best `lines` among the moves that `only` and `exclude` leave.

        With a `level`, such as `"easy"`, `37` or `"rung 4"`, it is that opponent's move instead,
        which a `seed` makes repeatable. `fresh` forgets earlier searches first. `progress` is
        called in this thread after each iteration.
        """
        fields = _checks.limits(time, nodes, depth) | _choice(lines, only, exclude)
        fields |= {} if level is None else level_fields(level)
        fields |= {"seed": _checks.optional_whole("seed", seed, 0), "fresh": fresh}
        return self._ask(results.SearchResult, "search", fields | _place(position), progress)

    def analysis(
        self,
        position: Position,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        lines: int | None = None,
        only: MovesLike | None = None,
        exclude: MovesLike = (),
    ) -> Generator[results.SearchResult, None, None]:
        """Each iteration of a search, and last its result. Without a limit it goes on and on.

        The search runs until the generator is closed or dropped. So leaving the loop stops it,
        unless a variable still holds the generator.
        """
        limits = _checks.limits(_checks.MAX_SECONDS if time is None else time, nodes, depth)
        fields = limits | _choice(lines, only, exclude) | _place(position)
        return (answer for _, answer in self._answers("search", fields, has_progress=True))

    def solve(
        self,
        position: Position,
        *,
        time: float | None = None,
        nodes: int | None = None,
        kind: results.Kind | None = None,
        shortest: bool = False,
        all: bool = False,
    ) -> results.SolveResult:
        """A forced win for the side to move, with its proof. `all` lists every first move."""
        fields = _checks.limits(time, nodes) | {"kind": kind, "shortest": shortest, "all": all}
        return self._ask(results.SolveResult, "solve", fields | _place(position))

    def defend(
        self,
        position: Position,
        *,
        time: float | None = None,
        nodes: int | None = None,
        kind: results.Kind | None = None,
        shortest: bool = False,
        why: bool = False,
    ) -> results.DefendResult:
        """The win that the opponent threatens, and what stops it. `why` refutes the other moves."""
        fields = _checks.limits(time, nodes) | {"kind": kind, "shortest": shortest, "why": why}
        return self._ask(results.DefendResult, "defend", fields | _place(position))

    def review(
        self,
        position: Position,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        first: int | None = None,
        opening: results.OpeningRule | None = None,
        set_opening: int | None = None,
        puzzles: bool = False,
        progress: Callable[[results.ReviewedMove], object] | None = None,
    ) -> results.ReviewResult:
        """Each move from number `first` on, beside the best one. The limits hold for each search.

        `opening` judges the first moves by that rule, and `set_opening` moves get no marks.
        `puzzles` makes puzzles of missed wins. `progress` hears of each move, from the last.
        """
        fields = _checks.limits(time, nodes, depth) | _review(first, opening, set_opening, puzzles)
        return self._ask(results.ReviewResult, "review", fields | _place(position), progress)

    def review_games(
        self,
        games: Games,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        first: int | None = None,
        opening: results.OpeningRule | None = None,
        set_opening: int | None = None,
        puzzles: bool = False,
        progress: Callable[[results.GameReview], object] | None = None,
    ) -> results.ReviewsResult:
        """Like `review` for up to 10,000 games, one on each thread, with totals by player."""
        fields = _checks.limits(time, nodes, depth) | _review(first, opening, set_opening, puzzles)
        fields["text"] = "".join(game.sgf() for game in games_in(games))
        if not fields["text"]:
            raise ValueError("give one game at least")
        return self._ask(results.ReviewsResult, "reviews", fields, progress)

    def book(self, position: Position) -> results.BookResult:
        """What the book knows of a position and its moves."""
        if not self._options["book"]:
            raise ValueError("there is no book: give Engine(book=...) one")
        return self._ask(results.BookResult, "book", _place(position))

    def ask(
        self,
        task: str,
        position: Position | None = None,
        *,
        progress: Callable[[Any], object] | None = None,
        **fields: object,
    ) -> Any:  # noqa: ANN401
        """Any task of `pentad.results.TASKS`, with the fields that `pentad serve` takes."""
        if task not in results.TASKS:
            raise ValueError(f"{task!r} is not a task: choose {', '.join(results.TASKS)}")
        place = {} if position is None else _place(position)
        return self._ask(results.TASKS[task][1], task, place | fields, progress)

    def stop(self) -> None:
        """Ends the running task early, from any thread or from its `progress`.

        The task returns what it has. One that has nothing yet raises `Cancelled`.
        """
        self._session.stop()

    def close(self) -> None:
        """Stops any task, frees memory and saves a `.db`, as do `with` and the engine's end."""
        self._close()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Callable[[], Engine], tuple[()]]:
        """A copy has the same settings and files, and has learnt nothing yet."""
        return functools.partial(Engine, **self._options), ()

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in self._options.items() if value)
        return f"Engine({', '.join(given)})"

    def _ask(
        self,
        kind: type[R],
        task: str,
        fields: dict[str, Any],
        progress: Callable[[Any], object] | None = None,
    ) -> R:
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be callable, not {type(progress).__name__}")
        with contextlib.closing(self._answers(task, fields, progress is not None)) as answers:
            for is_last, answer in answers:
                if progress is not None and not is_last:
                    progress(answer)
        return _checks.instance("the answer", answer, kind)

    def _answers(
        self, task: str, fields: dict[str, Any], has_progress: bool
    ) -> Generator[tuple[bool, Any], None, None]:
        """Each answer, and whether it is the result."""
        if os.getpid() != self._owner and self._options["book"] and not self._options["read_only"]:
            # A `.db` would never be saved, and a book's file locks do not survive a fork.
            raise RuntimeError(
                "the book was opened before this process was forked: make the Engine in the worker"
            )
        request = _request(fields | {"task": task, "progress": has_progress})
        progress, result = results.TASKS[task]
        with contextlib.closing(self._session.ask(request)) as lines:
            for answer in map(json.loads, lines):
                if "error" in answer:
                    raise _exception(**answer["error"])
                if "result" in answer:
                    yield True, decode(result, answer["result"])
                elif progress is not None:
                    yield False, decode(progress, answer["progress"])


@dataclasses.dataclass(frozen=True, kw_only=True)
class Verification(Result):
    """What the check of a proof found. It is true if the proof holds."""

    result: Literal["holds", "false", "unknown", "no-proof"]
    line: list[Move]
    """The refutation of a false proof."""
    message: str

    def __bool__(self) -> bool:
        return self.result == "holds"


def verify(
    proof: results.SolveResult | results.DefendResult | str, *, time: float = 60
) -> Verification:
    """Replays a result's proofs on the bare rules. A string is as `pentad solve --json` prints."""
    if isinstance(proof, (results.SolveResult, results.DefendResult)):
        proof = json.dumps(proof.to_dict())
    return decode(Verification, json.loads(_native.verify(proof, _checks.milliseconds(time))))


def level_fields(level: Level) -> dict[str, Any]:
    text = level if isinstance(level, str) else str(_checks.whole("level", level, 0, 100))
    return dict([_native.level_field(text)])


def _close(session: _native.Session, owner: int) -> None:
    # A forked process has a stale copy of the files, which must not replace the real ones.
    if os.getpid() == owner:
        session.close()


def _review(first: object, opening: object, set_opening: object, puzzles: object) -> dict[str, Any]:
    return {
        "from": _checks.optional_whole("first", first, 1),
        "opening": opening,
        "set_opening": _checks.optional_whole("set_opening", set_opening, 0),
        "puzzles": puzzles,
        "partial": True,
    }


def _place(position: Position) -> dict[str, Any]:
    start = _checks.instance("position", position, Position).start
    stones = {colour: start.stones(colour) for colour in ("black", "white", "dead")}
    return {
        "rule": position.rule,
        "size": "{}x{}".format(*position.size),
        "setup": {"to_move": start.to_move, **stones},
        "position": position.moves,
    }


def _choice(lines: int | None, only: MovesLike | None, exclude: MovesLike) -> dict[str, Any]:
    wanted = None if only is None else _native.points_of(only)
    if wanted == []:
        raise ValueError("only must name a move")
    lines = _checks.optional_whole("lines", lines, 1, 65_535)
    return {"lines": lines, "only": wanted, "exclude": _native.points_of(exclude)}


def _request(fields: dict[str, Any]) -> str:
    def member(name: str, value: object) -> str:
        try:
            return f"{json.dumps(name)}:{_encode(value)}"
        except (TypeError, ValueError) as error:
            raise type(error)(f"{name}: {error}") from None

    return f"{{{','.join(member(*item) for item in fields.items() if item[1] is not None)}}}"


_encode = json.JSONEncoder(allow_nan=False, default=operator.index).encode


def _exception(code: str, message: str, **_: object) -> Exception:
    if code == "bad-request":
        return TypeError(message) if ": invalid type" in message else ValueError(message)
    return Cancelled(message) if code == "cancelled" else RuntimeError(message)
