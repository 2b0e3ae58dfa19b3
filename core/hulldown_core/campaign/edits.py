"""Edits to a campaign's design."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import TypedDict, Unpack

from hulldown_core.campaign.casting import adopted, following_faction, is_named_after_factions, named_after_factions
from hulldown_core.campaign.graph import exits, seats_of
from hulldown_core.documents import Campaign, Scenario, SkirmishScenario
from hulldown_core.documents.campaign import ANY_RESULT, Chapter, Ending, Faction, Node
from hulldown_core.documents.carried_entries import with_entries
from hulldown_core.documents.carry_over import CarryOver
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.labels import SIDE_NAMES, in_every_language
from hulldown_core.documents.model import fresh_id, with_item
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.restrictions import Restrictions, beyond, combined
from hulldown_core.documents.skirmish import SkirmishSide
from hulldown_core.games import game_of
from hulldown_core.geometry import Point
from hulldown_core.text import Name, UserError, msg


def scenario_of(campaign: Campaign, mission: Chapter) -> Scenario:
    """The mission as a file of its own, with the campaign's catalog and restrictions under its own."""
    scenario = mission.scenario
    if isinstance(scenario, SkirmishScenario):
        scenario = scenario.restricted_by(campaign.restrictions)
    if campaign.catalog is None or not game_of(campaign).has_platoons:
        return scenario
    own = scenario.catalog
    if own is None:
        return scenario.changed(catalog=campaign.catalog)
    merged = campaign.catalog.under(own)
    entries: dict[str, object] = {"nations": merged.nations, "tanks": merged.tanks, "cards": merged.cards}
    if merged.terrain:
        entries["terrain"] = merged.terrain
    if "criticals" in own.model_fields_set | campaign.catalog.model_fields_set:
        entries["criticals"] = merged.criticals
    return scenario.changed(catalog=entries)


def with_scenario(campaign: Campaign, mission: Chapter, scenario: Scenario, base: Catalog) -> Campaign:
    """Rosters need one set of figures, so the campaign keeps those. A deck of the mission's own stays with it."""
    if scenario.game != campaign.game:
        raise UserError(msg("the mission “{id}” is for the other game", id=scenario.name or mission.id))
    if own := scenario.catalog:
        deck = base.under(campaign.catalog).under(own).criticals
        if own != campaign.catalog:
            campaign = with_entries(campaign, own)
        has_own_deck = deck != base.under(campaign.catalog).criticals
        scenario = scenario.changed(catalog={"criticals": deck} if has_own_deck else None)
    if isinstance(scenario, SkirmishScenario) and campaign.restrictions:
        scenario = _with_own_restrictions(scenario, mission.scenario.platoons, campaign.restrictions)
    while len(campaign.factions) <= max(seats_of(scenario)):
        colour = next(name for name in SIDE_NAMES if name not in campaign.faction_ids)
        faction = Faction(id=colour, name=in_every_language(SIDE_NAMES[colour]))
        campaign = campaign.changed(factions=(*campaign.factions, faction))
    return campaign.with_node(mission.changed(scenario=scenario))


def _with_own_restrictions(
    scenario: SkirmishScenario, before: Sequence[Platoon], imposed: Restrictions
) -> SkirmishScenario:
    """Without the campaign's, which `scenario_of` adds. A side's own stay as they were, unless they were edited."""
    sides = []
    for side, old in zip(scenario.sides, before, strict=True):
        shown = side.platoon.restrictions
        own = old.restrictions if shown == combined(old.restrictions, imposed) else beyond(shown, imposed)
        sides.append(side.changed(platoon=side.platoon.changed(restrictions=own)))
    return scenario.changed(sides=sides)


def with_new_mission(campaign: Campaign, scenario: Scenario, base: Catalog) -> Campaign:
    """The factions take its sides. Players bring their rosters, and its own platoons become the samples."""
    mission = Chapter(id=fresh_id("mission", campaign.nodes), scenario=scenario)
    campaign = with_scenario(campaign, mission, scenario, base)
    return campaign.with_node(adopted(campaign, campaign.missions[-1], base))


def following(campaign: Campaign, source: str | None, target: str | None) -> Campaign:
    """With any result of the source leading to the target, if the source is a mission that leads nowhere yet."""
    mission = campaign.nodes.get(source or "")
    if isinstance(mission, Chapter) and not exits(campaign)[mission.id]:
        return with_link(campaign, mission.id, ANY_RESULT, to=target)
    return campaign


