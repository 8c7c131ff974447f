"""Checks of arguments, whose errors name them."""

from __future__ import annotations

import numbers
import operator
import os
from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias, TypeVar

Path: TypeAlias = str | os.PathLike[str]
T = TypeVar("T")

MAX_SECONDS = 365 * 86_400
MAX_THREADS = 256


def instance(name: str, value: T, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def whole(name: str, value: object, least: int, most: int = 2**64 - 1) -> int:
    """Also takes NumPy's integers, and a float such as `1e6`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if not least <= (number := operator.index(value)) <= most:
        raise ValueError(f"{name} must be from {least:,} to {most:,}")
    return number


def optional_whole(name: str, value: object, least: int, most: int = 2**64 - 1) -> int | None:
    return None if value is None else whole(name, value, least, most)


def milliseconds(time: object) -> int:
    if isinstance(time, bool) or not isinstance(time, (int, float, numbers.Real)):
        raise TypeError(f"time must be a number of seconds, not {type(time).__name__}")
    if time < 0 or not time <= MAX_SECONDS:
        raise ValueError("time must be from 0 seconds to a year")
    return round(float(time) * 1000)


def limits(time: object, nodes: object, depth: object = None) -> dict[str, Any]:
    """The limits of a search, as a request names them."""
    return {
        "time_ms": None if time is None else milliseconds(time),
        "nodes": optional_whole("nodes", nodes, 1),
        "depth": optional_whole("depth", depth, 1, 2**32 - 1),
    }


def thread_count(threads: object) -> int:
    """`None` stands for every core that this process may use."""
    if threads is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return min(len(affinity(0)) if affinity else os.cpu_count() or 1, MAX_THREADS)
    return whole("threads", threads, 1, MAX_THREADS)


def paths(given: Path | Iterable[Path]) -> list[str]:
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [os.fsdecode(path) for path in several]


def existing(path: Path) -> Path:
    """Raises `FileNotFoundError` and its kin, as `open` would."""
    os.stat(os.fspath(path))
    return path
