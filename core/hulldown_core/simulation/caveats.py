"""What a simulation leaves out."""

from hulldown_core.documents import Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.skirmish.keywords import KEYWORDS
from hulldown_core.text import Text, msg


def not_simulated(scenario: Scenario, base: Catalog) -> list[Text]:
    """The names of the rules in play that are only text, each once."""
    left_out = _left_out_of_skirmish(scenario, base) if isinstance(scenario, SkirmishScenario) else []
    if scenario.mission.special_rules:
        left_out.append(msg("the mission's special rules"))
    return left_out


def _left_out_of_skirmish(scenario: SkirmishScenario, base: Catalog) -> list[Text]:
    catalog = base.under(scenario.catalog)
    names: dict[str, Text] = {}
    for platoon in scenario.platoons:
        for entry in platoon.tanks:
            names |= _left_out_of_tank(entry, catalog)
    for critical in catalog.criticals:
        if critical.text and critical.copies:
            names[f"critical:{critical.id}"] = critical.name
    if scenario.mission.time_limit:
        names["mission:clock"] = msg("the time limit")
    return list(names.values())


def _left_out_of_tank(entry: TankEntry, catalog: Catalog) -> dict[str, Text]:
    """Its keywords and cards, under keys that tell a keyword from a card."""
    names: dict[str, Text] = {}
    if tank := catalog.tank(entry.type):
        names = {f"keyword:{keyword}": keyword for keyword in tank.keywords if keyword not in KEYWORDS}
    for card_id in entry.cards:
        card = catalog.card(card_id)
        if card is None:
            names[card_id] = card_id
        elif not card.simulated:
            names[card_id] = card.name
    return names
