import copy
import os

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import levelsmith
from levelsmith.gym import THINGS, LevelEnv

EPISODES = int(os.environ.get("LEVELSMITH_EPISODES", "8"))

WORLDS = [
    ("Cave", {"size": (24, 16)}),
    ("Rooms", {"size": (30, 20), "view": 7}),
    ("Dungeon", {"size": (5, 4)}),
    ("Dungeon", {"size": 5, "floors": 2, "switches": 1, "one_way": 1, "portals": 1, "view": 9}),
    ("Dungeon", {"size": (6, 5), "interiors": False}),
    ("Puzzle", {"preset": "beginner"}),
    ("Puzzle", {"preset": "terraces", "view": 5}),
    ("Puzzle", {"rules": "lights", "height": 3, "par": (5, 7)}),
]


def make(name, options, **more):
    return gymnasium.make(f"levelsmith/{name}-v0", **options, **more).unwrapped


def follow_expert(env):
    while (action := env.expert_action()) is not None:
        observation, reward, terminated, truncated, info = env.step(action)
        assert not truncated and reward == terminated == info["is_success"]
    assert terminated and observation in env.observation_space
    assert env.step(0)[1:3] == (0, True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "options"), WORLDS)
def test_gymnasium_accepts_it(name, options):
    check_env(make(name, options, render_mode="rgb_array", scale=4))


@pytest.mark.parametrize(("name", "options"), WORLDS)
def test_the_expert_wins_every_episode(name, options):
    env, seen = make(name, options), set()
    for episode in range(EPISODES):
        seen.add(env.reset(seed=0 if episode == 0 else None)[1]["fingerprint"])
        follow_expert(env)
    assert len(seen) > EPISODES // 2


@pytest.mark.parametrize(("name", "options"), WORLDS)
def test_the_expert_wins_after_slips(name, options):
    env, random, wins = make(name, options, max_steps=10**6), np.random.default_rng(0), 0
    for seed in range(EPISODES):
        env.reset(seed=seed)
        course = env.expert_actions()
        slips = random.integers(5, size=2 if name == "Puzzle" else 30).tolist()
        endings = [env.step(one)[2] for one in course[: random.integers(len(course))] + slips]
        if env.expert_actions():
            follow_expert(env)
            wins += 1
        else:
            # Only a robot can fall, or drop to where there is no way back.
            assert name == "Puzzle" or any(endings)
    assert wins


def test_the_expert_of_a_puzzle_runs_its_program():
    env = make("Puzzle", {})
    env.reset(seed=11)
    assert env.level == levelsmith.puzzle(11)
    main, *functions = env.level.blocks["puzzle"]["solution"].split("|")
    written_out = "".join(functions[int(one) - 1] if one.isdigit() else one for one in main)
    assert "".join("WLRJS"[action] for action in env.expert_actions()) == written_out


def level_of(row, *entities):
    level = levelsmith.loads(row)
    return level.with_entities([*level.entities, *({"y": 0, **one} for one in entities)])


def test_keys_and_locks_are_seen_and_a_trap_has_no_expert():
    needs = [{"item": "key", "spends": True}]
    doors = [{"type": "door", "x": x, "needs": needs} for x in (1, 4)]
    level = level_of("..S..G", {"type": "item", "x": 3, "item": "key"}, *doors)
    env = LevelEnv(levels=[level], render_mode="ansi", max_steps=5)
    seen, _ = env.reset()
    assert [THINGS[n] for n in seen["things"][0]] == [
        "nothing",
        "lock",
        "nothing",
        "item",
        "lock",
        "goal",
    ]
    assert (seen["tags"].tolist(), env.tag_names) == ([[0, 1, 0, 1, 1, 0]], {1: "key"})
    assert (env.expert_actions(), env.render()) == ([1, 4, 1, 1], ".+@*+G\n")
    held = [env.step(action)[0]["holds"][1] for action in (1, 4, 3)]
    earlier = copy.deepcopy(env)
    assert held + [env.step(3)[0]["holds"][1]] == [0, 1, 1, 0]
    assert (env.expert_action(), earlier.expert_action(), env.render()) == (None, 1, ".@..+G\n")
    assert env.step(0)[1:4] == (0, False, True)


def test_a_view_is_the_square_round_the_player():
    whole, near = (make("Dungeon", {"size": (4, 3)}, view=view) for view in (None, 31))
    whole.reset(seed=1), near.reset(seed=1)
    for action in whole.expert_actions():
        everything, window = whole.step(action)[0], near.step(action)[0]
        x, y, _ = window["position"]
        for plane in ("tiles", "things", "tags"):
            assert (np.pad(everything[plane], 15)[y : y + 31, x : x + 31] == window[plane]).all()


def test_a_light_goes_on_and_off_and_a_fall_loses():
    env = make("Puzzle", WORLDS[-1][1], render_mode="rgb_array")
    env.reset(seed=1)
    course, first = env.expert_actions(), env.render()
    for action in course[: course.index(4)]:
        env.step(action)
    lit = [(env.step(4)[0]["things"] == THINGS.index("lit-light")).sum() for _ in range(2)]
    assert lit == [1, 0] and env.render().shape == first.shape and (env.render() != first).any()

    env = make("Puzzle", {})
    env.reset(seed=1)
    assert (0, True) in [env.step(0)[1:3] for _ in range(30)] and env.expert_actions() is None


def test_vectors_of_environments_fork():
    envs = gymnasium.make_vec("levelsmith/Cave-v0", 2, "async", size=12)
    tiles = envs.reset(seed=5)[0]["tiles"]
    envs.close()
    assert (tiles == levelsmith.batch("cave", 2, 5, size=12)).all()


def test_a_drawn_seed_with_no_level_is_drawn_again():
    env = LevelEnv("cave", size=8, secrets=2)
    with pytest.raises(levelsmith.BudgetError):
        env.reset(seed=4)
    assert len({env.reset()[1]["fingerprint"] for _ in range(6)}) > 1


def test_misuse_is_refused():
    env = LevelEnv("cave", size=9)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    for error, message, call in [
        (ValueError, "must be from 0 to 4", lambda: env.step(5)),
        (TypeError, "expected a whole number", lambda: env.step(None)),
        (ValueError, "is larger", lambda: env.reset(options={"level": levelsmith.cave(1)})),
        (ValueError, "must be odd", lambda: LevelEnv("cave", view=4)),
        (TypeError, "unknown parameter", lambda: LevelEnv("cave", veiw=5)),
        (ValueError, "guards", lambda: LevelEnv("city", size=32).reset(seed=1)),
    ]:
        with pytest.raises(error, match=message):
            call()
