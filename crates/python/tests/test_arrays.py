import dataclasses
import itertools

import numpy as np
import pytest
from conftest import DOUBLE_THREE, OPEN_THREE, ROOT, RULES, WON, ended_by_ctrl_c, random_game
from numpy.testing import assert_allclose, assert_array_equal

from pentad import Position, arrays

GAMES = [random_game(n, RULES[n % 5], (9, 7), most=2 * n + n % 3) for n in range(30)]


def points_in(board):
    return [(x, y) for y, x in np.argwhere(board)]


def joined(batches, name):
    return np.concatenate([getattr(batch, name) for batch in batches])


@pytest.fixture(scope="module")
def sample_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("runs") / "small.samples"
    count = arrays.selfplay(path, 6, nodes=20, rule="renju", size=(11, 9))
    count += arrays.selfplay(path, 3, nodes=20, rule="caro", size=10)
    return path, count


def test_planes_and_masks_hold_the_stones_and_the_legal_moves():
    planes, masks = arrays.planes(GAMES), arrays.legal_masks(GAMES)
    assert (planes.shape, planes.dtype, masks.dtype) == ((30, 3, 7, 9), np.int8, bool)
    for position, (own, other, is_black), mask in zip(GAMES, planes, masks, strict=True):
        order = ["black", "white"][:: 1 if position.to_move == "black" else -1]
        for plane, colour in zip((own, other), order, strict=True):
            assert points_in(plane) == [stone.xy for stone in position.stones(colour)]
        assert (is_black == (position.to_move == "black")).all()
        assert list(np.flatnonzero(mask)) == list(map(position.action_of, position.legal_moves))
    assert_array_equal(arrays.planes(GAMES * 40, threads=3), np.tile(planes, (40, 1, 1, 1)))
    assert planes.flags.writeable and arrays.evaluate([]).policy.shape == (0, 15, 15)


def test_the_policy_is_a_distribution_over_legal_moves():
    found, legal = arrays.evaluate(GAMES), arrays.legal_masks(GAMES)
    assert_allclose(found.policy.sum((1, 2)), legal.any((1, 2)), atol=1e-5)
    assert not found.policy[~legal].any()
    assert_array_equal(arrays.evaluate(GAMES * 5, threads=2).policy[-30:], found.policy)


def test_the_value_and_the_policy_see_what_is_plain():
    games = ["h8a1i9o15", "h8a1i9o15g9", "h8a1i8a15j8", OPEN_THREE, "h8g8i8a1j8a15k8", WON, ""]
    found = arrays.evaluate([*map(Position, games), Position(DOUBLE_THREE, "renju")])
    ahead, behind, _, winning, _, lost, _, _ = found.win_chance
    assert ahead > 0.7 and behind < 0.3 and winning == 1 and lost < 1e-6
    best = [Position().move_of(policy.argmax()) for policy in found.policy]
    assert best[2] in ("g8", "k8") and best[3] in ("g8", "k8") and best[4] == "l8"
    assert found.policy[6, 6:9, 6:9].sum() == 1 and found.policy[7, 7, 7] == 0


def test_labels_are_those_of_a_new_engine_on_any_number_of_threads(engine):
    labels = arrays.label(GAMES, nodes=300, threads=3)
    for index, position in enumerate(GAMES):
        if position.is_over:
            assert labels.action[index] == -1
            continue
        result = engine.search(position, nodes=300, fresh=True)
        assert position.move_of(labels.action[index]) == result.move
        assert (labels.score[index], labels.depth[index]) == (result.score, result.depth)


def test_samples_are_whole_and_sound(sample_file):
    path, count = sample_file
    batches = list(arrays.samples(path.parent, 100))
    assert sum(map(len, batches)) == count > 100
    assert {(it.rule, it.legal.shape[1:]) for it in batches} == {
        ("renju", (9, 11)),
        ("caro", (10, 10)),
    }
    for batch in batches:
        assert batch.legal.reshape(len(batch), -1)[np.arange(len(batch)), batch.action].all()
        assert not (batch.planes[:, :2].any(1) & batch.legal).any()
        assert_allclose((batch.policy * batch.legal).sum((1, 2)), 1, atol=1e-5)
    result, chance = joined(batches, "result"), joined(batches, "win_chance")
    assert chance[result == 1].mean() > 0.5 > chance[result == 0].mean()
    assert arrays.selfplay(path, 3, nodes=20, rule="caro", size=10) == 0


def test_shards_and_shuffling_give_each_sample_once(sample_file, monkeypatch):
    def scores(**options):
        batches = list(arrays.samples(sample_file[0], 7, rule="Renju", **options))
        assert {len(batch) for batch in batches[:-1]} == {7}
        return list(joined(batches, "score"))

    whole = scores()
    monkeypatch.setattr(arrays, "_GAMES_IN_MEMORY", 2)
    assert scores() == whole != scores(seed=1) == scores(seed=1)
    assert sorted(scores(seed=1, shard=(0, 2)) + scores(seed=2, shard=(1, 2))) == sorted(whole)


def test_the_sample_files_of_releases_are_read():
    paths = list((ROOT / "tests/released").rglob("*.samples"))
    assert paths
    for path in paths:
        batch = dataclasses.asdict(next(arrays.samples(path)))
        assert_allclose(batch["policy"].sum((1, 2)), 1, atol=1e-5)


def test_ctrl_c_ends_a_batch_and_self_play(tmp_path):
    with ended_by_ctrl_c():
        arrays.label([Position("h8i9j6g9")] * 4, nodes=10**12, threads=2)
    with ended_by_ctrl_c():
        arrays.selfplay(tmp_path / "long.samples", 100_000, nodes=20)


@pytest.mark.parametrize(
    ("attempt", "kind", "cause"),
    [
        (lambda _: arrays.planes(Position()), TypeError, "a list of positions, not Position"),
        (lambda _: arrays.planes(["h8"]), TypeError, "a Position, not str"),
        (lambda _: arrays.planes([Position(), Position(size=9)]), ValueError, "not 15 and 9"),
        (lambda _: arrays.planes(itertools.repeat(Position())), ValueError, "limit of 1000000"),
        (lambda _: arrays.evaluate(GAMES, threads=10**9), ValueError, "threads must be from 1"),
        (lambda _: arrays.label(GAMES), TypeError, "give a limit"),
        (lambda _: arrays.samples(__file__), ValueError, "not a Pentad sample file"),
        (lambda _: arrays.samples("missing.samples"), FileNotFoundError, "missing.samples"),
        (lambda path: arrays.samples(path, size=20), ValueError, "no games of that kind"),
        (lambda path: arrays.samples(path, shard=(2, 2)), ValueError, "must be from 0 to 1"),
        (lambda path: arrays.samples(path, shard=1), TypeError, "shard must be a pair"),
        (lambda path: arrays.samples(path, 0), ValueError, "batch_size must be from 1"),
        (lambda path: arrays.selfplay(path.parent, 1), OSError, "it is a folder"),
    ],
)
def test_bad_input_names_its_cause(sample_file, attempt, kind, cause):
    with pytest.raises(kind, match=cause):
        attempt(sample_file[0])
