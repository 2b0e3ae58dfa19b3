"""What the things on the table and the rules' questions mean, for someone who has not read the rules."""

from collections.abc import Iterator

from hulldown_core.documents.conditions import Reach
from hulldown_core.flick.deployment import area_of
from hulldown_core.flick.modes.custom import condition_words
from hulldown_core.flick.position import Position, SceneryPiece
from hulldown_core.geometry import Shape, circle
from hulldown_core.match import Decision, Placing
from hulldown_core.match.briefing import term_words
from hulldown_core.match.scoreboard import Gloss
from hulldown_core.text import Message, msg


def explain_prompt(position: Position, prompt: Decision | Placing) -> Message | None:
    if prompt.topic == "command-point":
        return msg("You gain a command point for each enemy that you fell. Any that are left break a tie.")
    return None


def explain_table(position: Position) -> list[Gloss]:
    """For each flag, zone and piece of scenery."""
    found = [*_flags(position), *_zones(position)]
    found += [Gloss(piece.shape, piece.label, _scenery(position, piece)) for piece in position.scenery]
    return found


def _flags(position: Position) -> Iterator[Gloss]:
    meaning = msg("An enemy picks it up by hitting it from outside their own territory.")
    for flag in position.flags:
        if flag.carrier is None:
            disc = Shape(circle(flag.spot, position.physics.token_diameter / 2))
            yield Gloss(disc, msg("{text:cap}", text=position.label(flag.id)), meaning)


def _zones(position: Position) -> Iterator[Gloss]:
    scenario = position.scenario
    for zone in scenario.mission.zones:
        if terms := _terms_of_zone(position, zone.id):
            sentences = [*terms, msg("A tank is there when its centre is.")]
            yield Gloss(zone.shape, zone.label, msg("{sentences: }", sentences=sentences))
    for index, side in enumerate(scenario.sides):
        if side.territory and position.flags:
            meaning = msg("Its team wins by ending a move here with the enemy flag.")
            yield Gloss(Shape(side.territory), msg("Territory: {team}", team=position.team_label(index)), meaning)
        if any(tank.side == index and tank.status == "waiting" for tank in position.tanks):
            yield Gloss(Shape(area_of(scenario, index)), msg("Deployment zone"), msg("Its side's tanks start here."))


def _terms_of_zone(position: Position, zone: str) -> list[Message]:
    scenario = position.scenario
    if position.mode.zones_are_goals:
        return position.mode.goals(scenario)
    terms: list[Message] = []
    for side in scenario.sides if position.mode.by_conditions else ():
        for condition in side.conditions:
            if isinstance(condition, Reach) and condition.zone == zone:
                terms.append(term_words(side.label, condition, condition_words(scenario, condition)))
    return terms


def _scenery(position: Position, piece: SceneryPiece) -> Message:
    sentences = [msg("Fixed: a shot cannot move it.")]
    if piece.mass is not None:
        sentences = [msg("It weighs {n} g, and a shot can push it.", n=piece.mass)]
    if position.mode.has_casualties:
        sentences.append(msg("A rebound off it fells nobody."))
    if piece.id in position.unscored_objects:
        sentences.append(msg("Its bullseye marks it as an object to hit."))
    return msg("{sentences: }", sentences=sentences)
