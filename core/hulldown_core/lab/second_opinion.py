"""A few games with a cheap `expert` in each seat, to catch a way of winning that no tactic has."""

from collections.abc import Iterator
from typing import Final

from hulldown_core.documents import Scenario
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.replies import score
from hulldown_core.lab.verdict import Doubt
from hulldown_core.simulation.batches import Order
from hulldown_core.simulation.games import Rota
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import team_names
from hulldown_core.text import msg

EFFORT: Final = 40
FIRST_LOOK: Final = 0.012  # of a full run, shared among the teams
CLOSER_LOOK: Final = 0.012  # for the one whose expert did best, if it looks like a real gain
FEWEST_EXPERT_GAMES: Final = 3
USUAL_EDGE: Final = 0.1  # that an expert has in any mission


def second_opinion(scenario: Scenario, rota: Rota, tally: Tally, experiment: Experiment) -> Iterator[Doubt]:
    """Its games are dear, so only a gross disagreement can show, and a short run has none."""
    names = team_names(scenario)
    teams = list(names)
    usual = {team: score(tally, team, teams).share + USUAL_EDGE for team in teams}
    hopeful = [team for team in teams if usual[team] < 1 - USUAL_EDGE]
    first = round(FIRST_LOOK * experiment.games / len(teams))
    if first < FEWEST_EXPERT_GAMES or not hopeful:
        return
    orders = [Order(_with_expert(rota, team), range(first)) for team in hopeful]
    found = dict(zip(hopeful, experiment.play(orders, "expert"), strict=True))

    def gain(team: int) -> float:
        return score(found[team], team, teams).share - usual[team]

    team = max(hopeful, key=gain)
    if gain(team) < 2 * USUAL_EDGE:
        return
    numbers = range(first, first + round(CLOSER_LOOK * experiment.games))
    (more,) = experiment.play([Order(_with_expert(rota, team), numbers)], "expert")
    found[team].add(more)
    if score(found[team], team, teams).interval.low > usual[team]:
        words = msg(
            "{side}: an expert bot won {n} of {games} games, so there may be a better tactic than any that was tried.",
            side=names[team],
            n=found[team].results[team],
            games=found[team].games,
        )
        yield Doubt("expert-disagrees", words, overturns=True)


def _with_expert(rota: Rota, team: int) -> Rota:
    mixes = list(rota.mixes)
    for side, own_team in enumerate(rota.scenarios[0].teams):
        if own_team == team:
            mixes[side] = [player._replace(skill="expert", effort=EFFORT) for player in mixes[side]]
    return rota._replace(mixes=mixes)
