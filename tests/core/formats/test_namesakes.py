"""A card with a bundled card's name, and an ability in the typist's own words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hulldown_core.formats.catalog_builder import AS_KNOWN, AS_TYPED, EVERY_NAMESAKE
from hulldown_core.text import render
from tests.core.formats.importing import CATALOG, imported, said


def read(name, effect, answers=None):
    return imported(f'name,points,effect\n"{name}",2,"{effect}"', answers=answers)


@pytest.mark.parametrize(
    ("name", "effect"),
    [
        ("Tool Kit", "Re-roll a failed repair of Busted Track."),
        ("Tool Kit", "Automatically repair Busted Track, Damaged Engine or Jammed Turret."),
        ("Supercharger", "This tank is always Fast."),
        ("Dead-Eye Gunner", "Turn one critical into a hit."),
        ("Clever Loader", "Keep your ammo card on a roll of 6."),
        ("Extintor", "Anula un impacto."),
        ("Toolkit", "Heals the crew."),
    ],
)
def test_another_ability_is_kept_as_typed_and_both_are_shown(name, effect):
    found = read(name, effect)
    (card,) = found.document.cards
    assert (card.text, card.effects) == (effect, ())
    assert f"kept as typed: “{effect}” The known one of that name says" in said(found, "flagged")


def test_another_plain_bonus_is_played_as_typed():
    (card,) = read("Superb Commander", "+2 Initiative").document.cards
    assert [(effect.type, effect.by) for effect in card.effects] == [("initiative", 2)] and card.simulated


def test_the_same_plain_bonus_needs_no_note():
    assert not read("Superb Commander", "+1 Initiative.").notes


REWORDED = "Discard this card to be Fast for this Movement phase."


@pytest.mark.parametrize(("effect", "is_known"), [(REWORDED, True), ("It swims.", False)])
def test_the_user_may_choose_the_other_way_and_back(effect, is_known):
    answers = {}
    for expected in (is_known, not is_known, is_known):
        found = read("Supercharger", effect, answers)
        (card,) = found.document.cards
        assert (card.effects, card.text) == ((CATALOG.card(card.id).effects, None) if expected else ((), effect))
        note = found.notes[0]
        answers[note.typed] = note.suggestions[0].id


def test_one_answer_may_settle_them_all():
    assert read("Supercharger", REWORDED, {EVERY_NAMESAKE: AS_TYPED}).document.cards[0].text == REWORDED
    assert read("Supercharger", "It swims.", {EVERY_NAMESAKE: AS_KNOWN}).document.cards[0].simulated


WORDS = "re-roll repair a hit critical fast attack defence dice cover discard to one two not move the crew ammo"


@pytest.mark.slow
@settings(max_examples=150)
@given(st.sampled_from(CATALOG.cards), st.lists(st.sampled_from(WORDS.split()), min_size=3, max_size=8))
def test_typed_words_are_kept_or_shown(known, words):
    effect = f"It may {' '.join(words)}."
    found = read(render(known.name, "en"), effect)
    assert found.document.cards[0].text == effect or f"says “{effect}”, and is played as the known one" in said(found)
