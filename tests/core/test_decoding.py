"""Text in each encoding that Windows saves. Version 0.1 read Unicode, and otherwise Windows-1252."""

import json

import pytest

import hulldown_scenarios
from hulldown_core.documents.decoding import decoded
from hulldown_core.formats.importer import CODE_PAGE, InputFile, import_document
from hulldown_core.text import UserError, render

WESTERN = ["Cañón", "Pelotón Ñu", "España", "Señor Muñoz", "Blindaje añadido", "¡Ánimo!", "1º Pelotón", "Peña"]
WESTERN += ["Íñigo", "José María", "Bäke", "Großdeutschland", "Ärger", "Forêt", "Cœur", "Bir-Hakeim à l'aube"]
WESTERN += ["Deuxième DB", "Sûr", "“Fury” – £5"]


def files_with(name):
    yield f"{name}, Germany, 100 points\r\nPanther + Tool Kit\r\nPanzer IV\r\n"
    yield f"{name}, Alemania, 50 puntos\r\nPanther con Extintor\r\n"
    yield f"name;points;initiative;attack;defence;hull\r\n{name};12;3;4;1;5\r\n"
    yield json.dumps({"format": "hulldown-platoon", "version": 1, "name": name, "tanks": []}, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_what_the_first_release_read_reads_the_same(encoding):
    texts = [text for name in WESTERN for text in files_with(name)]
    assert [decoded(text.encode(encoding)).text for text in texts] == texts


@pytest.mark.parametrize(("encoding", "notes"), [("cp1250", 1), ("utf-8", 0), ("utf-16", 0)])
def test_one_letter_that_could_be_of_any_code_page_is_never_guessed_in_silence(encoding, notes):
    file = InputFile("a.txt", "Żbik, USSR, 50 points\nT-34".encode(encoding))
    assert [note.typed for note in import_document([file], hulldown_scenarios.catalog()).notes] == [CODE_PAGE] * notes


def test_an_accent_far_into_a_file_counts():
    text = "Panther\n" * 40_000 + "Cañón"
    assert decoded(text.encode()).text == text


@pytest.mark.parametrize(
    ("name", "encoding"), [("Wściekłe Żółwie", "cp1250"), ("Załoga Kraków", "cp1250"), ("Боевая подруга", "cp1251")]
)
def test_polish_and_cyrillic_are_read_with_a_note_that_offers_the_other_code_pages(name, encoding):
    file = InputFile("a.txt", f"{name}, USSR, 50 points\r\nT-34\r\n".encode(encoding))
    found = import_document([file], hulldown_scenarios.catalog())
    (note,) = found.notes
    assert found.document.name == name and encoding in render(note.message, "en")

    chosen = import_document([file], hulldown_scenarios.catalog(), {note.typed: note.suggestions[0].id})
    assert note.typed == CODE_PAGE and chosen.document.name == name.encode(encoding).decode("cp1252")


def test_what_is_not_text_is_refused():
    with pytest.raises(UserError, match="not a text file"):
        decoded(bytes(range(256)))
