"""The handicaps that might balance a campaign. Each is put where players meet it, and never in a sample."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Final, NamedTuple

from hulldown_core.campaign.edits import scenario_of, with_link, with_scenario
from hulldown_core.campaign.graph import can_reward, exits, seats_of
from hulldown_core.campaign.wording import outcome_name
from hulldown_core.documents import Campaign, Scenario
from hulldown_core.documents.campaign import Chapter
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of
from hulldown_core.lab.changes import Change
from hulldown_core.lab.fielding import has_lists
from hulldown_core.lab.force_ladders import force_ladders
from hulldown_core.lab.ladders import with_command_points
from hulldown_core.text import Message, msg

# The rungs of a ladder
SHARES_OF_THE_BUDGET: Final = (0.04, 0.08, 0.12, 0.16, 0.2, 0.26, 0.32, 0.4, 0.5, 0.6, 0.8, 1.0, 1.5)
COMMAND_POINTS: Final = (1, 2, 3, 4, 6, 8)
MOST_EXTRA: Final = 10_000  # that a file can hold


class Handicap(NamedTuple):
    """A change to a campaign. It is a function, so that it leaves alone whatever else has been edited since."""

    words: Message
    apply: Callable[[Campaign], Campaign]


def _steps(campaign: Campaign) -> Sequence[int]:
    if not game_of(campaign).has_platoons:
        return COMMAND_POINTS
    return sorted({max(1, round(share * campaign.carry_over.budget)) for share in SHARES_OF_THE_BUDGET})


def _help_words(campaign: Campaign, faction: str, points: int) -> Message:
    side = campaign.faction(faction).label
    if game_of(campaign).has_platoons:
        return msg("Let {side} bring {n} more {n:point|points}.", side=side, n=points)
    return msg("Give {side} {n} more command {n:point|points}.", side=side, n=points)


def _mission(campaign: Campaign, mission_id: str) -> Chapter:
    return next(mission for mission in campaign.missions if mission.id == mission_id)


def _plus(extra_points: dict[str, int], faction: str, points: int) -> dict[str, int]:
    total = extra_points | {faction: max(-MOST_EXTRA, min(MOST_EXTRA, extra_points.get(faction, 0) + points))}
    return {name: extra for name, extra in total.items() if extra}


def _helped(mission_ids: Sequence[str], faction: str, points: int, campaign: Campaign) -> Campaign:
    for mission_id in mission_ids:
        mission = _mission(campaign, mission_id)
        if mission.skirmish:
            mission = mission.changed(extra_points=_plus(mission.extra_points, faction, points))
        else:
            side = seats_of(mission.scenario).index(campaign.faction_ids.index(faction))
            mission = mission.changed(scenario=with_command_points(mission.scenario, side, points))
        campaign = campaign.with_node(mission)
    return campaign


def _with_forces(mission_id: str, changed: Scenario, base: Catalog, campaign: Campaign) -> Campaign:
    mission = _mission(campaign, mission_id)
    return with_scenario(campaign, mission, scenario_of(campaign, mission).changed(sides=changed.sides), base)


def mission_ladder(campaign: Campaign, mission: Chapter, faction: str, base: Catalog) -> list[Handicap]:
    """More points for the faction there. Where the mission lends it its tanks, those are fielded, and it gets more."""

    def about(words: Message) -> Message:
        return msg("{file}: {cause}", file=mission.label, cause=words)

    if can_reward(campaign, mission, faction):
        return [
            Handicap(about(_help_words(campaign, faction, points)), partial(_helped, [mission.id], faction, points))
            for points in _steps(campaign)
        ]
    scenario = scenario_of(campaign, mission)
    if not has_lists(scenario):
        return []
    changes = next(force_ladders(scenario, campaign.faction_ids.index(faction), base))
    return [Handicap(about(words), partial(_with_forces, mission.id, changed, base)) for words, changed in changes]


def _rewarded(mission_id: str, outcome: str, faction: str, points: int, campaign: Campaign) -> Campaign:
    link = _mission(campaign, mission_id).link(outcome)
    total = link.extra_points.get(faction, 0) + points
    own = _mission(campaign, mission_id).own_link(outcome).extra_points
    return with_link(campaign, mission_id, outcome, extra_points=own | {faction: min(MOST_EXTRA, total)})


def campaign_ladders(campaign: Campaign, faction: str, missions: Sequence[Chapter]) -> Iterator[list[Handicap]]:
    """The same help in each of those missions, and a reward for the faction after it has lost the first."""
    helped = [mission for mission in missions if can_reward(campaign, mission, faction)]
    if len(helped) > 1:
        ids, labels = [mission.id for mission in helped], [mission.label for mission in helped]
        yield [
            Handicap(
                msg("{file}: {cause}", file=labels, cause=_help_words(campaign, faction, points)),
                partial(_helped, ids, faction, points),
            )
            for points in sorted({1, *_steps(campaign)})
        ]

    first = campaign.missions[0]
    for outcome, target in exits(campaign)[first.id].items():
        if outcome in campaign.faction_ids and outcome != faction and can_reward(campaign, target, faction):
            branch = msg("After {mission} ({outcome})", mission=first.label, outcome=outcome_name(campaign, outcome))
            yield [
                Handicap(
                    msg("{file}: {cause}", file=branch, cause=_help_words(campaign, faction, points)),
                    partial(_rewarded, first.id, outcome, faction, points),
                )
                for points in _steps(campaign)
            ]


def on_top_of_the_budget(scenario: Scenario, change: Change) -> Change:
    """A fixed limit would cancel what carries over. So the side stays on its budget, and `with_tried` adds to that."""
    if not (has_lists(scenario) and has_lists(change.scenario)):
        return change
    for old, new in zip(scenario.sides, change.scenario.sides, strict=True):
        if new.keeps_limit and not old.keeps_limit:
            points = new.platoon.limit - old.platoon.limit
            words = msg("Let {side} bring {n} more {n:point|points}.", side=old.label, n=points)
            if points < 0:
                words = msg("Let {side} bring {n} {n:point|points} fewer.", side=old.label, n=-points)
            return Change(words, change.scenario.with_side(new.changed(keeps_limit=False)))
    return change


def with_tried(campaign: Campaign, mission: Chapter, tried: Scenario, base: Catalog) -> Campaign:
    """With the mission as the lab has changed it. Where a side on a budget has another limit, its players get that."""
    extra_points = mission.extra_points
    if mission.skirmish and has_lists(tried):
        for faction, old, new in zip(campaign.faction_ids, mission.skirmish.sides, tried.sides, strict=True):
            if new.brings_own and not new.keeps_limit and new.platoon.limit != old.platoon.limit:
                extra_points = _plus(extra_points, faction, new.platoon.limit - old.platoon.limit)
    if extra_points != mission.extra_points:
        mission = mission.changed(extra_points=extra_points)
    return with_scenario(campaign, mission, tried, base)
