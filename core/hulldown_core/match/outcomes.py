"""How an answer can fail and a game can end. Python's own base classes keep these apart from the compiled modules."""

from enum import StrEnum, auto

from hulldown_core.text import UserError


class Refused(UserError):
    """The rules do not allow that answer."""


class EndedBy(StrEnum):
    """What brought a game to its end, whoever won."""

    ANNIHILATION = auto()
    OBJECTIVE = auto()
    TURN_LIMIT = "turn-limit"
    TIME_LIMIT = "time-limit"
    WITHDRAWAL = auto()
    STALEMATE = auto()
