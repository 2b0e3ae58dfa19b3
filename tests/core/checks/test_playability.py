"""The checks that search the table. Test tanks are 60 by 30."""

from random import Random

import pytest
import shapely

import hulldown_scenarios
from hulldown_core.checks import slow_issues
from hulldown_core.geometry import Pose, Shape, box, rectangle
from hulldown_core.geometry.routes import Maze
from tests.core.flick import table as flick
from tests.core.skirmish.table import piece, scenario, tank
from tests.samples import slab

HILL = {"type": "king-of-the-hill"}


def codes(design):
    return [issue.code for issue in slow_issues(design, hulldown_scenarios.catalog())]


def unplaced(count):
    return [tank(at=None)] * count


@pytest.mark.slow
@pytest.mark.parametrize(("tanks", "expected"), [(3, []), (4, ["no-room-to-deploy"])])
def test_no_room_to_deploy(tanks, expected):
    # A bay 105 by 70 holds three hulls side by side; four would need 120, or 60 by 120.
    water = [piece("water", 0, 0, 400, 200), piece("water", 505, 0, 900, 200), piece("water", 400, 70, 505, 200)]
    assert codes(scenario(blue=unplaced(tanks), terrain=water)) == expected


@pytest.mark.slow
def test_a_crowd_packs_into_its_strip_and_reinforcements_come_later():
    assert codes(scenario(blue=unplaced(40))) == []
    bay = [piece("water", 0, 0, 400, 200), piece("water", 440, 0, 900, 200), piece("water", 400, 70, 440, 200)]
    assert codes(scenario(blue=unplaced(2), terrain=bay, blue_side={"reinforcements": {"b2": 2}})) == []


@pytest.mark.slow
def test_with_open_edges_one_good_choice_is_enough():
    sides = {"red_side": {"edge": None}, "blue_side": {"edge": None}}
    assert codes(scenario(unplaced(1), unplaced(1), [piece("water", 0, 0, 900, 200)], **sides)) == []


@pytest.mark.parametrize(("ford", "expected"), [(30.1, []), (30, []), (29.9, ["objective-unreachable"])])
@pytest.mark.parametrize("west", [0, 403.7])
def test_a_route_must_be_as_wide_as_the_narrowest_tank(ford, west, expected):
    river = [piece("water", west + ford, 200, 900, 260), *[piece("water", 0, 200, west, 260)] * bool(west)]
    blue = [tank(at=None), tank(at=None, width=50)]
    assert codes(scenario(unplaced(1), blue, river, mission=HILL)) == expected


def test_within_an_arrow_is_near_enough_and_woods_are_no_obstacle():
    def ringed(kind, half):
        return scenario(
            unplaced(1), unplaced(1), [piece(kind, 450 - half, 450 - half, 450 + half, 450 + half)], mission=HILL
        )

    assert [codes(ringed("water", 100)), codes(ringed("woods", 200))] == [[], []]
    assert codes(ringed("water", 125)) == ["objective-unreachable"] * 2


def test_routes_agree_with_shapely():
    verdicts = []
    for seed in range(40):
        random = Random(seed)
        walls = [
            Pose(x, random.uniform(170, 230), random.uniform(-40, 40)).place(rectangle(75, 20))
            for x in range(30, 400, 85)
        ]
        free = shapely.box(15, 15, 385, 385) - shapely.union_all(
            [shapely.Polygon(wall).buffer(15, 64) for wall in walls]
        )
        expected = any(part.bounds[1] < 50 and part.bounds[3] > 350 for part in shapely.get_parts(free))
        found = Maze(map(Shape, walls), 400, 400, 30).connects(
            Shape(((200, 30),)), 0, [Shape(box(0, 380, 400, 400))], list
        )
        verdicts.append((found, expected))
    assert all(found == expected for found, expected in verdicts) and len(set(verdicts)) == 2


@pytest.mark.parametrize(("limit", "expected"), [(4, []), (3, ["cannot-be-won"])])
def test_three_points_from_one_objective_take_four_turns(limit, expected):
    assert codes(scenario(mission=HILL | {"turn_limit": limit})) == expected


def test_a_condition_that_outlasts_the_game():
    lasting = {"conditions": [{"type": "survive", "turns": 6}]}
    assert [codes(scenario(mission={"type": "custom", "turn_limit": n}, red_side=lasting)) for n in (6, 5)] == [
        [],
        ["cannot-be-won"],
    ]


def race(opening, **mission):
    wall = [slab("left", 0, 300, 300, 320, mass=3), slab("right", 300 + opening, 300, 700, 320, mass=3)]
    goal = {"type": "obstacle-race", "zones": [slab("goal", 0, 600, 700, 700)]}
    return flick.scenario(flick.side("red", (100, 100, 90)), scenery=wall, mission=goal | mission)


def test_races():
    assert [codes(race(39.9)), codes(race(40.1))] == [[], ["race-needs-no-shot"]]
    assert [codes(race(0, round_limit=n)) for n in (5, 4)] == [[], ["cannot-be-won"]]


def test_flick_tiles_need_room_in_their_area():
    def with_area(width):
        return flick.scenario(flick.side("red", area=box(300, 0, 300 + width, 70)), flick.BLUE)

    assert [codes(with_area(125)), codes(with_area(115))] == [[], ["no-room-to-deploy"]]
