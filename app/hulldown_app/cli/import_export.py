"""The `import` and `export` commands."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

import hulldown_scenarios
from hulldown_app.cli.terminal import (
    ILLEGAL,
    AsJson,
    complain,
    paths_of,
    read,
    read_as,
    say,
    say_json,
    system_language,
    words,
)
from hulldown_core.checks import check, is_legal
from hulldown_core.documents import CatalogFile, SavedGame
from hulldown_core.documents.reader import FileError, read_bytes
from hulldown_core.documents.writer import save
from hulldown_core.formats.notes import NOTE_HEADINGS, Imported, NoteGroup
from hulldown_core.text import Language, Unit, UserError, msg


def import_files(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="One list or roster (- for standard input), or sheets and catalogues."),
    ],
    out: Annotated[Path, typer.Option("-o", "--out", metavar="OUT.json", help="The file to write.", readable=False)],
    catalog: Annotated[
        str | None, typer.Option(metavar="FILE", help="A catalog whose names it should know too.")
    ] = None,
    encoding: Annotated[
        Literal["cp1252", "cp1250", "cp1251"] | None,
        typer.Option(help="For text that is not Unicode: Western, Central European or Cyrillic."),
    ] = None,
    namesakes: Annotated[
        Literal["typed", "known"] | None,
        typer.Option(help="Which ability every card with a known name gets. By default, each is judged by its words."),
    ] = None,
    details: Annotated[bool, typer.Option("--details", help="Print each note in full, and not in groups.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a platoon from a list or a roster, or a catalog from spreadsheets or BattleScribe files."""
    from hulldown_core.formats.catalog_builder import EVERY_NAMESAKE
    from hulldown_core.formats.importer import CODE_PAGE, InputFile, import_document

    extra = read_as(catalog, CatalogFile, msg("a catalog")) if catalog else None
    base = hulldown_scenarios.catalog().under(extra)
    answers: dict[str, str] = {CODE_PAGE: encoding} if encoding else {}
    if namesakes:
        answers[EVERY_NAMESAKE] = namesakes
    imported = import_document([InputFile(file, _contents(file)) for file in files], base, answers)
    save(imported.document, out, paths_of(*files, catalog))
    issues = check(imported.document, base)
    if as_json:
        notes = [_note_json(group) for heading in NOTE_HEADINGS for group in imported.groups_of(heading)]
        kind = imported.document.format.removeprefix("hulldown-")
        say_json({"kind": kind, "legal": is_legal(issues), "notes": notes})
    else:
        say(msg("{file}: {cause}", file=str(out), cause=imported.summary))
        _print_notes(imported, details)
        for issue in issues:
            say(msg("NOT LEGAL: {reason}", reason=issue.message) if issue.severity == "error" else issue.message)
    raise typer.Exit(0 if is_legal(issues) else ILLEGAL)


def _contents(file: str) -> bytes:
    from hulldown_core.formats.archives import MAX_BYTES

    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)  # one more, for the importer to see that it is too large
    return read_bytes(Path(file))


def _print_notes(imported: Imported, in_full: bool) -> None:
    for kind, heading in NOTE_HEADINGS.items():
        if groups := imported.groups_of(kind):
            print(words(heading))
            for group in groups:
                for message in [note.message for note in group.notes] if in_full else [group.message()]:
                    print(f"  {words(message)}")


def _note_json(group: NoteGroup) -> dict[str, object]:
    details = [words(note.message) for note in group.notes]
    return {"kind": group.notes[0].kind, "message": words(group.message()), "details": details}


def export(
    form: Annotated[
        Literal["text", "markdown", "csv", "svg", "png", "html"],
        typer.Option("--as", help="A list, a spreadsheet, a picture, or a page for phones.", case_sensitive=False),
    ],
    out: Annotated[Path, typer.Option("-o", "--out", metavar="OUT", help="The file to write, or -.", readable=False)],
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A path or an example; by default, the bundled catalog.")
    ] = None,
    lang: Annotated[Language | None, typer.Option(help="By default, the system's language.")] = None,
    scale: Annotated[float | None, typer.Option(metavar="N", help="Pixels for an inch of the table or card.")] = None,
    bare: Annotated[bool, typer.Option("--bare", help="A table with no zones, labels or scale bar.")] = False,
    semicolons: Annotated[
        bool | None, typer.Option("--semicolons/--commas", help="Between CSV's columns. Spanish takes semicolons.")
    ] = None,
    cards: Annotated[bool, typer.Option("--cards", help="A scenario's cards, in place of its table.")] = False,
    singly: Annotated[bool, typer.Option("--singly", help="One numbered PNG for each card.")] = False,
    deck: Annotated[
        bool, typer.Option("--deck", help="Sheets of cards and a back, for a virtual tabletop, named after OUT.")
    ] = False,
    unit: Annotated[Unit, typer.Option(help="For the lengths on a table or a page.")] = "cm",
) -> None:
    """Write a list as text, a list or a catalog as CSV, a table as SVG or PNG, cards as PNG, or a page for phones."""
    from hulldown_printables.exports import EXPORT_FORMATS, ExportFormat, ExportOptions, exported, formats_for

    for flag, clashes in ((f"--as {form}", form != "png"), ("--singly", singly), ("-o -", str(out) == "-")):
        if deck and clashes:
            raise UserError(msg("{a} cannot be used with {b}", a="--deck", b=flag))
    base = hulldown_scenarios.catalog()
    document = read(file) if file else base
    design = document.scenario if isinstance(document, SavedGame) else document
    name = file or "catalog"
    formats = formats_for(design)
    chosen: ExportFormat
    if form == "svg":
        chosen = "table-svg"
    elif form != "png":
        chosen = form
    elif deck:
        chosen = "deck"
    elif singly:
        chosen = "cards"
    elif cards or "table-png" not in formats:
        chosen = "card-sheet"
    else:
        chosen = "table-png"
    if chosen not in formats:
        raise FileError(
            name, msg("it can be exported only as: {ways:;}", ways=[EXPORT_FORMATS[each].name for each in formats])
        )
    lang = lang or system_language()
    semicolons = lang == "es" if semicolons is None else semicolons
    try:
        result = exported(design, base, ExportOptions(chosen, lang, scale, bare, semicolons, unit))
    except UserError as error:
        raise FileError(name, error.message) from None
    if str(out) == "-" and len(result.files) == 1:
        sys.stdout.buffer.write(result.files[0])
        for remark in result.remarks:
            complain(remark)
        return
    result.write(out, paths_of(file))
    say(msg("{sentences: }", sentences=[msg("Wrote {file}.", file=result.written(out)), *result.remarks]))
