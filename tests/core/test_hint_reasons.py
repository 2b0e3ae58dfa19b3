"""The reasons that come with a hint."""

import pytest

from hulldown_core.bots.reasons.flick import command_point_reasons, move_reasons
from hulldown_core.bots.reasons.skirmish_choices import choice_reasons
from hulldown_core.bots.reasons.skirmish_places import place_reasons
from hulldown_core.geometry import Pose
from hulldown_core.match import Decision, Placing
from hulldown_core.text import render
from tests.core.random_play import random_flick, random_game, random_skirmish
from tests.core.skirmish.table import Table, piece, tank


def said(reasons):
    return " ".join(render(reason, "en") for reason in reasons)


def reasons_to_go(table, tank_id, pose):
    moved = table[tank_id].at(Pose(*pose))
    return said(place_reasons(table.position, table.position.with_tanks([moved]), moved.number))


def test_a_move_round_a_flank_is_explained_by_the_side_shot():
    table = Table(phase="movement").until("move", "b1")
    assert "r1 (from the side)" in reasons_to_go(table, "b1", (150, 850, 0))
    assert "from the side" not in reasons_to_go(table, "b1", (450, 450, 90))


def test_a_move_behind_a_house_is_explained_by_safety():
    table = Table(terrain=[piece("building", 250, 450, 400, 520)], phase="movement").until("move", "b1")
    assert "No enemy has a shot at it there." in reasons_to_go(table, "b1", (300, 400, 90))
    assert "No enemy has a shot" not in reasons_to_go(table, "b1", (550, 400, 90))


def test_staying_put_is_explained_by_the_re_roll():
    table = Table(phase="movement").until("move", "b1")
    assert "may re-roll its attack" in said(place_reasons(table.position, table.position, table["b1"].number))


def test_a_target_is_explained_by_what_sets_it_apart():
    table = Table(blue=[tank(damage=5), tank(defence=0), tank(defence=3)]).until("target", "r1")
    weak, soft, _, _ = (option.key for option in table.prompt.options)
    assert "likeliest to be destroyed" in said(choice_reasons(table.state, table.prompt, weak))
    assert "No other target would take more damage" in said(choice_reasons(table.state, table.prompt, soft))


def reasons_for(make, state, answer):
    position, prompt = state.position, state.prompt
    if isinstance(prompt, Decision) and prompt.topic not in ("action", "target"):
        return (choice_reasons if make is random_skirmish else command_point_reasons)(state, prompt, answer)
    if not (isinstance(prompt, Placing) and isinstance(answer, Pose) and prompt.tank is not None):
        return None
    mover = position.tanks[prompt.tank]
    if make is random_flick:
        return move_reasons(position, mover, answer)
    return place_reasons(position, position.with_tanks([mover.at(answer)]), mover.number)


@pytest.mark.slow
@pytest.mark.parametrize("make", [random_skirmish, random_flick])
def test_whatever_the_answer_it_has_a_reason_in_each_language(make):
    explained = set()
    for seed in range(5 if make is random_skirmish else 2):
        _, record = random_game(make, seed)
        for state, answer in zip(record.states[:80], record.answers, strict=False):
            kind = seed, getattr(state.prompt, "topic", None)
            if kind not in explained and (reasons := reasons_for(make, state, answer)) is not None:
                explained.add(kind)
                assert reasons
                assert all(render(reason, "en") != render(reason, "es") for reason in reasons)
    assert len({topic for _, topic in explained}) >= 2
