"""Why a mission of either game cannot be played, or cannot be won."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from hulldown_core.checks.issue import Issue
from hulldown_core.documents import Scenario
from hulldown_core.documents.conditions import Survive
from hulldown_core.text import Text, msg

# Called often during a search, and may raise to cancel it.
Tick: TypeAlias = Callable[[], object]


def no_room_to_deploy(label: Text, side_id: str) -> Issue:
    words = msg("{side}: there is no room to deploy every tank.", side=label)
    return Issue("no-room-to-deploy", words, (f"area:{side_id}",))


def target_out_of_reach(target: int | None, most: int) -> Iterator[Issue]:
    if target and most < target:
        words = msg(
            "It takes {target} victory points to win, but at most {most} can be scored.", target=target, most=most
        )
        yield Issue("cannot-be-won", words)


def conditions_that_outlast(scenario: Scenario, limit: int | None) -> Iterator[Issue]:
    for side in scenario.sides:
        lasting = [condition.turns for condition in side.conditions if isinstance(condition, Survive)]
        if limit and max(lasting, default=0) > limit:
            words = msg("{side}: a condition asks it to last longer than the game does.", side=side.label)
            yield Issue("cannot-be-won", words)
