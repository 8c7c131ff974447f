import concurrent.futures
import copy
import pickle

import gymnasium
import numpy as np
import pytest
from conftest import DOUBLE_THREE, OPEN_THREE, RULES, WON
from gymnasium.utils.env_checker import check_env
from numpy.testing import assert_array_equal
from pettingzoo.test import api_test, seed_test

from pentad import Position, arrays
from pentad.envs.aec import TwoPlayerEnv
from pentad.envs.gym import OpponentEnv
from pentad.envs.vector import VectorEnv


@pytest.mark.filterwarnings("ignore::UserWarning")  # Advice on style, such as the agents' names.
@pytest.mark.parametrize("rule", RULES)
def test_pettingzoo_accepts_the_environment(rule):
    api_test(TwoPlayerEnv(rule, (9, 7), render_mode="ansi"), num_cycles=100)
    seed_test(lambda: TwoPlayerEnv(rule, 7), num_cycles=20)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rule", "level"), list(zip(RULES, ["rung 1", "rung 5", "easy", 0, "full"], strict=True))
)
def test_gymnasium_accepts_the_environment(rule, level):
    env = gymnasium.make("Pentad-v0", rule=rule, size=9, level=level, colour="random", nodes=200)
    check_env(env.unwrapped)


@pytest.mark.parametrize(("last", "winner"), [("l8", "black"), ("h8", "white")])
def test_a_five_wins_and_a_taken_point_loses(last, winner):
    env, start = TwoPlayerEnv(), Position(WON[:-2])
    env.reset(options={"position": start})
    black, white = env.observe("black"), env.observe("white")
    assert_array_equal(black["observation"][:2], white["observation"][1::-1])
    assert (black["action_mask"].sum(), white["action_mask"].sum()) == (217, 0)
    env.step(start.action_of(last))
    for agent in env.agent_iter():
        assert env.last()[1:3] == (1 if agent == winner else -1, True)
        env.step(None)
    assert env.agents == [] and start == Position(WON[:-2])
    with pytest.raises(RuntimeError, match="call reset"):
        env.step(None)


def test_the_opponent_answers_wins_and_punishes_a_foul():
    env = OpponentEnv("renju", level="hard", colour="white", nodes=1000)
    planes, info = env.reset(options={"position": Position(OPEN_THREE, "renju")})
    assert (planes[0].sum(), planes[1].sum(), info["action_mask"].sum()) == (3, 4, 218)
    assert pickle.loads(pickle.dumps(env)).position == env.position
    assert env.step(np.int64(224))[1:3] == (-1, True) and env.position.outcome == "black"
    with pytest.raises(RuntimeError, match="the game is over"):
        env.step(0)

    env = OpponentEnv("renju")
    env.reset(options={"position": Position(DOUBLE_THREE, "renju")})
    assert not env.action_masks()[112] and env.step(112)[1:3] == (-1, True)


@pytest.mark.parametrize("rule", RULES)
def test_vectorised_games_go_as_positions_do(rule):
    env, rewards = VectorEnv(16, rule, (7, 6), seed=1), set()
    positions = env.positions()
    for number in range(150):
        actions = env.random_actions() if number % 50 else np.arange(16, dtype=np.uint8)
        step = env.step(actions)
        for index, position in enumerate(positions):
            move, mover, reward = position.move_of(actions[index]), position.to_move, -1
            if position.is_legal(move):
                position.play(move)
                reward = int(position.outcome == mover)
            assert (step.reward[index], step.done[index]) == (
                reward,
                reward < 0 or position.is_over,
            )
            if step.done[index]:
                positions[index] = position.start
                rewards.add(reward)
        assert_array_equal(step.planes, arrays.planes(positions))
        assert_array_equal(step.legal, arrays.legal_masks(positions))
    assert rewards == {-1, 0, 1}
    assert env.positions() == positions == pickle.loads(pickle.dumps(env)).positions()
    assert env.reset().legal.all()


@pytest.mark.parametrize("twin_of", [copy.copy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_seed_repeats_the_games_also_in_a_copy(twin_of):
    def play(env):
        env.step(env.random_actions())
        env.step(env.random_actions())
        return env.positions()

    env = VectorEnv(8, seed=1)
    assert play(env) == play(VectorEnv(8, seed=1)) != play(VectorEnv(8, seed=2))
    twin = twin_of(env)
    assert play(env) == play(twin)


def test_threads_that_share_an_environment_get_an_error_or_a_step():
    env = VectorEnv(2000)

    def step(_):
        try:
            return len(env.step(np.zeros(2000, int)).done)
        except RuntimeError as error:
            assert "busy in another thread" in str(error)

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert set(pool.map(step, range(40))) - {None} == {2000}


def test_a_bad_action_moves_no_game():
    env = VectorEnv(2)
    with pytest.raises(ValueError, match="the action 225 is not from 0 to 224"):
        env.step([0, 225])
    assert env.positions() == [Position()] * 2


@pytest.mark.parametrize(
    ("attempt", "kind", "cause"),
    [
        (lambda: VectorEnv(10**12), ValueError, "count must be from 1"),
        (lambda: VectorEnv(2).step([[0, 1]]), ValueError, r"shape \(2,\), not \(1, 2\)"),
        (lambda: VectorEnv(2).step([0.0, 1.0]), TypeError, "integers, not float64"),
        (lambda: VectorEnv(2).step([0, -1]), ValueError, "the action -1"),
        (lambda: TwoPlayerEnv().step(None), TypeError, "only once the game is over"),
        (lambda: TwoPlayerEnv().step(225), ValueError, "the action 225"),
        (lambda: TwoPlayerEnv(render_mode="film"), ValueError, "render_mode"),
        (lambda: TwoPlayerEnv().reset(options={"position": Position(size=9)}), ValueError, "size"),
        (lambda: OpponentEnv(level="god"), ValueError, "a level is"),
        (lambda: OpponentEnv(colour="red"), ValueError, "is not a colour"),
        (lambda: OpponentEnv(colour="white").step(0), RuntimeError, "call reset"),
    ],
)
def test_bad_input_names_its_cause(attempt, kind, cause):
    with pytest.raises(kind, match=cause):
        attempt()
