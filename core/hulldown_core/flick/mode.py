"""What a mode of the flick game is made of. The modes themselves are in `modes`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hulldown_core.documents import FlickScenario
from hulldown_core.geometry import Shape
from hulldown_core.text import Message, msg

if TYPE_CHECKING:  # a position holds its mode
    from hulldown_core.flick.position import Game, Position, Tank


def _nothing(*_: object) -> None:
    return None


def _none_of_them(*_: object) -> tuple[()]:
    return ()


def _no_goals(scenario: FlickScenario) -> list[Message]:
    return []


def _as_it_is(scenario: FlickScenario) -> FlickScenario:
    return scenario


class Mode(NamedTuple):
    """All that the rules, the checks, the bots, the editor and the sheets know of a way to play."""

    # Words
    name: Message
    terms: Callable[[FlickScenario], list[Message]]  # how it is won
    goals: Callable[[FlickScenario], list[Message]] = _no_goals  # the same, as orders, besides felling the enemy
    summary: Message | None = None  # the same, for the quick reference
    flick_odds: Message = msg("Chance of a casualty or a score")

    # Set-up
    objects: Callable[[FlickScenario], tuple[str, ...]] = _none_of_them  # scenery that counts for something when hit
    actions_an_object: int | None = None  # the usual limit of actions
    has_flags: bool = False

    # Needs
    lacks: Callable[[FlickScenario], Message | None] = _nothing  # why the scenario cannot be played so
    completed: Callable[[FlickScenario], FlickScenario] = _as_it_is  # with that added, for the editor
    fewest_teams: int | None = None  # with which a campaign can play it, if not all of them

    # Rules
    has_casualties: bool = True
    tanks_pass: bool = False  # they may drive through each other
    objects_score: bool = False  # each is a point for whoever hits it first, and is then spent

    # Victory, besides having the last tank and reaching a limit
    after_action: Callable[["Game"], None] = _nothing
    after_round: Callable[["Game"], None] = _nothing
    by_conditions: bool = False  # the sides' own conditions count
    zones_are_goals: bool = False  # so a shot is only ever to clear the way

    # What it asks of a bot, besides hitting enemies and objects
    destinations: Callable[["Position", "Tank"], Sequence[Shape]] = _none_of_them
    only_kills_count: bool = False
