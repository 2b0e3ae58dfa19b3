"""Spanish as a native writes it: articles, agreement in number, and one word for each thing."""

import re

import pytest

import hulldown_scenarios
from hulldown_core.documents import FlickScenario, SkirmishScenario
from hulldown_core.geometry import Pose
from hulldown_core.match.moves import move_news
from hulldown_core.text import msg, render, translations
from hulldown_core.text.articles import with_article
from tests.samples import ROOT

SPANISH = translations("es")
# What a literal translation would say, and what players say.
CALQUES = {
    r"impasable": "infranqueable",
    r"\bderrib": "destruir, or eliminar in the flick game",
    r"\b(tanques?|disparo|dado) amigos?\b|\bamigos? (cercan|próxim|en alcance|a una flecha)": "aliado",
    r"\btir(a|ar|e|ando) (hacia atrás|de la (torreta|ficha))": "arrastrar, as tirar is to roll",
    r"gástala:": "de un solo uso:",
}


@pytest.mark.parametrize(
    ("name", "form", "words"),
    [
        ("Libro", "al", "al libro"),
        ("Libro 2", "del", "del libro 2"),
        ("Caja de cereales", "al", "a la caja de cereales"),
        ("Alemanes", "el", "los alemanes"),
        ("Eje", "del", "del Eje"),
        ("Ruinas", "El", "Las ruinas"),
        ("Agua", "al", "al agua"),
        ("Aguas", "el", "las aguas"),
        ("Árboles", "el", "los árboles"),
        ("Pelotones", "el", "los pelotones"),
        ("424", "al", "al 424"),
        ("El detonador", "al", "al detonador"),
        ("El Alamein", "al", "a El Alamein"),
        ("Rojo 1", "al", "a Rojo 1"),
        ("Vaudrey", "del", "de Vaudrey"),
        ("", "El", ""),
    ],
)
def test_a_common_noun_takes_its_article_and_a_proper_name_none(name, form, words):
    assert with_article(name, form) == words


def test_every_name_of_a_list_takes_its_own_article():
    assert render(msg("{names:El}", names=["Granero", "Iglesia", "Otto"]), "es") == "El granero, la iglesia y Otto"


@pytest.mark.parametrize(
    ("template", "values", "words"),
    [
        (
            "{tank} takes {n} damage: {left} hull left.",
            {"tank": "Otto", "n": 1, "left": 5},
            "Otto sufre 1 punto de daño: le quedan 5 puntos de casco.",
        ),
        (
            "{tank} takes {n} damage: {left} hull left.",
            {"tank": "Otto", "n": 2, "left": 1},
            "Otto sufre 2 puntos de daño: le queda 1 punto de casco.",
        ),
        ("{tank} hits {object}.", {"tank": "Rojo 1", "object": "Vaso"}, "Rojo 1 acierta al vaso."),
        ("{n}%", {"n": 42}, "42\xa0%"),
        ("{p:.0%} to succeed", {"p": 0.5}, "50\xa0% de conseguirlo"),
    ],
)
def test_sentences_agree(template, values, words):
    assert render(msg(template, **values), "es") == words


def test_a_count_that_english_inflects_is_inflected_in_spanish_too():
    def counts(template):
        return set(re.findall(r"\{(\w+):[^{}|]*\|", template))

    assert [words for template, words in SPANISH.items() if counts(template) and not counts(words)] == []


@pytest.mark.parametrize("calque", CALQUES)
def test_no_message_page_or_example_has_a_calque(calque):
    files = [*(ROOT / "docs" / "es").glob("*.md"), *(ROOT / "scenarios").rglob("*.json")]
    lines = [*SPANISH.values(), *(line for file in files for line in file.read_text("utf-8").splitlines())]
    assert [line for line in lines if re.search(calque, line, re.IGNORECASE)] == [], f"say {CALQUES[calque]}"


def test_every_piece_of_a_bundled_mission_has_an_article():
    names = set()
    for example in map(hulldown_scenarios.example, hulldown_scenarios.example_names()):
        if isinstance(example, FlickScenario | SkirmishScenario):
            pieces = example.scenery if isinstance(example, FlickScenario) else example.terrain
            names |= {render(piece.name, "es") for piece in pieces if piece.name}
    assert len(names) > 20
    assert [name for name in names if not re.match("(el|la|los|las) ", with_article(name, "el"))] == []


@pytest.mark.parametrize(
    ("end", "words"),
    [
        (Pose(130, 140, 0), "Otto se mueve 5\xa0cm."),
        (Pose(100.3, 100, 45), "Otto gira sin desplazarse."),
        (Pose(100, 100, 360), "Otto se queda donde está."),
    ],
)
def test_no_tank_moves_by_nothing(end, words):
    assert render(move_news("Otto", Pose(100, 100, 0), end), "es") == words
