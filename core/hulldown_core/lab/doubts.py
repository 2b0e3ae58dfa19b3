"""Reasons to doubt a verdict, from the file and from the games that were played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import hypot
from statistics import fmean
from typing import Final

from hulldown_core.bots.tactics import has_roll_off
from hulldown_core.checks import Issue
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Card
from hulldown_core.documents.effects import Usable
from hulldown_core.lab.idle_goals import idle_goals
from hulldown_core.lab.replies import ReplySearch
from hulldown_core.lab.verdict import FAIR, LOPSIDED, Doubt, even_share, shares, tilt
from hulldown_core.match import EndedBy
from hulldown_core.simulation.caveats import not_simulated
from hulldown_core.simulation.games import UNFINISHED, Rota
from hulldown_core.simulation.tally import Tally
from hulldown_core.text import msg

# With these issues, the game that the bots played is still the one that people will play.
HARMLESS: Final = frozenset(
    {"terrain-too-close", "scenery-overlap", "table-too-small", "unknown-field"}
    | {"no-sample", "reinforcements-not-used", "places-not-used", "damage-not-used"}
)
ENOUGH_GAMES: Final = 30  # to say that something hardly ever happens
MANY_STALEMATES: Final = 0.1
WINS_FOR_POINTS: Final = 1.5  # a tenth more points is worth about 15 points of the share


def issue_doubts(issues: Sequence[Issue]) -> list[Doubt]:
    """One for each code and side, since a crowded table can have hundreds of issues."""
    alike: dict[tuple[str, int | None], list[Issue]] = {}
    for issue in issues:
        alike.setdefault((issue.code, issue.side), []).append(issue)
    doubts = []
    for first, *others in alike.values():
        words = first.message
        if others:
            words = msg("{issue} There {n:is|are} {n} more like it.", issue=words, n=len(others))
        doubts.append(Doubt(first.code, words, first.code not in HARMLESS))
    return doubts


def game_doubts(scenario: Scenario, rota: Rota, tally: Tally) -> list[Doubt]:
    """From how the games went, and from what they left out."""
    return [*design_doubts(scenario, tally), *_unused_cards(scenario, rota, tally), *_left_out(scenario, rota, tally)]


def design_doubts(scenario: Scenario, tally: Tally) -> Iterator[Doubt]:
    """Those that a change to the mission might remove."""
    yield from _roll_off(scenario, tally)
    if tally.games >= ENOUGH_GAMES:
        yield from idle_goals(scenario, tally)
        yield from _stalemates(scenario, tally)


def search_doubts(scenario: Scenario, search: ReplySearch, tally: Tally) -> Iterator[Doubt]:
    if search.is_mixed:
        words = msg("Each tactic has an answer, so much depends on guessing what the other side will do.")
        yield Doubt("no-best-tactic", words, overturns=False)
    elif search.unanswered_gain:
        words = msg("The sides were still finding better tactics when the search ended. More games may settle it.")
        yield Doubt("search-unsettled", words, tilt(scenario, tally) + search.unanswered_gain > FAIR)


def opening_edge(scenario: Scenario, tally: Tally) -> tuple[float, float]:
    """How far above an even share it puts a team to attack or begin, and the margin. Nothing, if no die decides it."""
    teams = set(scenario.teams)
    rates = [tally.rate_when_opening(team, scenario.teams) for team in teams]
    if len(teams) == 1 or not all(rate.games for rate in rates):
        return 0, 0
    # Each team counts alike, so that a strong side which mostly opens is not taken for a strong opening.
    edge = fmean(rate.share for rate in rates) - even_share(len(teams))
    return edge, hypot(*(rate.margin for rate in rates)) / len(teams)


def _roll_off(scenario: Scenario, tally: Tally) -> Iterator[Doubt]:
    """The shares can be even, and each game still be settled before it starts."""
    edge, margin = opening_edge(scenario, tally)
    if abs(edge) - margin <= FAIR:
        return
    wins = 100 * (even_share(len(set(scenario.teams))) + edge)
    if not has_roll_off(scenario):
        words = msg("The roll to start weighs too much: whoever starts takes {n:.0f}% of the wins.", n=wins)
    elif edge > 0:
        words = msg("The roll for roles weighs too much: whoever attacks wins {n:.0f}%.", n=wins)
    else:
        words = msg("The roll for roles weighs too much: whoever defends wins {n:.0f}%.", n=100 - wins)
    yield Doubt("roll-off", words, abs(edge) > LOPSIDED)


def _stalemates(scenario: Scenario, tally: Tally) -> Iterator[Doubt]:
    stalled = (tally.endings[EndedBy.STALEMATE] + tally.endings[UNFINISHED]) / tally.games
    if stalled >= MANY_STALEMATES:
        words = msg("{n:.0f}% of games stall, and people may find a way through them.", n=100 * stalled)
        yield Doubt("stalemates", words, tilt(scenario, tally) + stalled / 2 > FAIR)


def _carried(rota: Rota, side: int) -> list[tuple[Card, float]]:
    """Each card of that side, with its copies in an average game."""
    copies: Counter[str] = Counter()
    for played in rota.scenarios:
        for entry in played.platoons[side].tanks:
            copies.update(entry.cards)
    catalog = rota.base.under(rota.scenarios[0].catalog)
    return [(card, copies[card.id] / len(rota.scenarios)) for card in catalog.known_cards(list(copies))]


def _could_tip(scenario: Scenario, rota: Rota, tally: Tally, side: int, points: float) -> bool:
    """Whether cards of so many points, if they are worth their price, would take that side past a fair share."""
    catalog = rota.base.under(scenario.catalog)
    whole = max(1, rota.scenarios[0].platoons[side].points(catalog))
    return shares(scenario, tally)[side].share + WINS_FOR_POINTS * points / whole > 0.5 + FAIR


def _unused_cards(scenario: Scenario, rota: Rota, tally: Tally) -> Iterator[Doubt]:
    for side in range(len(scenario.platoons)):
        unused = []
        points = 0.0
        for card, copies in _carried(rota, side):
            can_be_used = any(isinstance(effect, Usable) for effect in card.effects)
            if can_be_used and not tally.cards_used[card.id] and min(1, copies) * tally.games >= ENOUGH_GAMES:
                unused.append(card.name)
                points += copies * card.points
        if unused:
            words = msg("{side}: the bots never used {cards}.", side=scenario.sides[side].label, cards=unused)
            yield Doubt("card-unused", words, _could_tip(scenario, rota, tally, side, points))


def _left_out(scenario: Scenario, rota: Rota, tally: Tally) -> Iterator[Doubt]:
    """A card has a price to go by. Special rules could do anything."""
    names = {str(name): name for played in rota.scenarios for name in not_simulated(played, rota.base)}
    if not names:
        return
    overturns = bool(scenario.mission.special_rules)
    for side in range(len(scenario.platoons)):
        points = sum(copies * card.points for card, copies in _carried(rota, side) if not card.simulated)
        overturns |= points > 0 and _could_tip(scenario, rota, tally, side, points)
    yield Doubt("not-simulated", msg("Not simulated: {things}.", things=list(names.values())), overturns)
