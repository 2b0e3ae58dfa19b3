"""The ruling on each message: ready, queried, in conflict, repeated, out of date or refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hulldown_core.campaign.history import history, spliced
from hulldown_core.documents.reader import load
from hulldown_core.documents.run import Refit
from hulldown_core.text import render
from tests.core.campaign.samples import CATALOG, army, refit, result
from tests.core.chat.messages import SHAPES, SHERMANS, accepted, buys, club, inbox, message
from tests.samples import DATA

PAST = club()
ROUND_ONE = [result(1, "a", "us", ana={"t1": {"damage": 3}}, bo={}), result(1, "a", "us", cy={}, di={})]
WON = message(PAST, "result", "ana bo", "Victory: Us", "Bo · Tank 2 · lost", stamp=5)
LOST = message(PAST, "result", "ana bo", "Victory: Them", stamp=6)
DRAWN = message(PAST, "result", "cy di", "A draw", stamp=7)
M10, PERSHING = buys(PAST, "M10", stamp=1), buys(PAST, "Pershing", stamp=2)


def verdicts(box):
    return [(ruling.status, ruling.accepted) for ruling in box.rulings]


def said(lines):
    return " ".join(render(line, "en") for line in lines)


def tanks(past, player="ana"):
    return [entry.type for entry in past.now.rosters[player].tanks]


def test_a_refit_says_what_it_would_change():
    past = club(*ROUND_ONE)
    lines = ["Tank 1 = Sherman (75mm) + Tool Kit · repair 2", "Tank 2 · given up", "Fury = M10 · newly bought"]
    box = inbox(past, message(past, "refit", "ana", *lines, "1/999 points"))
    assert [render(line, "en") for line in box.rulings[0].changes] == [
        "Tank 1: takes Tool Kit; gives up Jailbird Boggs; 2 damage repaired.",
        "Buys Fury (M10).",
        "Gives up Tank 2 (Sherman (75mm)).",
        "The budget goes from 100 to 96.",
        "36 of 96 points.",  # 20, 1 and 15
    ]
    assert box.future.now.rosters["ana"].damage == {"t1": 1}


def test_a_result_says_what_it_would_change_and_the_last_one_ends_the_round():
    box = inbox(club(growth=15), DRAWN, WON)
    assert said(box.rulings[1].changes) == (
        "Victory: Us. Ana: +3 campaign points. Bo: +0 campaign points; Tank 2 (knocked out); budget from 100 to 91."
    )
    assert box.future.now.mission.id == "b"


def test_a_message_in_spanish_is_read():
    spanish = {"Refit": "Reorganización", "round": "ronda", "Tank": "Tanque", "newly bought": "recién comprado"}
    text = M10
    for english, words in spanish.items():
        text = text.replace(english, words)
    assert tanks(accepted(PAST, text)) == ["sherman-75", "sherman-75", "m10"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (message(PAST, "refit", "ana", *SHERMANS, *["Pershing · newly bought"] * 2, "40/100 points"), "over"),
        (buys(PAST, "Panther"), "Panther"),
        (buys(PAST, "Abrams"), "does not know what “Abrams” is"),
        (message(PAST, "refit", "ana", SHERMANS[0]), "does not say what becomes of Tank 2"),
        (M10.replace("Ridge", "Valley"), "another campaign, “Valley”"),
        (M10.replace("Ana", "Zoe"), "no player “Zoe”"),
        (message(PAST, "result", "ana cy", "A draw"), "one player from each faction"),
        (message(PAST, "result", "ana bo", "A draw", "Ana · Tank 1 · damage -2"), "damage -2"),
    ],
)
def test_only_hulldown_judges(text, cause):
    (ruling,) = inbox(PAST, text).rulings
    assert (ruling.status, ruling.accepted) == ("refused", False) and cause in said(ruling.reasons)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (message(PAST, "result", "ana bo", "A draw", "Ana · Tank 1 · kills 2"), "the other side lost 0 tanks"),
        (message(PAST, "result", "ana di", "A draw"), "not paired"),
    ],
)
def test_a_doubtful_result_waits_for_the_organiser(text, cause):
    box = inbox(PAST, text)
    assert verdicts(box) == [("queried", False)] and cause in said(box.rulings[0].reasons)
    box.choose(box.rulings[0], True)
    assert len(box.future.now.results) == 1


def test_a_result_from_a_page_without_the_latest_refit_is_queried():
    assert verdicts(inbox(PAST, M10, WON)) == [("ready", True), ("queried", False)]


def test_two_players_who_report_the_same_result_count_once_now_and_later():
    echo = message(PAST, "result", "bo ana", "Victory: Us", "Bo · Tank 2 · lost", stamp=9)
    assert verdicts(inbox(PAST, WON, echo)) == [("ready", True), ("repeated", False)]
    assert verdicts(inbox(accepted(PAST, WON), echo)) == [("repeated", False)]


def test_results_that_disagree_wait_and_only_one_can_be_chosen():
    box = inbox(PAST, WON, LOST)
    assert verdicts(box) == [("conflict", False)] * 2
    for place in (0, 1):
        box.choose(box.rulings[place], True)
    assert [entry.outcome for entry in box.campaign.run.entries] == ["them"]
    (late,) = inbox(accepted(PAST, LOST), WON).rulings
    assert (late.status, late.changes) == ("conflict", ()) and "Victory: Them" in said(late.reasons)


@pytest.mark.parametrize("chat", [(M10, PERSHING), (PERSHING, M10)])
def test_of_two_refits_the_one_written_later_is_taken(chat):
    past = accepted(PAST, *chat)
    assert tanks(past)[2:] == ["pershing"]
    assert sorted(verdicts(inbox(past, *chat))) == [("repeated", False), ("stale", False)]


def test_a_player_may_go_back_to_an_earlier_refit():
    assert tanks(accepted(PAST, M10, PERSHING, buys(PAST, "M10", stamp=3)))[2:] == ["m10"]


def test_a_message_and_an_edited_copy_are_in_conflict():
    assert verdicts(inbox(PAST, M10, M10.replace("M10", "Pershing"))) == [("conflict", False)] * 2


def test_a_second_refit_from_the_same_page_replaces_the_first_and_repairs_are_paid_once():
    past = club(*ROUND_ONE)
    first = message(past, "refit", "ana", f"{SHERMANS[0]} · repair 3", SHERMANS[1])
    second = message(past, "refit", "ana", f"{SHERMANS[0]} · repair 3", SHERMANS[1], "M10 · newly bought", stamp=2)
    box = inbox(accepted(past, first), second)
    assert verdicts(box) == [("conflict", False)]
    box.choose(box.rulings[0], True)
    assert (box.future.now.rosters["ana"].budget, tanks(box.future)[2:]) == (94, ["m10"])


def test_a_refit_does_not_silently_undo_one_made_in_the_window():
    assert verdicts(inbox(club(refit(1, "ana", army(["pershing"]))), M10)) == [("conflict", False)]


@pytest.mark.parametrize(
    ("entries", "cause"),
    [(ROUND_ONE, "for round 1, but the run is in round 2"), (ROUND_ONE[:1], "before this player's last")],
)
def test_a_refit_that_comes_too_late_is_out_of_date(entries, cause):
    (ruling,) = inbox(club(*entries), M10).rulings
    assert ruling.status == "stale" and cause in said(ruling.reasons)


def test_a_refit_after_the_result_that_ends_the_round_is_out_of_date():
    assert verdicts(inbox(PAST, WON, DRAWN, M10))[2] == ("stale", False)


def test_a_saved_run_still_knows_the_message_that_it_accepted():
    past = history(load(DATA / "frozen" / "campaign-messages.json"), CATALOG)
    (ruling,) = inbox(past, (DATA / "message.txt").read_text("utf-8")).rulings
    assert said(ruling.reasons) == "It has been accepted already."


def test_a_refit_from_before_a_correction_is_out_of_date():
    corrected = club(result(1, "a", "us", ana={"t1": {"lost": True}}, bo={}), ROUND_ONE[1])
    (ruling,) = inbox(corrected, buys(club(*ROUND_ONE), "M10")).rulings
    assert ruling.status == "stale" and "Share a new page" in said(ruling.reasons)


def test_a_result_that_the_organiser_took_out_does_not_come_back_with_the_chat():
    without = history(spliced(accepted(PAST, WON).now.campaign, slice(None)), CATALOG)
    assert verdicts(inbox(without, WON)) == [("repeated", False)]


def test_a_new_tank_does_not_inherit_the_history_of_one_given_up():
    past = club(*ROUND_ONE, survival_experience=1)
    swap = message(past, "refit", "ana", "Tank 1 · given up", SHERMANS[1], "Sherman (75mm) · newly bought")
    ana = accepted(past, swap).now.rosters["ana"]
    assert (ana.damage, ana.experience, ana.budget) == ({}, {"t2": 1}, 94)


POOL = [
    M10,
    PERSHING,
    WON,
    LOST,
    DRAWN,
    buys(PAST, "M10", "cy"),
    buys(PAST, "M10", stamp=3),
    WON.replace("000005", "000008"),
]
PASTES = st.tuples(
    st.lists(st.sampled_from(POOL), max_size=6), st.sampled_from(list(SHAPES)), st.sets(st.integers(0, 5))
)


@settings(max_examples=60)
@given(st.lists(PASTES, min_size=1, max_size=4))
def test_whatever_is_pasted_and_ticked_nothing_applies_twice(pastes):
    past, taken = PAST, []
    for texts, shape, ticks in pastes:
        box = inbox(past, SHAPES[shape](texts))
        for place in sorted(ticks):
            if place < len(box.rulings):
                box.choose(box.rulings[place], True)
        assert all(ruling.reasons for ruling in box.rulings if ruling.status != "ready")
        taken += [ruling.letter.receipt for ruling in box.accepted]
        past = history(box.campaign, CATALOG)
        assert not any(step.objection for step in past.steps)
    refitted = [step.entry.player for step in past.steps if isinstance(step.entry, Refit)]
    assert len(set(taken)) == len(taken) and len(set(refitted)) == len(refitted)
    assert all(len(roster.tanks) <= 3 and roster.record.games <= 1 for roster in past.now.rosters.values())
