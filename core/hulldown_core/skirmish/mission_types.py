"""Each type of mission (section 8): what it sets up, how it is won, and its words."""

from collections.abc import Callable, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.skirmish import MissionTypeId, Objective
from hulldown_core.skirmish.conditions import condition_terms, score_conditions
from hulldown_core.skirmish.objectives import Wins, objective_terms, score_assault, score_objectives
from hulldown_core.skirmish.position import Game
from hulldown_core.text import Message, msg

# The table's centre, or halfway from there to an edge: one of the defender's flanks, or its own.
ObjectiveSpot: TypeAlias = Literal["centre", "flank", "other-flank", "rear"]


class MissionType(NamedTuple):
    """All that the rules, the checks, the bots and the sheets know of a type of mission."""

    name: Message
    # Set-up, unless the mission gives its own. Bots make for the objectives, the harder as the target nears.
    objectives: tuple[ObjectiveSpot, ...] = ()
    target: int | None = None
    turn_limit: int | None = None
    # Victory: what happens in each Command phase, and the same in words.
    score: Callable[[Game], Wins] = score_objectives
    terms: Callable[[SkirmishScenario, Sequence[Objective]], list[Message]] = objective_terms
    defender_outlasts: bool = False  # it wins at the turn limit, so the attacker must hurry
    by_conditions: bool = False  # the sides' own conditions count, and bots pursue those instead


MISSION_TYPES: Final[dict[MissionTypeId, MissionType]] = {
    "annihilation": MissionType(
        name=msg("Annihilation"),
    ),
    "king-of-the-hill": MissionType(
        name=msg("King of the Hill"),
        objectives=("centre",),
        target=3,
    ),
    "free-for-all": MissionType(
        name=msg("Free-for-All"),
        objectives=("flank", "other-flank"),
        target=5,
    ),
    "no-retreat": MissionType(
        name=msg("No Retreat"),
        objectives=("rear",),
        turn_limit=8,
        score=score_assault,
        defender_outlasts=True,
    ),
    "custom": MissionType(
        name=msg("Custom mission"),
        score=score_conditions,
        terms=condition_terms,
        by_conditions=True,
    ),
}


def mission_type_of(scenario: SkirmishScenario) -> MissionType:
    return MISSION_TYPES[scenario.mission.type]
