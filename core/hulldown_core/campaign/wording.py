"""Campaigns and runs in words."""

from hulldown_core.art.markers import Livery, liveries
from hulldown_core.campaign.history import History, HistoryStep
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, FAILED, Ending
from hulldown_core.documents.run import GameResult, Refit
from hulldown_core.text import Message, Text, msg


def outcome_name(campaign: Campaign, outcome: str) -> Message:
    if outcome in (DRAW, FAILED):
        return msg("A draw") if outcome == DRAW else msg("A lone player fails")
    return msg("Victory: {side}", side=campaign.faction(outcome).label)


def outcome_livery(campaign: Campaign, outcome: str) -> Livery:
    if outcome in campaign.faction_ids:
        return liveries(campaign.faction_ids)[campaign.faction_ids.index(outcome)]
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
    repairs = msg("Damage stays on a tank, and cannot be repaired. Giving it up forfeits that share of its points.")
    if rules.repair_price is not None:
        repairs = msg("Damage stays on a tank. Each point repaired costs {n} from the budget.", n=rules.repair_price)
    lines: list[tuple[int, Message]] = [
        (True, msg("Each player starts with a budget of {n} points, and may refit between missions.", n=rules.budget)),
        (rules.growth, msg("The budget grows by {n} after each round.", n=rules.growth)),
        (
            rules.tanks_stay_lost,
            msg(
                "A lost tank is gone with its cards, and the budget loses {n}% of their points.", n=100 - rules.salvage
            ),
        ),
        (rules.least_budget, msg("No round starts with a budget below {n}.", n=rules.least_budget)),
        (rules.heroes_stay_lost, msg("A hero on a lost tank never returns.")),
        (rules.damage_persists, repairs),
        (
            rules.survival_experience or rules.kill_experience,
            msg(
                "A tank gains {survival} experience for surviving a game, and {kill} for each kill. Each pays for 1"
                " point of its crew cards.",
                survival=rules.survival_experience,
                kill=rules.kill_experience,
            ),
        ),
        (rules.catch_up, msg("A faction that trails has {n} more points for the next mission.", n=rules.catch_up)),
    ]
    if campaign.game == "flick":
        lines = [
            (rules.scores, msg("A game's score is added to the campaign points.")),
            (rules.command_points, msg("Unspent command points are kept for the next mission.")),
            (
                rules.catch_up,
                msg("A faction that trails starts with {n} more command {n:point|points}.", n=rules.catch_up),
            ),
        ]
    club = msg("With several tables, the faction that wins most of them chooses the branch; a tie is a draw.")
    return [scoring, *(line for applies, line in lines if applies), club]


def whereabouts(standing: RunState) -> Message:
    if standing.mission:
        return msg("Round {n}: {mission}", n=standing.round, mission=standing.mission.label)
    if standing.place and standing.victor:
        verdict = outcome_name(standing.campaign, standing.victor)
        return msg("The end: {ending}. {verdict}", ending=standing.place.label, verdict=verdict)
    return msg("The last outcome leads nowhere") if standing.path else msg("The campaign has no missions yet")


def player_name(standing: RunState, player: str) -> Text:
    return standing.rosters[player].player.name if player in standing.rosters else player


def entry_words(step: HistoryStep) -> Message:
    entry, standing = step.entry, step.before
    if isinstance(entry, Refit):
        return msg("Round {n}: {player} refits", n=entry.round, player=player_name(standing, entry.player))
    if not isinstance(entry, GameResult):
        return msg("Round {n} is closed early", n=entry.round)
    mission = standing.campaign.nodes.get(entry.mission)
    return msg(
        "Round {n}, {mission} ({players}). {outcome}",
        n=entry.round,
        mission=mission.label if mission else entry.mission,
        players=[player_name(standing, seat.player) for seat in entry.seats],
        outcome=outcome_name(standing.campaign, entry.outcome),
    )


def holdings(standing: RunState, roster: Roster) -> list[Message]:
    """What the player takes to the next game, beside any tanks."""
    if standing.campaign.game == "flick":
        return [msg("{n} command {n:point|points}", n=roster.command_points + standing.catch_up(roster))]
    return [msg("{name} {value}", name=name, value=points) for name, points in standing.allowance(roster)]


def tank_notes(roster: Roster, tank: str) -> list[Message]:
    damage, experience = roster.damage.get(tank, 0), roster.experience.get(tank, 0)
    return [msg("{n} damage", n=damage)] * bool(damage) + [msg("{n} experience", n=experience)] * bool(experience)


def losses(standing: RunState, roster: Roster) -> Message | None:
    gone: list[Text] = [entry.label for entry in roster.lost_tanks]
    gone += [card.name for card in standing.catalog.known_cards(sorted(roster.lost_heroes))]
    return msg("Lost for good: {names}.", names=gone) if gone else None


def account(before: History, after: History) -> list[Message]:
    """What an edit does to the entries that it leaves as they are, and where the run then stands."""
    earlier = {id(step.entry): step for step in before.steps}
    lines: list[Message] = []
    for step in after.steps:
        if (old := earlier.get(id(step.entry))) is None:
            continue
        what = entry_words(step)
        if step.objection and step.objection != old.objection:
            lines.append(msg("{entry}: set aside, but kept. {reason}", entry=what, reason=step.objection))
        elif old.objection and not step.objection:
            lines.append(msg("{entry}: counts again.", entry=what))
        elif not step.objection and (changed := _changed_rosters(old, step)):
            lines.append(msg("{entry}: still counts, with new figures for {players}.", entry=what, players=changed))
    if after.now.results:
        left = after.now.tables - len(after.now.results)
        return [
            *lines,
            msg("{n} {n:table is|tables are} still to play in round {round}.", n=left, round=after.now.round),
        ]
    return [*lines, msg("{stage}.", stage=whereabouts(after.now))]


def _changed_rosters(old: HistoryStep, new: HistoryStep) -> list[Text]:
    entry = new.entry
    players = [entry.player] if isinstance(entry, Refit) else [seat.player for seat in getattr(entry, "seats", ())]
    return [player_name(new.after, name) for name in players if old.after.rosters[name] != new.after.rosters[name]]
