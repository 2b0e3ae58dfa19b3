"""Tanks' profiles, from the side and from above, and which one a tank wears."""

import pickle

import pytest
from shapely import Polygon, box, union_all

import hulldown_scenarios
from hulldown_core.art.paints import PAINTS
from hulldown_core.art.paths import bounds
from hulldown_core.art.side_view import SCALE, TALLEST, WIDEST, side_view
from hulldown_core.art.strokes import read_strokes
from hulldown_core.documents.catalog import Catalog, Nation, TankType
from hulldown_core.documents.reader import parse
from hulldown_core.skirmish.looks import look_of, portrait
from hulldown_core.text import UserError, render
from tests.samples import DATA

CATALOG = hulldown_scenarios.catalog()


def look(name):
    return look_of(CATALOG.tank(name), CATALOG)


def home_made(name="Mine", **fields):
    figures = {"points": 20, "initiative": 5, "attack": 4, "defence": 1, "hull": 5, "crew_slots": 3}
    return TankType.validated({"id": "mine", "name": name, "nation": "usa"} | figures | fields)


def fills(drawing):
    return {path.fill for path in drawing} - {None}


@pytest.mark.slow
def test_every_tank_stands_on_the_ground_within_the_picture_in_a_shape_of_its_own():
    shapes = []
    for tank in CATALOG.tanks:
        assert look(tank.id).profile.id == tank.id
        view = side_view(look(tank.id))
        extent = bounds(view.drawing)
        assert extent.east - extent.west <= WIDEST and extent.north <= TALLEST, tank.id
        assert extent.south == pytest.approx(0, abs=0.15) and extent.centre[0] == pytest.approx(0), tank.id
        shape = union_all([Polygon(outline).buffer(0) for outline in view.silhouette])
        x, y, height = view.number
        assert shape.contains(box(x - height, y - height / 2, x + height, y + height / 2)), tank.id
        assert all(shape.symmetric_difference(other).area > 5 for other in shapes), tank.id  # square millimetres
        shapes.append(shape)
    assert len(shapes) == 27


# The real vehicles' lengths with the gun forward, in metres, and their road wheels on each side.
@pytest.mark.parametrize(
    ("name", "metres", "wheels"),
    [
        ("panther", 8.66, 8),
        ("jagdpanther", 9.87, 8),
        ("panzer-iv", 7.02, 8),
        ("tiger-i", 8.45, 8),
        ("puma", 6.8, 4),
        ("sherman-75", 5.89, 6),
        ("pershing", 8.65, 6),
        ("comet", 7.66, 5),
        ("t-34-85", 8.1, 5),
        ("su-100", 9.45, 5),
        ("is-2", 9.9, 6),
    ],
)
def test_profiles_follow_the_real_vehicles_at_one_scale(name, metres, wheels):
    extent = bounds(side_view(look(name)).drawing)
    assert (extent.east - extent.west) / SCALE / 10 == pytest.approx(metres, rel=0.03)
    round_things = [stroke for stroke in look(name).profile.side if stroke.size > 2]
    assert (
        sum(0 <= y - stroke.size < 1 for stroke in round_things if stroke.kind != "gun" for _, y in stroke.points)
        == wheels
    )


def test_line_art_fills_only_with_paper_and_ink_and_the_dark_finish_has_no_pale_plate():
    for name in ("panther", "sherman-firefly", "is-85"):
        assert fills(side_view(look(name), "line").drawing) == {"#ffffff", "#16181a"}
        assert max(int(fill[3:5], 16) for fill in fills(side_view(look(name), "dark").drawing)) < 0xA0


@pytest.mark.parametrize("size", [None, (20, 14), (120, 45)])
def test_from_above_a_tank_fills_its_hull_and_only_its_gun_sticks_out(size):
    plans = set()
    for tank in CATALOG.tanks if size is None else [home_made(length=size[0], width=size[1])]:
        drawing = portrait(tank, CATALOG, "#17427e")
        hull = box(-tank.length / 2, -tank.width / 2, tank.length / 2, tank.width / 2)
        assert Polygon(drawing[0].points).symmetric_difference(hull).area < 1e-6
        gun = box(0, -tank.width * 0.16, tank.length * 1.2, tank.width * 0.16)
        room = hull.union(gun).buffer(0.35, join_style="mitre")
        assert all(
            room.contains(Polygon(path.points).envelope) or room.contains(Polygon(path.points).buffer(0))
            for path in drawing
            if path.fill
        ), tank.id
        assert "#17427e" in fills(drawing)
        plans.add(tuple(drawing))
    assert len(plans) == (27 if size is None else 1)


