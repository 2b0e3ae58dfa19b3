"""Shooting Gallery: hit the objects, with only so many actions."""

from typing import Final

from hulldown_core.documents import FlickScenario
from hulldown_core.flick.mode import Mode
from hulldown_core.flick.position import Game
from hulldown_core.flick.victory import compare, win
from hulldown_core.match import EndedBy
from hulldown_core.text import Message, msg


def _objects(scenario: FlickScenario) -> tuple[str, ...]:
    """By default, all the scenery."""
    if scenario.mission.objects is None:
        return tuple(piece.id for piece in scenario.scenery)
    return tuple(dict.fromkeys(scenario.mission.objects))


def _lacks(scenario: FlickScenario) -> Message | None:
    return None if _objects(scenario) else msg("A shooting gallery needs at least one object to hit.")


def _terms(scenario: FlickScenario) -> list[Message]:
    objects = _objects(scenario)
    labels = [piece.label for piece in scenario.scenery if piece.id in objects]
    task = msg("The objects to hit: {objects}. There are no casualties.", objects=labels)
    if scenario.is_solo:
        return [task, msg("You win by hitting them all.")]
    return [task, msg("The most objects win; each goes to whoever hit it first.")]


def _goals(scenario: FlickScenario) -> list[Message]:
    if scenario.is_solo:
        return [msg("Hit every object that has a bullseye.")]
    return [msg("Hit more of the objects that have a bullseye than anyone else.")]


def _after_action(game: Game) -> None:
    position = game.position
    if len(position.hits) < len(position.objects):
        return
    if position.scenario.is_solo:
        win(game, 0, EndedBy.OBJECTIVE, msg("hitting every object"))
    compare(game, EndedBy.OBJECTIVE, msg("Every object has been hit."))


SHOOTING_GALLERY: Final = Mode(
    name=msg("Shooting Gallery"),
    terms=_terms,
    goals=_goals,
    summary=msg("Hit the objects within the limit of actions. Each goes to whoever hits it first."),
    flick_odds=msg("Chance of a score"),
    objects=_objects,
    actions_an_object=3,
    lacks=_lacks,
    fewest_teams=1,
    has_casualties=False,
    objects_score=True,
    after_action=_after_action,
)
