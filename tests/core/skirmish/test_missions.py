"""What a mission fixes before play: its zones and its objectives, on a table of 1200 by 800."""

import pytest

from hulldown_core.geometry import Shape
from hulldown_core.skirmish.missions import fixed_zones, objectives_of
from tests.core.skirmish.table import scenario

OPEN = {"role": None, "edge": None}


def mission(kind="annihilation", red=OPEN, blue=OPEN):
    return scenario(mission={"type": kind}, table={"width": 1200, "depth": 800}, red_side=red, blue_side=blue)


def spots(scenario):
    return {mark.id: mark.point for mark in objectives_of(scenario)}


def bounds(scenario):
    zones = {side: Shape(zone) for side, zone in fixed_zones(scenario).items()}
    return {side: (zone.west, zone.south, zone.east, zone.north) for side, zone in zones.items()}


@pytest.mark.parametrize(
    ("red", "blue", "spot"),
    [
        ({"role": "attacker", "edge": "south"}, OPEN, (600, 600)),
        ({"role": "defender", "edge": "south"}, OPEN, (600, 200)),
        (OPEN, {"role": "defender", "edge": "east"}, (900, 400)),
        (OPEN, {"role": "attacker", "edge": "east"}, (300, 400)),
        (OPEN, OPEN, (600, 200)),
    ],
)
def test_no_retreat_has_its_objective_halfway_to_the_defenders_edge(red, blue, spot):
    assert spots(mission("no-retreat", red, blue)) == {"A": spot}


def test_free_for_all_has_its_objectives_across_the_line_between_the_sides():
    assert spots(mission("free-for-all")) == {"A": (300, 400), "B": (900, 400)}
    assert spots(mission("free-for-all", {"role": None, "edge": "west"})) == {"A": (600, 200), "B": (600, 600)}


def test_king_of_the_hill_has_one_objective_and_annihilation_none():
    assert spots(mission("king-of-the-hill")) == {"A": (600, 400)}
    assert spots(mission()) == {}


def test_one_fixed_edge_fixes_both_zones():
    assert bounds(mission(blue={"role": None, "edge": "west"})) == {0: (1103, 0, 1200, 800), 1: (0, 0, 97, 800)}


def test_with_open_edges_only_a_drawn_zone_is_known():
    drawn = OPEN | {"zone": [[10, 20], [110, 20], [110, 70], [10, 70]]}
    assert bounds(mission()) == {}
    assert bounds(mission(blue=drawn)) == {1: (10, 20, 110, 70)}
