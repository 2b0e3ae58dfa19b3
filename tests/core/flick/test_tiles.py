"""Where a tile may deploy and drive (2.1, 2.3 and 2.5), at the limits."""

import pytest

from hulldown_core.geometry import Pose, box
from hulldown_core.match import Refused
from tests.core.flick.table import BLUE, Table, side
from tests.samples import slab

WIDE = {"width": 1000, "depth": 800}
DEEP = {"width": 800, "depth": 1000}
COLOURS = ("red", "green", "blue", "yellow")


def takes(t, pose):
    """Whether the game would accept the answer."""
    before = t.state
    try:
        t.say(Pose(*pose))
    except Refused:
        return False
    t.state = before
    return True


def driving(start, blue=BLUE, **fields):
    t = Table(side("red", start), blue, **fields)
    return t.say(t.prompt.options[0].key)


def deploying(colour, players, **fields):
    t = Table(*map(side, COLOURS[:players]), started=False, **fields)
    while t.prompt.side != COLOURS.index(colour):
        t.say(t.prompt.default)
    return t


@pytest.mark.parametrize(
    ("colour", "west", "south", "east", "north"),
    [
        ("red", 300, 0, 700, 100),
        ("green", 0, 200, 100, 600),
        ("blue", 300, 700, 700, 800),
        ("yellow", 900, 200, 1000, 600),
    ],
)
def test_2_1_an_area_is_the_middle_400_of_an_edge_and_100_deep(colour, west, south, east, north):
    t = deploying(colour, 4, table=WIDE)
    for x, y, outwards in ((west + 30, south + 20, -0.1), (east - 30, north - 20, 0.1)):
        assert takes(t, (x, y, 0))
        assert not takes(t, (x + outwards, y, 0)) and not takes(t, (x, y + outwards, 0))


def test_2_1_the_suggested_spots_are_a_line_that_faces_the_middle():
    t = Table(*map(side, COLOURS), started=False, table=WIDE)
    for _ in range(12):
        t.say(t.prompt.default)
    assert [tank.pose for tank in t.position.tanks] == [
        *((x, 50, 90) for x in (367, 500, 633)),
        *((50, y, 0) for y in (267, 400, 533)),
        *((x, 750, 270) for x in (367, 500, 633)),
        *((950, y, 180) for y in (267, 400, 533)),
    ]


def test_2_1_no_tile_deploys_on_scenery_and_the_suggestion_keeps_clear_of_it():
    t = deploying("red", 2, scenery=[slab("book", 150, 0, 300, 100, mass=None)])
    assert takes(t, (320, 50, 90)) and not takes(t, (319.9, 50, 90))
    assert t.prompt.default.point == pytest.approx((320, 50), abs=5) and takes(t, t.prompt.default)


def test_2_1_a_shallow_area_takes_tiles_sideways_and_one_with_no_room_stays_out():
    t = Table(side("red", area=box(300, 0, 365, 45)), BLUE, started=False)
    assert t.prompt.default.heading in (0, 180)
    assert t.say(t.prompt.default, (6,), (1,)).standing == ["red-1", "b1", "b2"]
    assert t.wait().fell("b1", "red-1").result == ((1,), "annihilation")


@pytest.mark.parametrize(("heading", "legal"), [(0, True), (359.9, False), (180, True), (180.1, False)])
def test_2_3_the_rotation_is_up_to_90_degrees_either_way(heading, legal):
    assert takes(driving((350, 100, 90)), (350, 150, heading)) is legal


@pytest.mark.parametrize("table", [WIDE, DEEP], ids=["wide", "deep"])
def test_2_5_a_tile_may_drive_up_to_each_edge_but_not_turn_over_it(table):
    east, north = table["width"] - 30, table["depth"] - 30
    t = driving((east - 50, 100, 0), table=table)
    assert takes(t, (east, 100, 0)) and not takes(t, (east + 0.1, 100, 0)) and not takes(t, (east, 100, 30))
    t = driving((100, north - 50, 90), table=table)
    assert takes(t, (100, north, 90)) and not takes(t, (100, north + 0.1, 90)) and not takes(t, (100, north, 60))


def test_2_5_a_tile_may_not_overhang_the_edge_on_its_way():
    assert takes(driving((100, 620, 90)), (100, 670, 0))
    assert not takes(driving((100, 620, 90)), (100, 675, 0))


def test_2_5_a_tile_may_not_drive_through_another_even_to_clear_ground():
    # Only a corner of b1 pokes into the lane, halfway along it.
    assert takes(driving((350, 100, 90), side("blue", (406.1, 150, 33.7))), (350, 200, 90))
    assert not takes(driving((350, 100, 90), side("blue", (404, 150, 33.7))), (350, 200, 90))


def test_2_5_a_tile_may_not_turn_onto_scenery_or_another_tile():
    assert not takes(driving((350, 100, 90), scenery=[slab("pen", 379, 50, 381, 150, mass=5)]), (350, 100, 0))
    assert not takes(driving((350, 100, 90), side("blue", (399, 100, 90))), (350, 100, 0))


def test_2_5_a_tile_under_scenery_may_not_pass_under_more_of_it_on_the_way_out():
    # The die lies half on the tile's nose: the tile would have to take all of it before leaving it behind.
    assert not takes(driving((350, 100, 90), scenery=[slab("die", 345, 125, 355, 135, mass=4)]), (350, 200, 90))
    assert takes(driving((350, 100, 90), scenery=[slab("die", 345, 115, 355, 125, mass=4)]), (350, 200, 90))


def test_2_5_a_tile_under_scenery_may_rotate_out_from_under_it():
    assert takes(driving((350, 100, 90), scenery=[slab("die", 345, 125, 355, 135, mass=4)]), (400, 100, 0))


def test_2_5_a_tile_may_touch_a_flags_spot_but_not_cover_any_of_it():
    blue = BLUE | {"territory": box(0, 600, 700, 700), "flag": {"x": 350, "y": 200}}
    red = side("red", (350, 100, 90), territory=box(0, 0, 700, 50), flag={"x": 600, "y": 25})
    t = Table(red, blue, mission="capture-the-flag")
    t.say(t.prompt.options[0].key)
    assert takes(t, (350, 162.5, 90)) and not takes(t, (350, 162.6, 90))
