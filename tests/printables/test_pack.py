import re

import pytest

import hulldown_scenarios
from hulldown_core.text import UserError, render
from hulldown_printables.contents import PrintSource, offered
from hulldown_printables.options import Options
from hulldown_printables.pack import pack
from hulldown_printables.page_pixels import opened
from tests.printables.printing import CATALOG, packed, printed
from tests.reading_pdfs import darkness, page_texts, text_of
from tests.samples import document, platoon, raw

OVER_THE_LIMIT = platoon(["sherman-76"], ["sherman-76", "tool-kit"], limit=50)


def bookmarks(pdf):
    with opened(pdf) as pages:
        return [mark.get_title() for mark in pages.get_toc()]


def test_a_pack_has_all_that_a_game_needs_with_bookmarks():
    marks = bookmarks(printed(raw("skirmish")))
    assert marks[1:4] == ["Quick reference · Skirmish game", "Tank cards", "Critical deck"]
    # Cut-outs go wherever they save paper.
    assert sorted(marks[4:]) == ["Markers", "Measuring arrows", "Paper tanks", "Terrain templates"]
    assert bookmarks(printed(raw("flick")))[1:] == [
        "Quick reference · Flick game",
        "Tank tiles",
        "Measuring rod",
        "Flags",
    ]
    assert all("Cecília Pardo and Sergio Martínez" in page for page in page_texts(printed(raw("flick"))))


def test_there_are_markers_of_every_kind():
    text = text_of(printed(hulldown_scenarios.example("the-mill-pond"), "markers"))
    assert all(
        marker in text for marker in ("Speed 1", "Speed 3", "Damage 1", "Destroyed", "Sokol 1 ▲1", "Falke 2 ■2", " A ")
    )


@pytest.mark.parametrize(
    ("language", "mark", "reason"), [("en", "NOT LEGAL", "1 over"), ("es", "NO ES LEGAL", "1 más")]
)
@pytest.mark.parametrize("part", sorted(offered(document(OVER_THE_LIMIT), CATALOG).keys() - {"reference", "criticals"}))
def test_whatever_is_printed_of_an_illegal_list_says_so_and_why(language, mark, reason, part):
    made = packed(OVER_THE_LIMIT, part, language=language)
    assert all(mark in page and reason in page for page in page_texts(made.pdf))
    assert reason in render(made.warnings[0], language)
    assert mark not in text_of(printed(raw("platoon"), part, language=language))


def test_users_text_stays_text():
    name = "<b>Cañón & Żubr</i> Танк &amp;"
    fields = raw("skirmish") | {"name": name, "briefing": f"{name} <"}
    fields["sides"][0]["platoon"]["tanks"][0]["name"] = name
    fields["sides"][0]["platoon"]["name"] = "A"  # it shares the card's foot with the call sign
    made = packed(fields, "mission-sheet", "tank-cards")
    sheet, cards = page_texts(made.pdf)
    assert sheet.count(name) == 3 and name in cards and "Sherman (76mm)" in cards
    assert made.warnings == [] and bookmarks(made.pdf)[0] == name


def test_missing_glyphs_are_warned_of_and_invisible_characters_dropped():
    made = packed(platoon(["m10"], name="戦車 Ti\u200bger\x07 שם"))
    assert render(made.warnings[0], "en").endswith("properly: ם ש 戦 車") and "Tiger" in text_of(made.pdf)


def test_several_players_share_a_sheet_and_one_critical_deck():
    files = [hulldown_scenarios.example(name) for name in ("baker-platoon", "falke-platoon")]
    parts = frozenset({"tank-cards", "criticals"})
    pdf = pack(
        [PrintSource(files[0], "Ana", parts), PrintSource(files[1].changed(player="Bo"), "", parts)], CATALOG, Options()
    ).pdf
    assert re.findall(r"(Ana|Bo) · ", page_texts(pdf)[0]) == ["Ana", "Ana", "Bo", "Bo"]
    assert text_of(pdf).count(" Critical ") == 32


def test_single_cards_can_be_left_out():
    source = PrintSource(
        document(platoon(["m10"], ["pershing"])), "", frozenset({"tank-cards"}), frozenset({("tank-cards", "t1")})
    )
    text = text_of(pack([source], CATALOG, Options()).pdf)
    assert "Pershing" in text and "M10" not in text


@pytest.mark.slow
@pytest.mark.parametrize("name", ["barkmanns-corner", "four-corners"])
def test_low_ink_has_the_same_words_and_far_less_ink(name):
    colour, low = (packed(hulldown_scenarios.example(name), ink=ink) for ink in ("colour", "low"))
    used = [sum(darkness(made.pdf, page, 3).mean() for page in range(made.pages)) for made in (colour, low)]
    assert page_texts(colour.pdf) == page_texts(low.pdf) and used[1] < 0.4 * used[0]


@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes_with_only_embedded_fonts():
    first = printed(raw("skirmish"), sides="long-edge")
    printed(raw("flick"), language="es")
    assert first == printed(raw("skirmish"), sides="long-edge")
    assert (
        all(b"+DejaVu" in font or b"+Roboto" in font for font in re.findall(rb"/BaseFont (\S+)", first))
        and b"/FontFile2" in first
    )


def test_progress_only_rises_and_can_cancel():
    fractions, sources = [], [PrintSource(document(raw("skirmish")))]
    pack(sources, CATALOG, Options(), fractions.append)
    assert len(fractions) > 40 and fractions == sorted(fractions) and fractions[-1] <= 1
    with pytest.raises(ZeroDivisionError):
        pack(sources, CATALOG, Options(), lambda fraction: 1 / (fraction < 0.6))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bleed": 9}, "the bleed must be from 0 to 5 mm"),
        ({"card_size": (20, 88)}, "width must be from 41"),
        ({"offset": (0, float("nan"))}, "the offset"),
    ],
)
def test_options_out_of_range_are_refused(options, cause):
    with pytest.raises(UserError, match=cause):
        printed(raw("platoon"), **options)


def test_the_largest_card_fits_even_folded_and_with_the_most_bleed():
    options = {"card_size": (105, 148), "sides": "fold", "bleed": 5, "paper": "letter"}
    assert packed(platoon(["m10"]), "tank-cards", **options).pages == 1
