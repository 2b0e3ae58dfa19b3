"""The ways out of a file other than a PDF, for the window and the command line alike."""

from collections.abc import Callable
from pathlib import Path
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.checks import check
from hulldown_core.documents import CatalogFile, Editable, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.writer import write_whole
from hulldown_core.formats.spreadsheet.writer import catalog_csv, platoons_csv
from hulldown_core.formats.text_list.writer import list_text, verdict_lines
from hulldown_core.games import scene_of
from hulldown_core.text import Language, Message, Text, msg, render
from hulldown_printables.built_tanks import fault_in

Way: TypeAlias = Literal["text", "markdown", "csv", "table-png", "table-svg", "card-sheet", "cards"]
WAYS: Final[dict[Way, tuple[Message, str]]] = {  # each with its suffix
    "text": (msg("A list, as plain text"), "txt"),
    "markdown": (msg("A list, as Markdown"), "md"),
    "table-png": (msg("The table, as PNG"), "png"),
    "table-svg": (msg("The table, as SVG"), "svg"),
    "card-sheet": (msg("Cards, as one PNG sheet"), "png"),
    "cards": (msg("Cards, as one PNG each"), "png"),
    "csv": (msg("A spreadsheet (CSV)"), "csv"),
}
TABLE_SCALE: Final = 50


class Export(NamedTuple):
    way: Way
    language: Language = "en"
    scale: float | None = None  # pixels for an inch of the real table or card
    bare: bool = False


class Exported(NamedTuple):
    files: list[bytes]
    remarks: list[Message]

    def paths(self, path: Path) -> list[Path]:
        """Several files are numbered after the name."""
        digits = len(str(len(self.files)))
        numbered = [path.parent / f"{path.stem}-{n + 1:0{digits}}{path.suffix}" for n in range(len(self.files))]
        return numbered if len(numbered) > 1 else [path]

    def write(self, path: Path) -> None:
        for each, data in zip(self.paths(path), self.files, strict=True):
            write_whole(each, data)

    def written(self, path: Path) -> str:
        first, *others = self.paths(path)
        return f"{first} … {others[-1].name}" if others else str(first)


def ways_out(design: Editable) -> list[Way]:
    match design:
        case PlatoonFile():
            return ["text", "markdown", "card-sheet", "cards", "csv"]
        case SkirmishScenario():
            return ["table-png", "table-svg", "text", "markdown", "card-sheet", "cards", "csv"]
        case FlickScenario():
            return ["table-png", "table-svg"]
        case CatalogFile():
            return ["csv", "card-sheet", "cards"]
    return []


def exported(design: Editable, base: Catalog, export: Export, progress: Callable[[float], object] = float) -> Exported:
    """The way must be one of the design's. ReportLab loads only for pictures."""
    way, language, scale, bare = export
    catalog, fault = catalog_for(design, base), fault_in(check(design, base))
    remarks = [msg("It is not legal, and is marked so: {why}", why=fault)] if fault else []
    if way in ("table-png", "table-svg"):
        from hulldown_printables.images.raster import finest, pixels
        from hulldown_printables.images.table import Poster

        assert isinstance(design, SkirmishScenario | FlickScenario)
        poster = Poster(scene_of(design, base), design.name, fault, language, bare)
        if way == "table-svg" and scale is None:
            return Exported([poster.svg(None)], [msg("It is life size, in millimetres."), *remarks])
        scale = max(1, min(TABLE_SCALE, finest(poster.size))) if scale is None else scale
        data, (width, height) = (poster.svg if way == "table-svg" else poster.png)(scale), pixels(poster.size, scale)
        stated = msg("{width} × {height} pixels, at {n} for an inch of the table.", width=width, height=height, n=scale)
        return Exported([data], [stated, *remarks])
    assert isinstance(design, PlatoonFile | SkirmishScenario | CatalogFile)
    if way in ("card-sheet", "cards"):
        from hulldown_printables.images.cards import Deck

        deck = Deck(design, base, language, progress)
        scale = deck.usual_scale(way == "cards") if scale is None else scale
        files = deck.singly(scale) if way == "cards" else [deck.sheet(scale)]
        return Exported(
            files, [msg("{n} {n:card|cards}, at {scale} pixels an inch.", n=deck.count, scale=scale), *remarks]
        )
    if isinstance(design, CatalogFile):
        return Exported([catalog_csv(design, design.name, base, language)], remarks)
    also = [msg("NOT LEGAL: {reason}", reason=fault)] if fault and isinstance(design, SkirmishScenario) else []
    if way == "csv":
        notes: list[Text] = [line for p in design.platoons for line in (p.name, *verdict_lines(p, catalog)) if line]
        return Exported([platoons_csv(design.platoons, [*notes, *also], catalog, language)], remarks)
    lists = [list_text(platoon, catalog, language, way == "markdown") for platoon in design.platoons]
    return Exported(["\n".join([*lists, *(render(line, language) + "\n" for line in also)]).encode()], remarks)
