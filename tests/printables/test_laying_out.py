"""A table's pieces have names, and figures that a tape can find."""

import json
import re

import pytest

import hulldown_scenarios
from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.writer import to_json
from hulldown_core.text import msg, render
from tests.printables.printing import printed
from tests.reading_pdfs import text_of
from tests.samples import DATA, raw

BY_HAND = [DATA / f"{name}.json" for name in ("skirmish", "flick", "position", "platoon")]
BY_HAND += sorted((DATA / "verdicts").glob("*.json"))


def sheet_of(fields, **options):
    return " ".join(text_of(printed(fields, "mission-sheet", **options)).split())


def test_a_piece_has_a_rounded_size_square_and_place_in_either_unit():
    """The barn is 96 × 76 mm, at (720, 190) on a table of 900, and turned by 30°."""
    assert "Barn (Building) 10 × 8 H8 E 18 · S 19 ↺ 30°" in sheet_of(raw("skirmish"))
    in_inches = sheet_of(raw("skirmish"), unit="in")
    assert "Barn (Building) 4 × 3 E5 E 7 · S 7½ ↺ 30°" in in_inches
    assert not re.search(r"\bcm\b", in_inches)


def test_a_tile_has_its_place_and_its_facing():
    assert "Red 1 C7 W 20 · S 6 ↑" in sheet_of(raw("flick"))


@pytest.mark.parametrize(
    ("id_", "english", "spanish"),
    [
        ("woods-2", "Woods 2", "Bosque 2"),
        ("house-1", "House 1", "Casa 1"),
        ("red", "Red", "Rojo"),
        ("t1", "Zone 1", "Zona 1"),
        ("wall-w", "Wall (West)", "Muro (Oeste)"),
        ("old_signalBox", "Old signal Box", "Old signal Box"),
    ],
)
def test_an_id_becomes_words(id_, english, spanish):
    assert label_for_id(id_, msg("Zone")) == {"en": english, "es": spanish}


def ids_in(value):
    if isinstance(value, dict):
        yield from [value["id"]] if "id" in value else []
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from ids_in(part)


@pytest.mark.slow
@pytest.mark.parametrize("source", [*hulldown_scenarios.example_names(), *BY_HAND], ids=str)
def test_no_id_is_printed(source):
    """In Spanish, where an English id cannot pass for a word of the text."""
    text = to_json(hulldown_scenarios.example(source)) if isinstance(source, str) else source.read_text("utf-8")
    fields = json.loads(text)
    parts = ("mission-sheet", "platoon-sheet", "tank-cards", "markers", "cover", "flow-chart", "story", "all-missions")
    words = set(re.findall(r"[\w-]+", text_of(printed(fields, *parts, language="es"))))
    words -= set(re.findall(r"[\w-]+", render(fields["name"], "es") + " " + render(fields.get("briefing", ""), "es")))
    assert {id_ for id_ in ids_in(fields) if len(id_) > 1} & words == set()
