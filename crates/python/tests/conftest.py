import contextlib
import random
import signal
import threading
from pathlib import Path

import pytest

import pentad

ROOT = Path(__file__).parents[3]
RULES = ["freestyle", "standard", "renju", "caro", "caro-exact"]
# Black has an open three, and wins by k8 or g8.
OPEN_THREE = "h8a1i8a15j8o1"
WON = "h8a1i8a2j8a3k8a4l8"
# In renju, h8 would be a double three.
DOUBLE_THREE = "g8a1i8a3h7a5h9a7"


def random_game(seed, rule="freestyle", size=9, most=1000):
    rng, position = random.Random(seed), pentad.Position(rule=rule, size=size)
    while not position.is_over and len(position.moves) < most:
        position.play(rng.choice(position.legal_moves))
    return position


@contextlib.contextmanager
def ended_by_ctrl_c():
    """For work that would never end. The timer's thread runs only if the work releases the GIL."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)


@pytest.fixture
def engine():
    with pentad.Engine(memory=16) as engine:
        yield engine
