"""The rules of a campaign that hold from one game to the next."""

from typing import Annotated

from pydantic import Field

from hulldown_core.documents.model import Count, Model
from hulldown_core.documents.platoon import DEFAULT_LIMIT


class CarryOver(Model):
    """What a game is worth, and what it leaves for the next."""

    win: Count = 3
    draw: Count = 1
    loss: Count = 0
    catch_up: Count = 0  # for a faction that trails: points, or in the flick game, command points
    # The skirmish game:
    budget: Count = DEFAULT_LIMIT
    growth: Count = 0
    least_budget: Count = 0
    tanks_stay_lost: bool = False
    salvage: Annotated[Count, Field(le=100)] = 50  # the percentage of a lost tank's points that the budget keeps
    heroes_stay_lost: bool = False
    damage_persists: bool = False
    repair_price: Count | None = None  # for each point of damage; by default it cannot be repaired
    survival_experience: Count = 0
    kill_experience: Count = 0
    # The flick game:
    command_points: bool = False
    scores: bool = False
