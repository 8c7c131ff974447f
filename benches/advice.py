#!/usr/bin/env python3
"""Compare the win chance that opening advice claims with deep searches of the fifth moves.

Usage: benches/advice.py PENTAD [LIMIT...], where a limit such as `--nodes 9000000` replaces the
default time. It checks the best action at each step, and every offer.
"""

from __future__ import annotations

import functools
import json
import subprocess
import sys
from typing import Any

POSITIONS = (
    "h8h9j10g9 h8h9h10i10 h8h9i8g8 h8h9h6i8 h8h9i7g8 h8i9j10g9 h8i9j8i8 h8i9g7i7 h8i9j6h9 h8i9f6i8"
)
REFERENCE = ("--rule", "renju", "--lines", "1", "--nodes", "3000000")
MOST_POINTS = 15


def analyze(*arguments: str) -> dict[str, Any]:
    command = [sys.argv[1], "analyze", *arguments, "--json"]
    return dict(json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


@functools.cache
def blacks_chance(moves: str) -> float:
    return 1 - float(analyze(moves, *REFERENCE)["lines"][0]["win_chance"])


def worth(four: str, actions: list[str]) -> float:
    """The chance of whoever takes the first of these actions."""
    verb, *points = actions[0].split()
    if verb == "offer":
        return min(blacks_chance(four + point) for point in points)
    if verb == "choose":
        return 1 - blacks_chance(four + points[0])
    if verb == "swap":
        return 1 - worth(four, actions[1:])
    # After a declaration or a fifth move, the opponent takes the better side.
    offer = [action for action in actions if action.startswith("offer")]
    chance = worth(four, offer) if verb == "declare" else blacks_chance(four + verb)
    return min(chance, 1 - chance)


def check(four: str, step: str, shortfalls: list[float]) -> dict[str, Any]:
    advice = analyze(four, "--opening", *step.split(), *sys.argv[2:])
    for rank, action in enumerate(advice["actions"]):
        if rank == 0 or action["kind"] == "offer":
            claimed = 100 * action["win_chance"]
            found = 100 * worth(four, [action["action"], *action["line"]])
            shortfalls.append(claimed - found)
            figures = f"claims {claimed:.0f}, has {found:.0f}, {advice['nodes']} nodes"
            print(f"{four} {step}: {action['action']}: {figures}", flush=True)
    return advice


def main() -> int:
    shortfalls: list[float] = []
    for four in POSITIONS.split():
        check(four, "taraguchi-10", shortfalls)
        count = check(four, "soosorv-8", shortfalls)["actions"][0]["count"]
        fifths = check(four, f"soosorv-8 --declared {count}", shortfalls)["fifth_moves"]
        offered = ",".join(fifth["move"] for fifth in fifths)
        check(four, f"soosorv-8 --offered {offered}", shortfalls)
    print(f"{len(shortfalls)} claims, the worst {max(shortfalls):.1f} points too high")
    return int(max(shortfalls) > MOST_POINTS)


if __name__ == "__main__":
    raise SystemExit(main())
