"""Importing some files, and reading off what came of them."""

import hulldown_scenarios
from hulldown_core.checks import check
from hulldown_core.formats.importer import InputFile, import_document
from hulldown_core.formats.text_list.reader import list_lines, read_lines
from hulldown_core.text import render
from tests.samples import DATA

CATALOG = hulldown_scenarios.catalog()
IMPORTS = DATA / "imports"


def imported(*contents, answers=None):
    """Each is a file's bytes or its text."""
    files = [InputFile("file", data.encode() if isinstance(data, str) else data) for data in contents]
    return import_document(files, CATALOG, answers)


def read_list(text, catalog, answers=None, tick=lambda: None):
    return read_lines(list_lines(text), catalog, answers, tick)


def sample(*names):
    return import_document([InputFile(name, (IMPORTS / name).read_bytes()) for name in names], CATALOG)


def said(found, kind=None):
    return "\n".join(render(note.message, "en") for note in found.notes if kind in (None, note.kind))


def tank_rows(found):
    return [
        [render(tank.name, "en"), tank.nation, tank.points, tank.initiative, tank.attack, tank.defence, tank.hull]
        for tank in found.document.tanks
    ]


def issues_of(text, found):
    """The codes for a list that is typed against an imported catalog."""
    catalog = CATALOG.under(found.document)
    return [issue.code for issue in check(read_list(f"Limit: 500\n{text}", catalog).document, catalog)]
