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
from hulldown_core.simulation.caveats import not_simulated
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import team_names
from hulldown_core.text import Message, msg

FAIR: Final = 0.1  # either side of an even share
LOPSIDED: Final = 0.2


class Judgement(NamedTuple):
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


def tilt(scenario: Scenario, tally: Tally) -> float:
    """How far the most favoured team is above an even share, or a lone player from an even chance."""
    rates = shares(scenario, tally).values()
    if not any(rate.games for rate in rates):
        return 1.0
    return max(abs(rate.share - 1 / max(2, len(rates))) for rate in rates)


def judge(scenario: Scenario, tally: Tally) -> Judgement:
    rates, names = shares(scenario, tally), team_names(scenario)
    leader = max(rates, key=lambda team: rates[team].part)
    best, even = rates[leader], 1 / len(rates)
    if len(rates) == 1:
        return Judgement("solo", msg("A lone player succeeds in {n:.0f}% of games.", n=100 * best.share))
    if 2 * best.games < tally.games or not best.games:
        words = msg(
            "Mostly undecided: nobody wins {n} of {games} games.", n=tally.games - best.games, games=tally.games
        )
        return Judgement("undecided", words)
    split = msg("{parts:,}", parts=[msg("{name} {n:.0f}%", name=names[t], n=100 * r.share) for t, r in rates.items()])
    off = tilt(scenario, tally)
    proven = any(not rate.interval[0] <= even <= rate.interval[1] for rate in rates.values())
    if off > LOPSIDED and best.interval[0] > even + FAIR:
        return Judgement(
            "lopsided", msg("Lopsided, in favour of {side}: {split}.", side=names[leader], split=split), leader
        )
    if off > FAIR and proven:
        return Judgement(
            "favoured", msg("Not fair; it favours {side}: {split}.", side=names[leader], split=split), leader
        )
    if off > FAIR or best.interval[1] - best.interval[0] > 2 * FAIR:
        return Judgement("unclear", msg("Too few games to tell: {split}.", split=split))
    if proven:
        return Judgement(
            "fair", msg("Fair, with a slight edge for {side}: {split}.", side=names[leader], split=split), leader
        )
    return Judgement("fair", msg("Fair: {split}.", split=split))


def small_print(scenario: Scenario, base: Catalog, players: Sequence[BotPlayer], games: int) -> Message:
    skills = [SKILLS[skill] for skill in dict.fromkeys(player.skill for player in players)]
    sentences = [
        msg("From {n} games between bots ({skills:,}); people may play it differently.", n=games, skills=skills)
    ]
    if scenario.game == "flick":
        hands = [HANDS[hand].name for hand in dict.fromkeys(player.hand for player in players)]
        sentences.append(msg("Hands: {hands:,}.", hands=hands))
    if left_out := not_simulated(scenario, base):
        sentences.append(msg("Not simulated: {things}.", things=left_out))
    return msg("{sentences: }", sentences=sentences)


def stamped(scenario: Scenario, base: Catalog, players: Sequence[BotPlayer], tally: Tally) -> Scenario:
    """With the verdict, for its mission sheet."""
    sentences = [judge(scenario, tally).words, small_print(scenario, base, players, tally.games)]
    text = in_every_language(msg("{sentences: }", sentences=sentences))
    return scenario.changed(verdict=Verdict(text=text, fingerprint=fingerprint(scenario, base)))
