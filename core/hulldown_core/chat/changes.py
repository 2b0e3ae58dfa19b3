"""What a refit or a result would change, in words."""

from collections import Counter
from collections.abc import Iterator

from hulldown_core.campaign.history import HistoryStep, roster_after
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.wording import outcome_name
from hulldown_core.checks.restrictions import entry_name
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.run import Fate, GameResult, Seat
from hulldown_core.text import Message, Text, msg


def refit_changes(before: Roster, run: RunState) -> list[Message]:
    """From that roster to the one that its player has in the run. With no change, there are no lines."""
    after = run.rosters[before.player.id]
    old = {(entry.id, entry.type): entry for entry in before.tanks}
    lines: list[Message] = []
    for entry in after.tanks:
        was = old.pop((entry.id, entry.type), None)
        if was is None:
            lines.append(msg("Buys {tank}.", tank=_described(after, entry, run.catalog)))
        parts = list(_tank_changes(was or entry, entry, before, after, run.catalog))
        if parts:
            lines.append(msg("{tank}: {parts:;}.", tank=after.label_of(entry), parts=parts))
    lines += [msg("Gives up {tank}.", tank=_described(before, entry, run.catalog)) for entry in old.values()]
    if after.budget != before.budget:
        lines.append(msg("The budget goes from {old} to {new}.", old=before.budget, new=after.budget))
    platoon = run.fielded(after)
    total = msg("{points} of {limit} points", points=platoon.points(run.catalog), limit=platoon.limit)
    return [*lines, msg("{text:cap}.", text=total)] if lines else []


def _described(roster: Roster, entry: TankEntry, catalog: Catalog) -> Message:
    gear = [entry_name(name, catalog) for name in (entry.type, *entry.cards)]
    return msg("{name} ({parts:,})", name=roster.label_of(entry), parts=gear)


def _tank_changes(old: TankEntry, new: TankEntry, before: Roster, after: Roster, catalog: Catalog) -> Iterator[Message]:
    if added := Counter(new.cards) - Counter(old.cards):
        yield msg("takes {cards}", cards=[entry_name(card, catalog) for card in added.elements()])
    if dropped := Counter(old.cards) - Counter(new.cards):
        yield msg("gives up {cards}", cards=[entry_name(card, catalog) for card in dropped.elements()])
    if repaired := before.damage.get(new.id, 0) - after.damage.get(new.id, 0):
        yield msg("{n} damage repaired", n=repaired)
    if new.id in after.at_home - before.at_home:
        yield msg("stays at home")
    if new.id in before.at_home - after.at_home:
        yield msg("takes the field again")


def result_changes(step: HistoryStep, result: GameResult) -> list[Message]:
    """The outcome, and then a line for each player."""
    run = step.before
    assert run.mission is not None
    lines = [msg("{text:cap}.", text=outcome_name(run.campaign, result.outcome))]
    for seat in result.seats:
        before = run.rosters[seat.player]
        earned = step.after.rosters[seat.player].points - before.points
        after = roster_after(run, run.mission, seat, result.outcome, earned)  # without the growth that ends a round
        parts = list(_seat_changes(seat, before, after))
        lines.append(msg("{tank}: {parts:;}.", tank=before.player.name, parts=parts))
    return lines


def _seat_changes(seat: Seat, before: Roster, after: Roster) -> Iterator[Text]:
    earned = after.points - before.points
    yield msg("{n:+} campaign {size:point|points}", n=earned, size=earned)
    for entry in before.tanks:
        if fate := seat.tanks.get(entry.id):
            yield msg("{name} ({parts:,})", name=before.label_of(entry), parts=list(_fate_words(fate)))
    if after.budget != before.budget:
        yield msg("budget from {old} to {new}", old=before.budget, new=after.budget)
    if after.command_points:
        yield msg("{n} command {n:point|points}", n=after.command_points)


def _fate_words(fate: Fate) -> Iterator[Message]:
    if fate.lost:
        yield msg("knocked out")
    elif fate.damage:
        yield msg("{n} damage", n=fate.damage)
    if fate.kills:
        yield msg("{n} {n:kill|kills}", n=fate.kills)
