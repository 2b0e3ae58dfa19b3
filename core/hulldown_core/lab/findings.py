"""A run of the lab, and the same as rows for a spreadsheet."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from hulldown_core.bots.trials import Tick
from hulldown_core.documents import Campaign, SavedGame
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.model import VERSION
from hulldown_core.formats.spreadsheet.csv_file import to_csv
from hulldown_core.games import AnyPosition
from hulldown_core.lab.campaigns import CampaignTally
from hulldown_core.lab.verdict import small_print
from hulldown_core.simulation.batches import GameSummary, seed_of
from hulldown_core.simulation.games import Match, recorded
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import result_names
from hulldown_core.text import Language, Message, Text, render

_RATE_COLUMNS: Final = ("measure", "subject", "value", "games", "low", "high")
_GAME_COLUMNS: Final = ("number", "ending")


class TankRecord(NamedTuple):
    """How one tank does in an average game. In the flick game, what it deals is kills."""

    id: str
    label: Text
    side: int
    dealt: float
    taken: float
    survives: Rate


class Findings(NamedTuple):
    """A run of a mission's games, with all that is needed to play any of them again."""

    match: Match
    seed: int
    tally: Tally
    summaries: Sequence[GameSummary]

    def tanks(self) -> list[TankRecord]:
        tally = self.tally
        games = max(1, tally.games)
        start, _ = self.match.start()
        position: AnyPosition = start.position
        return [
            TankRecord(
                tank.id,
                tank.label,
                tank.side,
                dealt=tally.dealt[tank.id] / games,
                taken=tally.taken[tank.id] / games,
                survives=Rate(tally.games - tally.destroyed[tank.id], tally.games),
            )
            for tank in position.tanks
        ]

    def small_print(self) -> Message:
        return small_print(self.match.scenario, self.match.base, self.match.players, self.tally.games)

    def replay(self, number: int, tick: Tick = lambda: None) -> SavedGame:
        answers = recorded(self.match, seed_of(self.seed, number), tick).saved_answers()
        scenario = carrying(self.match.scenario, self.match.base)
        return SavedGame(format="hulldown-game", version=VERSION, seed=0, scenario=scenario, answers=answers)


def mission_csv(findings: Findings, language: Language) -> bytes:
    tally = findings.tally
    names = {result: render(name, language) for result, name in result_names(findings.match.scenario).items()}
    rows: list[Sequence[object]] = [_RATE_COLUMNS + _GAME_COLUMNS]
    for result, name in names.items():
        rows.append(_rate_row("result", name, tally.rate(result)))
    for tank in findings.tanks():
        name = render(tank.label, language)
        rows.append(_rate_row("survives", name, tank.survives))
        rows.append(("dealt", name, round(tank.dealt, 3), tally.games))
        rows.append(("taken", name, round(tank.taken, 3), tally.games))
    for game in sorted(findings.summaries):
        rows.append(("game", names[game.result], game.turns, 1, "", "", game.number + 1, game.ending))
    return to_csv(rows)


def campaign_csv(campaign: Campaign, tally: CampaignTally, language: Language) -> bytes:
    names = {node_id: render(node.label, language) for node_id, node in campaign.nodes.items()}
    rows: list[Sequence[object]] = [_RATE_COLUMNS]
    for node_id, name in names.items():
        rows.append(_rate_row("reached", name, tally.reached(node_id)))
    for mission_id, outcome in sorted(tally.branches):
        rows.append(_rate_row("branch", f"{names[mission_id]}: {outcome}", tally.branch(mission_id, outcome)))
    for victor, wins in sorted(tally.victors.items()):
        rows.append(_rate_row("victor", victor, Rate(wins, tally.runs)))
    rows.append(_rate_row("first win wins", "", tally.first_win))
    return to_csv(rows)


def _rate_row(measure: str, subject: str, rate: Rate) -> Sequence[object]:
    low, high = rate.interval
    return measure, subject, round(rate.share, 4), rate.games, round(low, 4), round(high, 4)
