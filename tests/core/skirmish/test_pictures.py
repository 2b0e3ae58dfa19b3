"""The pictures on crew, upgrade and critical cards."""

from typing import get_args

import pytest

import hulldown_scenarios
from hulldown_core.art.card_picture import card_picture
from hulldown_core.art.strokes import read_strokes
from hulldown_core.documents.catalog import Card, Catalog, Critical
from hulldown_core.documents.effects import Effect, Slot
from hulldown_core.documents.field_specs import variants
from hulldown_core.skirmish.pictures import picture_of

CATALOG = hulldown_scenarios.catalog()
ALBUM = CATALOG.gallery.album()


def card(name, slot, **fields):
    return Card.validated({"id": "mine", "name": name, "slot": slot, "points": 1} | fields)


def shows(picture, part):
    """Whether it has the part's strokes, wherever they are placed."""
    wanted, drawn = (
        [(s.kind, len(s.points)) for s in each] for each in (read_strokes(part, ALBUM.parts), picture.strokes)
    )
    return any(drawn[start : start + len(wanted)] == wanted for start in range(len(drawn)))


@pytest.mark.slow
def test_every_bundled_card_has_a_picture_that_no_other_has_even_in_line_art():
    entries = [*CATALOG.cards, *CATALOG.criticals]
    assert {entry.id for entry in entries} == set(ALBUM.pictures)
    pictures = [picture_of(entry, CATALOG) for entry in entries]
    assert len({picture.strokes for picture in pictures}) == len(entries) == 87
    for entry, picture in zip(entries, pictures, strict=True):
        assert {path.fill for layer in card_picture(picture, True) for path in layer.drawing} <= {
            None,
            "#ffffff",
            "#16181a",
        }, entry.id
        assert (picture.tank is not None) == any(stroke.kind == "tank" for stroke in picture.strokes), entry.id
        assert shows(picture, "use:hero") == getattr(entry, "hero", False), entry.id


def test_all_that_a_borrowed_picture_may_pick_exists():
    hats = [hat for uniform in ALBUM.uniforms.values() for hat in uniform.hats]
    assert {*hats, *ALBUM.choices["face"], *ALBUM.signs} <= set(ALBUM.parts)
    assert {effect for effects in ALBUM.signs.values() for effect in effects} <= set(variants(Effect))


@pytest.mark.parametrize("slot", get_args(Slot))
def test_home_made_cards_of_one_slot_differ(slot):
    names = ["Able", "Baker", "Charlie", "Dog"]
    for nation in ("any", "britain", "atlantis"):
        pictures = {picture_of(card(name, slot, nation=nation), CATALOG) for name in names}
        assert len(pictures) == len(names)
    assert card_picture(pictures.pop())


def test_a_home_made_card_shows_its_job_its_nation_and_its_effect():
    gunner = picture_of(card("Smith", "gunner", nation="britain", effects=[{"type": "defence", "by": 1}]), CATALOG)
    assert shows(gunner, "use:sighting") and shows(gunner, "use:beret") and shows(gunner, "use:shield")
    assert shows(picture_of(card("More sandbags", "equipment"), CATALOG), "use:sandbag")
    assert shows(picture_of(card("More sandbags", "armour", looks_like="tool-kit"), CATALOG), "use:spanner")
    assert shows(picture_of(card("Smith", "driver", hero=True), CATALOG), "use:hero")


def test_a_critical_of_a_clubs_own_deck_shows_what_it_does():
    leak = Critical.validated({"id": "leak", "name": "Leak", "copies": 1, "damage": 0, "effects": [{"type": "burn"}]})
    picture = picture_of(leak, CATALOG.under(Catalog(criticals=[leak])))
    assert picture.harmed and shows(picture, "use:flames")
