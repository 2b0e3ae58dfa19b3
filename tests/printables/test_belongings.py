"""What stays out of a pack, how tightly the rest is packed, and the pages for a print shop."""

from itertools import combinations

import pytest

import hulldown_scenarios
from hulldown_core.text import UserError
from hulldown_printables.belongings import BELONGINGS, spared_by
from hulldown_printables.contents import PrintSource
from hulldown_printables.options import Options
from hulldown_printables.pack import pack
from hulldown_printables.page_pixels import opened
from tests.printables.printing import CATALOG, packed, printed
from tests.reading_pdfs import MM, outlines, page_texts, sized, text_of, writings
from tests.samples import document, platoon, raw

BARKMANN = hulldown_scenarios.example("barkmanns-corner")


@pytest.mark.parametrize("options", [Options(), Options("letter", "es")])
def test_with_everything_owned_barkmanns_corner_is_at_most_three_pages(options):
    made = pack([PrintSource(BARKMANN, spared=spared_by(BELONGINGS, BARKMANN, CATALOG))], CATALOG, options)
    assert made.pages <= 3 and "Panther" in page_texts(made.pdf)[-1]


def test_the_usual_arrows_and_deck_do_not_stand_in_for_a_files_own():
    usual = document(raw("skirmish"))
    worse = CATALOG.criticals[0].changed(copies=9)
    own = usual.changed(rules={"arrow_shaft": 120, "arrow_length": 133.5}, catalog={"criticals": [worse]})
    assert spared_by({"markers", "deck"}, usual, CATALOG) == {"markers", "arrows", "criticals"}
    assert spared_by({"markers", "deck"}, own, CATALOG) == {"markers"}


def test_roads_are_printed_only_on_request_and_the_rest_fits_three_pages():
    made = packed(BARKMANN, "terrain", "markers", "arrows", "paper-tanks")
    assert made.pages == 3 and "Road" not in text_of(made.pdf) and made.warnings == []
    assert "Road" in text_of(printed(BARKMANN, "roads")) and not PrintSource(BARKMANN).wants("roads")


def test_a_tiles_side_and_number_are_clear_of_the_largest_token():
    pdf = printed(raw("flick"), "tiles", token=30)
    circles = sized(outlines(pdf, 0), 33, 33)
    names = [box for words, box, _ in writings(pdf, 0) if words in tuple("▲■●◆123")]
    assert len(circles) == 12 and len(names) == 24
    assert not any(circle.overlaps(name) for circle in circles for name in names)
    assert not any(a.overlaps(b) for a, b in combinations(sized(outlines(pdf, 0), 60, 40), 2))


@pytest.mark.parametrize(("asked", "bleed"), [(0, 3), (2, 2)])
def test_a_print_shop_gets_each_side_on_a_page_with_its_boxes(asked, bleed):
    pdf = printed(platoon(["m10"], ["pershing"]), print_shop=True, bleed=asked, sides="long-edge", offset=(2, 2))
    assert ["HULLDOWN" in text for text in page_texts(pdf)] == [False, True] * 2
    with opened(pdf) as pages:
        for page in pages:
            assert [edge / MM for edge in page.get_trimbox(False)] == pytest.approx(
                [bleed, bleed, 63 + bleed, 88 + bleed], abs=0.01
            )
            assert [edge / MM for edge in page.get_bleedbox(False)] == pytest.approx(
                [0, 0, 63 + 2 * bleed, 88 + 2 * bleed], abs=0.01
            )
    with pytest.raises(UserError, match="only cards"):
        printed(raw("flick"), print_shop=True)