def with_new_ending(campaign: Campaign, name: Name) -> Campaign:
    return campaign.with_node(Ending(id=fresh_id("ending", campaign.nodes), name=name))


class LinkChanges(TypedDict, total=False):
    """The fields of a link that an edit may set."""

    to: str | None
    story: Name
    extra_points: dict[str, int]


def with_link(campaign: Campaign, source: str, outcome: str, **changes: Unpack[LinkChanges]) -> Campaign:
    mission = next(mission for mission in campaign.missions if mission.id == source)
    return campaign.with_node(mission.with_link(outcome, mission.own_link(outcome).changed(**changes)))


def with_faction(campaign: Campaign, faction: Faction) -> Campaign:
    """In place of the one that has its id. Sides that bear its name, or have no tanks yet, change with it."""
    missions = [
        mission.changed(scenario=following_faction(campaign, mission.scenario, faction))
        for mission in campaign.missions
    ]
    return campaign.changed(factions=with_item(campaign.factions, faction), missions=missions)


def with_limit(campaign: Campaign, mission: Chapter, faction: str, limit: int | None) -> Campaign:
    """With None, the faction's players bring their budget."""
    side = campaign.roster_side(mission, faction)
    if side is None:
        return campaign
    if limit is None:
        return with_side(campaign, mission, _on_a_budget(side, campaign.carry_over.budget))
    return with_side(campaign, mission, side.changed(platoon=side.platoon.changed(limit=limit), keeps_limit=True))


def with_carry_over(campaign: Campaign, rules: CarryOver) -> Campaign:
    """Sides whose limit is just the starting budget follow that."""
    old = campaign.carry_over.budget
    for place, faction in product(range(len(campaign.missions)), campaign.faction_ids):
        side = campaign.roster_side(campaign.missions[place], faction)
        if side and not side.keeps_limit and side.platoon.limit == old != rules.budget:
            campaign = with_side(campaign, campaign.missions[place], _on_a_budget(side, rules.budget))
    return campaign.changed(carry_over=rules)


def _on_a_budget(side: SkirmishSide, budget: int) -> SkirmishSide:
    """A sample is not put over its limit."""
    limit = max(budget, side.platoon.limit) if side.platoon.tanks else budget
    return side.changed(platoon=side.platoon.changed(limit=limit), keeps_limit=False)


def with_side(campaign: Campaign, mission: Chapter, side: SkirmishSide) -> Campaign:
    sides = with_item(mission.scenario.sides, side)
    return campaign.with_node(mission.changed(scenario=mission.scenario.changed(sides=sides)))


def without(campaign: Campaign, gone: Node) -> Campaign:
    """The outcomes that led there keep their stories."""

    def unlinked(mission: Chapter) -> Chapter:
        for outcome in (*mission.links, ANY_RESULT):
            link = mission.own_link(outcome)
            if link.to == gone.id:
                mission = mission.with_link(outcome, link.changed(to=None))
        return mission

    missions = [unlinked(mission) for mission in campaign.missions if mission.id != gone.id]
    endings = [ending for ending in campaign.endings if ending.id != gone.id]
    return campaign.changed(missions=missions, endings=endings)


def starting_at(campaign: Campaign, first: Chapter) -> Campaign:
    return campaign.changed(missions=sorted(campaign.missions, key=lambda mission: mission.id != first.id))


def with_sides_rotated(campaign: Campaign, mission: Chapter) -> Campaign:
    """Each faction takes the side that the next one had."""
    first, *others = mission.scenario.sides
    scenario = mission.scenario.changed(sides=(*others, first))
    if is_named_after_factions(campaign, mission.scenario):
        scenario = named_after_factions(campaign, scenario)
    return campaign.with_node(mission.changed(scenario=scenario))


def charted_at(campaign: Campaign, places: Mapping[str, Point]) -> Campaign:
    """A node with no place given finds its own."""

    def moved(node: Node) -> Node:
        if node.id not in places:
            return node.changed(x=None, y=None)
        x, y = places[node.id]
        return node.changed(x=round(x), y=round(y))

    return campaign.changed(missions=[*map(moved, campaign.missions)], endings=[*map(moved, campaign.endings)])
