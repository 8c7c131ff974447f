"""Forbidden points against those of the `renju` package. PENTAD_POSITIONS sets how many to try."""

import collections
import os
import random

from renju.check_forbid import ForbidChecker

from pentad import Position

FOULS = {1: "double-three", 2: "double-four", 3: "overline"}


def crowded_position(rng):
    """Mostly black stones in a window, which may lie at an edge."""
    side = rng.randint(7, 15)
    left, top = rng.randint(0, 15 - side), rng.randint(0, 15 - side)
    window = [(left + x, top + y) for x in range(side) for y in range(side)]
    stones = rng.sample(window, round(len(window) * rng.uniform(0.25, 0.55)))
    blacks = round(len(stones) * rng.uniform(0.5, 0.9))
    return Position(rule="renju", black=stones[:blacks], white=stones[blacks:], to_move="black")


def their_fouls(position):
    grid = [[0] * 15 for _ in range(15)]
    for number, colour in (1, "black"), (2, "white"):
        for x, y in (stone.xy for stone in position.stones(colour)):
            grid[x][y] = number
    free = [(x, y) for x in range(15) for y in range(15) if not grid[x][y]]
    # This is `get_foul_type`, without its copy of the board for each point.
    checker = ForbidChecker(grid, 0, 0)
    return {point: FOULS[foul] for point in free if (foul := checker.foulr(*point, 0))}


def positions(count):
    rng = random.Random(1)
    while count:
        try:
            position = crowded_position(rng)
        except ValueError:  # Both colours have a five.
            continue
        if not position.is_over:
            count -= 1
            yield position


def test_forbidden_points_are_those_of_the_renju_package():
    found, differences = collections.Counter(), []
    for position in positions(int(os.environ.get("PENTAD_POSITIONS", 60))):
        ours = {point.xy: foul for point, foul in position.forbidden.items()}
        found.update(ours.values())
        if different := ours.items() ^ their_fouls(position).items():
            differences.append((position, different))
    print(f"{found.total()} forbidden points: {dict(found)}; {len(differences)} positions differ")
    assert len(found) == len(FOULS)
    assert differences == []
