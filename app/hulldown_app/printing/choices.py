"""What was chosen in the system's print dialog, and what that means for a pack."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple, TypeAlias

from PySide6.QtGui import QPageRanges, QPageSize

from hulldown_core.text import Message, UserError, msg
from hulldown_printables.options import PAPER_SIZES, UNPRINTABLE, Options, Paper, Sides, Size

PageSet: TypeAlias = Literal["all", "odd", "even"]
Leaf: TypeAlias = list[int | None]  # the pages on one sheet of paper, where None is a blank side

PAGE_SIZE_IDS: Final[dict[Paper, QPageSize.PageSizeId]] = {
    "a4": QPageSize.PageSizeId.A4,
    "letter": QPageSize.PageSizeId.Letter,
}
SAME_PAPER: Final = 1.0  # millimetres, since drivers round their sizes


class PrintChoices(NamedTuple):
    """The dialog's settings, as plain values."""

    paper: QPageSize
    other_papers: tuple[QPageSize, ...] = ()  # that the printer takes
    ranges: str = ""  # such as "2,4-7", or empty for every page
    page_set: PageSet = "all"
    reverse: bool = False
    copies: int = 1  # that Hulldown must make itself
    collate: bool = True
    sides: Sides = "single"
    grey: bool = False
    landscape: bool = False
    several_to_a_side: bool = False
    unprintable: float = 0  # the printer's widest margin, in millimetres
    margin: float = 0  # the widest in the dialog
    stopped: bool = False


class PaperPlan(NamedTuple):
    """A way to print with nothing cropped or scaled."""

    action: Message
    layout: Paper
    paper: QPageSize


def size_of(paper: QPageSize) -> Size:
    size = paper.size(QPageSize.Unit.Millimeter)
    return size.width(), size.height()


def is_paper(paper: QPageSize, layout: Paper) -> bool:
    return all(abs(a - b) <= SAME_PAPER for a, b in zip(size_of(paper), PAPER_SIZES[layout], strict=True))


def paper_name(layout: Paper) -> Message | str:
    return "A4" if layout == "a4" else msg("Letter")


def _name_of(paper: QPageSize) -> Message | str:
    return next((paper_name(layout) for layout in PAPER_SIZES if is_paper(paper, layout)), paper.name())


def _holds(paper: QPageSize, layout: Paper) -> bool:
    return all(a >= b - SAME_PAPER for a, b in zip(size_of(paper), PAPER_SIZES[layout], strict=True))


def paper_plans(choices: PrintChoices, layout: Paper) -> list[PaperPlan]:
    """The likeliest first. There are none if the printer takes no paper that is large enough."""
    chosen = choices.paper
    if is_paper(chosen, layout):
        return [PaperPlan(msg("Print anyway"), layout, chosen)]
    plans: dict[Paper, PaperPlan] = {}
    for paper in (chosen, *choices.other_papers):
        for fitting in PAPER_SIZES:
            if is_paper(paper, fitting):
                name = paper_name(fitting)
                action = msg("Print on {paper}", paper=name) if fitting == layout else _lay_out_for(name)
                plans.setdefault(fitting, PaperPlan(action, fitting, paper))
    for fitting in (layout, *PAPER_SIZES):
        if _holds(chosen, fitting) and not is_paper(chosen, fitting):
            centred = PaperPlan(msg("Centre it on {paper}", paper=chosen.name()), fitting, chosen)
            return [centred, *plans.values()]
    return list(plans.values())


def _lay_out_for(name: Message | str) -> Message:
    return msg("Lay it out for {paper}", paper=name)


def cautions(choices: PrintChoices, options: Options) -> Iterator[Message]:
    """All that the user should hear before any paper is spent."""
    if not is_paper(choices.paper, options.paper):
        yield msg(
            "The paper is set to {chosen}, but the pack is laid out for {layout}.",
            chosen=_name_of(choices.paper),
            layout=paper_name(options.paper),
        )
    if choices.landscape:
        yield msg("Landscape would crop the pages, so they will be printed upright.")
    if choices.several_to_a_side:
        yield msg("Several pages to a sheet would not be at true size, so each will have its own.")
    if choices.unprintable > UNPRINTABLE:
        yield msg(
            "This printer leaves up to {margin:.1f} mm blank at an edge, and the pack comes within {reach:.1f} mm."
            " The ruler, or the edge of a card or a piece, may be cut off.",
            margin=choices.unprintable,
            reach=UNPRINTABLE,
        )
    if choices.margin > max(choices.unprintable, UNPRINTABLE):
        yield msg("The pack has margins of its own, so the dialog's will not be used.")
    if options.duplex and choices.sides == "single":
        yield msg("The pack has backs, but printing is one-sided, so they will be on sheets of their own.")
    elif options.duplex and choices.sides != options.sides:
        yield msg("The printer turns the sheet on the other edge, so the backs will not match their fronts.")
    elif not options.duplex and choices.sides != "single":
        yield msg("The pack is one-sided, but printing is two-sided, so what you cut out will have a page on its back.")
    if choices.stopped:
        yield msg("The printer is stopped or has a fault, so the job may wait in its queue.")


def page_order(choices: PrintChoices, count: int, has_backs: bool) -> list[int | None]:
    """The pages to send, from 0, with None for a blank side. Raises UserError if there are none."""
    leaves = _leaves(_wanted_pages(choices, count), choices.sides != "single", has_backs)
    if not leaves:
        raise UserError(msg("none of the chosen pages is in the pack, which has {n}", n=count))
    if choices.reverse:
        leaves.reverse()
    if choices.collate:
        leaves *= choices.copies
    else:
        leaves = [leaf for leaf in leaves for _ in range(choices.copies)]
    return [page for leaf in leaves for page in leaf]


def _wanted_pages(choices: PrintChoices, count: int) -> list[int]:
    pages = {"all": range(count), "odd": range(0, count, 2), "even": range(1, count, 2)}[choices.page_set]
    ranges = QPageRanges.fromString(choices.ranges)
    return [page for page in pages if ranges.isEmpty() or ranges.contains(page + 1)]


def _leaves(pages: list[int], two_sided: bool, has_backs: bool) -> list[Leaf]:
    """Whole sheets are what is reversed and copied, so that no back lands behind another front."""
    if not two_sided:
        return [[page] for page in pages]
    leaves: dict[int, Leaf] = {}
    for place, page in enumerate(pages):
        sheet, side = divmod(page if has_backs else place, 2)
        leaves.setdefault(sheet, [None, None])[side] = page
    return list(leaves.values())
