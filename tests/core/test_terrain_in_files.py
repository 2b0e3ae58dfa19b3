"""A catalog's own kinds of terrain and pieces drawn as lines: in files, and in drawings."""

import json
from random import Random

import pytest
import shapely

import hulldown_scenarios
from hulldown_core.campaign.edits import scenario_of, with_scenario
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError, parse
from hulldown_core.documents.writer import to_json
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.games import scene_of
from hulldown_core.geometry import rectangle
from hulldown_core.geometry.clipping import widened
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import render
from tests.core.skirmish.battlefields import lined, own, star_shaped
from tests.core.skirmish.table import piece, scenario

CATALOG = hulldown_scenarios.catalog()
SMOKE = piece("smoke", 300, 500, 400, 600)


def smoky(**switches):
    return scenario(terrain=[SMOKE], carried=own("smoke", "woods", **switches))


def reopened(design):
    return parse(to_json(design).encode(), "saved.json")


def test_a_saved_file_carries_the_kinds_that_it_uses_and_no_others():
    club = Catalog.validated({"terrain": [*own("smoke", "woods")["terrain"], *own("ruin", "wall")["terrain"]]})
    table = scenario().changed(terrain=[SMOKE])
    assert [kind.id for kind in reopened(carrying(table, CATALOG.under(club))).catalog.terrain] == ["smoke"]


def test_a_campaign_keeps_the_kinds_of_its_missions():
    examples = map(hulldown_scenarios.example, hulldown_scenarios.example_names())
    campaign = next(file for file in examples if file.format == "hulldown-campaign" and file.game == "skirmish")
    campaign = reopened(with_scenario(campaign, campaign.missions[0], smoky(gives_cover=False), CATALOG))
    assert [kind.id for kind in campaign.catalog.terrain] == ["smoke"]
    assert not scenario_of(campaign, campaign.missions[0]).catalog.terrain_kind("smoke").gives_cover
    with pytest.raises(FileError, match=r"missions\[0\]\.scenario\.terrain\[0\]\.kind: .*“smoke”"):
        reopened(campaign.changed(catalog=None))


@pytest.mark.parametrize(
    ("kind", "fields", "complaint"),
    [
        ({"id": "smoke", "like": "fog"}, {}, r"catalog\.terrain\[0\]\.like: must be building, "),
        ({"id": "woods", "like": "woods"}, {}, "“woods” is a kind of terrain already"),
        ({"id": "fog", "like": "woods"}, {}, r"terrain\[0\]\.kind: must be .* or fog, .*“smoke”"),
        ({"id": "smoke", "like": "woods"}, {"line": [[0, 0], [9, 9]]}, "needs a “width”"),
        ({"id": "smoke", "like": "woods"}, {"line": [[0, 0]], "width": 5}, "line: needs at least 2 items"),
    ],
)
def test_bad_terrain_is_refused_with_its_cause(kind, fields, complaint):
    raw = json.loads(to_json(smoky()))
    raw["catalog"]["terrain"] = [kind | {"name": "Own"}]
    raw["terrain"][0] |= fields
    with pytest.raises(FileError, match=complaint):
        parse(json.dumps(raw).encode(), "bad.json")


def test_a_verdict_goes_stale_with_a_kinds_switches_but_not_with_its_name_or_an_accepted_warning():
    before = fingerprint(smoky(), CATALOG)
    assert fingerprint(smoky(passable=False), CATALOG) != before
    assert fingerprint(smoky(name="Fog", owned=3, outline=rectangle(9, 9)), CATALOG) == before
    assert fingerprint(smoky().changed(terrain=[SMOKE | {"spacing_accepted": True}]), CATALOG) == before


def test_water_drawn_as_a_line_is_a_river():
    table = scenario(terrain=[lined("water", ((0, 600), (900, 600)), name="river-1"), piece("water", 0, 0, 50, 50)])
    assert [render(piece.kind_in(CATALOG).name, "es") for piece in table.terrain] == ["Río", "Agua"]
    assert render(table.terrain[0].label, "es") == "Río 1"
    assert render(TERRAIN_KINDS["bridge"].name, "es") == "Puente"


@pytest.mark.parametrize("seed", range(15))
def test_a_widened_line_agrees_with_shapely(seed):
    random = Random(seed)
    line = tuple((150 * step, random.uniform(-150, 150)) for step in range(random.randint(2, 7)))
    width = random.uniform(5, 70)
    outline = shapely.Polygon(widened(line, width, 500))
    expected = shapely.LineString(line).buffer(width / 2, cap_style="flat")
    assert expected.buffer(0.5).contains(outline) and outline.contains(expected.buffer(-0.5))


def test_a_long_line_keeps_within_the_limit_on_corners_and_a_loop_is_refused():
    zigzag = tuple((100 * step, 100 * (step % 2)) for step in range(100))
    assert len(widened(zigzag, 40, 500)) <= 500
    assert widened(((0, 0), (200, 0), (200, 200), (100, -50)), 14, 500) is None


def test_pieces_are_drawn_in_a_natural_order():
    natural = ["hill", "field", "woods", "road", "water", "ford", "bridge", "hedge", "wall", "building"]
    table = scenario(terrain=[piece(kind, 0, 0, 90, 90) for kind in natural[::-1]])
    drawn = [sprite.id for sprite in scene_of(table, CATALOG).sprites if sprite.kind == "piece"]
    assert drawn == [f"{kind}-0-0" for kind in natural]


@pytest.mark.parametrize("kind", TERRAIN_KINDS.values(), ids=TERRAIN_KINDS)
def test_each_kind_is_drawn_on_any_outline_and_keeps_to_it(kind):
    random = Random(1)
    outlines = [kind.outline, rectangle(1, 1), rectangle(2000, 2), ((0, 0), (0, 0), (90, 1), (0, 2))]
    outlines += [tuple(map(tuple, star_shaped(random, size)))[::way] for size, way in ((15, 1), (120, -1), (900, 1))]
    for outline in outlines:
        points = [point for path in kind.drawing(outline) for point in path.points]
        assert shapely.Polygon(outline).buffer(6).covers(shapely.MultiPoint(points))
