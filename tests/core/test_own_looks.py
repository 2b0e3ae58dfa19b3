"""A club's kind of terrain with a look of its own."""

import pytest
from shapely import Polygon

import hulldown_scenarios
from hulldown_core.art.own_looks import OWN_LOOKS
from hulldown_core.documents.catalog import OwnTerrain
from hulldown_core.documents.reader import load
from hulldown_core.editing.own_terrain import look_named
from hulldown_core.terrain import WALL, WOODS
from hulldown_core.text import render
from hulldown_printables.exports import ExportOptions, exported
from tests.samples import DATA

PLAIN = OwnTerrain(id="mine", name="Mine", like="woods")
CORNER = ((0, 0), (200, 0), (200, 40), (40, 40), (40, 200), (0, 200))


@pytest.mark.parametrize("look", OWN_LOOKS)
@pytest.mark.parametrize("outline", [WOODS.outline, WALL.outline, CORNER])
def test_a_look_keeps_inside_the_outline_and_changes_no_rule(look, outline):
    kind = PLAIN.changed(look=look).kind
    drawing, ground = kind.drawing(outline), Polygon(outline).buffer(0.01)
    assert drawing != PLAIN.kind.drawing(outline)
    assert all(ground.covers(Polygon(path.points)) for path in drawing if path.closed)
    assert kind._replace(look=WOODS.look, layer=WOODS.layer) == PLAIN.kind


def test_a_name_suggests_a_look_in_either_language():
    names = ["Smoke screen", "Cortina de HUMO", "crateres", "Sandbags", ""]
    assert list(map(look_named, names)) == ["smoke", "smoke", "craters", None, None]


def test_a_spreadsheet_says_that_it_leaves_terrain_and_hidden_entries_out():
    def remarks(catalog):
        made = exported(catalog, hulldown_scenarios.catalog(), ExportOptions("csv", "en"))
        return " ".join(render(remark, "en") for remark in made.remarks)

    club = load(DATA / "frozen" / "catalog-terrain-looks.json")
    assert "cannot hold terrain" in remarks(club) and remarks(club.changed(terrain=())) == ""
    assert "what is hidden" in remarks(club.changed(terrain=(), hidden={"tanks": ["panther"]}))
