"""The rules of a mission's tanks, cards and clock that are only text."""

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.skirmish.keywords import KEYWORDS
from hulldown_core.text import Text, msg


def text_only_rules(scenario: SkirmishScenario, base: Catalog) -> list[Text]:
    catalog = base.under(scenario.catalog)
    names: dict[str, Text] = {}
    for platoon in scenario.platoons:
        for entry in platoon.tanks:
            names |= _of_tank(entry, catalog)
    for critical in catalog.criticals:
        if critical.text and critical.copies:
            names[f"critical:{critical.id}"] = critical.name
    if scenario.mission.time_limit:
        names["mission:clock"] = msg("the time limit")
    return list(names.values())


def _of_tank(entry: TankEntry, catalog: Catalog) -> dict[str, Text]:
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
