"""What a simulation leaves out."""

from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of
from hulldown_core.text import Text, msg


def not_simulated(scenario: Scenario, base: Catalog) -> list[Text]:
    """The names of the rules in play that are only text, each once."""
    left_out = game_of(scenario).text_only_rules(scenario, base)
    if scenario.mission.special_rules:
        left_out.append(msg("the mission's special rules"))
    return left_out
