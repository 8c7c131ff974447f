import copy
import itertools
import pickle
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from conftest import DOUBLE_THREE, RULES, WON, random_game

from pentad import Move, Position, Symmetry

SAMPLES = [
    Position(),
    Position("h8 pass pass i9 pass", "renju"),
    Position("a1", "caro-exact", (19, 15), black="c3d4", dead=[(9, 9)], to_move="white"),
    Position(size=5, to_move="white"),
]


def test_a_move_may_be_written_in_any_form():
    forms = ["h8i9", " H8, I9 ", ["h8", (8, 8)], np.array([[7, 7], [8, 8]]), iter([[7, 7], "i9"])]
    assert all(Position(form).moves == ["h8", "i9"] for form in forms)
    assert (Move((0, 1)), Move("B1").xy, Move("Pass")) == ("a2", (1, 0), "pass")
    assert pickle.loads(pickle.dumps(Move("h8"))) is Move("h8")


def test_a_win_ends_the_game_until_it_is_undone():
    position = Position(WON)
    assert (position.outcome, position.legal_moves) == ("black", [])
    assert position.winning_row == ["h8", "i8", "j8", "k8", "l8"]
    for move in "o15", "pass":
        with pytest.raises(ValueError, match="the game is over"):
            position.play(move)
    assert (position.undo(), position.outcome, len(position.legal_moves)) == ("l8", None, 217)
    played_on = Position(WON + "o15")
    assert (played_on.undo(), played_on.outcome) == ("o15", "black")


@pytest.mark.parametrize("rule", RULES)
def test_what_a_position_remembers_is_what_a_new_one_finds(rule):
    for seed in range(6):
        position = random_game(seed, rule, (7, 6))
        while position.moves:
            new = Position(position.moves, rule, (7, 6))
            assert (position.outcome, position.key) == (new.outcome, new.key)
            points = map(position.move_of, range(42))
            assert position.legal_moves == [point for point in points if new.is_legal(point)]
            position.undo()


def test_forbidden_points_bind_only_black_in_renju():
    position = Position(DOUBLE_THREE, "renju")
    assert position.forbidden == {"h8": "double-three"}
    with pytest.raises(ValueError, match="h8 is forbidden to Black: double-three"):
        position.play((7, 7))
    position.play("pass")
    assert "h8" in position.legal_moves and "h8" in position.forbidden
    assert Position(DOUBLE_THREE).forbidden == {}


def test_a_setup_stays_when_moves_are_undone():
    position = Position("a1", black="h8 i8", white="h9")
    assert (position.stone_at("a1"), position.stones("white")) == ("white", ["a1", "h9"])
    assert position.undo() == "a1" and position == position.start
    with pytest.raises(IndexError, match="no move to undo"):
        position.undo()


@pytest.mark.parametrize("position", SAMPLES, ids=repr)
def test_copies_are_equal_and_change_alone(position):
    copiers = copy.copy, copy.deepcopy, Position.copy, lambda it: eval(repr(it))
    for other in [*(it(position) for it in copiers), pickle.loads(pickle.dumps(position))]:
        assert other == position
        other.play("b2")
        assert other != position and other.key != position.key


def test_the_key_ignores_the_order_of_moves():
    one, other = Position("h8i9j10"), Position("j10i9h8")
    assert one != other and one.key == other.key != Position("h8i9j10", "renju").key
    with pytest.raises(TypeError, match="unhashable"):
        hash(one)


@pytest.mark.parametrize(("size", "count"), [(15, 8), ("19x15", 4)])
def test_images_share_a_canonical_form(size, count):
    position = Position("h8 pass i10", size=size, black="a2")
    form, to_form = position.canonical()
    assert position.transformed(to_form).key == form.key
    assert len({position.transformed(it).key for it in position.symmetries()}) == count
    for symmetry in position.symmetries():
        image = position.transformed(symmetry)
        assert image.moves == [symmetry(move) for move in position.moves]
        assert image.canonical()[0] == form and image.transformed(symmetry.inverse()) == position
        assert {symmetry} == {pickle.loads(pickle.dumps(symmetry)), eval(repr(symmetry))}


def test_a_position_draws_itself():
    position = Position("c3", size=5)
    assert str(position).splitlines()[3] == " 3 . .(X). . 3"
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")
    assert ">A<" in position.svg(marks="a1")


def test_no_point_beyond_an_edge_is_legal():
    position = Position(size=(9, 7))
    around = [(x, y) for x in range(-2, 30) for y in range(-2, 30)]
    assert sum(map(position.is_legal, around)) == 9 * 7


@pytest.mark.parametrize(
    ("attempt", "kind", "cause"),
    [
        (lambda: Position("h8h8"), ValueError, "h8 is already taken"),
        (lambda: Position("h8 nonsense"), ValueError, "is not a point"),
        (lambda: Position(7), TypeError, "a list of moves, not int"),
        (lambda: Position((7, 7)), TypeError, r"such as \[\(7, 7\)\], not one"),
        (lambda: Position(size=9).symmetries()[1]("o15"), ValueError, "off the 9x9 board"),
        (lambda: Position().is_legal("8h"), ValueError, "8h"),
        (lambda: Position().is_legal(None), TypeError, "not NoneType"),
        (lambda: Position(itertools.repeat("pass")), ValueError, "limit of 2000 moves"),
        (lambda: Position("pass" * 2000).play("pass"), ValueError, "limit of 2000 moves"),
        (lambda: Position(rule="go"), ValueError, "is not a rule"),
        (lambda: Position(size=10**30), ValueError, "a side is 5 to 26"),
        (lambda: Position(size=(15, -1)), ValueError, "a side is 5 to 26"),
        (lambda: Position(size=15.5), TypeError, "a size such as 15"),
        (lambda: Position(black="h8i9"), ValueError, "give to_move"),
        (lambda: Position(black="h8", white="h8"), ValueError, "h8 is given twice"),
        (lambda: Position().play("p1"), ValueError, "off the 15x15 board"),
        (lambda: Position().play((-1, 0)), ValueError, "off the board"),
        (lambda: Position().play((2**70, 0)), ValueError, "off the board"),
        (lambda: Position().play((1, 2, 3)), TypeError, "a move such as"),
        (lambda: Position().play(None), TypeError, "not NoneType"),
        (lambda: Position().stone_at("pass"), ValueError, "a pass is not a point"),
        (lambda: Position().move_of(225), ValueError, "from 0 to 224"),
        (lambda: Position().move_of(2**70), ValueError, "from 0 to 224"),
        (lambda: Position().svg(marks="z26"), ValueError, "off the 15x15 board"),
        (lambda: Position().transformed(Symmetry(1, 9)), ValueError, "of size 9, not 15"),
        (lambda: Symmetry(4, "19x15"), ValueError, "symmetries 0 to 3"),
    ],
)
def test_bad_input_names_its_cause(attempt, kind, cause):
    with pytest.raises(kind, match=cause):
        attempt()