@pytest.mark.parametrize(
    ("fields", "likeness"),
    [
        ({"looks_like": "is-2", "name": "Tiger"}, "is-2"),
        ({"looks_like": "Tiger I", "name": "Sherman Firefly"}, "tiger-i"),
        ({"name": "T34-85 (captured)"}, "t-34-85"),
        ({"name": "Tiger (late)"}, "tiger-i"),
        ({"name": "King Tiger"}, "panther"),
        ({"name": "Old Faithful", "aliases": ["M4A3E8"]}, "sherman-76"),
        ({"name": {"en": "Beast", "es": "Cañón ISU-152"}}, "isu-152"),
        ({"name": "M103"}, "super-pershing"),
        ({"keywords": ["wheeled"]}, "puma"),
        ({"keywords": ["assault-gun"], "nation": "germany", "length": 50}, "stug-g"),
        ({"keywords": ["assault-gun", "big-gun"], "nation": "ussr", "hull": 7}, "isu-152"),
        ({"turret": "open", "nation": "britain"}, "achilles"),
        ({"looks_like": "gone", "nation": "ussr"}, "t-34"),
    ],
)
def test_a_home_made_tank_looks_as_it_chooses_or_as_its_name_and_figures_suggest(fields, likeness):
    assert look_of(home_made(**fields), CATALOG).profile.id == likeness


def test_its_paint_is_the_one_chosen_or_else_its_nations():
    def paint(catalog=CATALOG, **fields):
        return look_of(home_made(looks_like="sherman-75", **fields), catalog).paint

    assert paint() == PAINTS["olive-drab"]
    assert paint(nation="ussr") == PAINTS["forest-green"]
    assert paint(paint="winter") == PAINTS["winter"]
    assert "#aa3377" in fills(side_view(look_of(home_made(paint="#AA3377"), CATALOG)).drawing)
    blue = CATALOG.under(Catalog(nations=[Nation(id="atlantis", name="Atlantis", colour="#0000ff")]))
    colour = paint(blue, nation="atlantis").colour
    assert int(colour[5:7], 16) > 2 * int(colour[1:3], 16)


def test_a_captured_tank_loses_its_star():
    def starred(nation):
        return "#ffffff" in fills(
            side_view(look_of(home_made(looks_like="sherman-75", nation=nation), CATALOG)).drawing
        )

    assert starred("usa") and not starred("germany")


def test_a_paint_that_does_not_exist_is_refused_with_those_that_do():
    with pytest.raises(UserError) as refusal:
        home_made(paint="tartan")
    assert "olive-drab" in render(refusal.value.message, "en")


def test_a_released_file_gets_its_profiles_by_id_even_in_another_process():
    platoon = parse((DATA / "frozen" / "platoon-1.json").read_bytes(), "platoon-1.json")
    catalog = pickle.loads(pickle.dumps(CATALOG.under(platoon.catalog)))
    for tank in platoon.catalog.tanks:
        assert look_of(tank.changed(name="Renamed"), catalog).profile.id == tank.id


def test_profiles_are_no_part_of_a_catalogs_file_and_a_catalog_without_them_still_draws():
    bare = parse(CATALOG.model_dump_json(exclude_unset=True).encode(), "catalog.json")
    assert bare == CATALOG and not bare.gallery.profiles()
    assert bounds(side_view(look_of(bare.tanks[0], bare)).drawing).north > 10


def test_a_part_is_scaled_turned_and_repeated():
    strokes = read_strokes("use:pin*-2@90 10,0 20,0  # twice", {"pin": "bolt:1 3,1"})
    assert [stroke.size for stroke in strokes] == [2, 2]
    assert [stroke.points[0] for stroke in strokes] == [pytest.approx((8, -6)), pytest.approx((18, -6))]


@pytest.mark.parametrize(
    "line", ["blob 0,0 1,1", "hull 0,0", "hull 0,0 1,x", "bolt 1,1", "bolt:nan 1,1", "use:gone", "use:loop"]
)
def test_a_stroke_that_cannot_be_drawn_is_named(line):
    with pytest.raises(UserError) as refusal:
        read_strokes(line, {"loop": "use:loop"})
    assert line in render(refusal.value.message, "en")
