"""The ways of playing that are worth trying in a mission, among which the lab looks for a side's best reply."""

from collections.abc import Callable
from typing import Final, NamedTuple

from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.style import OWN_JUDGEMENT, Style
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.conditions import Hold, Reach
from hulldown_core.documents.scenario import GameId
from hulldown_core.flick.mode import Mode
from hulldown_core.flick.modes import mode_of
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import conditions_of, fixed_attacker, objectives_of
from hulldown_core.text import Message, msg


class Tactic(NamedTuple):
    """A way to play one side."""

    id: str
    words: Message  # they finish "They do best by …"
    player: BotPlayer


class TacticKind(NamedTuple):
    """A style with a name, and where it can make a difference."""

    id: str
    words: Message
    style: Style
    matters: Callable[[Scenario, int], bool] = lambda _scenario, _side: True
    plain: bool = False  # it can be asked for by name, as a bot


def has_roll_off(scenario: Scenario) -> bool:
    """Whether a die decides who chooses to attack or defend."""
    return isinstance(scenario, SkirmishScenario) and fixed_attacker(scenario) is None


def _may_choose_role(scenario: Scenario, _side: int) -> bool:
    return has_roll_off(scenario)


def _has_ground_to_take(scenario: Scenario, side: int) -> bool:
    assert isinstance(scenario, SkirmishScenario)
    if not mission_type_of(scenario).by_conditions:
        return bool(objectives_of(scenario))
    conditions = conditions_of(scenario, side) + conditions_of(scenario, 1 - side)
    return any(isinstance(condition, Hold | Reach) for condition in conditions)


def _flick_mode(scenario: Scenario) -> Mode:
    assert isinstance(scenario, FlickScenario)
    return mode_of(scenario)


def _has_targets(scenario: Scenario, _side: int) -> bool:
    return not _flick_mode(scenario).zones_are_goals


def _has_enemies(scenario: Scenario, _side: int) -> bool:
    return _flick_mode(scenario).has_casualties and len(set(scenario.teams)) > 1


def _has_more_than_a_fight(scenario: Scenario, side: int) -> bool:
    return _has_enemies(scenario, side) and not _flick_mode(scenario).only_kills_count


USUAL: Final = TacticKind("standard", msg("taking each turn as it comes"), OWN_JUDGEMENT)

TACTIC_KINDS: Final[dict[GameId, tuple[TacticKind, ...]]] = {
    "skirmish": (
        USUAL,
        TacticKind("halt", msg("standing and shooting"), Style(driving="halt"), plain=True),
        TacticKind("still", msg("never moving"), Style(driving="still"), plain=True),
        TacticKind("charge", msg("driving straight at the enemy"), Style(driving="charge"), plain=True),
        TacticKind("bold", msg("taking risks to get a shot"), Style(boldness=2.0)),
        TacticKind("wary", msg("keeping to cover"), Style(boldness=0.5)),
        TacticKind("hide", msg("hiding once they are ahead"), Style(hides_when_ahead=True)),
        TacticKind("fight", msg("ignoring the objectives"), Style(care_for_goals=0.0), _has_ground_to_take),
        TacticKind("rush", msg("rushing for the objectives"), Style(care_for_goals=3.0), _has_ground_to_take),
        TacticKind("attack", msg("choosing to attack"), Style(role="attacker"), _may_choose_role),
        TacticKind("defend", msg("choosing to defend"), Style(role="defender"), _may_choose_role),
    ),
    "flick": (
        USUAL,
        TacticKind("halt", msg("standing and shooting"), Style(driving="halt"), _has_targets),
        TacticKind("still", msg("never moving"), Style(driving="still"), _has_targets),
        TacticKind("charge", msg("closing to point-blank range"), Style(driving="charge"), _has_targets),
        TacticKind("bold", msg("taking risks to get a shot"), Style(boldness=2.0), _has_enemies),
        TacticKind("wary", msg("keeping to cover"), Style(boldness=0.5), _has_enemies),
        TacticKind("hide", msg("hiding once they are ahead"), Style(hides_when_ahead=True), _has_enemies),
        TacticKind("fight", msg("ignoring the objectives"), Style(care_for_goals=0.0), _has_more_than_a_fight),
        TacticKind("rush", msg("rushing for the objectives"), Style(care_for_goals=3.0), _has_more_than_a_fight),
    ),
}


def tactics_for(scenario: Scenario, side: int, player: BotPlayer) -> list[Tactic]:
    """That player in each style that can make a difference here. The first is its own judgement."""
    return [
        Tactic(kind.id, kind.words, player._replace(style=kind.style))
        for kind in TACTIC_KINDS[scenario.game]
        if kind.matters(scenario, side)
    ]


def plain_tactics(game: GameId) -> dict[str, Style]:
    return {kind.id: kind.style for kind in TACTIC_KINDS[game] if kind.plain}
