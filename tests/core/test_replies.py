"""The search for best replies, in made-up games whose chances are known."""

from collections import Counter
from random import Random

import pytest

from hulldown_core.lab.mixes import steady_plan
from hulldown_core.lab.replies import WHOLE_SEARCH, ReplySearch
from hulldown_core.simulation.tally import Tally

GAMES = 1000


class MadeUpGame:
    """`chances` takes each team's tactic, and gives each team's chance to win. What is left over is drawn."""

    def __init__(self, chances, choices, seed=0, turns=lambda *_: 5):
        self.chances, self.seed, self.turns = chances, seed, turns
        self.turns_played = 0
        self.search = ReplySearch(dict(enumerate(choices)), GAMES, self.play)
        self.changes = list(self.search.changes())
        self.plan = self.search.plan

    def play(self, orders, stage):
        return [self.tally(plan, numbers, stage) for plan, numbers in orders.items()]

    def tally(self, plan, numbers, stage):
        random = Random(f"{self.seed}:{stage}:{plan}:{numbers}")
        tally = Tally()
        for _ in numbers:
            tactics = [random.choice(mix) for mix in plan]
            chances = self.chances(*tactics)
            (result,) = random.choices([*range(len(chances)), "draw"], [*chances, max(0, 1 - sum(chances))])
            tally.results[result] += 1
            tally.lengths[self.turns(*tactics)] += 1
            self.turns_played += self.turns(*tactics)
        return tally


def duel(table):
    return lambda first, second: (table[first][second], 1 - table[first][second])


def test_each_side_finds_its_one_good_tactic_among_ten():
    def chances(first, second):
        share = 0.5 + 0.25 * (first == 7) - 0.2 * (second == 3) - 0.02 * (first % 3) + 0.02 * (second % 2)
        return share, 1 - share

    plans = Counter(MadeUpGame(chances, (10, 10), seed).plan for seed in range(20))
    assert plans[(7,), (3,)] >= 18


def test_the_luckiest_of_ten_equal_tactics_is_seldom_taken_for_a_better_one():
    games = [MadeUpGame(lambda *_: (0.5, 0.5), (10, 10), seed) for seed in range(30)]
    assert sum(bool(game.changes) for game in games) <= 6


def test_a_reply_is_itself_answered():
    game = MadeUpGame(duel([[0.5, 0.6], [0.9, 0.65]]), (2, 2))
    assert game.changes == [((1,), (0,)), ((1,), (1,))] and not game.search.unanswered_gain


def test_a_circle_of_replies_ends_in_the_mix_that_theory_gives():
    # The first side's best mix is 3 : 1, the second's is 1 : 1, and the game is worth 50%.
    game = MadeUpGame(duel([[0.65, 0.35], [0.05, 0.95]]), (2, 2))
    first, second = (mix.count(0) / len(mix) for mix in game.plan)
    assert game.search.is_mixed and first == pytest.approx(0.75, abs=0.11) and second == pytest.approx(0.5, abs=0.11)
    shares = [tally.rate(0).share for tally in game.search.sensible_tallies()]
    assert min(shares) < 0.1 and max(shares) > 0.9


def test_paper_scissors_stone_is_played_evenly():
    table = [[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]]
    scores = {(a, b): duel(table)(a, b) for a in range(3) for b in range(3)}
    assert steady_plan(scores) == ((0, 0, 0, 1, 1, 1, 2, 2, 2),) * 2


def test_a_side_that_would_lose_plays_for_the_draw():
    assert MadeUpGame(lambda first, _: (0, 0) if first == 2 else (0.2, 0.8), (4, 1)).plan == ((2,), (0,))


def test_a_lone_player_gains_nothing_by_a_game_that_nobody_wins():
    assert MadeUpGame(lambda tactic: [(0.2,), (0.0,), (0.6,)][tactic], (3,)).plan == ((2,),)


def test_each_of_four_teams_finds_its_own_tactic():
    def chances(*tactics):
        strengths = [4 if tactic == seat else 1 for seat, tactic in enumerate(tactics)]
        return [strength / sum(strengths) for strength in strengths]

    assert MadeUpGame(chances, (4, 4, 4, 4)).plan == ((0,), (1,), (2,), (3,))


def test_a_mistake_does_not_widen_the_range():
    game = MadeUpGame(duel([[0.1], [0.9], [0.86], [0.3]]), (4, 1))
    assert all(tally.rate(0).share > 0.75 for tally in game.search.sensible_tallies()) and game.plan[0] != (0,)


def test_nor_does_a_game_against_an_enemy_that_had_yet_to_find_its_tactic():
    game = MadeUpGame(duel([[0.45, 0.1], [0.43, 0.1]]), (2, 2))
    assert game.plan[1] == (1,) and all(tally.rate(0).share < 0.2 for tally in game.search.sensible_tallies())


@pytest.mark.parametrize("seed", range(10))
def test_the_search_keeps_to_its_budget_in_any_game_however_long_its_tactics_take(seed):
    random = Random(seed)
    table = [[random.random() for _ in range(11)] for _ in range(11)]
    game = MadeUpGame(duel(table), (11, 11), turns=lambda first, second: 5 + (first + second) % 4)
    assert game.turns_played <= WHOLE_SEARCH * GAMES * 5


def test_a_search_that_runs_out_of_games_says_so():
    # Each tactic is beaten only by the next.
    def chances(first, second):
        wins = {1: 0.7, 0: 0.3}.get(first - second, 0.25 if abs(first - second) > 1 and first > second else 0.75)
        return wins, 1 - wins

    game = MadeUpGame(chances, (12, 12))
    assert game.search.unanswered_gain > 0.1 or game.search.is_mixed
