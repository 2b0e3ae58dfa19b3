"""Campaigns and runs in words."""

from collections.abc import Iterator

from hulldown_core.art.markers import Livery, liveries
from hulldown_core.campaign.graph import branches
from hulldown_core.campaign.history import History, HistoryStep
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.checks.restrictions import entry_name
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import ANY_RESULT, DRAW, FAILED, Chapter, Ending
from hulldown_core.documents.carry_over import CarryOver
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.run import EarlyClose, GameResult, Refit
from hulldown_core.games import game_of
from hulldown_core.text import Message, Text, msg


def outcome_name(campaign: Campaign, outcome: str) -> Message:
    if outcome == ANY_RESULT:
        return msg("Any result")
    if outcome == DRAW:
        return msg("A draw")
    if outcome == FAILED:
        return msg("A lone player fails")
    return msg("Victory: {side}", side=campaign.faction(outcome).label)


def branch_name(campaign: Campaign, mission: Chapter, outcome: str) -> Message:
    if outcome == ANY_RESULT and mission.links.keys() & branches(campaign, mission):
        return msg("Any other result")
    return outcome_name(campaign, outcome)


def outcome_livery(campaign: Campaign, outcome: str) -> Livery:
    if outcome in campaign.faction_ids:
        return liveries(campaign.faction_ids)[campaign.faction_ids.index(outcome)]
    if outcome == ANY_RESULT:
        return Livery("#33372c", "✱")
    return Livery("#6f7466", "=") if outcome == DRAW else Livery("#7a5296", "✗")


def ending_verdict(campaign: Campaign, ending: Ending) -> Message:
    return outcome_name(campaign, ending.winner) if ending.winner else msg("Most campaign points win")


def carry_over_terms(campaign: Campaign) -> list[Message]:
    """From the same fields that a run is derived with."""
    rules = campaign.carry_over
    scoring = msg(
        "Campaign points: {win} for a win, {draw} for a draw, {loss} for a loss.",
        win=rules.win,
        draw=rules.draw,
        loss=rules.loss,
    )
    carried = _roster_terms(rules) if game_of(campaign).has_platoons else _command_point_terms(rules)
    club = msg("With several tables, the faction that wins most of them chooses the branch; a tie is a draw.")
    return [scoring, *carried, club]


def _roster_terms(rules: CarryOver) -> Iterator[Message]:
    yield msg("Each player starts with a budget of {n} points, and may refit between missions.", n=rules.budget)
    if rules.growth:
        yield msg("The budget grows by {n} after each round.", n=rules.growth)
    if rules.tanks_stay_lost:
        share = 100 - rules.salvage
        yield msg("A lost tank is gone with its cards, and the budget loses {n}% of their points.", n=share)
    if rules.least_budget:
        yield msg("No round starts with a budget below {n}.", n=rules.least_budget)
    if rules.heroes_stay_lost:
        yield msg("A hero on a lost tank never returns.")
    if rules.damage_persists and rules.repair_price is None:
        yield msg("Damage stays on a tank, and cannot be repaired. Giving it up forfeits that share of its points.")
    if rules.damage_persists and rules.repair_price is not None:
        yield msg("Damage stays on a tank. Each point repaired costs {n} from the budget.", n=rules.repair_price)
    if rules.survival_experience or rules.kill_experience:
        yield msg(
            "A tank gains {survival} experience for surviving a game, and {kill} for each kill. Each pays for 1"
            " point of its crew cards.",
            survival=rules.survival_experience,
            kill=rules.kill_experience,
        )
    if rules.catch_up:
        yield msg("A faction that trails has {n} more points for the next mission.", n=rules.catch_up)


def _command_point_terms(rules: CarryOver) -> Iterator[Message]:
    if rules.scores:
        yield msg("A game's score is added to the campaign points.")
    if rules.command_points:
        yield msg("Unspent command points are kept for the next mission.")
    if rules.catch_up:
        yield msg("A faction that trails starts with {n} more command {n:point|points}.", n=rules.catch_up)


def whereabouts(run: RunState) -> Message:
    """The round and its mission, or the ending that the run has reached."""
    if run.mission:
        return msg("Round {n}: {mission}", n=run.round, mission=run.mission.label)
    if run.place and run.victor:
        verdict = outcome_name(run.campaign, run.victor)
        return msg("The end: {ending}. {verdict}", ending=run.place.label, verdict=verdict)
    return msg("The last outcome leads nowhere") if run.path else msg("The campaign has no missions yet")


