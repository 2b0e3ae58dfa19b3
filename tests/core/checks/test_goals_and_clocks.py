"""Goals that nobody can get to, and what is due after the game is over."""

import pytest

import hulldown_scenarios
from hulldown_core.checks import check
from hulldown_core.documents.reader import load
from tests.core.flick import table as flick
from tests.core.skirmish.table import piece, scenario, tank
from tests.samples import DATA, slab

RIVER = [piece("water", 0, 200, 900, 260)]
ZONES = [slab("north", 400, 820, 500, 900), slab("south", 400, 0, 500, 80)]


def found(design):
    issues = check(design, hulldown_scenarios.catalog())
    return [(issue.code, *issue.culprits) for issue in issues if issue.code != "terrain-too-close"]


def custom(red=(), blue=(), terrain=(), tanks=None, red_side=None, **mission):
    sides = {"red_side": {"conditions": red} | (red_side or {}), "blue_side": {"conditions": blue}}
    return scenario(tanks, terrain=terrain, mission={"type": "custom", "zones": ZONES} | mission, **sides)


def survive(turns, **fields):
    return {"type": "survive", "turns": turns} | fields


def test_the_shut_gate_and_the_late_relief():
    assert found(load(DATA / "goal-cut-off.json")) == [("goal-unreachable", "zone:gate")]
    late = [("arrives-too-late", "relief-1"), ("arrives-too-late", "relief-2")]
    assert found(load(DATA / "late-reinforcements.json")) == late


@pytest.mark.parametrize("kind", ["reach", "leave"])
def test_only_the_side_that_a_zone_is_for_must_get_to_it(kind):
    assert found(custom([{"type": kind, "zone": "north"}], terrain=RIVER)) == []
    assert found(custom([{"type": kind, "zone": "south"}], terrain=RIVER)) == [("goal-unreachable", "zone:south")]


def test_a_named_tank_must_get_there_itself():
    tanks = [tank(), tank(at=(100, 100, 0))]
    goals = [[{"type": "reach", "zone": "south", "tank": name}] for name in ("r1", "r2")]
    assert [found(custom(goal, terrain=RIVER, tanks=tanks)) for goal in goals] == [
        [("goal-unreachable", "zone:south")],
        [],
    ]


def test_a_custom_mission_asks_only_about_a_sides_own_objectives():
    marks = [{"id": "A", "x": 450, "y": 20}]
    assert found(custom(terrain=RIVER, objectives=marks)) == []
    hold = [{"type": "hold", "objective": "A"}]
    assert found(custom(hold, terrain=RIVER, objectives=marks)) == [("objective-unreachable", "objective:A")]


def test_players_own_tanks_need_a_route_even_with_no_sample():
    own = {"brings_own": True, "platoon": {"nation": "usa"}, "placed": {}}
    design = custom([{"type": "leave", "zone": "south"}], terrain=RIVER, red_side=own)
    assert found(design) == [("goal-unreachable", "zone:south"), ("no-sample",)]


@pytest.mark.parametrize(
    ("blue", "mission", "last"),
    [
        ([], {"turn_limit": 5}, 5),
        ([], {"type": "no-retreat"}, 8),
        ([survive(4)], {"turn_limit": 9}, 4),
        ([survive(6, points=1), survive(3, points=2)], {"target": 3}, 6),
    ],
)
def test_nothing_arrives_after_the_game_must_have_ended(blue, mission, last):
    def due(turn):
        side = {"reinforcements": {"r2": turn}, "reserves": {"share": 0.5, "turn": turn}}
        return found(custom(blue=blue, tanks=[tank(), tank(at=None)], red_side=side, **mission))

    assert due(last) == []
    assert due(last + 1) == [("arrives-too-late", "r2"), ("arrives-too-late",)]


@pytest.mark.parametrize(
    ("count", "blue", "ends"),
    [
        (2, [], False),
        (1, [], True),
        (2, [{"type": "destroy", "tank": "r1"}], True),
        (2, [{"type": "destroy", "tank": "r1", "points": 1}], False),
    ],
)
def test_protecting_a_tank_must_end_the_game_only_if_losing_that_tank_would(count, blue, ends):
    protect = [{"type": "protect", "tank": "r1", "turns": 2}]
    design = custom(protect, blue, tanks=[tank()] * count, red_side={"reserves": {"share": 0.5, "turn": 3}})
    assert found(design) == ([("arrives-too-late",)] if ends else [])


@pytest.mark.parametrize(
    ("red", "blue", "mission", "sides"),
    [
        ([survive(7)], [survive(6)], {}, [0]),
        ([], [survive(7, points=3)], {"turn_limit": 6, "target": 3}, [1, None]),
        ([{"type": "hold", "objective": "A", "points": 1}], [survive(3, points=3)], {"target": 3}, [0]),
        ([{"type": "hold", "objective": "A", "points": 1}], [survive(4, points=3)], {"target": 3}, []),
        ([{"type": "reach", "zone": "south", "tanks": 2}], [], {}, [0]),
    ],
)
def test_what_cannot_be_done_in_time_names_its_side(red, blue, mission, sides):
    design = custom(red, blue, objectives=[{"id": "A", "x": 450, "y": 600}], **mission)
    issues = check(design, hulldown_scenarios.catalog())
    assert [(issue.code, issue.side) for issue in issues] == [("cannot-be-won", side) for side in sides]


@pytest.mark.parametrize("mode", ["obstacle-race", "custom"])
@pytest.mark.parametrize(("mass", "opening", "cut_off"), [(None, 39, True), (None, 41, False), (500, 0, False)])
def test_only_fixed_scenery_cuts_a_flick_goal_off(mode, mass, opening, cut_off):
    wall = [slab("left", 0, 300, 300, 320, mass=mass), slab("right", 300 + opening, 300, 700, 320, mass=mass)]
    red = flick.side("red", (100, 100, 90)) | {"conditions": [{"type": "reach", "zone": "goal"}]}
    design = flick.scenario(red, scenery=wall, mission={"type": mode, "zones": [slab("goal", 0, 600, 700, 700)]})
    assert (("goal-unreachable", "zone:goal") in found(design)) == cut_off
