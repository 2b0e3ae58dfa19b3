"""Whether a mission is fair, in a sentence."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from hulldown_core.bots.players import SKILLS, BotPlayer
from hulldown_core.documents import Scenario
from hulldown_core.documents.blank import in_every_language
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.scenario import Verdict
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.flick.hands import HANDS
from hulldown_core.games import game_of
from hulldown_core.simulation.caveats import not_simulated
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import percent_words, team_names
from hulldown_core.text import Message, msg

FAIR: Final = 0.1  # either side of an even share
LOPSIDED: Final = 0.2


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
    """The furthest that any team is from an even share."""
    rates = shares(scenario, tally).values()
    if not any(rate.games for rate in rates):
        return 1.0
    return max(abs(rate.share - even_share(len(rates))) for rate in rates)


def judge(scenario: Scenario, tally: Tally) -> Judgement:
    rates = shares(scenario, tally)
    leader = max(rates, key=lambda team: rates[team].part)
    best = rates[leader]
    if len(rates) == 1:
        return Judgement("solo", msg("A lone player succeeds in {n:.0f}% of games.", n=100 * best.share))
    undecided = tally.games - best.games
    if undecided > best.games or not best.games:
        words = msg("Mostly undecided: nobody wins {n} of {games} games.", n=undecided, games=tally.games)
        return Judgement("undecided", words)

    names = team_names(scenario)
    split = msg("{parts:,}", parts=[percent_words(names[team], rate.share) for team, rate in rates.items()])
    even = even_share(len(rates))
    off_even = tilt(scenario, tally)
    surely_uneven = any(not rate.interval.low <= even <= rate.interval.high for rate in rates.values())
    if off_even > LOPSIDED and best.interval.low > even + FAIR:
        words = msg("Lopsided, in favour of {side}: {split}.", side=names[leader], split=split)
        return Judgement("lopsided", words, leader)
    if off_even > FAIR and surely_uneven:
        words = msg("Not fair; it favours {side}: {split}.", side=names[leader], split=split)
        return Judgement("favoured", words, leader)
    if off_even > FAIR or best.margin > FAIR:
        return Judgement("unclear", msg("Too few games to tell: {split}.", split=split))
    if surely_uneven:
        words = msg("Fair, with a slight edge for {side}: {split}.", side=names[leader], split=split)
        return Judgement("fair", words, leader)
    return Judgement("fair", msg("Fair: {split}.", split=split))


def small_print(scenario: Scenario, base: Catalog, players: Sequence[BotPlayer], games: int) -> Message:
    """Whose games the figures are from, and what those left out."""
    skills = list({player.skill: SKILLS[player.skill] for player in players}.values())
    sentences = [
        msg("From {n} games between bots ({skills:,}); people may play it differently.", n=games, skills=skills)
    ]
    if game_of(scenario).has_hands:
        hands = list({player.hand: HANDS[player.hand].name for player in players}.values())
        sentences.append(msg("Hands: {hands:,}.", hands=hands))
    if left_out := not_simulated(scenario, base):
        sentences.append(msg("Not simulated: {things}.", things=left_out))
    return msg("{sentences: }", sentences=sentences)


def with_verdict(scenario: Scenario, base: Catalog, players: Sequence[BotPlayer], tally: Tally) -> Scenario:
    """For its mission sheet to print."""
    sentences = [judge(scenario, tally).words, small_print(scenario, base, players, tally.games)]
    text = in_every_language(msg("{sentences: }", sentences=sentences))
    return scenario.changed(verdict=Verdict(text=text, fingerprint=fingerprint(scenario, base)))
