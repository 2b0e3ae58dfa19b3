"""What a user can choose about a pack. This module loads no PDF library."""

from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.text import Language

Paper: TypeAlias = Literal["a4", "letter"]
PAPER_SIZES: Final[dict[Paper, tuple[float, float]]] = {"a4": (210, 297), "letter": (215.9, 279.4)}


class Options(NamedTuple):
    paper: Paper = "a4"
    language: Language = "en"
