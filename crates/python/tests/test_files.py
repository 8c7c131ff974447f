import copy
import gzip
import pickle

import pytest
from conftest import RULES, WON

import pentad
from pentad import Game, PentadWarning, Position


def study(rule="renju"):
    game = Game(Position("h8i9", rule), black="Ada]", white="李")
    node = game.root.children[0].play("h9")
    node.add_comment("Direct \\ [sic]")
    node.add_label((0, 0), "A")
    return game


@pytest.mark.filterwarnings("ignore::pentad.PentadWarning")
@pytest.mark.parametrize("format", ["pos", "offset", "psq", "sgf", "lib", "sav"])
def test_every_writable_format_keeps_the_moves(tmp_path, format):
    path, position = tmp_path / f"game.{format}", Position(WON)
    pentad.write(path, position)
    assert path.read_bytes() == pentad.serialize([position], format)
    assert [game.moves for game in pentad.read(path, size=15)] == [position.moves]


@pytest.mark.parametrize("rule", RULES)
def test_a_game_is_whole_after_sgf_a_copy_or_a_pickle(rule):
    game = study(rule)
    [parsed] = pentad.parse(gzip.compress(pentad.serialize(game)))
    for other in parsed, copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert other == game and (other.black, other.white) == ("Ada]", "李")
        node = other.main_line()[1].children[1]
        assert (node.move, node.comment, node.labels) == ("h9", "Direct \\ [sic]", {"a1": "A"})
        assert node.position() == Position("h8h9", rule)
        assert {node.parent.play("h9"), node} == {node} and other.root.parent is None
        node.play("a2")
        assert other != game


def test_setups_and_diagrams_come_back():
    position = Position("a1", size=9, black="c3d4", to_move="white")
    assert pickle.loads(pickle.dumps(Game(position))).position() == position
    assert pickle.loads(pickle.dumps(Game(Position()))).position() == Position()
    assert pentad.parse(str(Position("h8i9")))[0].position().key == Position("h8i9").key


def test_merging_joins_mirror_images():
    merged = pentad.merge(Position(moves) for moves in ["h8i9", "h8g7", "h8h9"])
    assert [node.move for node in merged.root.children[0].children] == ["i9", "h9"]


def test_a_loss_and_a_skipped_game_give_warnings():
    with pytest.warns(PentadWarning, match="writing pos drops .*variations"):
        pentad.serialize(study(), "pos")
    with pytest.warns(PentadWarning, match="skipped line 2: move 2: h8 is already taken") as caught:
        assert len(pentad.parse("h8i9\nh8h8\nh8h9\n", skip_bad=True)) == 2
    assert caught[0].filename == __file__


def test_writing_keeps_old_games_and_refuses_other_files(tmp_path):
    path, book = tmp_path / "games.sgf", tmp_path / "my.book"
    pentad.write(path, study())
    with pytest.warns(PentadWarning, match="games.sgf.1.bak"):
        pentad.write(path, Position("a1"))
    assert pentad.read(tmp_path / "games.sgf.1.bak") == [study()]

    pentad.Engine(book=book).close()
    before = book.read_bytes(), path.read_bytes()
    with pytest.raises(OSError, match="it holds a book"):
        pentad.write(book, study(), "sgf")
    with pytest.raises(ValueError, match="game 2: sav holds only one game"):
        pentad.write(path, [Position("a1"), Position("a2")], "sav")
    assert (book.read_bytes(), path.read_bytes()) == before


@pytest.mark.parametrize(
    ("attempt", "kind", "cause"),
    [
        (lambda: pentad.read("missing.sgf"), FileNotFoundError, "missing.sgf"),
        (lambda: pentad.read(3), TypeError, "not int"),
        (lambda: pentad.parse("h8i9\nh8h8\n"), ValueError, "line 2: move 2: h8 is already taken"),
        (lambda: pentad.parse(b"h8", encoding="morse"), ValueError, "morse"),
        (lambda: pentad.parse(None), TypeError, "bytes"),
        (lambda: pentad.write("game.doc", Position()), ValueError, "names no format"),
        (lambda: pentad.write("missing/game.sgf", Position()), OSError, "no such folder"),
        (lambda: pentad.serialize("h8"), TypeError, "a Game or a Position, not str"),
        (lambda: pentad.serialize([]), ValueError, "one game at least"),
        (lambda: pentad.merge([Position(), Position(size=9)]), ValueError, "9"),
        (lambda: study().root.play("z26"), ValueError, "off the 15x15 board"),
        (lambda: study().root.add_label("z26", "A"), ValueError, "off the 15x15 board"),
        (lambda: setattr(study(), "outcome", "1-0"), ValueError, "is not a result"),
    ],
)
def test_bad_input_names_its_cause(attempt, kind, cause):
    with pytest.raises(kind, match=cause):
        attempt()
