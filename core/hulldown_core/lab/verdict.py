"""Whether a mission is fair, in a sentence."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, NamedTuple

from hulldown_core.bots.players import SKILLS, BotPlayer
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.flick.hands import HANDS
from hulldown_core.games import game_of
from hulldown_core.simulation.caveats import not_simulated
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import percent_words, team_names
from hulldown_core.text import Message, Text, msg

FAIR: Final = 0.1  # either side of an even share
LOPSIDED: Final = 0.2


class Doubt(NamedTuple):
    """A reason to doubt a verdict. While one could overturn it, no mission is called fair."""

    code: str
    message: Message
    overturns: bool

    @property
    def words(self) -> Message:
        """For running text, where no heading says what it is."""
        return msg("Doubt: {why}", why=self.message) if self.overturns else msg("Note: {why}", why=self.message)


class Judgement(NamedTuple):
    """How fair a mission is, and which team it favours, if that is sure."""

    kind: Literal["fair", "unclear", "favoured", "lopsided", "solo", "undecided"]
    words: Message
    favoured: int | None = None


def shares(scenario: Scenario, tally: Tally) -> dict[int, Rate]:
    """Each team's share of the games that somebody won; for one alone, of all games."""
    teams = team_names(scenario)
    decided = sum(tally.results[team] for team in teams) if len(teams) > 1 else tally.games
    return {team: Rate(tally.results[team], decided) for team in teams}


def first_share(scenario: Scenario, tally: Tally) -> Rate:
    return shares(scenario, tally)[0]


def even_share(teams: int) -> float:
    """For a lone player, an even chance."""
    return 1 / max(2, teams)


def tilt(scenario: Scenario, tally: Tally) -> float:
    return tilt_of(shares(scenario, tally))


def tilt_of(rates: Mapping[int, Rate]) -> float:
    """The furthest that any team is from an even share."""
    if not any(rate.games for rate in rates.values()):
        return 1.0
    return max(abs(rate.share - even_share(len(rates))) for rate in rates.values())


def undecided_rate(scenario: Scenario, tally: Tally) -> Rate:
    """The games that are left out of the shares."""
    return Rate(tally.games - first_share(scenario, tally).games, tally.games)


def split_words(scenario: Scenario, tally: Tally) -> Message:
    names = team_names(scenario)
    parts = [percent_words(names[team], rate.share) for team, rate in shares(scenario, tally).items()]
    drawn = 100 * undecided_rate(scenario, tally).share
    if round(drawn):
        return msg("{parts:,} of the wins; {n:.0f}% of games drawn", parts=parts, n=drawn)
    return msg("{parts:,}", parts=parts)


def judge(scenario: Scenario, tally: Tally, doubts: Sequence[Doubt] = ()) -> Judgement:
    rates = shares(scenario, tally)
    best = max(rates.values())
    if len(rates) == 1:
        return Judgement("solo", msg("A lone player succeeds in {n:.0f}% of games.", n=100 * best.share))

    undecided = undecided_rate(scenario, tally)
    if undecided.part > best.games or not best.games:
        return Judgement("undecided", msg("Mostly undecided: {n:.0f}% of games are drawn.", n=100 * undecided.share))

    return judge_shares(rates, team_names(scenario), split_words(scenario, tally), doubts)


def judge_shares(
    rates: Mapping[int, Rate], names: Mapping[int, Text], split: Message, doubts: Sequence[Doubt] = ()
) -> Judgement:
    """Of two teams or more, whose shares `split` puts in words."""
    leader = max(rates, key=lambda team: rates[team].part)
    best = rates[leader]
    even = even_share(len(rates))
    off_even = tilt_of(rates)
    surely_uneven = any(not rate.interval.low <= even <= rate.interval.high for rate in rates.values())
    if off_even > LOPSIDED and best.interval.low > even + FAIR:
        words = msg("Lopsided, in favour of {side}: {split}.", side=names[leader], split=split)
        return Judgement("lopsided", words, leader)
    if off_even > FAIR and surely_uneven:
        words = msg("Not fair; it favours {side}: {split}.", side=names[leader], split=split)
        return Judgement("favoured", words, leader)
    if off_even > FAIR or best.margin > FAIR:
        return Judgement("unclear", msg("Too few games to tell: {split}.", split=split))
    if any(doubt.overturns for doubt in doubts):
        return Judgement("unclear", msg("Even, but in doubt: {split}.", split=split))
    if surely_uneven:
        words = msg("Fair, with a slight edge for {side}: {split}.", side=names[leader], split=split)
        return Judgement("fair", words, leader)
    return Judgement("fair", msg("Fair: {split}.", split=split))


def whose_games(scenario: Scenario, players: Sequence[BotPlayer], games: int) -> list[Message]:
    skills = list({player.skill: SKILLS[player.skill] for player in players}.values())
    sentences = [
        msg("From {n} games between bots ({skills:,}); people may play it differently.", n=games, skills=skills)
    ]
    if game_of(scenario).has_hands:
        hands = list({player.hand: HANDS[player.hand].name for player in players}.values())
        sentences.append(msg("Hands: {hands:,}.", hands=hands))
    return sentences


def small_print(scenario: Scenario, base: Catalog, players: Sequence[BotPlayer], games: int) -> Message:
    """Whose games the figures are from, and what those left out."""
    sentences = whose_games(scenario, players, games)
    if left_out := not_simulated(scenario, base):
        sentences.append(msg("Not simulated: {things}.", things=left_out))
    return msg("{sentences: }", sentences=sentences)
