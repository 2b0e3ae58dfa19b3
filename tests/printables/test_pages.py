"""Sizes and places on paper."""

import re

import pytest

import hulldown_scenarios
from hulldown_core.text import render
from hulldown_printables.contents import PART_NAMES, PrintSource
from hulldown_printables.options import Options
from hulldown_printables.pack import pack
from tests.printables.printing import CATALOG, PAPERS, packed, printed
from tests.reading_pdfs import Box, inked_size, outlines, page_box, page_texts, sized, text_of, writings
from tests.samples import document, platoon, raw, slab

LINE = 0.2  # a cut line is this wide, and the cut is down its middle


def rendered_size(pdf, page, box):
    around = Box(box.west - 0.6, box.south - 0.6, box.east + 0.6, box.north + 0.6)
    return [length - LINE for length in inked_size(pdf, page, around)]


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", [(63, 88), (44, 68), (70, 120), (50.5, 80)])
def test_a_rendered_card_is_true_to_a_tenth_of_a_millimetre(paper, size):
    pdf = printed(platoon(["m10"]), "tank-cards", paper=paper, card_size=size)
    (card,) = sized(outlines(pdf, 0), *size)
    assert sorted(rendered_size(pdf, 0, card)) == pytest.approx(size, abs=0.1)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("fields", "part", "size", "count"),
    [
        (raw("flick"), "tiles", (60, 40), 12),
        (raw("flick"), "rod", (100, 12), 1),
        (raw("skirmish"), "arrows", (110, 20), 2),
        (raw("skirmish") | {"rules": {"arrow_shaft": 120, "arrow_length": 133.5}}, "arrows", (133.5, 20), 2),
        (platoon(["m10"]), "paper-tanks", (CATALOG.tank("m10").length, CATALOG.tank("m10").width), 1),
        (raw("skirmish") | {"terrain": [slab("hut", 300, 300, 397, 376, kind="building")]}, "terrain", (97, 76), 1),
    ],
)
def test_rendered_play_aids_are_true_to_a_tenth_of_a_millimetre(paper, fields, part, size, count):
    pdf = printed(fields, part, paper=paper)
    found = sized(outlines(pdf, 0), *size)
    assert len(found) == count
    wests, souths, easts, norths = zip(*found, strict=True)
    block = Box(min(wests), min(souths), max(easts), max(norths))
    assert block.size[0] * block.size[1] == pytest.approx(count * size[0] * size[1], rel=0.001)  # no gaps
    assert rendered_size(pdf, 0, block) == pytest.approx(block.size, abs=0.1)


def test_the_circles_are_sized_for_the_scenario_or_for_the_users_tokens():
    def circles(diameter, physics, **options):
        return len(
            sized(outlines(printed(raw("flick") | {"physics": physics}, "tiles", **options), 0), diameter, diameter)
        )

    assert circles(18, {}) == circles(21, {"circle_diameter": 21}) == circles(23, {}, token=20) == 12
    assert "token 2 cm across" in text_of(printed(raw("flick"), token=20))


@pytest.mark.parametrize("paper", PAPERS)
def test_nine_cards_fit_a_page_and_with_bleed_fewer(paper):
    def counts(**options):
        made = packed(platoon(*[["m10"]] * 10), "tank-cards", paper=paper, **options)
        return [len(sized(outlines(made.pdf, page), 63, 88)) for page in range(made.pages)]

    bled = counts(bleed=3, crop_marks=False)
    assert counts() == [9, 1] and sum(bled) == 10 and max(bled) < 9


def test_bleed_runs_past_the_crop_marks():
    pdf = printed(platoon(["m10"]), "tank-cards", bleed=3)
    paths = outlines(pdf, 0)
    xs = sorted({round(box.west, 2) for box in paths if box.size[0] == 0 and box.size[1] < 5})
    ys = sorted({round(box.south, 2) for box in paths if box.size[1] == 0 and box.size[0] < 5})
    assert (xs[1] - xs[0], ys[1] - ys[0]) == pytest.approx((63, 88), abs=0.02)
    corner = Box(xs[0] - 3.5, ys[1] - 5, xs[0] + 2, ys[1] + 3.5)
    assert inked_size(pdf, 0, corner) == pytest.approx((3 + 2, 5 + 3), abs=0.06)


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("options", [{}, {"bleed": 3}, {"sides": "fold"}, {"sides": "long-edge", "calibration": True}])
def test_every_true_scale_page_has_its_ruler_and_keeps_off_the_papers_edge(paper, options):
    parts = frozenset(PART_NAMES) - {"mission-sheet", "platoon-sheet", "reference", "criticals", "terrain"}
    made = pack(
        [PrintSource(document(raw(n)), parts=parts) for n in ("skirmish", "flick")], CATALOG, Options(paper, **options)
    )
    pages = [page for page, text in enumerate(page_texts(made.pdf)) if text]
    sheet = page_box(made.pdf)
    assert len(pages) >= 3
    for page in pages:
        paths = outlines(made.pdf, page)
        assert sized(paths, 100, 0) and all(sheet.holds(box, 4.4) for box in paths)


