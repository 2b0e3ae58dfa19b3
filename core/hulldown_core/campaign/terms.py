"""What a mission, or the branch that leads to it, sets for each faction: in words, and in brief for the chart."""

from collections.abc import Iterator

from hulldown_core.campaign.graph import can_reward
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.wording import outcome_livery
from hulldown_core.documents import Campaign, SkirmishScenario
from hulldown_core.documents.campaign import Chapter, Link
from hulldown_core.documents.conditions import Reach
from hulldown_core.documents.skirmish import SkirmishSide
from hulldown_core.games import game_of
from hulldown_core.skirmish.conditions import condition_words
from hulldown_core.skirmish.missions import conditions_of
from hulldown_core.text import Message, Text, msg


def rewards(campaign: Campaign, link: Link) -> dict[str, int]:
    """Those of the link's extra points that take effect where it leads."""
    target = campaign.nodes.get(link.to or "")
    given = {faction: link.extra_points.get(faction, 0) for faction in campaign.faction_ids}
    return {name: points for name, points in given.items() if points and target and can_reward(campaign, target, name)}


def reward_terms(campaign: Campaign, link: Link) -> list[Message]:
    return [
        msg(
            "{side}: {points} in the next mission.",
            side=campaign.faction(faction).label,
            points=_points(campaign, points),
        )
        for faction, points in rewards(campaign, link).items()
    ]


def reward_badge(campaign: Campaign, link: Link) -> list[Message]:
    return [
        msg("{symbol} {n:+}", symbol=outcome_livery(campaign, faction).symbol, n=points)
        for faction, points in rewards(campaign, link).items()
    ]


def _points(campaign: Campaign, points: int) -> Message:
    if game_of(campaign).has_platoons:
        return msg("{n:+} {size:point|points}", n=points, size=abs(points))
    return msg("{n:+} command {size:point|points}", n=points, size=abs(points))


def limit_terms(campaign: Campaign, mission: Chapter) -> list[Message]:
    lines: list[Message] = []
    for faction in campaign.factions:
        side = campaign.roster_side(mission, faction.id)
        if side and side.keeps_limit:
            limit = side.platoon.limit
            lines.append(msg("{side}: a limit of {n} points, in place of the budget.", side=faction.label, n=limit))
        if side and (points := mission.extra_points.get(faction.id)):
            lines.append(msg("{side}: {n:+} points for this mission.", side=faction.label, n=points))
    return lines


def limit_badge(campaign: Campaign, mission: Chapter) -> list[Message]:
    parts: list[Message] = []
    for faction in campaign.faction_ids:
        side = campaign.roster_side(mission, faction)
        symbol = outcome_livery(campaign, faction).symbol
        extra = mission.extra_points.get(faction, 0)
        if side and side.keeps_limit:
            parts.append(msg("{symbol} {n} pts", symbol=symbol, n=side.platoon.limit + extra))
        elif side and extra:
            parts.append(msg("{symbol} {n:+}", symbol=symbol, n=extra))
    return parts


def round_terms(run: RunState) -> list[Message]:
    """What players should know before they refit for this round."""
    if run.mission is None:
        return []
    lines = limit_terms(run.campaign, run.mission)
    for faction in run.campaign.factions:
        if reward := run.reward(faction.id):
            points = _points(run.campaign, reward)
            lines.append(msg("{side}: {points} from the last result.", side=faction.label, points=points))
    if scenario := run.mission.skirmish:
        for faction, side in zip(run.campaign.factions, scenario.sides, strict=True):
            played = faction.id in run.players_by_faction()
            lines += _forces_terms(scenario, side, faction.label, played)
    return lines


def _forces_terms(scenario: SkirmishScenario, side: SkirmishSide, name: Text, played: bool) -> Iterator[Message]:
    if not side.brings_own:
        if played:
            yield msg("{side}: the mission lends its own tanks, and rosters stay at home.", side=name)
    elif not played:
        yield msg("{side}: with no player, it fields the mission's sample as it is.", side=name)
    else:
        labels = side.platoon.tank_labels()
        if lent := [labels[entry.id] for entry in scenario.lent_tanks(side)]:
            yield msg("{side}: the mission lends {tanks} on top of the roster.", side=name, tanks=lent)
        for condition in conditions_of(scenario, scenario.sides.index(side)):
            if isinstance(condition, Reach) and condition.tanks_needed > 1:
                deed = condition_words(scenario, condition)
                yield msg("{side}: bring enough tanks for {deed}.", side=name, deed=deed)
    if side.reserves:
        share = side.reserves.percent
        yield msg("{side}: {share}% in reserve until turn {n}.", side=name, share=share, n=side.reserves.turn)
