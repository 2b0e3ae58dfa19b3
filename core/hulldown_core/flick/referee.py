"""Reads the contacts of a flick, and rules on each turret (section 4). It never runs any physics."""

from math import dist
from typing import NamedTuple

from hulldown_core.flick.position import Position, Tank
from hulldown_core.geometry import EPSILON, Point
from hulldown_core.physics.report import Contact, FlickReport
from hulldown_core.text import Message, msg


class Strike(NamedTuple):
    """A contact, and whether its striker was live; if not, why not."""

    contact: Contact
    spent: Message | None

    @property
    def live(self) -> bool:
        return self.spent is None


class TurretRuling(NamedTuple):
    """What becomes of a tank whose turret has left its circle, and why."""

    tank: Tank
    casualty: bool  # otherwise a foul
    reason: Message


class Ruling(NamedTuple):
    """The referee's reading of one flick."""

    strikes: list[Strike]
    verdicts: list[TurretRuling]
    stray: bool  # a called shot that first touched something else

    @property
    def casualties(self) -> list[Tank]:
        return [verdict.tank for verdict in self.verdicts if verdict.casualty]

    @property
    def fouls(self) -> list[Tank]:
        return [verdict.tank for verdict in self.verdicts if not verdict.casualty]

    def struck_live(self, body: str) -> bool:
        return not self.stray and any(strike.live and strike.contact.struck == body for strike in self.strikes)


def rule(position: Position, shooter: Tank, target: str | None, report: FlickReport) -> Ruling:
    """With no target declared, any first touch will do."""
    strikes = _strikes(position, shooter, report.contacts)
    first = report.contacts[0].struck if report.contacts else target
    stray = position.scenario.rules.called_shots and target not in (None, first)
    harmless = None
    if stray:
        harmless = msg("the shot was called, and touched something else first")
    elif not position.mode.has_casualties:
        harmless = msg("this mode has no casualties")
    elif position.carried_by(shooter):
        harmless = msg("a pass causes no casualties")
    verdicts: list[TurretRuling] = []
    for tank in position.active:
        rest = report.rest.get(tank.id, tank.pose)
        if tank.id != shooter.id and (rest is None or _is_out(position, tank, rest.point)):
            verdicts.append(_verdict(position, tank, strikes, harmless))
    return Ruling(strikes, verdicts, stray)


def _is_out(position: Position, tank: Tank, centre: Point) -> bool:
    clear = (position.physics.circle_diameter + position.physics.token_diameter) / 2
    return dist(centre, tank.pose.point) >= clear - EPSILON


def _strikes(position: Position, shooter: Tank, contacts: tuple[Contact, ...]) -> list[Strike]:
    """4.2. A body is live while `spent` holds None for it."""
    scenery = {piece.id: piece for piece in position.scenery}
    spent: dict[str, Message | None] = {shooter.id: None}
    strikes: list[Strike] = []
    for contact in contacts:
        why = spent.get(contact.striker, msg("the shot had not reached it"))
        strikes.append(Strike(contact, why))
        if contact.at_rest:
            spent[contact.struck] = why
        for body, other in ((contact.striker, contact.struck), (contact.struck, contact.striker)):
            if other not in scenery or spent.get(body):
                continue
            # Any scenery spends a token, but only fixed scenery spends other scenery.
            touched = scenery[other]
            if body not in scenery or touched.mass is None:
                spent[body] = msg("{body} had touched {scenery}", body=position.label(body), scenery=touched.label)
    return strikes


def _verdict(position: Position, tank: Tank, strikes: list[Strike], harmless: Message | None) -> TurretRuling:
    """4.3."""
    on_it = [strike for strike in strikes if strike.contact.struck == tank.id]
    in_circle = [strike for strike in on_it if not _is_out(position, tank, strike.contact.struck_centre)]
    if not in_circle:
        return TurretRuling(
            tank, False, msg("Foul on {tank}: nothing struck its turret in the circle.", tank=tank.label)
        )
    last = in_circle[-1]
    striker = position.label(last.contact.striker)
    if why := harmless or last.spent:
        reason = msg(
            "Foul on {tank}: {striker} knocked its turret out, but {why}.", tank=tank.label, striker=striker, why=why
        )
        return TurretRuling(tank, False, reason)
    if last.contact.striker == strikes[0].contact.striker:
        how = msg("a direct hit from {striker}", striker=striker)
    elif any(piece.id == last.contact.striker for piece in position.scenery):
        how = msg("{striker}, pushed by the shot", striker=striker)
    else:
        how = msg("a rebound from {striker}", striker=striker)
    return TurretRuling(tank, True, msg("{tank} is a casualty, knocked out by {how}.", tank=tank.label, how=how))


def objects_hit(position: Position, shooter: Tank, ruling: Ruling) -> set[str]:
    """Scenery that the flicked token touched before any other, or that a live body moved."""
    if ruling.stray:
        return set()
    scenery = {piece.id: piece for piece in position.scenery}
    pairs = [(strike.contact.striker, strike.contact.struck) for strike in ruling.strikes]
    touched = [body for pair in pairs if shooter.id in pair for body in pair if body in scenery]
    moved = [name for name, piece in scenery.items() if piece.mass is not None and ruling.struck_live(name)]
    return {*touched[:1], *moved}


def pass_completed(shooter: Tank, receiver: Tank, ruling: Ruling) -> bool:
    live = [strike.contact for strike in ruling.strikes if strike.live]
    return not ruling.stray and any(contact.striker == shooter.id and contact.struck == receiver.id for contact in live)
