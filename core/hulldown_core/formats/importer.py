"""Telling what kind of thing some files hold, by their contents, and reading them as one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from typing import Final, NamedTuple

from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError, decoded
from hulldown_core.formats import archives
from hulldown_core.formats.battlescribe.reader import IS_A_ROSTER, Book, read_books
from hulldown_core.formats.catalog_builder import CatalogBuilder
from hulldown_core.formats.notes import Imported
from hulldown_core.formats.spreadsheet import worksheets
from hulldown_core.formats.spreadsheet.reader import read_grid
from hulldown_core.formats.text_list.reader import read_list
from hulldown_core.text import UserError, msg

BATTLESCRIBE: Final = ("cat", "catz", "gst", "gstz", "ros", "rosz")
SUFFIXES: Final = ("txt", "md", "csv", "tsv", "xlsx", *BATTLESCRIBE, "zip", "bsr")
_SAVE_AS = msg("this kind of file cannot be imported; save it as xlsx, CSV or plain text")


class InputFile(NamedTuple):
    """A file, or with no name, something pasted."""

    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()[1:]


@contextmanager
def _within(name: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise error if isinstance(error, FileError) or not name else FileError(name, error.message) from None


def imported(
    parcels: Sequence[InputFile],
    base: Catalog,
    meant: Mapping[str, str] | None = None,
    progress: Callable[[float], object] = float,
) -> Imported:
    """One list gives a platoon, and any number of sheets and catalogues one catalog. Raises UserError."""
    intake, books = CatalogBuilder(base), list[Book]()
    for done, parcel in enumerate(parcels):
        with _within(parcel.name):
            if (text := _take(parcel, intake, books, lambda: progress(done / len(parcels)))) is None:  # noqa: B023
                continue
            if len(parcels) > 1:
                raise UserError(msg("it has no header that names its columns; if it is a list, import it by itself"))
            platoon, notes = read_list(text, base, meant, lambda: progress(0))
            return Imported(carrying(platoon, base), notes)
    read_books(books, intake, lambda: progress(0.9))
    intake.name = intake.name or (PurePath(parcels[0].name).stem if len(parcels) == 1 else "")
    return intake.finished()


def _take(parcel: InputFile, intake: CatalogBuilder, books: list[Book], tick: Callable[[], object]) -> str | None:
    """Returns its text if it can only be a list."""
    tick()
    name, data = parcel
    short = PurePath(name).name
    if len(data) > archives.MOST_BYTES:
        raise UserError(msg("the file is larger than {size} MB", size=archives.MOST_BYTES // 10**6))
    if archives.is_archive(data):
        members = archives.unzipped(data)
        if "xl/workbook.xml" in members:
            _sheets(worksheets.workbook_grids(data, members, tick), short, intake, tick)
        else:
            books += _zipped_books(parcel, members, intake)
        return None
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")):
        raise UserError(_SAVE_AS)
    text = decoded(data)
    if not text.strip():
        raise UserError(msg("the file is empty"))
    if "\0" in text:
        raise UserError(_SAVE_AS)
    if re.match(r"\s*<(\?xml|!DOCTYPE|catalogue|gameSystem|roster)", text) or parcel.suffix in BATTLESCRIBE:
        books.append(Book(name, archives.xml_tree(re.sub(r"^\s*<\?xml[^>]*>", "", text).encode())))
    elif re.match(r'\s*\{\s*"', text):
        ours = msg("JSON is not imported; if this is a Hulldown file, open it")
        raise UserError(IS_A_ROSTER if '"roster"' in text[:200] else ours)
    elif parcel.suffix in ("csv", "tsv") or worksheets.delimiter_of(text):
        _sheets([worksheets.text_grid(text)], short, intake, tick)
    else:
        return text
    return None


def _sheets(sheets: list[worksheets.Worksheet], file: str, intake: CatalogBuilder, tick: Callable[[], object]) -> None:
    if not sum(read_grid(grid, file, intake, tick) for grid in sheets):
        raise UserError(
            msg(
                "no entries were found under a header. Tanks need the columns name, points, initiative, attack, defence"
                " and hull; cards name and points; criticals name, copies and damage"
            )
        )


def _zipped_books(parcel: InputFile, members: Mapping[str, bytes], intake: CatalogBuilder) -> list[Book]:
    """A .catz holds one file, and a repository's zip holds several, perhaps zipped again."""
    books, room = [], archives.MOST_BYTES
    for name, data in members.items():
        place = parcel.name if len(members) == 1 else f"{parcel.name}/{name}"
        if InputFile(name, data).suffix not in BATTLESCRIBE and parcel.suffix not in BATTLESCRIBE:
            intake.place = place
            intake.note("skipped", msg("“{text}” is not a catalogue.", text=name))
            continue
        with _within(place):
            for part in archives.unzipped(data).values() if archives.is_archive(data) else [data]:
                if (room := room - max(len(part), part.count(b"<") * archives.MOST_BYTES // archives.MOST_TAGS)) < 0:
                    raise UserError(archives.TOO_LARGE)
                books.append(Book(place, archives.xml_tree(part)))
    if not books:
        raise UserError(_SAVE_AS)
    return books
