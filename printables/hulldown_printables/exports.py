"""A file as text, a spreadsheet, pictures or a page, for the window and the command line alike."""

from collections.abc import Callable, Sequence
from math import ceil
from pathlib import Path
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.checks import check
from hulldown_core.checks.restrictions import restriction_terms
from hulldown_core.documents import (
    Campaign,
    CatalogFile,
    Design,
    Editable,
    PlatoonFile,
    Scenario,
)
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.disk import require_spared, write_file
from hulldown_core.formats.spreadsheet.writer import catalog_csv, platoons_csv
from hulldown_core.formats.text_list.writer import list_text, verdict_lines
from hulldown_core.games import game_of, scene_of
from hulldown_core.text import Language, Message, Text, Unit, msg, render
from hulldown_printables.built_tanks import fault_in
from hulldown_printables.options import Options

ExportFormat: TypeAlias = Literal[
    "text", "markdown", "csv", "table-png", "table-svg", "card-sheet", "cards", "deck", "html"
]


class FormatInfo(NamedTuple):
    """How a format is offered to the user, and how its files' names end."""

    name: Message
    suffix: str


EXPORT_FORMATS: Final[dict[ExportFormat, FormatInfo]] = {
    "text": FormatInfo(msg("A list, as plain text"), "txt"),
    "markdown": FormatInfo(msg("A list, as Markdown"), "md"),
    "table-png": FormatInfo(msg("The table, as PNG"), "png"),
    "table-svg": FormatInfo(msg("The table, as SVG"), "svg"),
    "card-sheet": FormatInfo(msg("Cards, as one PNG sheet"), "png"),
    "cards": FormatInfo(msg("Cards, as one PNG each"), "png"),
    "deck": FormatInfo(msg("Cards, for a virtual tabletop"), "png"),
    "csv": FormatInfo(msg("A spreadsheet (CSV)"), "csv"),
    "html": FormatInfo(msg("A page for phones"), "html"),
}
USUAL_TABLE_SCALE: Final = 50  # pixels an inch


class ExportOptions(NamedTuple):
    """What the user asks for."""

    format: ExportFormat
    language: Language = "en"
    scale: float | None = None  # pixels for an inch of the real table or card
    bare: bool = False  # a table with no zones, labels or scale bar
    semicolons: bool = False  # CSV as a Spanish Excel expects it
    unit: Unit = "cm"  # of the lengths on a page or a table


class Exported(NamedTuple):
    """The contents of the files that an export makes, and what to tell the user of them."""

    files: list[bytes]
    remarks: list[Message]
    endings: Sequence[str] = ()  # of the files' names, in place of numbers
    outline: Sequence[Text] = ()  # what it holds, if the window cannot show it

    def paths(self, path: Path) -> list[Path]:
        """Several files are numbered after the name."""
        count = len(self.files)
        if count <= 1:
            return [path]
        digits = len(str(count))
        endings = self.endings or [f"{number:0{digits}}" for number in range(1, count + 1)]
        return [path.parent / f"{path.stem}-{ending}{path.suffix}" for ending in endings]

    def write(self, path: Path, inputs: Sequence[Path]) -> None:
        paths = self.paths(path)
        for each in paths:
            require_spared(each, inputs)
        for each, data in zip(paths, self.files, strict=True):
            write_file(each, data)

    def written(self, path: Path) -> str:
        """The files' names, to show."""
        first, *others = self.paths(path)
        return f"{first} … {others[-1].name}" if others else str(first)


def formats_for(design: Editable) -> list[ExportFormat]:
    """The formats in which it can be exported, in the order in which they are offered."""
    if isinstance(design, Campaign):
        return ["html"]
    if isinstance(design, CatalogFile):
        return ["csv", "card-sheet", "cards", "deck"]
    formats: list[ExportFormat] = []
    if isinstance(design, Scenario):
        formats += ["table-png", "table-svg"]
    if game_of(design).has_platoons:
        formats += ["text", "markdown", "card-sheet", "cards", "deck", "csv"]
    return [*formats, "html"]


