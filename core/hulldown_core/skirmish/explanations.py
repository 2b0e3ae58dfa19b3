"""What the things on the table and the rules' questions mean, for someone who has not read the rules."""

from collections.abc import Iterator
from typing import Final

from hulldown_core.documents.catalog import Card, Critical
from hulldown_core.documents.conditions import Hold, Reach
from hulldown_core.documents.skirmish import Objective
from hulldown_core.geometry import Shape, circle
from hulldown_core.match import Decision, Placing
from hulldown_core.match.briefing import term_words
from hulldown_core.match.scoreboard import Gloss
from hulldown_core.skirmish.conditions import condition_words
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import (
    fixed_edges,
    fixed_zones,
    objectives_of,
    turn_limit_of,
)
from hulldown_core.skirmish.objectives import holder
from hulldown_core.skirmish.position import Position
from hulldown_core.skirmish.reference import deployment_order
from hulldown_core.skirmish.wording import describe
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import Message, msg

_TOPICS: Final = {
    "edge": msg("You deploy along it, and the attacker along the opposite one."),
    "move": msg("Each move is 1 more defence die: for this tank, and also for whatever it shoots at this turn."),
    "pivot": msg("It turns on the spot. A shot from behind the line of its front costs it a defence die."),
    "reserves": msg("A tank in reserve is safe, and does nothing, until it deploys."),
    "order": msg("They have the same initiative, so their owner chooses."),
    "initiative": msg("A higher initiative moves later and shoots sooner."),
    "friend": msg("A higher initiative moves later and shoots sooner."),
    "reroll": msg("In attack, a 4 or 5 is a hit and a 6 a critical. In defence, each 4+ cancels one."),
    "cancel": msg("Choose what is left. A hit is 1 damage, and a critical draws a card."),
    "convert": msg("A hit is 1 damage, and a critical draws a card."),
    "repair": msg("A repair usually needs a 4 or more. The critical goes, and its damage stays."),
    "discard": msg("The card is lost for the rest of this game."),
    "leave": msg("It counts toward your goal, and does not come back."),
}


def explain_prompt(position: Position, prompt: Decision | Placing) -> Message | None:
    if prompt.topic == "role":
        return deployment_order(position.rules)
    if prompt.topic == "move" and position.phase != "movement":
        return None
    return _TOPICS.get(prompt.topic)


def explain_option(position: Position, decision: Decision, key: str) -> Message | None:
    match decision.topic:
        case "role":
            return _role(position, attacks=key == "attacker")
        case "piece":
            return TERRAIN_KINDS[key].rules
        case "repair" | "discard" if decision.tank is not None:
            kit = position.tanks[decision.tank].kit
            held: list[Card | Critical] = [*kit.cards, *kit.criticals]
            for card in held:
                if card.id == key.removeprefix("repair:") and card.effects:
                    return msg("{sentences: }", sentences=[describe(effect) for effect in card.effects])
    return None


def _role(position: Position, attacks: bool) -> Message:
    scenario = position.scenario
    if attacks:
        sentences = [msg("On equal initiative, your tanks move later and shoot first.")]
    elif fixed_edges(scenario):
        sentences = [msg("On equal initiative, your tanks move first and shoot later.")]
    else:
        sentences = [msg("You pick your edge, but on equal initiative you move first and shoot later.")]
    if mission_type_of(scenario).defender_outlasts:
        limit = turn_limit_of(scenario.mission)
        task = msg("Take an objective by turn {n}.", n=limit)
        if not attacks:
            task = msg("Let the enemy take no objective until turn {n} is over.", n=limit)
        sentences.insert(0, task)
    return msg("{sentences: }", sentences=sentences)


def explain_table(position: Position) -> list[Gloss]:
    """For each objective, zone and piece of terrain."""
    objectives = position.objectives or objectives_of(position.scenario)
    found = [_objective(position, objective) for objective in objectives]
    found += _zones(position)
    found += [Gloss(feature.shape, feature.kind.name, feature.kind.rules) for feature in position.ground.features]
    return found


def _objective(position: Position, objective: Objective) -> Gloss:
    sentences = [msg("From turn 2, hold it by ending a turn with a tank in its ring, even partly, and no enemy.")]
    sentences += _terms_naming(position, objective.id)
    side = holder(position, objective)
    if side is not None:
        sentences.append(msg("{side} would hold it now.", side=position.side_label(side)))
    ring = Shape(circle(objective.point, position.rules.arrow_length))
    return Gloss(ring, msg("Objective {name}", name=objective.label), msg("{sentences: }", sentences=sentences))


def _zones(position: Position) -> Iterator[Gloss]:
    for zone in position.scenario.mission.zones:
        terms = _terms_naming(position, zone.id)
        if terms:
            sentences = [*terms, msg("A tank is there if its hull touches the zone at the end of a turn.")]
            yield Gloss(zone.shape, zone.label, msg("{sentences: }", sentences=sentences))
    if any(tank.status == "waiting" for tank in position.tanks):
        zones = position.zones or [Shape(outline) for outline in fixed_zones(position.scenario).values()]
        for shape in zones:
            yield Gloss(shape, msg("Deployment zone"), msg("A tank deploys with its hull touching its side's zone."))


def _terms_naming(position: Position, place: str) -> list[Message]:
    scenario = position.scenario
    terms: list[Message] = []
    for side in scenario.sides if mission_type_of(scenario).by_conditions else ():
        for condition in side.conditions:
            match condition:
                case Hold(objective=named) | Reach(zone=named) if named == place:
                    terms.append(term_words(side.label, condition, condition_words(scenario, condition)))
    return terms
