"""How a pack is produced."""

from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from hulldown_core.text import LANGUAGES, Language, UserError, msg

Paper: TypeAlias = Literal["a4", "letter"]
Ink: TypeAlias = Literal["colour", "low"]
Sides: TypeAlias = Literal["single", "fold", "long-edge", "short-edge"]
Size: TypeAlias = tuple[float, float]

PAPER_SIZES: Final[dict[Paper, Size]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
CARD_SIZES: Final[dict[str, Size]] = {"standard": (63, 88), "mini": (44, 68), "bridge": (57, 89), "tarot": (70, 120)}
SMALLEST_CARD: Final[Size] = (41, 63)
LARGEST_CARD: Final[Size] = (105, 148)
MOST_BLEED: Final = 5.0
MOST_OFFSET: Final = 10.0
TOKEN_SIZES: Final = (8.0, 30.0)


class Options(NamedTuple):
    """Lengths are millimetres."""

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

    @property
    def duplex(self) -> bool:
        return self.sides in ("long-edge", "short-edge")

    def checked(self) -> "Options":
        """Raises UserError for anything that a flag or a stored setting has put out of range."""
        choices = (self.paper, get_args(Paper)), (self.ink, get_args(Ink)), (self.sides, get_args(Sides))
        for value, allowed in (*choices, (self.language, tuple(LANGUAGES))):
            if value not in allowed:
                raise UserError(msg("must be {options:or}", options=list(allowed)))
        (width, height), (right, up) = self.card_size, self.offset
        for what, length, least, most in (
            (msg("a card's width"), width, SMALLEST_CARD[0], LARGEST_CARD[0]),
            (msg("a card's height"), height, SMALLEST_CARD[1], LARGEST_CARD[1]),
            (msg("the bleed"), self.bleed, 0, MOST_BLEED),
            (msg("the offset"), right, -MOST_OFFSET, MOST_OFFSET),
            (msg("the offset"), up, -MOST_OFFSET, MOST_OFFSET),
            (msg("a token's diameter"), TOKEN_SIZES[0] if self.token is None else self.token, *TOKEN_SIZES),
        ):
            if not least <= length <= most:
                raise UserError(msg("{what} must be from {least} to {most} mm", what=what, least=least, most=most))
        return self
