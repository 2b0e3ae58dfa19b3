"""What each game's quick reference says, on paper and on a phone."""

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from hulldown_core.documents import FlickScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.scenario import GameId
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.flick import missions as flick_missions
from hulldown_core.flick import reference as flick
from hulldown_core.games import FLICK, SKIRMISH, Ruleset
from hulldown_core.skirmish import reference as skirmish
from hulldown_core.skirmish import wording
from hulldown_core.skirmish.keywords import KEYWORDS, has_effect, keyword_name, keyword_rule
from hulldown_core.text import Text, msg
from hulldown_printables.sheets.diagrams import Diagram, flick_diagrams, skirmish_diagrams


class RuleTopic(NamedTuple):
    """A heading, over either some lines or some terms with their meanings."""

    title: Text
    lines: Sequence[Text] = ()
    numbered: bool = False
    terms: Sequence[tuple[Text, Text]] = ()


class QuickReference(NamedTuple):
    """A game's rules in brief: the turn in its order, and the lists to look things up in."""

    game: Ruleset[Any]
    diagrams: list[Diagram]
    turn: list[RuleTopic]
    lists: list[RuleTopic]


def skirmish_rules(rules: HouseRules, catalog: Catalog) -> QuickReference:
    turn = [
        RuleTopic(msg("Set-up"), skirmish.set_up(rules)),
        RuleTopic(msg("1. Movement"), skirmish.movement(rules)),
        RuleTopic(msg("2. Shooting"), skirmish.aiming(rules)),
        RuleTopic(msg("The dice of a shot"), skirmish.dice(rules), numbered=True),
        RuleTopic(msg("3. Command"), skirmish.command(), numbered=True),
    ]
    keywords = [(keyword_name(name), keyword_rule(name, rules)) for name in KEYWORDS if has_effect(name, rules)]
    terrain = [(kind.name, kind.rules) for kind in catalog.terrain_kinds().values()]
    deck = [
        (msg("{name} ×{n}", name=card.name, n=card.copies), wording.critical_text(card, catalog))
        for card in catalog.criticals
    ]
    lists = [
        RuleTopic(msg("House rules"), wording.changed_rules(rules)),
        RuleTopic(msg("Terrain"), terms=terrain),
        RuleTopic(msg("Keywords"), terms=keywords),
        RuleTopic(msg("Critical deck"), terms=deck),
    ]
    return QuickReference(SKIRMISH, skirmish_diagrams(rules), turn, lists)


def flick_rules(scenario: FlickScenario) -> QuickReference:
    turn = [
        RuleTopic(msg("Set-up"), flick.set_up()),
        RuleTopic(msg("Your turn"), flick.actions()),
        RuleTopic(msg("Shooting"), flick.shooting(scenario.rules), numbered=True),
    ]
    lists = [
        RuleTopic(msg("Casualties"), flick.casualties(scenario.physics)),
        RuleTopic(msg("Command points"), flick.command_points()),
        RuleTopic(msg("Victory"), terms=flick.modes()),
        RuleTopic(msg("House rules"), flick_missions.changed_rules(scenario)),
    ]
    return QuickReference(FLICK, flick_diagrams(scenario.physics), turn, lists)


# For a scenario of each game, and its catalog.
QUICK_REFERENCES: Final[dict[GameId, Callable[[Any, Catalog], QuickReference]]] = {
    "skirmish": lambda scenario, catalog: skirmish_rules(scenario.rules, catalog),
    "flick": lambda scenario, _: flick_rules(scenario),
}
