import re

import pypdfium2
import pytest

import hulldown_scenarios
from hulldown_core.skirmish.wording import card_text
from hulldown_core.text import render
from hulldown_printables.options import Options
from hulldown_printables.pack import pack
from tests.reading_pdfs import page_texts, text_of
from tests.samples import document, platoon, raw

CATALOG = hulldown_scenarios.catalog()
MM = 72 / 25.4


def printed(fields, **options):
    return pack([document(fields)], CATALOG, Options(**options))


def boxes(page, kind):
    return [[edge / MM for edge in thing.get_bounds()] for thing in page.get_objects([kind])]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize("name", hulldown_scenarios.example_names())
def test_each_example_has_a_one_page_sheet_within_the_printable_area(name, paper, size, language):
    example = hulldown_scenarios.example(name)
    pdf = pack([example], CATALOG, Options(paper, language))
    assert render(example.name, language) in page_texts(pdf)[0]
    with pypdfium2.PdfDocument(pdf) as pages:
        assert len(pages) == 1 + hasattr(example, "platoons")
        for page in pages:
            assert [edge / MM for edge in page.get_size()] == pytest.approx(size, abs=0.01)
            for west, south, east, north in boxes(page, pypdfium2.raw.FPDF_PAGEOBJ_TEXT):
                assert min(west, south, size[0] - east, size[1] - north) > 4


def test_a_card_shows_its_figures_with_upgrades_folded_in():
    cards = page_texts(printed(platoon(["sherman-76", "boggs", "mason", "improvised-armour", "aggressive-commander"])))[
        1
    ]
    assert "Sherman (76mm) t1 40 pts" in cards
    assert "Initiative 6/7 move/shoot Attack 6 (5+1) Defence 2 (1+1) Hull 7 (6+1)" in cards


def test_the_platoon_sheets_lines_add_up():
    sheet = page_texts(printed(raw("platoon")))[0]
    assert (
        re.findall(r" (\d+) (?=\+|able-2|Total)", sheet) == ["25", "2", "1", "20", "1"]
        and "Total (limit 50) 49" in sheet
    )


@pytest.mark.parametrize(
    ("language", "mark", "reason"), [("en", "NOT LEGAL", "1 over"), ("es", "NO ES LEGAL", "1 más")]
)
def test_an_illegal_list_says_so_on_every_page_and_why(language, mark, reason):
    pages = page_texts(printed(platoon(["sherman-76"], ["sherman-76", "tool-kit"], limit=50), language=language))
    assert all(mark in page for page in pages) and reason in pages[0]
    assert mark not in text_of(printed(raw("platoon"), language=language))


def test_unknown_ids_print_too():
    assert "no tank “maus”" in page_texts(printed(platoon(["maus", "jetpack"])))[1]


def test_users_text_stays_text():
    name = "<b>Cañón & Żubr</i> Танк &amp;"
    fields = raw("skirmish") | {"name": name, "briefing": f"{name} <"}
    fields["sides"][0]["platoon"]["tanks"][0]["name"] = name
    sheet, cards = page_texts(printed(fields))
    assert sheet.count(name) == 3 and name in cards and "Sherman (76mm)" in cards


@pytest.mark.parametrize("language", ["en", "es"])
def test_long_text_continues_on_more_cards_and_stays_inside_them(language):
    pdf = printed(platoon(["pershing", *(card.id for card in CATALOG.cards)]), language=language)
    texts = page_texts(pdf)
    first = next(number for number, text in enumerate(texts) if text.startswith("Pershing"))
    cards = " ".join(texts[first:])
    assert [card.id for card in CATALOG.cards if render(card_text(card, CATALOG), language) not in cards] == []
    with pypdfium2.PdfDocument(pdf) as pages:
        for west, south, east, north in boxes(pages[first], pypdfium2.raw.FPDF_PAGEOBJ_TEXT):
            column, row = (west - 10.5) // 63, (south - 16.5) // 88
            assert east <= 10.5 + 63 * (column + 1) - 2 and north <= 16.5 + 88 * (row + 1) - 1


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_nine_cards_of_63_by_88_fit_a_page(paper):
    with pypdfium2.PdfDocument(printed(platoon(*[["m10"]] * 10), paper=paper)) as pages:
        # The bounds of an outline take in its 0.2 mm line on either side.
        sizes = [[(round(e - w - 0.4, 1), round(n - s - 0.4, 1)) for w, s, e, n in boxes(page, 2)] for page in pages]
    assert [found.count((63, 88)) for found in sizes] == [0, 9, 1]


@pytest.mark.parametrize(("width", "depth"), [(700, 700), (900, 900), (1200, 900)])
def test_the_layout_can_be_rebuilt_from_the_printed_figures(width, depth):
    fields = raw("skirmish") | {"table": {"width": width, "depth": depth}, "terrain": raw("skirmish")["terrain"][1:3]}
    sheet = page_texts(printed(fields))[0]
    for piece in document(fields).terrain:
        figures = re.search(rf"{piece.id} \(Building\)" + r" ([WE]) (\S+) · ([SN]) (\S+)" * 2, sheet).groups()
        for side, x, end, y in (figures[:4], figures[4:]):
            x, y = (10 * float(figure.replace("−", "-")) for figure in (x, y))
            point = (x if side == "W" else width - x, y if end == "S" else depth - y)
            assert any(point == pytest.approx(corner, abs=0.51) for corner in piece.shape.points)


def test_the_map_is_at_its_stated_scale():
    pdf = printed(raw("skirmish"))
    assert "Scale 1:8" in text_of(pdf)
    with pypdfium2.PdfDocument(pdf) as pages:
        assert any((e - w, n - s) == pytest.approx((900 / 8, 900 / 8), abs=0.01) for w, s, e, n in boxes(pages[0], 2))


def test_changed_house_rules_and_the_flick_games_authors_are_printed():
    assert "Only tanks with Coordinated Fire" in text_of(printed(raw("position")))
    assert "House rules" not in text_of(printed(raw("skirmish")))
    assert "Cecília Pardo and Sergio Martínez" in text_of(printed(raw("flick")))


def test_a_long_briefing_runs_on_and_is_not_cut():
    words = [f"word{n}" for n in range(2500)]
    assert re.findall(r"word\d+", text_of(printed(raw("skirmish") | {"briefing": " ".join(words)}))) == words


def test_the_same_input_gives_the_same_bytes_with_only_embedded_fonts():
    assert printed(raw("skirmish")) == printed(raw("skirmish"))
    assert b"Helvetica" not in printed(raw("skirmish"))
