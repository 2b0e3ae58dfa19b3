"""What the rules can ask, and what they tell. Sides and tanks go by their index in the scenario."""

from random import Random
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from hulldown_core.geometry import Pose
from hulldown_core.match.outcomes import EndedBy
from hulldown_core.match.values import Value
from hulldown_core.physics.report import FlickReport
from hulldown_core.text import Message, Text

# May be said at any prompt, which is then asked again. The rules have no clock.
TIME_UP: Final = "time-is-up"


class Option(Value):
    """One possible answer, and its words."""

    def __init__(self, key: str, label: Text) -> None:
        self.key: Final = key
        self.label: Final = label


class Decision(Value):
    """Answered with an option's key. A routine one is seldom worth a player's attention."""

    def __init__(
        self,
        side: int,
        topic: str,
        question: Message,
        options: tuple[Option, ...],
        default: str,
        routine: bool = False,
        tank: int | None = None,
    ) -> None:
        self.side: Final = side
        self.topic: Final = topic
        self.question: Final = question
        self.options: Final = options
        self.default: Final = default
        self.routine: Final = routine
        self.tank: Final = tank


class Roll(Value):
    """Answered with a tuple of faces."""

    def __init__(self, side: int, dice: int, question: Message) -> None:
        self.side: Final = side
        self.dice: Final = dice
        self.question: Final = question


class Draw(Value):
    """Answered with the key of one of the cards left, which are listed once for each copy."""

    def __init__(self, side: int, cards: tuple[Option, ...], question: Message) -> None:
        self.side: Final = side
        self.cards: Final = cards
        self.question: Final = question


class Placing(Value):
    """Answered with a pose, or where it may be declined, with that option's key."""

    def __init__(
        self,
        side: int,
        topic: str,
        question: Message,
        default: Pose | str,
        decline: Option | None = None,
        tank: int | None = None,
    ) -> None:
        self.side: Final = side
        self.topic: Final = topic
        self.question: Final = question
        self.default: Final = default
        self.decline: Final = decline
        self.tank: Final = tank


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
    called_late: bool = False  # time was called after the turn had been scored


Prompt: TypeAlias = Decision | Roll | Draw | Placing | Flick | End
Answer: TypeAlias = str | Pose | FlickReport | tuple[int, ...]
EventKind: TypeAlias = Literal["turn", "phase", "action", "detail", "damage", "result"]


class Event(NamedTuple):
    """Something that happened, for the log and for the table to act out."""

    kind: EventKind
    message: Message
    side: int | None = None
    position: Any = None  # of whichever game this is, as the event leaves it
    cue: Any = None  # what the position does not say, in that game's own terms


def by_chance(asked: Roll | Draw, random: Random) -> Answer:
    # Only `random()` is promised to give the same numbers in every version of Python.
    if isinstance(asked, Roll):
        return tuple([1 + int(random.random() * 6) for _ in range(asked.dice)])
    return asked.cards[int(random.random() * len(asked.cards))].key
