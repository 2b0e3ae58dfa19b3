"""A run of the lab, and the same as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.trials import Tick
from hulldown_core.documents import Campaign, SavedGame
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.model import VERSION
from hulldown_core.formats.spreadsheet.csv_file import to_csv
from hulldown_core.lab.campaigns import CampaignTally
from hulldown_core.simulation.batches import Row, seed_of
from hulldown_core.simulation.games import Match, opening, recorded
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import result_names
from hulldown_core.text import Language, Text, render


class TankRecord(NamedTuple):
    """Means for a game. In the flick game, what it deals is kills."""

    id: str
    label: Text
    side: int
    dealt: float
    taken: float
    survives: Rate


class Findings(NamedTuple):
    match: Match
    seed: int
    tally: Tally
    rows: Sequence[Row]

    @property
    def players(self) -> list[BotPlayer]:
        return [player for player in self.match.players if isinstance(player, BotPlayer)]

    def tanks(self) -> list[TankRecord]:
        tally, games = self.tally, max(1, self.tally.games)
        return [
            TankRecord(
                tank.id,
                getattr(tank, "label", tank.id),
                tank.side,
                tally.dealt[tank.id] / games,
                tally.taken[tank.id] / games,
                Rate(tally.games - tally.fell[tank.id], tally.games),
            )
            for tank in opening(self.match.scenario, self.match.base)[0].position.tanks
        ]

    def replay(self, number: int, tick: Tick = lambda: None) -> SavedGame:
        answers = recorded(self.match, seed_of(self.seed, number), tick).saved_answers()
        scenario = carrying(self.match.scenario, self.match.base)
        return SavedGame(format="hulldown-game", version=VERSION, seed=0, scenario=scenario, answers=answers)

    def csv(self, language: Language) -> bytes:
        return to_csv(self._csv_rows(language))

    def _csv_rows(self, language: Language) -> Iterator[Sequence[object]]:
        names = {result: render(name, language) for result, name in result_names(self.match.scenario).items()}
        yield _HEADER
        yield from (_rate_row("result", name, self.tally.rate(result)) for result, name in names.items())
        for tank in self.tanks():
            name = render(tank.label, language)
            yield _rate_row("survives", name, tank.survives)
            yield from (
                ("dealt", name, round(tank.dealt, 3), self.tally.games),
                ("taken", name, round(tank.taken, 3), self.tally.games),
            )
        for row in sorted(self.rows):
            yield "game", names[row.result], row.turns, 1, "", "", row.number + 1, row.ending


_HEADER = ("measure", "subject", "value", "games", "low", "high", "number", "ending")


def _rate_row(measure: str, subject: str, rate: Rate) -> Sequence[object]:
    return measure, subject, round(rate.share, 4), rate.games, *(round(end, 4) for end in rate.interval)


def wars_csv(campaign: Campaign, wars: CampaignTally, language: Language) -> bytes:
    names = {name: render(node.label, language) for name, node in campaign.nodes.items()}
    rows = [_rate_row("reached", names[name], Rate(wars.visits[name] + wars.runs[name], wars.count)) for name in names]
    rows += [
        _rate_row("branch", f"{names[at]}: {outcome}", wars.branch(at, outcome))
        for at, outcome in sorted(wars.branches)
    ]
    rows += [_rate_row("victor", victor, Rate(count, wars.count)) for victor, count in sorted(wars.victors.items())]
    return to_csv([_HEADER[:6], *rows, _rate_row("first win wins", "", wars.first_win)])
