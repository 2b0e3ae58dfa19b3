"""What play leaves on the table that the rules do not keep: the marks of tracks, and turrets that stay turned."""

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from hulldown_core.geometry import Pose, bearing
from hulldown_core.match import Event
from hulldown_core.skirmish.cues import TakesAim
from hulldown_core.skirmish.position import Position, Tank


class Trail(NamedTuple):
    """One move."""

    tank: int
    turn: int
    start: Pose
    end: Pose

    def pose_at(self, share: float) -> Pose:
        """The rules know only its ends. Between them its centre goes straight, and it turns early."""
        start, end = self.start, self.end
        turn = swing(start.heading, end.heading) * (1 - (1 - share) ** 3)
        return Pose(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share, start.heading + turn)


class Traces(NamedTuple):
    """The trails of this turn and the one before, and the turrets that have been laid since their tanks moved."""

    trails: tuple[Trail, ...]
    turrets: Mapping[int, float]  # by tank, in degrees from its hull's heading

    def turret(self, tank: Tank) -> float:
        return self.turrets.get(tank.number, 0)

    def after(self, before: Position, event: Event) -> "Traces":
        now: Position = event.position
        if event.kind == "turn":
            return Traces(tuple(trail for trail in self.trails if trail.turn >= now.turn - 1), self.turrets)
        if isinstance(aim := event.cue, TakesAim):
            shooter = now.tanks[aim.shooter]
            angle = swing(shooter.pose.heading, bearing(shooter.pose.point, now.tanks[aim.target].pose.point))
            return Traces(self.trails, {**self.turrets, aim.shooter: 0 if shooter.kit.cannot("traverse") else angle})
        moves = [
            Trail(new.number, now.turn, old.pose, new.pose)
            for old, new in zip(before.tanks, now.tanks, strict=True)
            if old.status == "active" and old.pose != new.pose
        ]
        return Traces((*self.trails, *moves), {**self.turrets, **{move.tank: 0 for move in moves}}) if moves else self


NO_TRACES: Final = Traces((), {})


def swing(start: float, end: float) -> float:
    """The shorter way round from one heading to another, anticlockwise."""
    return (end - start + 180) % 360 - 180


def traces_of(events: Iterable[Event]) -> Traces:
    traces = NO_TRACES
    before = None
    for event in events:
        traces = traces.after(before or event.position, event)
        before = event.position
    return traces
