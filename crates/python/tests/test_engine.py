import concurrent.futures
import copy
import dataclasses
import json
import multiprocessing
import pickle
import threading

import numpy as np
import pytest
from conftest import OPEN_THREE, ROOT, WON, ended_by_ctrl_c

import pentad
from pentad import Engine, Game, Move, Position

LONG = 3600
START = Position("h8i9j6g9")


def best_move(engine, position):
    return engine.search(position, nodes=500, fresh=True).move


def test_a_search_gives_typed_lines(engine):
    result = engine.search(Position(OPEN_THREE), nodes=np.int64(5000), lines=2)
    assert {line.move for line in result.lines} == {"g8", "k8"}
    assert (result.lines[0].win_in, result.lines[0].proved, result.win_chance) == (3, True, 1)
    assert type(result.move) is Move and result.line[0] == result.move and result.setup is None
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result.to_dict()))["lines"][0]["move"] == result.move


def test_a_search_keeps_to_the_moves_and_the_setup_that_it_is_given(engine):
    position = Position("pass", "caro", (19, 15), black="h8i8j8", to_move="white")
    assert engine.search(position, nodes=1e3, only=[(18, 0)]).move == "s1"
    result = engine.search(position, nodes=1000, exclude="g8")
    assert result.move != "g8" and result.setup.black == ["h8", "i8", "j8"]


@pytest.mark.parametrize("level", ["beginner", 37, "rung 3", "full"])
def test_a_seed_repeats_a_level(engine, level):
    def moves():
        return [engine.search(Position(), level=level, seed=n, nodes=300).move for n in range(9)]

    assert moves() == moves() and len(set(moves())) > 1


def test_progress_comes_in_the_calling_thread_and_may_stop_the_search(engine):
    seen = []

    def watch(info):
        seen.append((info.depth, threading.get_ident()))
        if info.depth >= 3:
            engine.stop()

    assert engine.search(START, time=LONG, progress=watch).depth >= 3
    assert seen[:3] == [(depth, threading.get_ident()) for depth in (1, 2, 3)]


def test_leaving_an_analysis_frees_the_engine(engine):
    for info in engine.analysis(START):
        if info.depth >= 2:
            break
    assert list(engine.analysis(START, depth=2))[-1].depth == 2


def test_an_exception_in_a_callback_ends_the_task_and_frees_the_engine(engine):
    with pytest.raises(ZeroDivisionError):
        engine.search(START, time=LONG, progress=lambda _: 1 / 0)
    assert best_move(engine, START) == best_move(Engine(), START)


def test_a_busy_engine_refuses_other_threads_and_its_own_callback(engine):
    with pytest.raises(RuntimeError, match="the engine is busy"):
        engine.search(START, time=LONG, progress=lambda _: best_move(engine, START))
    with concurrent.futures.ThreadPoolExecutor() as pool:
        started = threading.Event()
        search = pool.submit(engine.search, START, time=LONG, progress=lambda _: started.set())
        started.wait()
        with pytest.raises(RuntimeError, match="the engine is busy"):
            best_move(engine, START)
        engine.stop()
        assert START.is_legal(search.result().move)


@pytest.mark.parametrize(
    "task",
    [
        lambda engine: engine.search(START, time=LONG),
        lambda engine: list(engine.analysis(START)),
        lambda engine: engine.review(START, time=LONG),
        lambda engine: engine.review_games([START] * 3, time=LONG),
        lambda engine: engine.solve(
            Position("h8i9h9g7", size=20), kind="deep", all=True, time=LONG
        ),
        lambda engine: engine.ask("prove", Position("h8"), time_ms=LONG * 1000),
    ],
)
def test_ctrl_c_ends_a_task_and_frees_the_engine(task):
    engine = Engine()
    with ended_by_ctrl_c():
        task(engine)
    assert START.is_legal(best_move(engine, START))


def test_a_proof_holds_and_a_changed_one_does_not(engine):
    win = engine.solve(Position(OPEN_THREE), nodes=10_000, all=True)
    assert (win.result, {it.move for it in win.solutions} >= {"g8", "k8"}) == ("win", True)
    assert pentad.verify(win) and pentad.verify(json.dumps(win.to_dict()))
    false = pentad.verify(dataclasses.replace(win, position="h8a1i8a15o15o1"))
    assert (bool(false), false.result) == (False, "false")


def test_a_threat_has_its_defences(engine):
    threat = engine.defend(Position("h8a1i8a15j8"), nodes=100_000, why=True)
    assert (threat.result, sorted(threat.defences)) == ("threat", ["g8", "k8"])
    assert pentad.verify(threat)


def test_a_review_finds_the_blunder_and_may_be_stopped(engine):
    seen = []
    review = engine.review(
        Position("h8a1i8a15j8o1k8o15l8"), nodes=500, first=2, progress=seen.append
    )
    assert [move.number for move in seen] == list(range(9, 1, -1))
    assert review.result == "black" and any(it.verdict for it in seen if it.colour == "white")
    stopped = engine.review(
        Position("h8i9j6g9h9h7i7"), nodes=200_000, progress=lambda _: engine.stop()
    )
    assert stopped.unreviewed > 0


