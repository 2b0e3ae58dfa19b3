import ast
from string import Formatter

import pytest

from hulldown_core.text import folded, msg, render, reworded, translations
from hulldown_core.text.articles import ARTICLE_FORMS
from tests.templates import calls, templates


def placeholders(template):
    """Plurals, capitals and articles may differ between languages; other formats may not."""
    fields = [(name, spec) for _, name, spec, _ in Formatter().parse(template) if name]
    return {name for name, _ in fields}, {
        (name, spec) for name, spec in fields if spec not in ("", "cap", *ARTICLE_FORMS) and "|" not in spec
    }


@pytest.mark.slow
def test_spanish_has_exactly_the_sources_templates():
    assert translations("es").keys() == templates().keys()


def test_spanish_has_the_same_placeholders():
    assert [key for key, words in translations("es").items() if placeholders(key) != placeholders(words)] == []


@pytest.mark.slow
def test_every_message_is_a_literal_with_just_the_values_that_it_needs():
    for _, file, call in calls():
        assert isinstance(call.args[0], ast.Constant), f"{file}:{call.lineno}"
        assert placeholders(call.args[0].value)[0] == {keyword.arg for keyword in call.keywords}, (
            f"{file}:{call.lineno}"
        )


@pytest.mark.parametrize(
    ("message", "english", "spanish"),
    [
        (msg("{n} {n:hit|hits}", n=1), "1 hit", "1 impacto"),
        (msg("{n} {n:hit|hits}", n=0), "0 hits", "0 impactos"),
        (msg("{n:+} {gap:length}", n=-2, gap=97), "−2 9.7\xa0cm", "−2 9,7\xa0cm"),
        (msg("{parts}", parts=["a", {"en": "b", "es": "c"}, msg("Hull")]), "a, b and Hull", "a, c y Casco"),
        (msg("{parts:or}", parts=["Motor", "Oruga"]), "Motor or Oruga", "Motor u Oruga"),
        (msg("{parts}", parts=["Otto", "Irwin"]), "Otto and Irwin", "Otto e Irwin"),
        (msg("{p:.0%} {q:.1%} {r:.0%}", p=0.002, q=0.0002, r=0), "<1% <0.1% 0%", "<1\xa0% <0,1\xa0% 0\xa0%"),
        (msg("{p:.0%} {q:.1%} {r:.0%}", p=0.995, q=0.995, r=1), ">99% 99.5% 100%", ">99\xa0% 99,5\xa0% 100\xa0%"),
        (msg("{name}", name="{0} <b>"), "{0} <b>", "{0} <b>"),
        ({"es": "Solo"}, "Solo", "Solo"),
    ],
)
def test_rendering(message, english, spanish):
    assert (render(message, "en"), render(message, "es")) == (english, spanish)


def test_editing_a_name_in_one_language_keeps_the_others():
    assert reworded({"en": "Barn", "es": "Granero"}, "es", "Pajar") == {"en": "Barn", "es": "Pajar"}


def test_search_ignores_case_and_accents():
    assert folded("CAÑÓN Schürzen") == "canon schurzen"
