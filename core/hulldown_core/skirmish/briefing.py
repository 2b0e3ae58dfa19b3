"""How to set up a scenario, in words that come from its own fields."""

from collections.abc import Iterator

from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.skirmish import Reserves, SkirmishScenario, SkirmishSide
from hulldown_core.match.briefing import Track
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import fixed_attacker, fixed_edges, objectives_of, target_of, turn_limit_of
from hulldown_core.skirmish.reference import deployment_order
from hulldown_core.skirmish.wording import EDGE_NAMES, ROLE_NAMES
from hulldown_core.text import Message, Text, msg


def side_summary(scenario: SkirmishScenario, index: int, catalog: Catalog, in_campaign: bool = False) -> Message:
    side = scenario.sides[index]
    attacker, edges = fixed_attacker(scenario), fixed_edges(scenario)
    # A roster's nation is the campaign's to say.
    parts: list[Text] = [] if side.brings_own and in_campaign else [catalog.nation(side.platoon.nation).name]
    if attacker is not None:
        parts.append(ROLE_NAMES["attacker" if attacker == index else "defender"])
    if edges:
        parts.append(msg("{edge} edge", edge=EDGE_NAMES[edges[index]]))
    if side.brings_own:
        parts += _what_to_bring(scenario, side, in_campaign)
    return msg("{text:cap}", text=msg("{parts:,}", parts=parts))


def _what_to_bring(scenario: SkirmishScenario, side: SkirmishSide, in_campaign: bool) -> list[Message]:
    labels = side.platoon.tank_labels()
    lent = [labels[entry.id] for entry in scenario.lent_tanks(side)]
    if in_campaign:
        parts = [msg("bring your roster")]
        if lent:
            parts.append(msg("with {tanks} on top of it", tanks=lent))
    else:
        parts = [msg("bring any platoon of up to {n} points", n=side.platoon.limit)]
        if lent:
            parts.append(msg("including {tanks}", tanks=lent))
    return parts


def _reserves_words(side: Text, reserves: Reserves) -> Message:
    return msg(
        "{side}: before deploying, hold back tanks worth at least {share}% of the platoon's points, or all but one if"
        " that cannot be done otherwise. They deploy at the start of turn {n}.",
        side=side,
        share=reserves.percent,
        n=reserves.turn,
    )


def _arrivals(scenario: SkirmishScenario, side: SkirmishSide) -> Iterator[Message]:
    samples = [entry.id for entry in scenario.sample_tanks(side)]
    for tank, label in side.tank_labels().items():
        turn = side.reinforcements.get(tank)
        if tank in side.placed:
            if tank in samples:
                yield msg("{tank} starts as the map shows only if the sample is played.", tank=label)
        elif turn and tank in samples:
            yield msg("If the sample is played, {tank} deploys at the start of turn {n}.", tank=label, n=turn)
        elif turn:
            yield msg("{tank} deploys at the start of turn {n}.", tank=label, n=turn)
    if side.reserves:
        yield _reserves_words(side.label, side.reserves)
        if side.reinforcements:
            yield msg("Tanks that are due later anyway count toward that share.")
        if side.placed:
            yield msg("Placed tanks are never held back, and with one on the table, all the others may be.")


def needs(scenario: SkirmishScenario) -> list[Message]:
    table = scenario.table
    lines = [
        msg(
            "A table of {width:length} × {depth:length}, its terrain, and a dozen dice.",
            width=table.width,
            depth=table.depth,
        ),
        msg("A model or a paper tank, and a card, for each tank."),
        msg("A measuring arrow, the critical deck, and the markers."),
    ]
    if count := len(objectives_of(scenario)):
        lines.append(msg("{n} objective {n:marker|markers}.", n=count))
    return lines


def tracks(scenario: SkirmishScenario) -> list[Track]:
    limit = turn_limit_of(scenario.mission)
    target = target_of(scenario.mission)
    found = [Track(msg("Turn"), limit or 10, bool(limit))]
    for index, side in enumerate(scenario.sides):
        if target or counts_victory_points(scenario):
            found.append(Track(msg("{side}: victory points", side=side.label), target or 10, bool(target), index))
        else:
            found.append(Track(msg("{side}: points destroyed", side=side.label), 0, side=index))
    return found


def counts_victory_points(scenario: SkirmishScenario) -> bool:
    if any(condition.points for side in scenario.sides for condition in side.conditions):
        return True
    mission_type = mission_type_of(scenario)
    return bool(objectives_of(scenario)) and not (mission_type.by_conditions or mission_type.defender_outlasts)


def set_up(scenario: SkirmishScenario) -> list[Message]:
    rules = scenario.rules
    lines: list[Message] = []
    if scenario.players_place_terrain:
        lines.append(
            msg(
                "Take turns to place four buildings and two woods, {gap:length} from each other and the edges.",
                gap=rules.terrain_gap,
            )
        )
    if fixed_attacker(scenario) is None:
        lines.append(msg("Each rolls a die; the higher chooses to attack or defend."))
    if fixed_edges(scenario) is None:
        lines.append(msg("The defender picks an edge, and the attacker takes the opposite one."))
        off_centre = any(spot != "centre" for spot in mission_type_of(scenario).objectives)
        if off_centre and scenario.mission.objectives is None:
            lines.append(msg("The map shows the objectives for a defender in the south; turn them to match."))
    if any(side.brings_own or len(side.placed) < len(side.platoon.tanks) for side in scenario.sides):
        lines.append(deployment_order(rules))
        if any(side.zone for side in scenario.sides):
            lines.append(msg("Each hull must touch its side's zone on the map."))
        else:
            lines.append(
                msg("Each hull must touch the strip {deep:length} deep along its side's edge.", deep=rules.arrow_shaft)
            )
    for side in scenario.sides:
        lines += _arrivals(scenario, side)
    lines.append(msg("Shuffle the critical deck, and lay out the markers."))
    return lines
