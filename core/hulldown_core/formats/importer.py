"""Telling what kind of thing some files hold, by their contents, and reading them as one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import Final, NamedTuple

from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError, decoded
from hulldown_core.formats import archives
from hulldown_core.formats.battlescribe.data_file import IS_A_ROSTER, DataFile
from hulldown_core.formats.battlescribe.reader import read_data_files
from hulldown_core.formats.catalog_builder import CatalogBuilder
from hulldown_core.formats.notes import Imported
from hulldown_core.formats.spreadsheet.reader import read_worksheet
from hulldown_core.formats.spreadsheet.worksheets import Worksheet, csv_worksheet, delimiter_of, xlsx_worksheets
from hulldown_core.formats.text_list.reader import read_list
from hulldown_core.text import UserError, msg

BATTLESCRIBE_SUFFIXES: Final = ("cat", "catz", "gst", "gstz", "ros", "rosz")
SUFFIXES: Final = ("txt", "md", "csv", "tsv", "xlsx", *BATTLESCRIBE_SUFFIXES, "zip", "bsr")

_UNSUPPORTED: Final = msg("this kind of file cannot be imported; save it as xlsx, CSV or plain text")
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

    `answers` has the id that the user chose for each doubtful name in a list. `progress` may raise to cancel.
    """
    builder = CatalogBuilder(base)
    data_files: list[DataFile] = []  # read last and together, since they link to each other
    for done, file in enumerate(files):
        tick = partial(progress, done / len(files))
        tick()
        with _naming_in_errors(file.name):
            contents = _contents(file, builder, tick)
            if contents.text_list is not None:
                if len(files) > 1:
                    raise UserError(
                        msg("it has no header that names its columns; if it is a list, import it by itself")
                    )
                platoon, notes = read_list(contents.text_list, base, answers, tick)
                return Imported(carrying(platoon, base), notes)
            if contents.worksheets is not None:
                _read_worksheets(contents.worksheets, file, builder, tick)
            data_files += contents.data_files
    read_data_files(data_files, builder, partial(progress, 0.9))
    if not builder.name and len(files) == 1:
        builder.name = PurePath(files[0].name).stem
    return builder.build()


class _Contents(NamedTuple):
    """What a file turns out to hold, which is one of these."""

    text_list: str | None = None
    worksheets: list[Worksheet] | None = None
    data_files: Sequence[DataFile] = ()


def _contents(file: InputFile, builder: CatalogBuilder, tick: Callable[[], object]) -> _Contents:
    if len(file.data) > archives.MAX_BYTES:
        raise UserError(msg("the file is larger than {size} MB", size=archives.MAX_BYTES // 10**6))
    if archives.is_archive(file.data):
        members = archives.unzipped(file.data)
        if "xl/workbook.xml" in members:
            return _Contents(worksheets=xlsx_worksheets(file.data, members, tick))
        return _Contents(data_files=_zipped_data_files(file, members, builder))

    text = _text_of(file)
    if _XML_START.match(text) or file.suffix in BATTLESCRIBE_SUFFIXES:
        xml = _XML_DECLARATION.sub("", text).encode()  # the encoding that it declares is already undone
        return _Contents(data_files=[DataFile(file.name, archives.xml_tree(xml))])
    if _JSON_START.match(text):
        if '"roster"' in text[:200]:
            raise UserError(IS_A_ROSTER)
        raise UserError(msg("JSON is not imported; if this is a Hulldown file, open it"))
    if file.suffix in ("csv", "tsv") or delimiter_of(text):
        return _Contents(worksheets=[csv_worksheet(text)])
    return _Contents(text_list=text)


def _text_of(file: InputFile) -> str:
    if file.data.startswith(_UNSUPPORTED_STARTS):
        raise UserError(_UNSUPPORTED)
    text = decoded(file.data)
    if not text.strip():
        raise UserError(msg("the file is empty"))
    if "\0" in text:
        raise UserError(_UNSUPPORTED)
    return text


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
    """Whether its suffix marks it as another program's, even one that cannot be read."""
    return path.suffix.lower()[1:] in (*SUFFIXES, "xls", "ods")
