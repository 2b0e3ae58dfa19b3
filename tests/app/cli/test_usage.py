import re

import pytest

from hulldown_app.cli.commands import app

COMMANDS = [command.name or command.callback.__name__ for command in app.registered_commands]
ENGLISH = re.compile(r"(?i)(?<![\w«-])(the|and|or|of|for|with|to|is|file|out|usage|options|required|default)(?![\w-])")


@pytest.mark.slow
def test_no_help_is_left_in_english(hulldown, monkeypatch):
    for command in [[], *([name] for name in COMMANDS)]:
        monkeypatch.setenv("LANGUAGE", "en")
        english = hulldown(*command, "--help")
        monkeypatch.setenv("LANGUAGE", "es_ES")
        spanish = hulldown(*command, "-h")
        assert ENGLISH.findall(english) and ENGLISH.findall(spanish) == []
        assert re.findall(r"(?m)^  -[\w-]+", spanish) == re.findall(r"(?m)^  -[\w-]+", english)


def test_help_gives_choices_defaults_and_what_is_required(hulldown):
    page = " ".join(hulldown("print", "--help").split())
    assert "--paper a4|letter The paper size. By default, a4." in page
    assert "-o, --out OUT.pdf The PDF to write. Required." in page
    assert all(f"\n  {name} " in hulldown("--help") for name in COMMANDS)


@pytest.mark.parametrize(
    ("arguments", "english", "spanish"),
    [
        ("odds --attack 3", "--defence is missing. See “hulldown odds --help”.", "falta --defence."),
        ("check", "FILE is missing", "falta ARCHIVO."),
        ("odds --defence 1 --attack", "--attack needs a value", "--attack necesita un valor"),
        ("examples --json=1", "--json takes no value", "--json no lleva ningún valor"),
        ("simulate x --games 0", "--games must be a whole number from 1 to", "debe ser un número entero de 1 a"),
        ("simulate x --games 1 --jobs many", "a whole number, 1 or more", "un número entero, de 1 en adelante"),
        ("print x -o x.pdf --paper a3", "--paper must be a4 or letter, and not “a3”", "--paper debe ser a4 o letter"),
        ("print x -o x.pdf --token wide", "--token must be a number, and", "debe ser un número, y no «wide»"),
        ("examples --all", "there is no option --all", "no existe la opción --all"),
        ("--all", "there is no option --all", "no existe la opción --all"),
        ("examples all", "“all” is one argument too many", "sobra el argumento «all»"),
        ("simulte", "no command “simulte”. Did you mean simulate?", "¿Querías decir simulate?"),
    ],
)
def test_wrong_usage_names_its_cause_in_either_language(hulldown, monkeypatch, arguments, english, spanish):
    assert english in hulldown(*arguments.split(), status=2)
    monkeypatch.setenv("LANGUAGE", "es_ES")
    assert spanish in hulldown(*arguments.split(), status=2)