def player_name(run: RunState, player: str) -> Text:
    return run.rosters[player].player.name if player in run.rosters else player


def entry_words(step: HistoryStep) -> Message:
    entry = step.entry
    run = step.before
    if isinstance(entry, Refit):
        return msg("Round {n}: {player} refits", n=entry.round, player=player_name(run, entry.player))
    if isinstance(entry, EarlyClose):
        return msg("Round {n} is closed early", n=entry.round)
    mission = run.campaign.nodes.get(entry.mission)
    return msg(
        "Round {n}, {mission} ({players}). {outcome}",
        n=entry.round,
        mission=mission.label if mission else entry.mission,
        players=[player_name(run, seat.player) for seat in entry.seats],
        outcome=outcome_name(run.campaign, entry.outcome),
    )


def holdings(run: RunState, roster: Roster) -> list[Message]:
    """What the player takes to the next game, beside any tanks."""
    if not game_of(run.campaign).has_platoons:
        return [msg("{n} command {n:point|points}", n=run.command_points(roster))]
    (basis, limit), *extras = run.allowance(roster)
    lines = [msg("{name} {value}", name=basis, value=limit)]
    lines += [msg("{name} {value:+}", name=name, value=points) for name, points in extras]
    side = run.roster_side(roster.player.faction)
    if side and side.keeps_limit:
        lines.append(msg("{name} {value}", name=msg("Budget for other missions"), value=roster.budget))
    return lines


def tank_with_type(name: Text, entry: TankEntry, catalog: Catalog) -> Text:
    """After a game, people remember a Panther sooner than “Tank 2”."""
    kind = entry_name(entry.type, catalog)
    return kind if name == kind else msg("{a} · {b}", a=name, b=kind)


def tank_notes(roster: Roster, tank: str) -> list[Message]:
    notes: list[Message] = []
    if damage := roster.damage.get(tank):
        notes.append(msg("{n} damage", n=damage))
    if tank in roster.at_home:
        notes.append(msg("stays at home"))
    if experience := roster.experience.get(tank):
        notes.append(msg("{n} experience", n=experience))
    return notes


def losses(run: RunState, roster: Roster) -> Message | None:
    """The tanks and heroes that are gone for good, if any are."""
    gone: list[Text] = [entry.label for entry in roster.lost_tanks]
    gone += [card.name for card in run.catalog.known_cards(sorted(roster.lost_heroes))]
    return msg("Lost for good: {names}.", names=gone) if gone else None


def consequences(before: History, after: History) -> list[Message]:
    """What an edit does to the entries that it leaves as they are, and where the run then stands."""
    earlier = {id(step.entry): step for step in before.steps}  # by identity, as two entries may be equal
    lines: list[Message] = []
    for step in after.steps:
        old = earlier.get(id(step.entry))
        if old is None or old is step:
            continue
        what = entry_words(step)
        if step.objection:
            if step.objection != old.objection:
                lines.append(msg("{entry}: set aside, but kept. {reason}", entry=what, reason=step.objection))
        elif old.objection:
            lines.append(msg("{entry}: counts again.", entry=what))
        elif changed := _changed_rosters(old, step):
            lines.append(msg("{entry}: still counts, with new figures for {players}.", entry=what, players=changed))
    return [*lines, _what_is_next(after.now)]


def _what_is_next(run: RunState) -> Message:
    if run.results:
        left = run.tables - len(run.results)
        return msg("{n} {n:table is|tables are} still to play in round {round}.", n=left, round=run.round)
    return msg("{stage}.", stage=whereabouts(run))


def _changed_rosters(old: HistoryStep, new: HistoryStep) -> list[Text]:
    match new.entry:
        case Refit(player=player):
            players = [player]
        case GameResult(seats=seats):
            players = [seat.player for seat in seats]
        case EarlyClose():
            players = []
    changed = [name for name in players if _figures(old.after.rosters[name]) != _figures(new.after.rosters[name])]
    return [player_name(new.after, name) for name in changed]


def _figures(roster: Roster) -> dict[str, object]:
    """All but who its player is."""
    return roster._asdict() | {"player": None}
