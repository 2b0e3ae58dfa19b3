"""The two games, as a table. Code that serves both asks a game's row, and not which game it has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, Generic, TypeAlias, TypeVar

from hulldown_core.art.scene import Scene
from hulldown_core.documents import Editable, FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.blank import blank_flick, blank_skirmish
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.scenario import GameId
from hulldown_core.flick import answer_odds as flick_odds
from hulldown_core.flick import briefing as flick_briefing
from hulldown_core.flick import explanations as flick_explanations
from hulldown_core.flick import game as flick
from hulldown_core.flick import missions as flick_missions
from hulldown_core.flick import position as flick_position
from hulldown_core.flick import scene as flick_scene
from hulldown_core.flick import scoreboard as flick_scoreboard
from hulldown_core.flick.mode import Mode
from hulldown_core.flick.modes import custom, mode_of
from hulldown_core.match import Decision, Event, Placing, State
from hulldown_core.match.briefing import Track
from hulldown_core.match.scoreboard import Gloss, Scoreboard
from hulldown_core.skirmish import (
    answer_odds,
    briefing,
    conditions,
    explanations,
    missions,
    position,
    scene,
    scoreboard,
    wording,
)
from hulldown_core.skirmish import game as skirmish
from hulldown_core.skirmish.mission_types import MissionType, mission_type_of
from hulldown_core.skirmish.text_only import text_only_rules
from hulldown_core.text import Message, Text, msg

S = TypeVar("S")
AnyPosition: TypeAlias = position.Position | flick_position.Position


@dataclass(frozen=True)
class Ruleset(Generic[S]):
    """What shared code needs of a game, whose scenarios are of the type S."""

    name: Message
    credit: Message
    has_platoons: (
        bool  # tanks are bought from a catalog, so there are cards, rosters and refits; otherwise all are alike
    )
    has_hands: bool  # shots are flicked, more or less steadily
    has_command_points: bool  # sides spend them in a game, and carry what is left through a campaign
    has_damage: bool  # tanks are worn down, and not knocked out by one shot
    has_rounds: bool  # a game's length is counted in rounds, and not in turns

    # A scenario
    blank: Callable[[], S]
    start: Callable[[S, Catalog], tuple[State[Any], list[Event]]]  # raises Refused if it cannot be played
    scene: Callable[[S, Catalog], Scene]
    mission_type: Callable[[S], MissionType | Mode]
    fewest_teams: Callable[[S], int | None]  # with which a campaign can play it, if not all of them

    # A scenario in words
    terms: Callable[[S], list[Message]]
    changed_rules: Callable[[S], list[Message]]
    needs: Callable[[S], list[Message]]
    set_up: Callable[[S], list[Message]]
    tracks: Callable[[S], list[Track]]
    condition_words: Callable[[S, Any], Message]

    # A game under way
    answer_odds: Callable[[State[Any]], dict[str, Message]]  # of a decision, by each answer's key
    scoreboard: Callable[[State[Any]], Scoreboard]
    explain_table: Callable[[Any], list[Gloss]]
    explain_prompt: Callable[[Any, Decision | Placing], Message | None]
    explain_option: Callable[[Any, Decision, str], Message | None]

    # Games between bots
    text_only_rules: Callable[[S, Catalog], list[Text]]  # the names of those that they cannot play
    turn_cap: Callable[[S], int]  # well beyond any limit of the mission's own
    usual_games: int  # for a verdict on a mission
    usual_runs: int  # for one on a campaign
    games_a_task: int  # the most that a worker is given at once


SKIRMISH: Final = Ruleset[SkirmishScenario](
    name=msg("Skirmish game"),
    credit=msg("An unofficial fan tool. TANKS is a game by Gale Force Nine; figures as transcribed by BSData."),
    has_platoons=True,
    has_hands=False,
    has_command_points=False,
    has_damage=True,
    has_rounds=False,
    blank=blank_skirmish,
    start=skirmish.start,
    scene=lambda scenario, base: scene.scene_of(skirmish.position_of(scenario, base), base),
    mission_type=mission_type_of,
    fewest_teams=lambda _: None,
    terms=missions.terms,
    changed_rules=lambda scenario: wording.changed_rules(scenario.rules),
    needs=briefing.needs,
    set_up=briefing.set_up,
    tracks=briefing.tracks,
    condition_words=conditions.condition_words,
    answer_odds=answer_odds.answer_odds,
    scoreboard=scoreboard.scoreboard,
    explain_table=explanations.explain_table,
    explain_prompt=explanations.explain_prompt,
    explain_option=explanations.explain_option,
    text_only_rules=text_only_rules,
    turn_cap=lambda scenario: 60 + missions.last_appointed_turn(scenario),
    usual_games=1000,
    usual_runs=400,
    games_a_task=25,
)
FLICK: Final = Ruleset[FlickScenario](
    name=msg("Flick game"),
    credit=msg("Compact Tanks is a free game by Cecília Pardo and Sergio Martínez (Sheep-O-Matic)."),
    has_platoons=False,
    has_hands=True,
    has_command_points=True,
    has_damage=False,
    has_rounds=True,
    blank=blank_flick,
    start=lambda scenario, _: flick.start(scenario),
    scene=lambda scenario, _: flick_scene.scene_of(flick.position_of(scenario)),
    mission_type=mode_of,
    fewest_teams=lambda scenario: mode_of(scenario).fewest_teams,
    terms=flick_missions.terms,
    changed_rules=flick_missions.changed_rules,
    needs=flick_briefing.needs,
    set_up=flick_briefing.set_up,
    tracks=flick_briefing.tracks,
    condition_words=custom.condition_words,
    answer_odds=flick_odds.answer_odds,
    scoreboard=flick_scoreboard.scoreboard,
    explain_table=flick_explanations.explain_table,
    explain_prompt=flick_explanations.explain_prompt,
    explain_option=lambda _position, _decision, _key: None,
    text_only_rules=lambda _scenario, _base: [],
    turn_cap=lambda scenario: 200 + max(scenario.mission.round_limit or 0, scenario.mission.action_limit or 0),
    usual_games=500,
    usual_runs=100,
    games_a_task=4,
)

GAMES: Final[dict[GameId, Ruleset[Any]]] = {"skirmish": SKIRMISH, "flick": FLICK}


def game_of(design: Editable) -> Ruleset[Any]:
    return GAMES[design.game]


def scene_of(scenario: Scenario, base: Catalog) -> Scene:
    return game_of(scenario).scene(scenario, base)
