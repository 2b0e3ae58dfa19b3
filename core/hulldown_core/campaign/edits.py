"""Edits to a campaign's design."""

from collections.abc import Mapping

from hulldown_core.campaign.graph import seats_of
from hulldown_core.documents import Campaign, FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.blank import SIDE_NAMES, in_every_language
from hulldown_core.documents.campaign import Chapter, Ending, Faction, Node
from hulldown_core.documents.carried_entries import with_entries
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import fresh_id
from hulldown_core.geometry import Point
from hulldown_core.text import Name, UserError, msg


def scenario_of(campaign: Campaign, mission: Chapter) -> Scenario:
    """The mission as a file of its own, with the campaign's catalog under whatever it carries itself."""
    scenario = mission.scenario
    if isinstance(scenario, FlickScenario) or campaign.catalog is None:
        return scenario
    own = scenario.catalog
    if own is None:
        return scenario.changed(catalog=campaign.catalog)
    merged = campaign.catalog.under(own)
    has_deck = "criticals" in own.model_fields_set | campaign.catalog.model_fields_set
    entries = {"nations": merged.nations, "tanks": merged.tanks, "cards": merged.cards}
    return scenario.changed(catalog=entries | ({"criticals": merged.criticals} if has_deck else {}))


def with_scenario(campaign: Campaign, mission: Chapter, scenario: Scenario, base: Catalog) -> Campaign:
    """Rosters need one set of figures, so the campaign keeps those. A deck of the mission's own stays with it."""
    if scenario.game != campaign.game:
        raise UserError(msg("the mission “{id}” is for the other game", id=scenario.name or mission.id))
    if isinstance(scenario, SkirmishScenario) and (own := scenario.catalog):
        deck = base.under(campaign.catalog).under(own).criticals
        campaign = with_entries(campaign, own) if own != campaign.catalog else campaign
        special = deck != base.under(campaign.catalog).criticals
        scenario = scenario.changed(catalog={"criticals": deck} if special else None)
    while len(campaign.factions) <= max(seats_of(scenario)):
        colour = next(name for name in SIDE_NAMES if name not in campaign.faction_ids)
        faction = Faction(id=colour, name=in_every_language(SIDE_NAMES[colour]))
        campaign = campaign.changed(factions=(*campaign.factions, faction))
    return campaign.with_node(mission.changed(scenario=scenario))


def with_new_mission(campaign: Campaign, scenario: Scenario, base: Catalog) -> Campaign:
    """Players bring their rosters to it, and its own platoons become the samples that a lone player faces."""
    if isinstance(scenario, SkirmishScenario):
        scenario = scenario.changed(sides=[side.changed(brings_own=True) for side in scenario.sides])
    mission = Chapter(id=fresh_id("mission", campaign.nodes), scenario=scenario)
    return with_scenario(campaign, mission, scenario, base)


def with_faction_names(campaign: Campaign, blank: Scenario) -> Scenario:
    sides = zip(blank.sides, campaign.factions, strict=False)
    return blank.changed(
        sides=[side.changed(name=faction.label) for side, faction in sides]
        + list(blank.sides[len(campaign.factions) :])
    )


def with_new_ending(campaign: Campaign, name: Name) -> Campaign:
    return campaign.with_node(Ending(id=fresh_id("ending", campaign.nodes), name=name))


def with_link(campaign: Campaign, source: str, outcome: str, **fields: object) -> Campaign:
    mission = next(mission for mission in campaign.missions if mission.id == source)
    return campaign.with_node(mission.changed(links=mission.links | {outcome: mission.link(outcome).changed(**fields)}))


def without(campaign: Campaign, gone: Node) -> Campaign:
    """The outcomes that led there keep their stories."""
    missions = [
        mission.changed(
            links={key: link.changed(to=None) if link.to == gone.id else link for key, link in mission.links.items()}
        )
        for mission in campaign.missions
        if mission.id != gone.id
    ]
    return campaign.changed(missions=missions, endings=[ending for ending in campaign.endings if ending.id != gone.id])


def starting_at(campaign: Campaign, first: Chapter) -> Campaign:
    return campaign.changed(missions=sorted(campaign.missions, key=lambda mission: mission.id != first.id))


def with_sides_rotated(campaign: Campaign, mission: Chapter) -> Campaign:
    """Each faction takes the side that the next one had."""
    first, *others = mission.scenario.sides
    return campaign.with_node(mission.changed(scenario=mission.scenario.changed(sides=(*others, first))))


def charted_at(campaign: Campaign, places: Mapping[str, Point]) -> Campaign:
    """A node with no place given finds its own."""

    def moved(node: Node) -> Node:
        x, y = (round(length) for length in places[node.id]) if node.id in places else (None, None)
        return node.changed(x=x, y=y)

    return campaign.changed(missions=[*map(moved, campaign.missions)], endings=[*map(moved, campaign.endings)])
