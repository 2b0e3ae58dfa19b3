"""Lines and a catalog's own kinds, on the mission sheet, the quick reference and the templates."""

import re

import pytest

from tests.core.skirmish.battlefields import lined, own, stood
from tests.core.skirmish.table import piece, scenario
from tests.printables.printing import packed, printed
from tests.reading_pdfs import page_texts

TERRAIN = [
    lined("hedge", ((100, 250), (200, 250), (220, 330)), name="hedge-1"),
    lined("water", ((0, 600), (900, 600)), name="river-1"),
    stood("bridge", 200, 600, 90, 110, 60),
    piece("smoke", 600, 200, 700, 300),
]
TABLE = scenario(terrain=TERRAIN, carried=own("smoke", "woods", gives_cover=False))
SMOKE = "Smoke: Blocks sight through it, but not into or out of it."


def words_of(part, **options):
    return re.sub(r"\s+", " ", " ".join(page_texts(printed(TABLE, part, **options))))


def test_the_mission_sheet_measures_each_point_of_a_line_and_has_a_legend():
    sheet = words_of("mission-sheet")
    assert "Hedge 1 1½ wide B7–C6 W 10 · S 25 → W 20 · S 25 → W 22 · S 33" in sheet
    assert "River: Impassable. Cross by a bridge or a ford." in sheet
    assert SMOKE in sheet


def test_the_quick_reference_has_the_files_own_kinds():
    assert SMOKE in words_of("reference")


def test_a_template_has_the_letters_of_the_map():
    assert {"4a", "4b", "4c"} <= set(words_of("terrain", exact_figures=True).split())


@pytest.mark.slow
def test_a_hedge_that_runs_at_a_slant_is_laid_along_the_page():
    slanting = scenario(terrain=[lined("hedge", ((100, 100), (500, 500)))])
    assert packed(slanting, "terrain").pages == 1
