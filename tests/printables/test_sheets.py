import re

import pytest

import hulldown_scenarios
from hulldown_core.documents import Campaign
from hulldown_core.text import render
from tests.printables.printing import PAPERS, packed, printed
from tests.reading_pdfs import outlines, page_box, page_texts, sized, text_of, writings
from tests.samples import document, raw


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", hulldown_scenarios.example_names())
def test_each_example_prints_with_one_page_sheets_and_no_text_astray(name, paper, language):
    example = hulldown_scenarios.example(name)
    made = packed(example, paper=paper, language=language)
    assert made.warnings == [] and made.bookmarks[0] == (1, render(example.name, language))
    sheets = len(example.missions) + 6 if isinstance(example, Campaign) else 3
    starts = sorted({page for page, _ in made.bookmarks})
    assert starts[:sheets] == list(range(1, sheets + 1))[: len(starts)]
    for page in range(made.pages):
        paper_box = page_box(made.pdf, page)
        assert paper_box.size == pytest.approx(PAPERS[paper], abs=0.01)
        assert all(paper_box.holds(box, 4) for _, box, _ in writings(made.pdf, page) if page < sheets)
    below_map = [box for _, box, _ in writings(made.pdf, 0) if box.north < paper_box.north - 165]
    assert not any(a.overlaps(b) for index, a in enumerate(below_map) for b in below_map[:index])


def test_the_mission_sheet_has_every_section():
    mission = hulldown_scenarios.example("the-mill-pond")
    sheet = page_texts(printed(mission))[0]
    sections = [
        "Briefing",
        "Victory",
        "What you need",
        "Set-up",
        "House rules",
        "Laying out the table",
        f"Total (limit {mission.platoons[0].limit})",
    ]
    assert [section for section in sections if section not in sheet] == []
    assert "Turn 1 2 3 4 5 6 7 8 9 10 ▲ Soviets: victory points 1 2 3 ■ Germans: victory points 1 2 3" in sheet


def test_the_tracks_follow_the_missions_limits():
    fields = raw("skirmish") | {"mission": {"type": "free-for-all", "target": 4, "turn_limit": 6}}
    assert re.search(r"Turn 1 2 3 4 5 6 \D+ 1 2 3 4 \D+ 1 2 3 4 \D", text_of(printed(fields, "mission-sheet")))
    fields = raw("flick") | {"mission": {"type": "shooting-gallery", "action_limit": 5}}
    assert re.search(r"Round 1 2 3 4 5 \D+ objects hit 1", text_of(printed(fields, "mission-sheet")))


def test_the_quick_references_follow_the_house_rules():
    rules = {"arrow_shaft": 120, "arrow_length": 135, "max_defence_dice": 4, "coordinated_fire": "keyword"}
    usual, housed = (text_of(printed(raw("skirmish") | {"rules": r}, "reference")) for r in ({}, rules))
    for before, after in (
        ("which is 9.7 cm long", "which is 12 cm long"),
        ("arrow: 11 cm", "arrow: 13.5 cm"),
        ("at most 6 dice", "at most 4 dice"),
        ("+1 if a friend within an arrow has shot at this target", "Only Coordinated Fire adds a die"),
    ):
        assert (before in usual, before in housed, after in housed) == (True, False, True)
    called = text_of(printed(raw("flick") | {"rules": {"called_shots": True}}, "reference"))
    assert "Called shots" in called and "really hits counts" not in called


def test_the_platoon_sheets_lines_add_up():
    sheet = page_texts(printed(raw("platoon")))[0]
    assert (
        re.findall(r" (\d+) (?=INITIATIVE)", sheet) + re.findall(r"\. (\d+) (?=\+|Able 2|Total)", sheet)
        == ["25", "20", "2", "1", "1"]
        and "Total (limit 50) 49" in sheet
    )


@pytest.mark.slow
@pytest.mark.parametrize(("unit", "millimetres"), [("cm", 10), ("in", 25.4)])
@pytest.mark.parametrize(("width", "depth"), [(700, 700), (900, 900), (1200, 900)])
def test_the_layout_can_be_rebuilt_from_the_printed_figures(width, depth, unit, millimetres):
    fields = raw("skirmish") | {"table": {"width": width, "depth": depth}, "terrain": raw("skirmish")["terrain"][1:3]}
    sheet = " ".join(text_of(printed(fields, "mission-sheet", exact_figures=True, unit=unit)).split())
    for piece in document(fields).terrain:
        figures = re.search(
            rf"{piece.id.title()} \(Building\)" + r".*? ([WE]) (\S+) · ([SN]) (\S+)" * 2, sheet
        ).groups()
        for side, x, end, y in (figures[:4], figures[4:]):
            x, y = (millimetres * float(figure.replace("−", "-")) for figure in (x, y))
            point = (x if side == "W" else width - x, y if end == "S" else depth - y)
            assert any(point == pytest.approx(corner, abs=0.51) for corner in piece.shape.points)


def test_the_map_is_at_its_stated_scale():
    pdf = printed(raw("skirmish"), "mission-sheet")
    assert (ratio := int(re.search(r"Scale 1:(\d+)", text_of(pdf))[1]))
    assert sized(outlines(pdf, 0), 900 / ratio, 900 / ratio)


@pytest.mark.slow
def test_changed_house_rules_and_the_flick_games_authors_are_printed():
    assert "Only tanks with Coordinated Fire" in text_of(printed(raw("position")))
    assert "House rules" not in text_of(printed(raw("skirmish")))
    assert "Cecília Pardo and Sergio Martínez" in text_of(printed(raw("flick")))


@pytest.mark.slow
def test_a_long_briefing_runs_on_and_is_not_cut():
    words = [f"word{n}" for n in range(2500)]
    assert re.findall(r"word\d+", text_of(printed(raw("skirmish") | {"briefing": " ".join(words)}))) == words
