"""How a pack is produced."""

from collections.abc import Iterable
from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from hulldown_core.text import LANGUAGES, UNITS, Language, Message, Unit, UserError, msg

Paper: TypeAlias = Literal["a4", "letter"]
Ink: TypeAlias = Literal["colour", "low"]
Sides: TypeAlias = Literal["single", "fold", "long-edge", "short-edge"]
Size: TypeAlias = tuple[float, float]

MM_PER_INCH: Final = 25.4
POINTS_PER_MM: Final = 72 / MM_PER_INCH

PAPER_SIZES: Final[dict[Paper, Size]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
CARD_SIZES: Final[dict[str, Size]] = {"standard": (63, 88), "mini": (44, 68), "bridge": (57, 89), "tarot": (70, 120)}
SMALLEST_CARD: Final[Size] = (41, 63)
LARGEST_CARD: Final[Size] = (105, 148)
MOST_BLEED: Final = 5.0
SHOP_BLEED: Final = 3.0
MOST_OFFSET: Final = 10.0
SMALLEST_TOKEN: Final = 8.0
LARGEST_TOKEN: Final = 30.0
# Printers cannot reach the paper's edge, and marks that do make viewers shrink the page.
UNPRINTABLE: Final = 4.5


class Options(NamedTuple):
    """The choices that hold for a whole pack. Lengths are millimetres."""

    paper: Paper = "a4"
    language: Language = "en"
    ink: Ink = "colour"
    card_size: Size = CARD_SIZES["standard"]
    crop_marks: bool = True
    bleed: float = 0
    sides: Sides = "single"
    offset: Size = (0, 0)  # moves the backs of a duplex print right and up, as one looks at them
    token: float | None = None  # the diameter of the user's flick tokens, in place of the scenario's
    calibration: bool = False
    unit: Unit = "cm"  # of the lengths that sheets give
    exact_figures: bool = False  # whether a mission's sheet also places each piece to the millimetre
    print_shop: bool = False  # only the cards, with a page for each front and each back

    @property
    def duplex(self) -> bool:
        return self.sides in ("long-edge", "short-edge")

    @property
    def page_size(self) -> Size:
        if not self.print_shop:
            return PAPER_SIZES[self.paper]
        width, height = self.card_size
        bleeds = 2 * self.in_force().bleed
        return width + bleeds, height + bleeds

    def in_force(self) -> "Options":
        """A print shop always needs bleed, and lines up the two sides itself."""
        if not self.print_shop:
            return self
        return self._replace(bleed=self.bleed or SHOP_BLEED, sides="single", calibration=False)

    def checked(self) -> "Options":
        """Raises UserError for anything that a flag or a stored setting has put out of range."""
        _require_one_of(get_args(Paper), self.paper)
        _require_one_of(get_args(Ink), self.ink)
        _require_one_of(get_args(Sides), self.sides)
        _require_one_of(LANGUAGES, self.language)
        _require_one_of(UNITS, self.unit)
        width, height = self.card_size
        _require_within(msg("a card's width"), width, SMALLEST_CARD[0], LARGEST_CARD[0])
        _require_within(msg("a card's height"), height, SMALLEST_CARD[1], LARGEST_CARD[1])
        _require_within(msg("the bleed"), self.bleed, 0, MOST_BLEED)
        right, up = self.offset
        _require_within(msg("the offset"), right, -MOST_OFFSET, MOST_OFFSET)
        _require_within(msg("the offset"), up, -MOST_OFFSET, MOST_OFFSET)
        if self.token is not None:
            _require_within(msg("a token's diameter"), self.token, SMALLEST_TOKEN, LARGEST_TOKEN)
        return self


def _require_one_of(allowed: Iterable[str], value: str) -> None:
    choices = list(allowed)
    if value not in choices:
        raise UserError(msg("must be {options:or}", options=choices))


def _require_within(what: Message, length: float, least: float, most: float) -> None:
    if not least <= length <= most:
        raise UserError(msg("{what} must be from {least} to {most} mm", what=what, least=least, most=most))
