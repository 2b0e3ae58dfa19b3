"""One PDF with all that some files need: sheets first, then cards on shared pages, then things to cut out."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import FLICK, SKIRMISH
from hulldown_core.text import Message, UserError, msg
from hulldown_printables import font
from hulldown_printables.contents import PART_NAMES, PrintSource
from hulldown_printables.options import Options
from hulldown_printables.pack_items import PackItems
from hulldown_printables.pages.calibration import calibration
from hulldown_printables.pages.imposition import impose
from hulldown_printables.pages.nesting import nest
from hulldown_printables.pen import DRAWING, Pen

CHARACTERS_SHOWN = 20


class Pack(NamedTuple):
    pdf: bytes
    pages: int
    bookmarks: list[tuple[int, str]]  # each with its page, from 1
    warnings: list[Message]


def pack(
    sources: Sequence[PrintSource], base: Catalog, options: Options, progress: Callable[[float], None] = lambda _: None
) -> Pack:
    """The same input gives the same bytes. `progress` is told the fraction done, and may raise to cancel."""
    with DRAWING:
        pen = Pen(options.checked(), msg("{parts:,}", parts=[source.design.name for source in sources]))
        gathered = PackItems(pen, base)
        for done, source in enumerate(sources):
            for fraction in gathered.add(source):
                progress(0.45 * (done + fraction) / len(sources))
        for done, _ in enumerate(_draw(pen, gathered)):
            progress(0.45 + 0.5 * done / gathered.count)
        if options.calibration:
            calibration(pen)
        pages = pen.page - 1
        if not pages:
            raise UserError(msg("nothing is chosen to print"))
        return Pack(pen.finish(), pages, pen.bookmarks, _warnings(pen))


def _draw(pen: Pen, gathered: PackItems) -> Iterator[None]:
    for sheet in gathered.sheets:
        sheet()
        yield
    yield from impose(pen, [(name, face) for part, name in PART_NAMES.items() for face in gathered.cards[part]])
    yield from nest(pen, gathered.skirmish_aids, SKIRMISH.credit, gathered.fault)
    templates = sorted(gathered.templates, key=lambda cutout: -cutout.width * cutout.height)
    yield from nest(pen, templates, SKIRMISH.credit, gathered.fault)
    yield from nest(pen, gathered.flick_aids, FLICK.credit, gathered.fault)


def _warnings(pen: Pen) -> list[Message]:
    warnings = list({pen.words(warning): warning for warning in pen.warnings}.values())
    if missing := sorted(filter(font.lacks, pen.characters)):
        shown = missing[:CHARACTERS_SHOWN] + ["…"] * (len(missing) > CHARACTERS_SHOWN)
        warnings.append(msg("The font cannot print these characters properly: {shown: }", shown=shown))
    return warnings
