"""What an event adds to its position, for a table that acts it out. The latest shot is the position's own."""

from typing import Literal, NamedTuple

from hulldown_core.dice.tally import Result
from hulldown_core.documents.catalog import Critical
from hulldown_core.text import Text


class TakesAim(NamedTuple):
    """A shot is declared."""

    shooter: int
    target: int


class DiceThrown(NamedTuple):
    """One of the shot's two rolls now lies on the table."""

    pool: Literal["attack", "defence"]
    kept: tuple[int, ...]  # the faces that a re-roll left alone


class ShotSettled(NamedTuple):
    """What the attack dice scored, and what is left of it after cancelling."""

    scored: Result
    left: Result


class DiceTest(NamedTuple):
    """A roll for one tank, outside any shot: mines, a repair, or Cautious."""

    tank: int
    faces: tuple[int, ...]
    needed: int
    purpose: Text
    harmful: bool = False


class CriticalDrawn(NamedTuple):
    """A tank takes this card."""

    tank: int
    card: Critical
