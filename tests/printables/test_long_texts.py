"""Whatever a user writes, and however much of it, the pack is made and has all of it."""

import json
import random
import re

import pytest

import hulldown_scenarios
from hulldown_core.documents.writer import to_json
from hulldown_core.text import render
from hulldown_printables.contents import PART_NAMES
from tests.printables.printing import CATALOG, PAPERS, packed, printed
from tests.reading_pdfs import page_box, text_of, writings
from tests.samples import platoon, raw, slab

WRITTEN = ("name", "briefing", "story", "notes", "text", "special_rules", "player")
ODD = [
    "\n",
    "\n\n\n",
    "\t",
    "\r\n",
    "\u2028",
    "\u00a0 ",
    "\u200b",
    "<b>&",
    "{n}",
    "ñ\u0301",
    "戦車",
    "W" * 90,
    "." * 200,
]
TAG = re.compile(r"q\d+x\d+z")


def fields_of(example):
    return json.loads(to_json(hulldown_scenarios.example(example)))


def small_catalog():
    fields = json.loads(to_json(CATALOG))
    fields["tanks"] = fields["tanks"][:1]
    fields["cards"] = [fields["cards"][0] | {"text": ""}]
    fields["criticals"] = [fields["criticals"][0] | {"text": "", "copies": 1}]
    return fields


def run_of(example, tanks=2):
    fields = fields_of(example)
    fields["missions"] = fields["missions"][:2]
    players = [{"id": side["id"], "name": "", "faction": side["id"]} for side in fields["factions"]]
    if example == "the-road-to-vaudrey":
        for player, (nation, tank) in zip(players, [("usa", "m10"), ("germany", "panther")], strict=True):
            entries = [{"id": f"t{n}", "type": tank, "name": f"Sign{n}z"} for n in range(tanks)]
            player["platoon"] = {"name": "", "nation": nation, "tanks": entries}
    return fields | {"run": {"players": players}}


def one_tank():
    fields = platoon(["m10"], name="", player="")
    fields["tanks"][0] |= {"name": "", "notes": ""}
    return fields


def with_special_rules(example):
    fields = fields_of(example)
    fields["mission"]["special_rules"] = ""
    for piece in fields.get("scenery", []):
        piece["name"] = ""
    return fields


FILES = {
    "platoon": one_tank,
    "catalog": small_catalog,
    "skirmish": lambda: with_special_rules("the-sawmill"),
    "flick": lambda: with_special_rules("flags-at-teatime"),
    "skirmish run": lambda: run_of("the-road-to-vaudrey"),
    "flick run": lambda: run_of("the-kitchen-wars"),
}


def rewritten(fields, write):
    """With `write()` in place of each text of the user's."""
    if isinstance(fields, list):
        return [rewritten(part, write) for part in fields]
    if isinstance(fields, dict):
        return {key: write() if key in WRITTEN else rewritten(part, write) for key, part in fields.items()}
    return fields


class Author:
    """Writes texts whose every word says which text it is of. `length` gives how many words the next has."""

    def __init__(self, length, odd=lambda: ""):
        self.length, self.odd, self.texts = length, odd, []

    def __call__(self):
        words = [f"q{len(self.texts)}x{n}z" for n in range(self.length())]
        self.texts.append(words)
        return " ".join(f"{word} {self.odd()}" for word in words).strip()


def assert_text_stays_on_the_paper(made):
    for page in range(made.pages):
        paper = page_box(made.pdf, page)
        assert [
            words for words, box, _ in writings(made.pdf, page) if TAG.search(words) and not paper.holds(box, 4)
        ] == []


def assert_nothing_is_lost(kind, seed):
    rng = random.Random(seed)
    fields = FILES[kind]()
    brief = Author(lambda: 1)
    printed_if_brief = set(TAG.findall(text_of(printed(rewritten(fields, brief), *PART_NAMES))))
    lengthy = Author(
        lambda: rng.choices([1, 8, 40, 150, 700], [30, 12, 10, 3, 1])[0],
        lambda: rng.choice(ODD) if rng.random() < 0.05 else "",
    )
    options = {"paper": rng.choice(list(PAPERS)), "language": rng.choice(["en", "es"])}
    made = packed(
        rewritten(fields, lengthy), *PART_NAMES, card_size=rng.choice([(63, 88), (41, 63), (105, 63)]), **options
    )
    found = set(TAG.findall(text_of(made.pdf)))
    expected = [words for words in lengthy.texts if words[0] in printed_if_brief]
    assert len(expected) >= 4
    assert [words[0] for words in expected if not found.issuperset(words)] == []
    assert_text_stays_on_the_paper(made)


@pytest.mark.slow
@pytest.mark.parametrize("kind", FILES)
def test_long_and_odd_texts_in_every_field_are_printed_whole(kind):
    assert_nothing_is_lost(kind, seed=1)


@pytest.mark.parametrize("length", [*range(20, 120, 18), pytest.param(1000, marks=pytest.mark.slow)])
def test_a_table_row_of_any_height_runs_on_in_order(length):
    fields = raw("skirmish")
    author = Author(lambda: length)
    fields["terrain"] = [piece | {"name": author()} for piece in fields["terrain"][: 4 if length < 1000 else 1]]
    made = packed(fields, "mission-sheet")
    assert TAG.findall(text_of(made.pdf)) == [word for words in author.texts for word in words]
    assert_text_stays_on_the_paper(made)


@pytest.mark.parametrize("length", [12, 1200])
def test_a_heading_wraps_and_runs_on(length):
    fields = fields_of("the-kitchen-wars")
    author = Author(lambda: length)
    fields["endings"][0]["name"] = author()
    assert set(TAG.findall(text_of(printed(fields, "story")))) == set(author.texts[0])


def test_a_title_that_the_band_shortens_is_given_in_full_with_a_warning():
    name = " ".join(Author(lambda: 60)().split())
    made = packed(platoon(["m10"], name=name), "platoon-sheet")
    assert name in text_of(made.pdf)
    assert [render(warning, "en") for warning in made.warnings] == [
        "1 label is too long to fit, and ends in “…”. See “q0x0z q0x1z q0x2z q0…” on page 1."
    ]


def test_a_result_slip_runs_on_for_a_long_roster():
    text = text_of(printed(run_of("the-road-to-vaudrey", tanks=40), "result-slips", paper="letter"))
    assert [text.count(f"Sign{n}z") for n in range(40)] == [2] * 40


def test_score_tracks_taller_than_a_page_run_on():
    fields = fields_of("four-corners")
    fields["scenery"] = [slab(f"s{n}", 20 * n, 300, 20 * n + 10, 310, mass=10) for n in range(40)]
    objects = [piece["id"] for piece in fields["scenery"]]
    fields["mission"] = {"type": "shooting-gallery", "objects": objects, "target": 40, "round_limit": 40}
    for side in fields["sides"]:
        side["command_points"] = 3
        side["conditions"] = [{"type": "survive", "turns": 5, "points": 1}]
    text = text_of(printed(fields, "mission-sheet", paper="letter"))
    tracks = re.findall(r"[▲■●◆] \w+: (objects hit|victory points)", text)
    assert tracks.count("objects hit") == tracks.count("victory points") == 4
