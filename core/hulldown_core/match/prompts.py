"""What the rules can ask, and what they tell. Sides and tanks go by their index in the scenario."""

from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.geometry import Pose
from hulldown_core.match.outcomes import EndedBy
from hulldown_core.physics.report import FlickReport
from hulldown_core.text import Message, Text

# May be said at any prompt, which is then asked again. The rules have no clock.
TIME_UP: Final = "time-is-up"


class Option(NamedTuple):
    """One possible answer, and its words."""

    key: str
    label: Text


class Decision(NamedTuple):
    """Answered with an option's key. A routine one is seldom worth a player's attention."""

    side: int
    topic: str
    question: Message
    options: tuple[Option, ...]
    default: str
    routine: bool = False
    tank: int | None = None


class Roll(NamedTuple):
    """Answered with a tuple of faces."""

    side: int
    dice: int
    question: Message


class Draw(NamedTuple):
    """Answered with the key of one of the cards left, which are listed once for each copy."""

    side: int
    cards: tuple[Option, ...]
    question: Message


class Placing(NamedTuple):
    """Answered with a pose, or where it may be declined, with that option's key."""

    side: int
    topic: str
    question: Message
    default: Pose | str
    decline: Option | None = None
    tank: int | None = None


class Flick(NamedTuple):
    """Answered with the report of what physics made of it."""

    side: int
    question: Message
    tank: int


class End(NamedTuple):
    """No winners is a draw, or a solo game that was lost."""

    winners: tuple[int, ...]
    ending: EndedBy
    reason: Message


Prompt: TypeAlias = Decision | Roll | Draw | Placing | Flick | End
Answer: TypeAlias = str | Pose | FlickReport | tuple[int, ...]
EventKind: TypeAlias = Literal["turn", "phase", "action", "detail", "damage", "result"]


class Event(NamedTuple):
    """Something that happened, for the log."""

    kind: EventKind
    message: Message
    side: int | None = None


def by_chance(asked: Roll | Draw, random: Random) -> Answer:
    # Only `random()` is promised to give the same numbers in every version of Python.
    if isinstance(asked, Roll):
        return tuple([1 + int(random.random() * 6) for _ in range(asked.dice)])
    return asked.cards[int(random.random() * len(asked.cards))].key
