"""Flicking by hand: how far a real flick strays from the one that was meant, and so how likely it is to succeed."""

from collections.abc import Iterator
from random import Random
from statistics import NormalDist
from typing import Final, NamedTuple

from hulldown_core.flick.position import Position, Tank
from hulldown_core.flick.referee import Ruling, objects_hit, pass_completed, rule
from hulldown_core.geometry import bearing, centroid
from hulldown_core.physics.report import MAX_SPEED, Film, FlickReport
from hulldown_core.text import Message, msg

SAMPLES: Final = 144
GOLDEN: Final = (5**0.5 - 1) / 2


class FlickAim(NamedTuple):
    """Which way a token is flicked, and how hard."""

    heading: float
    speed: float


class Hand(NamedTuple):
    """How steady a player is, as standard deviations. They are assumptions, not measurements."""

    name: Message
    degrees: float
    power: float  # as a fraction of the speed

    def stray(self, aim: FlickAim, sideways: float, harder: float) -> FlickAim:
        """The flick at these two quantiles of the errors, each between 0 and 1."""
        heading = aim.heading + self.degrees * _deviations(sideways)
        speed = aim.speed * (1 + self.power * _deviations(harder))
        return FlickAim(heading % 360, min(MAX_SPEED, max(0.0, speed)))

    def flick(self, aim: FlickAim, random: Random) -> FlickAim:
        return self.stray(aim, random.random(), random.random())

    def spread(self, aim: FlickAim, samples: int = SAMPLES) -> list[FlickAim]:
        """Flicks that cover the hand's errors evenly, which converges far faster than random ones."""
        if not (self.degrees or self.power):
            return [aim]
        return [self.stray(aim, (i + 0.5) / samples, (0.5 + i * GOLDEN) % 1) for i in range(samples)]


def _deviations(quantile: float) -> float:
    return NormalDist().inv_cdf(min(max(quantile, 1e-9), 1 - 1e-9))


HANDS: Final = {
    "perfect": Hand(msg("Perfect"), 0.0, 0.0),
    "expert": Hand(msg("Expert"), 1.2, 0.08),
    "regular": Hand(msg("Regular"), 2.5, 0.15),
    "novice": Hand(msg("Novice"), 4.5, 0.25),
}


def play(position: Position, tank: Tank, aim: FlickAim) -> tuple[FlickReport, Film]:
    from hulldown_core.physics.flick import flick

    return flick(position.surface, position.bodies(), tank.id, aim.heading, aim.speed)


def straight_at(position: Position, tank: Tank, target: str) -> FlickAim:
    """A firm flick at the target's centre."""
    body = next(body for body in position.bodies() if body.id == target)
    centre = centroid(body.pose.place(body.outline)) if body.outline else body.pose.point
    return FlickAim(bearing(tank.pose.point, centre), 0.75 * MAX_SPEED)


def successes(position: Position, tank: Tank, target: str | None, flicks: list[FlickAim]) -> Iterator[bool]:
    """For each flick, whether it fells an enemy, or does what else the mode asks: a pass, a capture, a hit."""
    for aim in flicks:
        report, _ = play(position, tank, aim)
        yield _succeeded(position, tank, target, rule(position, tank, target, report))


def _succeeded(position: Position, tank: Tank, target: str | None, ruling: Ruling) -> bool:
    if position.mode.zones_are_goals:
        return any(strike.contact.struck == target for strike in ruling.strikes)
    if position.carried_by(tank):
        return any(pass_completed(tank, other, ruling) for other in position.active if other.id == target)
    if any(not position.allied(casualty.side, tank.side) for casualty in ruling.casualties):
        return True
    flag_struck = any(ruling.struck_live(flag.id) for flag in position.flags_to_capture(tank.side))
    if flag_struck and not position.is_home(tank.side, tank.pose.point):
        return True
    return not objects_hit(position, tank, ruling).isdisjoint(position.objects_left(tank.side))
