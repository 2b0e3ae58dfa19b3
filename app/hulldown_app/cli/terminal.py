"""What every command shares: its language, its output, and finding the files that it is given."""

import json
import locale
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Final, TypeVar

import typer

import hulldown_scenarios
from hulldown_core.documents import Document, Editable, SavedGame, Scenario
from hulldown_core.documents.reader import FileError, load
from hulldown_core.text import Language, Message, Text, msg, render

# Exit statuses
ILLEGAL: Final = 1
UNREADABLE: Final = 2

_SPANISH: Final = re.compile(r"(?i)(es|spanish)(?![a-z])")  # es_MX or Windows' Spanish_Mexico, but not Estonian_Estonia

D = TypeVar("D")
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value, for scripts.")]
File = Annotated[str, typer.Argument(metavar="FILE", help="A path, or the name of a bundled example.")]
Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Paths, or names of bundled examples.")]


def system_language() -> Language:
    return "es" if _SPANISH.match(_locale_name()) else "en"


def _locale_name() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    return locale.setlocale(locale.LC_CTYPE)  # only asks; getlocale() raises on some of Windows' names


def words(text: Text) -> str:
    return render(text, system_language())


def say(text: Text) -> None:
    print(words(text))


def complain(text: Text) -> None:
    print(f"hulldown: {words(text)}", file=sys.stderr)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def say_table(headings: Sequence[Text], rows: Iterable[Sequence[Text | int]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(*map(words, headings), box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(*(str(cell) if isinstance(cell, int) else words(cell) for cell in row))
    # No markup or emoji codes, so that a user's "[b]" stays text; and in a pipe, no wrapping.
    width = None if sys.stdout.isatty() else 1000
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


def comma_separated(given: str) -> list[str]:
    items = [item.strip() for item in given.split(",")]
    return [item for item in items if item]


def is_example(file: str) -> bool:
    """A file of that name comes before an example."""
    return file in hulldown_scenarios.example_names() and not Path(file).is_file()


def paths_of(*files: str | None) -> list[Path]:
    """The files on disk among a command's arguments."""
    return [Path(file) for file in files if file and file != "-" and not is_example(file)]


def read(file: str) -> Document:
    if is_example(file):
        return hulldown_scenarios.example(file)
    if not os.path.lexists(file):
        raise FileError(
            file, msg("there is no such file, and no bundled example of that name (see “hulldown examples”)")
        )
    return load(Path(file))


def read_design(file: str) -> Editable:
    """Of a saved game, its scenario."""
    document = read(file)
    return document.scenario if isinstance(document, SavedGame) else document


def read_scenario(file: str) -> Scenario:
    design = read_design(file)
    if not isinstance(design, Scenario):
        raise FileError(file, msg("this command needs {kind}", kind=msg("a scenario")))
    return design


def read_as(file: str, kind: type[D], needed: Message) -> D:
    document = read(file)
    if not isinstance(document, kind):
        raise FileError(file, msg("this command needs {kind}", kind=needed))
    return document
