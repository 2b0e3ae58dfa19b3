"""One PDF with all that some files need: sheets first, then cards on shared pages, then things to cut out."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import FLICK, SKIRMISH
from hulldown_core.text import Message, UserError, msg
from hulldown_printables import font
from hulldown_printables.contents import PrintSource
from hulldown_printables.options import Options
from hulldown_printables.pack_items import PackItems
from hulldown_printables.pages.calibration import calibration
from hulldown_printables.pages.imposition import impose, one_to_a_page
from hulldown_printables.pages.nesting import largest_first, nest
from hulldown_printables.pen import PEN_LOCK, Bookmark, Pen

CHARACTERS_SHOWN = 20
# Of the progress bar. The rest is for writing the file.
GATHERING_SHARE = 0.45
DRAWING_SHARE = 0.5


class Pack(NamedTuple):
    """A finished PDF, and what the user should know of it."""

    pdf: bytes
    pages: int
    bookmarks: list[Bookmark]
    warnings: list[Message]


def pack(
    sources: Sequence[PrintSource], base: Catalog, options: Options, progress: Callable[[float], None] = lambda _: None
) -> Pack:
    """The same input gives the same bytes. `progress` is told the fraction done, and may raise to cancel."""
    with PEN_LOCK:
        options = options.checked().in_force()
        pen = Pen(options, msg("{parts:,}", parts=[source.design.name for source in sources]), page=options.page_size)
        items = PackItems(pen, base)
        for done, source in enumerate(sources):
            for fraction in items.add(source):
                progress(GATHERING_SHARE * (done + fraction) / len(sources))
        for done, _ in enumerate(_draw(pen, items)):
            progress(GATHERING_SHARE + DRAWING_SHARE * done / items.count)
        if options.calibration:
            calibration(pen)
        pages = pen.page - 1
        if not pages:
            raise UserError(msg("nothing is chosen to print"))
        return Pack(pen.finish(), pages, pen.bookmarks, _warnings(pen))


def _draw(pen: Pen, items: PackItems) -> Iterator[None]:
    """Yields after each item, for progress."""
    if pen.options.print_shop:
        yield from one_to_a_page(pen, items.decks())
        return
    for sheet in items.sheets:
        sheet()
        yield
    yield from impose(pen, items.own_decks())
    yield from nest(
        pen, items.skirmish_aids + largest_first(items.templates), SKIRMISH.credit, items.fault, items.heading
    )
    yield from nest(pen, items.flick_aids, FLICK.credit, items.fault, items.heading)
    for table in items.tables:
        yield from _draw(pen, table)


def _warnings(pen: Pen) -> list[Message]:
    """Each once, and last of all, the characters that the font lacks."""
    by_words = {pen.words(warning): warning for warning in pen.warnings}
    warnings = list(by_words.values())
    if pen.shortened:
        words, page = next(iter(pen.shortened.items()))
        warnings.append(
            msg(
                "{n} {n:label is|labels are} too long to fit, and {n:ends|end} in “…”. See “{start}…” on page {page}.",
                n=len(pen.shortened),
                start=words[:CHARACTERS_SHOWN],
                page=page,
            )
        )
    missing = sorted(filter(font.lacks, pen.characters))
    if len(missing) > CHARACTERS_SHOWN:
        missing[CHARACTERS_SHOWN:] = ["…"]
    if missing:
        warnings.append(msg("The font cannot print these characters properly: {shown: }", shown=missing))
    return warnings