def test_reviews_of_games_know_their_players_and_results(engine):
    game = Game(Position(OPEN_THREE), black="Ada", white="Bo")
    game.outcome = "black"
    found = engine.review_games([game, game], nodes=500)
    assert [(it.black, it.result, bool(it.decided_at)) for it in found.games] == [
        ("Ada", "black", True)
    ] * 2
    assert {it.name: it.wins for it in found.totals.players} == {"Ada": 2, "Bo": 0}


def test_any_other_task_can_be_asked(engine):
    state = engine.ask("opening", opening="swap2", actions=["h8 h9 j10"])
    assert (state.to_act, state.moves) == ("second", ["h8", "h9", "j10"])
    assert engine.ask("info").pentad == pentad.__version__


@pytest.mark.parametrize("name", ["new.book", "new.db"])
def test_a_book_keeps_what_an_engine_found_even_if_nobody_closes_it(tmp_path, name):
    move = Engine(book=tmp_path / name).search(START, nodes=5000).move
    with Engine(book=[tmp_path / name], read_only=True) as engine:
        assert engine.book(START).moves[0].move == move
    with pytest.raises(ValueError, match="the engine is closed"):
        engine.book(START)


@pytest.mark.parametrize("name", ["new.book", "new.db"])
def test_closing_keeps_what_a_running_analysis_found(tmp_path, name):
    with Engine(book=tmp_path / name) as engine:
        analysis = engine.analysis(START)
        next(info for info in analysis if info.depth >= 6)
    with Engine(book=tmp_path / name, read_only=True) as engine:
        assert engine.book(START).moves


def test_a_forked_process_may_not_write_to_the_book_of_its_parent(tmp_path, engine, monkeypatch):
    with Engine(book=tmp_path / "new.db") as learner, monkeypatch.context() as fork:
        fork.setattr("os.getpid", lambda: -1)
        assert START.is_legal(best_move(engine, START))
        with pytest.raises(RuntimeError, match="make the Engine in the worker"):
            best_move(learner, START)


def test_engines_and_positions_travel_to_other_processes(engine):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(best_move, (engine, START)) == best_move(copy.copy(engine), START)


def test_another_network_takes_the_place_of_the_built_in_one():
    network = pentad.Network(ROOT / "tests/released/training/generation-0.pnn")
    engines = Engine(), Engine(network=network), copy.deepcopy(Engine(network=network))
    usual, other, copied = (it.search(START, nodes=500).lines for it in engines)
    assert usual != other == copied


@pytest.mark.parametrize(
    ("attempt", "kind", "cause"),
    [
        (lambda it: it.search("h8"), TypeError, "position must be a Position, not str"),
        (lambda it: it.search(Position(WON)), ValueError, "the game is over"),
        (lambda it: it.search(START, nodes=0), ValueError, "nodes must be from 1"),
        (lambda it: it.search(START, nodes=10**5000), ValueError, "nodes must be from 1"),
        (lambda it: it.search(START, depth="3"), TypeError, "depth must be a whole number"),
        (lambda it: it.search(START, time=float("nan")), ValueError, "time must be from 0"),
        (lambda it: it.search(START, time=10**400), ValueError, "time must be from 0"),
        (lambda it: it.search(START, only="h8"), ValueError, "only: h8 is already taken"),
        (lambda it: it.search(START, only=[]), ValueError, "only must name a move"),
        (lambda it: it.search(START, level="rung 13"), ValueError, "from 1 to 12"),
        (lambda it: it.search(START, level=101), ValueError, "level must be from 0 to 100"),
        (lambda it: it.search(START, fresh="yes"), TypeError, "fresh: invalid type"),
        (lambda it: it.search(START, progress=1), TypeError, "progress must be callable"),
        (lambda it: it.solve(START, kind="quick"), ValueError, "kind: unknown variant"),
        (lambda it: it.solve(START, kind=object()), TypeError, "kind: "),
        (lambda it: it.review(Position()), ValueError, "nothing to review"),
        (lambda it: it.review_games([]), ValueError, "give one game at least"),
        (lambda it: it.book(START), ValueError, "there is no book"),
        (lambda it: it.ask("dance"), ValueError, "is not a task"),
        (lambda it: it.ask("search", node=1), ValueError, "node: this task has no such field"),
        (lambda _: Engine(threads=0), ValueError, "threads must be from 1 to 256"),
        (lambda _: Engine(network="a.pnn"), TypeError, "Network"),
        (lambda _: Engine(book=__file__), ValueError, "test_engine.py"),
        (lambda _: pentad.Network(__file__), ValueError, "not a Pentad network"),
        (lambda _: pentad.Network("missing.pnn"), FileNotFoundError, "missing.pnn"),
        (lambda _: pentad.verify("{}"), ValueError, "version"),
    ],
)
def test_bad_input_names_its_cause(engine, attempt, kind, cause):
    with pytest.raises(kind, match=cause):
        attempt(engine)
