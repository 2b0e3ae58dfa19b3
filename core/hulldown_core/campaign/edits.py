"""Edits to a campaign's design."""

from collections.abc import Mapping
from typing import TypedDict, Unpack

from hulldown_core.campaign.graph import seats_of
from hulldown_core.documents import Campaign, Scenario
from hulldown_core.documents.blank import SIDE_NAMES, in_every_language
from hulldown_core.documents.campaign import Chapter, Ending, Faction, Node
from hulldown_core.documents.carried_entries import with_entries
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import fresh_id
from hulldown_core.games import game_of
from hulldown_core.geometry import Point
from hulldown_core.text import Name, UserError, msg


def scenario_of(campaign: Campaign, mission: Chapter) -> Scenario:
    """The mission as a file of its own, with the campaign's catalog under whatever it carries itself."""
    scenario = mission.scenario
    if campaign.catalog is None or not game_of(campaign).has_platoons:
        return scenario
    own = scenario.catalog
    if own is None:
        return scenario.changed(catalog=campaign.catalog)
    merged = campaign.catalog.under(own)
    entries: dict[str, object] = {"nations": merged.nations, "tanks": merged.tanks, "cards": merged.cards}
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
    while len(campaign.factions) <= max(seats_of(scenario)):
        colour = next(name for name in SIDE_NAMES if name not in campaign.faction_ids)
        faction = Faction(id=colour, name=in_every_language(SIDE_NAMES[colour]))
        campaign = campaign.changed(factions=(*campaign.factions, faction))
    return campaign.with_node(mission.changed(scenario=scenario))


def with_new_mission(campaign: Campaign, scenario: Scenario, base: Catalog) -> Campaign:
    """Players bring their rosters to it, and its own platoons become the samples that a lone player faces."""
    if game_of(scenario).has_platoons:
        scenario = scenario.changed(sides=[side.changed(brings_own=True) for side in scenario.sides])
    mission = Chapter(id=fresh_id("mission", campaign.nodes), scenario=scenario)
    return with_scenario(campaign, mission, scenario, base)


def with_faction_names(campaign: Campaign, scenario: Scenario) -> Scenario:
    """The scenario, with its sides named after the factions that take them."""
    pairs = zip(scenario.sides, campaign.factions, strict=False)
    named = [side.changed(name=faction.label) for side, faction in pairs]
    return scenario.changed(sides=[*named, *scenario.sides[len(named) :]])


def with_new_ending(campaign: Campaign, name: Name) -> Campaign:
    return campaign.with_node(Ending(id=fresh_id("ending", campaign.nodes), name=name))


class LinkChanges(TypedDict, total=False):
    """The fields of a link that an edit may set."""

    to: str | None
    story: Name


def with_link(campaign: Campaign, source: str, outcome: str, **changes: Unpack[LinkChanges]) -> Campaign:
    mission = next(mission for mission in campaign.missions if mission.id == source)
    link = mission.link(outcome).changed(**changes)
    return campaign.with_node(mission.changed(links=mission.links | {outcome: link}))


def with_faction(campaign: Campaign, faction: Faction) -> Campaign:
    """In place of the one that has its id."""
    return campaign.changed(factions=[faction if old.id == faction.id else old for old in campaign.factions])


def without(campaign: Campaign, gone: Node) -> Campaign:
    """The outcomes that led there keep their stories."""

    def unlinked(mission: Chapter) -> Chapter:
        cut = {outcome: link.changed(to=None) for outcome, link in mission.links.items() if link.to == gone.id}
        return mission.changed(links=mission.links | cut)

    missions = [unlinked(mission) for mission in campaign.missions if mission.id != gone.id]
    endings = [ending for ending in campaign.endings if ending.id != gone.id]
    return campaign.changed(missions=missions, endings=endings)


def starting_at(campaign: Campaign, first: Chapter) -> Campaign:
    return campaign.changed(missions=sorted(campaign.missions, key=lambda mission: mission.id != first.id))


def with_sides_rotated(campaign: Campaign, mission: Chapter) -> Campaign:
    """Each faction takes the side that the next one had."""
    first, *others = mission.scenario.sides
    return campaign.with_node(mission.changed(scenario=mission.scenario.changed(sides=(*others, first))))


def charted_at(campaign: Campaign, places: Mapping[str, Point]) -> Campaign:
    """A node with no place given finds its own."""

    def moved(node: Node) -> Node:
        if node.id not in places:
            return node.changed(x=None, y=None)
        x, y = places[node.id]
        return node.changed(x=round(x), y=round(y))

    return campaign.changed(missions=[*map(moved, campaign.missions)], endings=[*map(moved, campaign.endings)])
