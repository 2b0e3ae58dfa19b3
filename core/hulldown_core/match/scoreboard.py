"""What a player of either game is told while it is played: how it stands, and what things on the table mean."""

from typing import NamedTuple

from hulldown_core.documents.conditions import Goal, Hold
from hulldown_core.geometry import Shape
from hulldown_core.text import Message, Text, msg


class TeamScore(NamedTuple):
    """One side, or the sides of a team: its score, and what it must do."""

    sides: tuple[int, ...]
    score: Text
    goals: list[Message]


class Scoreboard(NamedTuple):
    """How a game stands."""

    stage: Message
    time_left: Message
    measure: Message  # what the scores count
    teams: list[TeamScore]


class Gloss(NamedTuple):
    """What something on the table means for play."""

    shape: Shape
    name: Text
    meaning: Text


def out_of(score: int, most: int | None) -> Text:
    return f"{score}/{most}" if most else str(score)


def goal_words(condition: Goal, deed: Message, achieved: bool) -> Message:
    """A condition of a custom mission, said to the side that has it."""
    if not condition.points:
        goal = msg("Win by {deed}.", deed=deed)
    elif isinstance(condition, Hold):
        goal = msg("{n} {n:point|points} each turn for {deed}.", n=condition.points, deed=deed)
    else:
        goal = msg("{n} {n:point|points} for {deed}.", n=condition.points, deed=deed)
    return msg("{sentences: }", sentences=["✓", goal]) if achieved else goal


def target_words(target: int) -> Message:
    return msg("Be first to {n} {n:point|points}.", n=target)


def stop_them() -> Message:
    return msg("Keep the enemy from its goal.")
