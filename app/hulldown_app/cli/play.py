"""The `play` command."""

from pathlib import Path
from typing import Annotated

import typer

import hulldown_scenarios
from hulldown_app.cli.open_window import launch
from hulldown_app.cli.terminal import ILLEGAL, File, complain, paths_of, read
from hulldown_core.documents import Campaign, CatalogFile, Design, Document, PlatoonFile, SavedGame
from hulldown_core.documents.reader import FileError, read_bytes
from hulldown_core.text import UserError, msg


def play(
    file: File,
    bot: Annotated[str, typer.Option(metavar="BOT", help="The opponent: random, standard or expert.")] = "standard",
    seed: Annotated[int | None, typer.Option(min=0, max=2**31 - 1, help="The same seed gives the same dice.")] = None,
) -> None:
    """Play a mission against the computer, try a platoon, or go on with a saved game or a campaign."""
    from hulldown_core.bots.players import SKILLS

    skill = next((skill for skill in SKILLS if skill == bot), None)
    if skill is None:
        raise UserError(msg("--bot takes one of {bots:,}, and not “{given}”", bots=list(SKILLS), given=bot))
    document, path = _read_or_import(file)
    if isinstance(document, CatalogFile):
        needed = msg("a scenario, a platoon, a saved game or a campaign")
        raise FileError(file, msg("this command needs {kind}", kind=needed))
    if not isinstance(document, Campaign):
        _require_playable(file, document)
    raise typer.Exit(launch(then=lambda window: window.opener.play(document, path, skill, seed)))


def _read_or_import(file: str) -> tuple[Document, Path | None]:
    """The path is only that of one of Hulldown's own files."""
    from hulldown_core.formats.importer import InputFile, import_document, is_to_import

    path = next(iter(paths_of(file)), None)
    if not (path and is_to_import(path)):
        return read(file), path
    imported = import_document([InputFile(file, read_bytes(path))], hulldown_scenarios.catalog())
    if isinstance(imported.document, PlatoonFile):
        for note in imported.notes:
            complain(note.message)
    return imported.document, None


def _require_playable(file: str, document: Design | SavedGame) -> None:
    """As in `simulate`, what is illegal is played if it can be."""
    from hulldown_core.checks import check
    from hulldown_core.games import game_of
    from hulldown_core.lab.trial import require_tanks
    from hulldown_core.match.record import Record

    base = hulldown_scenarios.catalog()
    design = document.scenario if isinstance(document, SavedGame) else document
    try:
        if isinstance(design, PlatoonFile):
            require_tanks(design, base.under(design.catalog))
        else:
            record = Record(game_of(design).start(design, base), seed=0)
            record.replay(document.answers if isinstance(document, SavedGame) else ())
    except UserError as error:
        complain(FileError(file, error.message).message)
        raise typer.Exit(ILLEGAL) from None
    for issue in check(design, base):
        if issue.severity == "error":
            complain(msg("Not legal, but played as it is: {issue}", issue=issue.message))
