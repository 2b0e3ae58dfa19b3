"""Section 4, from recorded contact traces: the referee's rulings here owe nothing to today's physics."""

import pytest

from hulldown_core.flick import hands
from hulldown_core.flick.game import position_of
from hulldown_core.flick.referee import rule
from hulldown_core.geometry import Pose
from hulldown_core.physics.report import Contact, FlickReport
from hulldown_core.text import render
from tests.core.flick.table import scenario, side
from tests.samples import cases

TRACES = {trace["name"]: trace for trace in cases("traces")}
RULINGS = {
    "direct-hit": ["Blue 1 is a casualty, knocked out by a direct hit from Red 1."],
    "turret-to-turret": [
        "Blue 1 is a casualty, knocked out by a direct hit from Red 1.",
        "Blue 2 is a casualty, knocked out by a rebound from Blue 1.",
    ],
    "rebound-off-a-book": ["Foul on Blue 1: Red 1 knocked its turret out, but Red 1 had touched Book."],
    "domino-chain": ["Blue 1 is a casualty, knocked out by Domino 2, pushed by the shot."],
    "spent-token-pushes-scenery": ["Foul on Blue 1: Die knocked its turret out, but Red 1 had touched Book."],
    "pushed-turret-hits-another": [
        "Blue 1 is a casualty, knocked out by Die, pushed by the shot.",
        "Foul on Blue 2: Blue 1 knocked its turret out, but Blue 1 had touched Die.",
    ],
    "scenery-off-a-book": ["Foul on Blue 1: Die knocked its turret out, but Die had touched Book."],
    "too-soft": [],
}


def position(trace):
    return position_of(scenario(*trace["sides"], scenery=trace["scenery"]))


def reasons(table, report):
    return [render(verdict.reason, "en") for verdict in rule(table, table.tanks[0], None, report).verdicts]


@pytest.mark.parametrize("name", RULINGS)
def test_4_2_and_4_3_on_a_recorded_trace(name):
    trace = TRACES[name]
    rest = {body: pose and Pose(*pose) for body, pose in trace["rest"].items()}
    contacts = tuple(Contact(**c | {at: tuple(c[at]) for at in ("point", "struck_centre")}) for c in trace["contacts"])
    report = FlickReport(trace["heading"], trace["speed"], contacts, rest)
    assert reasons(position(trace), report) == RULINGS[name]


@pytest.mark.parametrize("name", RULINGS)
def test_the_same_shot_played_afresh_gets_the_same_ruling(name):
    trace, table = TRACES[name], position(TRACES[name])
    assert (
        reasons(table, hands.play(table, table.tanks[0], hands.FlickAim(trace["heading"], trace["speed"]))[0])
        == RULINGS[name]
    )


def invented(*contacts):
    """b1 stands at (350, 400) and ends off the table; a contact is its striker, the struck, at rest, and its y."""
    trace = TRACES["rebound-off-a-book"]
    table = position_of(
        scenario(side("red", (350, 100, 90)), side("blue", (350, 400, 0), (100, 100, 0)), scenery=trace["scenery"])
    )
    chain = tuple(Contact(t, a, b, at_rest, (350, y), (350, y)) for t, (a, b, at_rest, y) in enumerate(contacts))
    return [
        verdict.casualty
        for verdict in rule(table, table.tanks[0], None, FlickReport(0, 1, chain, {"b1": None})).verdicts
    ]


def test_4_3_the_last_strike_inside_the_circle_decides_and_later_ones_do_not():
    live_nudge, bounce = ("r1", "b1", True, 400), ("r1", "book", True, 0)
    assert invented(live_nudge, bounce, ("r1", "b1", False, 416.4)) == [False]
    assert invented(live_nudge, bounce, ("r1", "b1", False, 416.5)) == [True]


def test_4_2_only_a_body_at_rest_takes_on_its_strikers_state():
    start = [("r1", "b2", True, 100), ("r1", "book", True, 0)]
    assert invented(*start, ("r1", "b2", False, 200), ("b2", "b1", True, 400)) == [True]
    assert invented(*start, ("r1", "b2", True, 200), ("b2", "b1", True, 400)) == [False]
