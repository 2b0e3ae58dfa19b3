"""What a simulation leaves out."""

from hulldown_core.documents import Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.skirmish.keywords import KEYWORDS
from hulldown_core.text import Text, msg


def not_simulated(scenario: Scenario, base: Catalog) -> list[Text]:
    left_out: dict[str, Text] = {}
    if isinstance(scenario, SkirmishScenario):
        catalog = base.under(scenario.catalog)
        for entry in (entry for platoon in scenario.platoons for entry in platoon.tanks):
            tank = catalog.tank(entry.type)
            left_out |= {f"keyword:{name}": name for name in (tank.keywords if tank else ()) if name not in KEYWORDS}
            for name in entry.cards:
                if (card := catalog.card(name)) is None or not card.simulated:
                    left_out[name] = card.name if card else name
        left_out |= {f"critical:{c.id}": c.name for c in catalog.criticals if c.text and c.copies}
        if scenario.mission.time_limit:
            left_out["mission:clock"] = msg("the time limit")
    if scenario.mission.special_rules:
        left_out["mission:rules"] = msg("the mission's special rules")
    return list(left_out.values())
