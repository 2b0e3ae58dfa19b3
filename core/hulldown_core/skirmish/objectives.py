"""Holding objectives, and the victory points for it (8.2)."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.skirmish import Objective
from hulldown_core.geometry import EPSILON, gap_to_point
from hulldown_core.skirmish.position import Game, Position, change
from hulldown_core.text import Message, msg

# The sides that have won outright, each with what it did.
Wins: TypeAlias = dict[int, Message]

FIRST_SCORING_TURN: Final = 2


def holder(position: Position, objective: Objective) -> int | None:
    """The side that alone has a tank within an arrow of it."""
    if position.turn < FIRST_SCORING_TURN:
        return None
    reach = position.rules.arrow_length + EPSILON
    near = {
        tank.side
        for tank in position.active
        if not tank.kit.cannot("hold") and gap_to_point(tank.hull, objective.point) <= reach
    }
    return near.pop() if len(near) == 1 else None


def award(game: Game, side: int, points: int, deed: Message) -> None:
    position = game.position
    totals = list(position.victory_points)
    totals[side] += points
    change(game, victory_points=tuple(totals), last_eventful_turn=position.turn)
    news = msg("{side}: {n} victory {n:point|points} for {deed}.", side=position.side_label(side), n=points, deed=deed)
    game.tell("action", news, side)


def score_objectives(game: Game) -> Wins:
    """Each objective held is a point, and wins nothing by itself."""
    _award_holders(game)
    return {}


def score_assault(game: Game) -> Wins:
    """Likewise, but the attacker wins by holding any."""
    held = _award_holders(game)
    return {side: deed for side, deed in held.items() if side == game.position.attacker}


def _award_holders(game: Game) -> dict[int, Message]:
    held: dict[int, Message] = {}
    for objective in game.position.objectives:
        side = holder(game.position, objective)
        if side is not None:
            held[side] = msg("holding objective {name}", name=objective.label)
            award(game, side, 1, held[side])
    return held


def objective_terms(scenario: SkirmishScenario, objectives: Sequence[Objective]) -> list[Message]:
    return [msg("Each objective held is 1 victory point in the Command phase.")] if objectives else []
