"""Turns a game's events into beats: the short acts that the table plays one after another."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple, TypeAlias

from hulldown_core.match import Event
from hulldown_core.skirmish.cues import CriticalDrawn, DiceTest, DiceThrown, ShotSettled, TakesAim
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.traces import Traces, Trail, traces_of

DRIVING_SPEED = 260  # millimetres a second
LAST_WORDS = 0.7  # seconds to read what ends a script and has no act of its own


class Drives(NamedTuple):
    """A tank moves or pivots, and its turret swings back to the front."""

    trail: Trail
    turret: float


class Traverses(NamedTuple):
    """A turret is laid on its target."""

    shooter: Tank
    start: float
    end: float


class Fires(NamedTuple):
    """The shell flies, once the dice have said where."""

    settled: ShotSettled


class Damaged(NamedTuple):
    """A tank loses hull."""

    tank: Tank
    damage: int


class BlowsUp(NamedTuple):
    """A tank becomes a wreck."""

    tank: Tank


class Noticed(NamedTuple):
    """A tank comes on to the table, or leaves it."""

    tank: Tank


class TurnBegins(NamedTuple):
    """Its number crosses the table."""

    turn: int


Cue: TypeAlias = DiceThrown | ShotSettled | CriticalDrawn | DiceTest
Act: TypeAlias = Cue | Drives | Traverses | Fires | Damaged | BlowsUp | Noticed | TurnBegins | None


class Beat(NamedTuple):
    """One act, and all that is still around it. With no act, there are only words to read."""

    act: Act
    seconds: float
    position: Position
    traces: Traces
    told: int  # how many of the game's events the log shows meanwhile
    caption: tuple[Event, ...]


def script(events: Sequence[Event], start: int) -> list[Beat]:
    """The beats of a game's events, from the one at `start` on."""
    beats: list[Beat] = []
    traces = traces_of(events[:start])
    for index in range(start, len(events)):
        event = events[index]
        before = events[max(0, index - 1)].position
        after = traces.after(before, event)
        for act, seconds in list(_acts(before, event, traces, after)) or [(None, _reading_time(event))]:
            # A tank lays its own trail as it drives, and the log does not give away dice that are still rolling.
            shown = traces if isinstance(act, Drives) else after
            told = index if isinstance(act, DiceThrown | DiceTest | ShotSettled) else index + 1
            beats.append(Beat(act, seconds, event.position, shown, told, _caption(events, index)))
        traces = after
    if beats and beats[-1].act is None and beats[-1].caption[-1].kind != "phase":
        beats[-1] = beats[-1]._replace(seconds=LAST_WORDS)
    return beats


def _acts(before: Position, event: Event, traces: Traces, after: Traces) -> Iterator[tuple[Act, float]]:
    position: Position = event.position
    for old, new in zip(before.tanks, position.tanks, strict=True):
        if old.status != new.status:
            yield (BlowsUp(new), 1.1) if new.destroyed else (Noticed(new), 0.4)
        elif new.status == "active" and old.pose != new.pose:
            trail = Trail(new.number, position.turn, old.pose, new.pose)
            yield Drives(trail, traces.turret(old)), 0.3 + dist(old.pose.point, new.pose.point) / DRIVING_SPEED
        elif new.status == "active" and new.damage > old.damage:
            yield Damaged(new, new.damage - old.damage), 0.7
    if event.kind == "turn" and position.turn:
        yield TurnBegins(position.turn), 0.9
    match cue := event.cue:
        case TakesAim(number):
            shooter = position.tanks[number]
            yield Traverses(shooter, traces.turret(shooter), after.turret(shooter)), 0.5
        case DiceThrown():
            yield cue, 0.8
        case ShotSettled(scored, left):
            yield cue, 0.3 if scored == left else 0.9
            yield Fires(cue), 0.6
        case CriticalDrawn():
            yield cue, 1.9
        case DiceTest():
            yield cue, 1.1


def _reading_time(event: Event) -> float:
    """A detail needs little, since it stays in the caption while its action goes on."""
    return {"detail": 0.15, "phase": 0.35}.get(event.kind, 0.55)


def _caption(events: Sequence[Event], index: int) -> tuple[Event, ...]:
    """The action under way, and those of its details that the table has no other way to show."""
    details: list[Event] = []
    for event in reversed(events[: index + 1]):
        is_headline = event.kind not in ("detail", "damage") or (event.kind == "damage" and event is events[index])
        if is_headline:
            return event, *details
        if event.kind == "detail" and not isinstance(event.cue, DiceThrown | ShotSettled):
            details.insert(0, event)
    return tuple(details)