def exported(
    design: Editable, base: Catalog, options: ExportOptions, progress: Callable[[float], object] = float
) -> Exported:
    """The format must be one of the design's. ReportLab loads only for pictures."""
    fault = fault_in(check(design, base))
    if options.format == "html" and not isinstance(design, CatalogFile):
        made = _phone_page(design, base, options, progress)
    elif options.format in ("card-sheet", "cards", "deck"):
        made = _card_pictures(design, base, options, progress)
    elif isinstance(design, CatalogFile):
        made = Exported([catalog_csv(design, design.name, base, options.language, options.semicolons)], [])
        if design.terrain or design.hidden.tanks or design.hidden.cards:
            left_out = msg("A spreadsheet cannot hold terrain, or what is hidden. The catalog's own file does.")
            made.remarks.append(left_out)
    elif isinstance(design, Scenario) and options.format in ("table-png", "table-svg"):
        made = _table_picture(design, base, options, fault)
    else:
        made = Exported([_platoon_lists(design, base, options, fault)], [])
    if fault:
        made.remarks.append(msg("It is not legal, and is marked so: {why}", why=fault))
    return made


def _phone_page(
    design: PlatoonFile | Scenario | Campaign,
    base: Catalog,
    options: ExportOptions,
    progress: Callable[[float], object],
) -> Exported:
    from hulldown_printables.phone.page import phone_page

    page = phone_page(design, base, Options(language=options.language, unit=options.unit), lambda: progress(0))
    size = msg("One file of {n} kB, to post in a chat or put on any web host.", n=ceil(len(page.html) / 1000))
    return Exported([page.html], [size, *page.remarks], outline=page.outline)


def _table_picture(scenario: Scenario, base: Catalog, options: ExportOptions, fault: Message | None) -> Exported:
    from hulldown_printables.images.raster import capped_scale, pixels
    from hulldown_printables.images.table import TableImage

    scene = scene_of(scenario, base)
    table = TableImage(scene, scenario.name, fault, options.language, options.bare, unit=options.unit)
    scale = options.scale
    if scale is None:
        if options.format == "table-svg":
            return Exported([table.svg(None)], [msg("It is life size, in millimetres.")])
        scale = capped_scale(table.size, USUAL_TABLE_SCALE)
    data = table.svg(scale) if options.format == "table-svg" else table.png(scale)
    width, height = pixels(table.size, scale)
    remark = msg("{width} × {height} pixels, at {n} for an inch of the table.", width=width, height=height, n=scale)
    return Exported([data], [remark])


def _card_pictures(
    design: Editable, base: Catalog, options: ExportOptions, progress: Callable[[float], object]
) -> Exported:
    from hulldown_printables.images.cards import CardImages

    deck = CardImages(design, base, options.language, progress, to_play=options.format == "deck")
    if options.format == "deck":
        pictures, figures = deck.deck(options.scale)
        return Exported(list(pictures.values()), figures, list(pictures))
    singly = options.format == "cards"
    scale = deck.usual_scale(singly) if options.scale is None else options.scale
    files = deck.singly(scale) if singly else [deck.sheet(scale)]
    return Exported(files, [msg("{n} {n:card|cards}, at {scale} pixels an inch.", n=deck.count, scale=scale)])


def _platoon_lists(design: Design | Campaign, base: Catalog, options: ExportOptions, fault: Message | None) -> bytes:
    """Each list says whether it is legal itself, so only a scenario's fault needs a line of its own."""
    catalog = catalog_for(design, base)
    footnotes: list[Text] = []
    if fault and isinstance(design, Scenario):
        footnotes.append(msg("NOT LEGAL: {reason}", reason=fault))
    if options.format == "csv":
        notes: list[Text] = []
        for platoon in design.platoons:
            notes += [line for line in (platoon.name, *verdict_lines(platoon, catalog)) if line]
            if terms := restriction_terms(platoon.restrictions, catalog):
                notes.append(msg("{name}: {rule}", name=msg("Restrictions"), rule=msg("{parts:;}", parts=terms)))
        return platoons_csv(design.platoons, notes + footnotes, catalog, options.language, options.semicolons)
    blocks = [
        list_text(platoon, catalog, options.language, options.format == "markdown") for platoon in design.platoons
    ]
    blocks += [render(line, options.language) + "\n" for line in footnotes]
    return "\n".join(blocks).encode()
