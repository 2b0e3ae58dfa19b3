"""The contract that both games keep, and what must hold throughout any game of either.

Set HULLDOWN_GAMES to play more random games than the default.
"""

import os
import pickle
from collections import Counter
from itertools import combinations

import pytest
import shapely

from hulldown_core.documents import SavedGame
from hulldown_core.documents.reader import parse
from hulldown_core.documents.writer import to_json
from hulldown_core.geometry import Pose
from hulldown_core.match import TIME_UP, Decision, End, Refused, Roll, apply, prompt
from hulldown_core.match.record import Record
from hulldown_core.text import render
from tests.core.random_play import CATALOG, opening, random_flick, random_game, random_skirmish
from tests.core.skirmish.table import scenario

GAMES = int(os.environ.get("HULLDOWN_GAMES", "300"))


@pytest.fixture(scope="module", params=[(make, seed) for make in (random_skirmish, random_flick) for seed in range(6)])
def game(request):
    return random_game(*request.param)


def replayed(scenario, record):
    saved = SavedGame(
        format="hulldown-game", version=1, seed=record.seed, scenario=scenario, answers=record.saved_answers()
    )
    loaded = parse(to_json(saved).encode(), "game.json")
    again = Record(opening(loaded.scenario), loaded.seed)
    again.replay(loaded.answers)
    return again


@pytest.mark.slow
def test_applying_an_answer_leaves_the_state_as_it_was_and_is_repeatable(game):
    _, record = game
    for state, answer, following in list(zip(record.states, record.answers, record.states[1:], strict=False))[::7]:
        assert apply(state, answer)[0] == following
        assert prompt(state) is state.prompt


@pytest.mark.slow
def test_a_wrong_answer_is_refused_at_every_prompt(game):
    for state in game[1].states[::3]:
        for wrong in ("no-such-option", (0,), Pose(-1e5, -1e5, 0)):
            with pytest.raises(Refused):
                apply(state, wrong)


def test_every_decision_has_a_real_choice_and_a_default_among_it(game):
    for asked in (state.prompt for state in game[1].states if isinstance(state.prompt, Decision)):
        keys = [option.key for option in asked.options]
        assert asked.default in keys and len(set(keys)) == len(keys) > 1


def test_every_question_and_event_reads_in_both_languages(game):
    _, record = game
    for message in [state.prompt.question for state in record.states[:-1]] + [event.message for event in record.log]:
        assert all(render(message, language) and "{" not in render(message, language) for language in ("en", "es"))


def test_a_state_survives_pickling_even_in_the_middle_of_a_shot(game):
    _, record = game
    index = max(range(len(record.answers)), key=lambda i: len(record.states[i].answers))
    assert apply(pickle.loads(pickle.dumps(record.states[index])), record.answers[index])[0] == record.states[index + 1]


def test_calling_time_asks_again_and_ends_the_game_with_that_turn(game):
    _, record = game
    middle = len(record.answers) // 2
    while getattr(record.states[middle].position, "phase", None) == "command":  # its victory check may be past (6.2)
        middle -= 1
    state, _ = apply(record.states[middle], TIME_UP)
    assert state.prompt == record.states[middle].prompt and state.time_is_up
    for answer in record.answers[middle:]:
        state = state if isinstance(state.prompt, End) else apply(state, answer)[0]
    clock = "turn" if hasattr(state.position, "turn") else "round"
    assert getattr(state.position, clock) == max(1, getattr(record.states[middle].position, clock))


def test_a_replay_with_an_impossible_answer_names_its_place(game):
    scenario, record = game
    answers = list(record.saved_answers())
    answers[3] = answers[3].changed(choice="nonsense", dice=None, pose=None, flick=None)
    with pytest.raises(Refused, match=r"answers\[3\]"):
        Record(opening(scenario), 0).replay(answers)


def test_stepping_back_over_a_shot_takes_back_damage_deck_log_and_dice():
    def shoot(record):
        while record.state.position.turn == 1:
            asked = record.state.prompt
            record.answer(asked.default) if isinstance(asked, Decision) else record.roll(asked)
        return record.state, record.log

    record = Record(opening(scenario()), seed=2)
    before = record.state, record.log
    after = shoot(record)
    assert any(tank.damage for tank in record.state.position.tanks) and len(record.state.position.deck) < 32
    record.cursor = 0
    assert (record.state, record.log) == before
    assert shoot(record) == after
    assert shoot(Record(opening(scenario()), seed=3)) != after


def test_seeded_dice_are_fair():
    record = Record(opening(scenario()), seed=0)
    record.answer(record.state.prompt.default)
    assert isinstance(record.state.prompt, Roll)
    faces = Counter()
    for record.seed in range(1500):
        record.cursor = 1
        record.roll(record.state.prompt)
        faces.update(record.answers[1])
    assert sorted(faces) == [1, 2, 3, 4, 5, 6] and all(abs(count - 1000) < 120 for count in faces.values())


def assert_apart(shapes, obstacles, table):
    polygons, others = ([shapely.Polygon(shape.points) for shape in group] for group in (shapes, obstacles))
    for a, b in [*combinations(polygons, 2), *((a, b) for a in polygons for b in others)]:
        assert not a.intersects(b) or (a & b).area < 1e-3
    assert all(shapely.box(-1e-4, -1e-4, table.width + 1e-4, table.depth + 1e-4).covers(shape) for shape in polygons)


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(10))
def test_random_skirmishes_end_with_no_overlap_no_lost_card_and_a_matching_replay(batch):
    whole_deck = Counter({critical.id: critical.copies for critical in CATALOG.criticals})
    for seed in range(batch, GAMES, 10):
        scenario, record = random_game(random_skirmish, seed)
        for state, answer in zip(record.states[1:], record.answers, strict=True):
            position = state.position
            if isinstance(answer, Pose):
                assert_apart(
                    [t.hull for t in position.active], [f.shape for f in position.ground.impassable], scenario.table
                )
            if not state.answers or isinstance(state.prompt, End):  # between steps, when no card is in a player's hand
                cards = [
                    *position.deck,
                    *position.discards,
                    *(card for t in position.tanks for card in t.kit.criticals),
                ]
                assert Counter(card.id for card in cards) == whole_deck
        again = replayed(scenario, record)
        assert again.state == record.state and again.log == record.log


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(5))
def test_random_flick_games_end_with_no_overlap_clear_circles_and_a_matching_replay(batch):
    for seed in range(batch, GAMES // 6, 5):
        scenario, record = random_game(random_flick, seed)
        for state, answer in zip(record.states[1:], record.answers, strict=True):
            position = state.position
            if isinstance(answer, Pose):
                assert_apart([tank.shape for tank in position.active], [], scenario.table)
            elif hasattr(answer, "contacts"):
                things = [shapely.Polygon(thing.shape.points) for thing in position.scenery]
                assert all(
                    thing.distance(shapely.Point(t.pose.point)) > 9 - 1e-3 for thing in things for t in position.active
                )
            assert min(position.command_points) >= 0
        again = replayed(scenario, record)
        assert again.state == record.state and again.log == record.log
