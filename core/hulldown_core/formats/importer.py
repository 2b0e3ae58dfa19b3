"""Telling what kind of thing some files hold, by their contents, and reading them as one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from typing import Final, NamedTuple

from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.decoding import CODE_PAGES, Decoded, decoded
from hulldown_core.documents.reader import FileError, parse_json
from hulldown_core.formats import archives
from hulldown_core.formats.battlescribe.data_file import IS_A_ROSTER, DataFile, one_line
from hulldown_core.formats.battlescribe.reader import read_data_files
from hulldown_core.formats.catalog_builder import CatalogBuilder
from hulldown_core.formats.notes import Imported, NameSuggestion, Note
from hulldown_core.formats.rosters.html_page import HTML_START, page_lines
from hulldown_core.formats.rosters.roster import ForeignRoster, PlacedLine
from hulldown_core.formats.rosters.roster_file import JSON_ROSTER_START, json_roster, xml_roster
from hulldown_core.formats.spreadsheet.reader import read_worksheet
from hulldown_core.formats.spreadsheet.workbooks import is_workbook, workbook_worksheets
from hulldown_core.formats.spreadsheet.worksheets import Worksheet, csv_worksheet, delimiter_of
from hulldown_core.formats.text_list.reader import is_a_list, list_lines, read_lines, read_roster
from hulldown_core.formats.text_list.tables import has_a_table
from hulldown_core.text import UserError, msg

BATTLESCRIBE_SUFFIXES: Final = ("cat", "catz", "gst", "gstz", "ros", "rosz")
_SHEET_SUFFIXES: Final = ("csv", "tsv", "xlsx", "xlsm", "ods")
SUFFIXES: Final = ("txt", "md", "html", "htm", *_SHEET_SUFFIXES, *BATTLESCRIBE_SUFFIXES, "zip", "bsr")
CODE_PAGE: Final = "{code page}"  # the key of that answer, which no typed name can be

_UNSUPPORTED: Final = msg("this kind of file cannot be imported; save it as xlsx, ods, CSV or plain text")
# The first bytes of an old Office file, a PDF, a PNG, a JPEG and rich text.
_UNSUPPORTED_STARTS: Final = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")
_XML_START: Final = re.compile(r"\s*<(\?xml|!DOCTYPE|catalogue|gameSystem|roster)")
_XML_DECLARATION: Final = re.compile(r"^\s*<\?xml[^>]*>")
_JSON_START: Final = re.compile(r'\s*\{\s*"')


class InputFile(NamedTuple):
    """A file, or with no name, something pasted."""

    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()[1:]


def import_document(
    files: Sequence[InputFile],
    base: Catalog,
    answers: Mapping[str, str] | None = None,
    progress: Callable[[float], object] = float,
) -> Imported:
    """One list gives a platoon, and any number of sheets and catalogues one catalog. Raises UserError.

    `answers` has the id that the user chose for each doubtful name in a list, and perhaps a CODE_PAGE.
    `progress` may raise to cancel.
    """
    builder = CatalogBuilder(base, answers)
    data_files: list[DataFile] = []  # read last and together, since they link to each other
    notes: list[Note] = []
    for done, file in enumerate(files):
        tick = partial(progress, done / len(files))
        tick()
        with _naming_in_errors(file.name):
            if len(file.data) > archives.MAX_BYTES:
                raise UserError(msg("the file is larger than {size} MB", size=archives.MAX_BYTES // 10**6))
            if archives.is_archive(file.data):
                contents = _archive_contents(file, base, builder, tick)
            else:
                source = _text_of(file, (answers or {}).get(CODE_PAGE))
                if source.encoding in CODE_PAGES:  # which a few accents cannot tell apart for certain
                    notes.append(_code_page_note(file, source.encoding))
                contents = _text_contents(file, source.text, base)
            if contents.platoon is not None:
                platoon, list_notes = _read_platoon(contents.platoon, len(files), base, answers, tick)
                return Imported(carrying(platoon, base), notes + list_notes)
            if contents.worksheets is not None:
                _read_worksheets(contents.worksheets, file, builder, tick)
            data_files += contents.data_files
    read_data_files(data_files, builder, partial(progress, 0.9))
    if not builder.name and len(files) == 1:
        builder.name = PurePath(files[0].name).stem
    imported = builder.build()
    return imported._replace(notes=notes + imported.notes)


class _Contents(NamedTuple):
    """What a file turns out to hold, which is one of these."""

    platoon: ForeignRoster | list[PlacedLine] | None = None
    worksheets: list[Worksheet] | None = None
    data_files: Sequence[DataFile] = ()


def _archive_contents(file: InputFile, base: Catalog, builder: CatalogBuilder, tick: Callable[[], object]) -> _Contents:
    members = archives.unzipped(file.data)
    if is_workbook(members):
        return _workbook_contents(workbook_worksheets(members, tick), base)
    rosters = [name for name in members if name.lower().endswith(".ros") and not name.startswith("__MACOSX")]
    if len(rosters) == 1 or (file.suffix == "rosz" and len(members) == 1):
        return _xml_contents(file, members[rosters[0] if rosters else next(iter(members))])
    return _Contents(data_files=_zipped_data_files(file, members, builder))


def _workbook_contents(worksheets: list[Worksheet], base: Catalog) -> _Contents:
    """A workbook of one sheet may be a list in columns."""
    filled = [worksheet for worksheet in worksheets if worksheet.rows or worksheet.hidden]
    rows = filled[0].rows if len(filled) == 1 else []
    lines = [PlacedLine(msg("row {n}", n=row.number), "\t".join(map(one_line, row.cells))) for row in rows]
    return _Contents(platoon=lines) if has_a_table(lines, base) else _Contents(worksheets=worksheets)


def _text_contents(file: InputFile, text: str, base: Catalog) -> _Contents:
    if HTML_START.match(text) and file.suffix not in BATTLESCRIBE_SUFFIXES:
        return _Contents(platoon=page_lines(text))
    if _XML_START.match(text) or file.suffix in BATTLESCRIBE_SUFFIXES:
        return _xml_contents(file, _XML_DECLARATION.sub("", text).encode())  # its encoding is already undone
    if JSON_ROSTER_START.match(text):
        return _Contents(platoon=json_roster(parse_json(text)))
    if _JSON_START.match(text):
        raise UserError(msg("JSON is not imported; if this is a Hulldown file, open it"))
    is_a_table = file.suffix in ("csv", "tsv") or delimiter_of(text)
    if is_a_table and not is_a_list(text, base):
        return _Contents(worksheets=[csv_worksheet(text)])
    return _Contents(platoon=list_lines(text))


def _xml_contents(file: InputFile, xml: bytes) -> _Contents:
    root = archives.xml_tree(xml)
    if root.tag == "roster":
        return _Contents(platoon=xml_roster(root))
    return _Contents(data_files=[DataFile(file.name, root)])


def _text_of(file: InputFile, code_page: str | None) -> Decoded:
    if file.data.startswith(_UNSUPPORTED_STARTS):
        raise UserError(_UNSUPPORTED)
    try:
        source = decoded(file.data, code_page)
    except UserError:
        raise UserError(_UNSUPPORTED) from None
    if not source.text.strip():
        raise UserError(msg("the file is empty"))
    if "\0" in source.text:
        raise UserError(_UNSUPPORTED)
    return source


def _code_page_note(file: InputFile, used: str) -> Note:
    cause = msg(
        "It is not in UTF-8, and its letters are read as {alphabet} ({encoding}). If they look wrong, choose another"
        " encoding.",
        alphabet=CODE_PAGES[used],
        encoding=used,
    )
    others = tuple(NameSuggestion(id_, name) for id_, name in CODE_PAGES.items() if id_ != used)
    return Note("guessed", PurePath(file.name).name, cause, CODE_PAGE, others)


def _read_platoon(
    listed: ForeignRoster | list[PlacedLine],
    files: int,
    base: Catalog,
    answers: Mapping[str, str] | None,
    tick: Callable[[], object],
) -> Imported:
    if isinstance(listed, ForeignRoster):
        if files > 1:
            raise UserError(IS_A_ROSTER)
        return read_roster(listed, base, answers, tick)
    if files > 1:
        raise UserError(msg("it has no header that names its columns; if it is a list, import it by itself"))
    return read_lines(listed, base, answers, tick)


def _read_worksheets(
    worksheets: list[Worksheet], file: InputFile, builder: CatalogBuilder, tick: Callable[[], object]
) -> None:
    entries = 0
    for worksheet in worksheets:
        entries += read_worksheet(worksheet, PurePath(file.name).name, builder, tick)
    if not entries:
        raise UserError(
            msg(
                "no entries were found under a header. Tanks need the columns name, points, initiative, attack, defence"
                " and hull; cards name and points; criticals name, copies and damage"
            )
        )


def _zipped_data_files(archive: InputFile, members: Mapping[str, bytes], builder: CatalogBuilder) -> list[DataFile]:
    """A .catz holds one file, and a repository's zip holds several, perhaps zipped again."""
    data_files = []
    weight = 0
    for name, data in members.items():
        place = archive.name if len(members) == 1 else f"{archive.name}/{name}"
        if InputFile(name, data).suffix not in BATTLESCRIBE_SUFFIXES and archive.suffix not in BATTLESCRIBE_SUFFIXES:
            builder.place = place
            builder.note("skipped", msg("“{text}” is not a catalogue.", text=name))
            continue
        with _naming_in_errors(place):
            parts = archives.unzipped(data).values() if archives.is_archive(data) else [data]
            for xml in parts:
                weight += archives.xml_weight(xml)
                if weight > archives.MAX_BYTES:
                    raise UserError(archives.TOO_LARGE)
                data_files.append(DataFile(place, archives.xml_tree(xml)))
    if not data_files:
        raise UserError(_UNSUPPORTED)
    return data_files


@contextmanager
def _naming_in_errors(file_name: str) -> Iterator[None]:
    """Puts the file's name in front of an error that has none yet."""
    try:
        yield
    except UserError as error:
        if isinstance(error, FileError) or not file_name:
            raise
        raise FileError(file_name, error.message) from None


def is_to_import(path: Path) -> bool:
    """Whether it is another program's, even one that cannot be read: by its suffix, or as New Recruit's JSON."""
    if path.suffix.lower() == ".json" and path.is_file():
        with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
            return bool(JSON_ROSTER_START.match(file.read(100)))
    return path.suffix.lower()[1:] in (*SUFFIXES, "xls")