def owned_cards(count, **options):
    """Each card has its own owner, whose name is on both of its sides."""
    sources = [PrintSource(document(platoon(["m10"])), f"Owner{n}", frozenset({"tank-cards"})) for n in range(count)]
    return pack(sources, CATALOG, Options(**options))


def places(pdf, page):
    """Each owner's card: its centre, and the direction in which its text reads."""
    paths = outlines(pdf, page)
    cards = sized(paths, 63, 88) or sized(paths, 63, 88 + 6)  # a back's white ground takes in the bleed
    names = [(words, box, way) for words, box, way in writings(pdf, page) if words.startswith("Owner")]
    return {words: (next(card.centre for card in cards if card.holds(box)), way) for words, box, way in names}


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("edge", ["long-edge", "short-edge"])
@pytest.mark.parametrize(("count", "bleed"), [(1, 0), (7, 0), (10, 0), (7, 3)])
def test_each_back_mirrors_its_front_and_an_offset_moves_only_the_backs(paper, edge, count, bleed):
    width, height = PAPERS[paper]
    options = {"paper": paper, "sides": edge, "bleed": bleed, "crop_marks": False}
    plain, shifted = owned_cards(count, **options), owned_cards(count, offset=(1.5, -2), **options)
    seen = 0
    for page in range(0, plain.pages, 2):
        fronts, backs, moved = places(plain.pdf, page), places(plain.pdf, page + 1), places(shifted.pdf, page + 1)
        assert fronts == places(shifted.pdf, page) and fronts.keys() == backs.keys()
        for owner, ((x, y), (right, up)) in fronts.items():
            # Through the paper, one axis is mirrored; and a back reads the other way from its front.
            mirror, way = ((width - x, y), [right, -up]) if edge == "long-edge" else ((x, height - y), [-right, up])
            assert backs[owner] == (pytest.approx(mirror, abs=0.02), way)
            assert moved[owner][0] == pytest.approx((mirror[0] + 1.5, mirror[1] - 2), abs=0.02)
            seen += 1
    assert seen == count


def test_a_fold_over_has_each_back_beside_its_front():
    pdf = owned_cards(3, sides="fold").pdf
    pairs, runs = sized(outlines(pdf, 0), 126, 88), writings(pdf, 0)
    names = [[words for words, box, _ in runs if words.startswith("Owner") and pair.holds(box)] for pair in pairs]
    assert names == [[f"Owner{n}"] * 2 for n in range(3)]


def test_in_duplex_nothing_is_printed_on_the_back_of_something_else():
    made = packed(hulldown_scenarios.example("barkmanns-corner"), sides="short-edge")
    texts = page_texts(made.pdf)
    assert made.pages % 2 == 0 and all(page % 2 for page, _ in made.bookmarks)
    assert all(
        ("HULLDOWN" in back) if "DAMAGE" in front or "POINTS" in front else not back
        for front, back in zip(texts[::2], texts[1::2], strict=True)
    )


@pytest.mark.parametrize("edge", ["long-edge", "short-edge"])
def test_the_calibration_ring_is_behind_the_cross_plus_the_offset(edge):
    pdf = pack([], CATALOG, Options(sides=edge, offset=(2, -1), calibration=True)).pdf
    (x, y), (ring,) = sized(outlines(pdf, 0), 90, 0)[0].centre, sized(outlines(pdf, 1), 2, 2)
    assert ring.centre == pytest.approx((212 - x, y - 1) if edge == "long-edge" else (x + 2, 296 - y), abs=0.02)


def test_large_terrain_is_tiled_and_the_tiles_add_up():
    made = packed(raw("skirmish") | {"terrain": [slab("lake", 200, 200, 700, 600, kind="water")]}, "terrain")
    parts = re.findall(r"row (\d) of (\d), part (\d) of (\d)", text_of(made.pdf))
    rows, columns = int(parts[0][1]), int(parts[0][3])
    assert len(set(parts)) == rows * columns == 6
    for row, _, column, _ in parts:
        size = 500 / columns + 8 * (int(column) < columns), 400 / rows + 8 * (int(row) < rows)
        assert any(sized(outlines(made.pdf, page), *size) for page in range(made.pages))


def test_terrain_beyond_all_reason_is_left_out_with_a_warning():
    sea = {"table": {"width": 9000, "depth": 9000}, "terrain": [slab("sea", 200, 200, 8000, 8000, kind="road")]}
    assert "more than 60 pages" in render(packed(raw("skirmish") | sea, "roads", "arrows").warnings[-1], "en")
