"""A booklet's page references lead to the right pages, and it carries the designer's pictures."""

import re

import pytest
from PIL import Image

import hulldown_scenarios
from hulldown_core.documents.reader import load
from hulldown_core.text import UserError, render
from hulldown_printables.contents import PrintSource
from hulldown_printables.options import Options
from hulldown_printables.pack import pack
from hulldown_printables.photos import to_page_url
from tests.printables.printing import CATALOG, packed
from tests.reading_pdfs import page_texts
from tests.samples import DATA

ROAD = hulldown_scenarios.example("the-road-to-vaudrey")


@pytest.mark.slow
@pytest.mark.parametrize("sides", ["single", "long-edge"])
def test_each_reference_names_the_page_that_has_its_mission_or_ending(sides):
    first = PrintSource(hulldown_scenarios.example("baker-platoon"), parts=frozenset({"platoon-sheet"}))
    made = pack([first, PrintSource(ROAD)], CATALOG, Options(sides=sides))
    pages = [" ".join(text.split()) for text in page_texts(made.pdf)]
    starts = {title: page for page, title in made.bookmarks}
    references = re.findall(r"turn to page (\d+) \((.+?)\)", " ".join(pages))
    assert {name for _, name in references} == {render(node.label, "en") for node in ROAD.nodes.values()}
    for page, name in references:
        assert int(page) == starts[name] and name in pages[int(page) - 1] and f"Hulldown {page}" in pages[int(page) - 1]
    assert "If the Germans win, turn to page" in pages[starts["First Light"] - 1]
    assert f"Roster sheets {starts['Roster: Americans']}" in pages[starts["Contents"] - 1]
    assert sides == "single" or starts["Roster: Americans"] % 2 == 1


def test_pictures_are_printed_at_a_pages_size_and_a_damaged_one_is_left_out(tmp_path):
    Image.new("RGBA", (3600, 2400), (200, 30, 30, 128)).save(tmp_path / "cover.bmp")
    campaign = ROAD.changed(picture=to_page_url(tmp_path / "cover.bmp"))
    campaign = campaign.with_node(campaign.endings[0].changed(picture="data:image/png;base64,AAAA"))
    made = packed(campaign, "cover", "story")
    assert b"/Width 1800" in made.pdf and b"/Height 1200" in made.pdf
    assert ["is damaged" in render(warning, "en") for warning in made.warnings] == [True]


def test_a_saved_campaigns_pictures_are_printed():
    made = packed(load(DATA / "frozen" / "campaign-pictures.json"), "cover", "all-missions", "story")
    assert made.pdf.count(b"/Subtype /Image") == 3


def test_pictures_that_would_overfill_the_file_are_refused():
    endings = [{"id": f"ending-{n}", "picture": "x" * 5_000_000} for n in range(13)]
    with pytest.raises(UserError, match="at most 60 MB"):
        ROAD.changed(endings=endings)
