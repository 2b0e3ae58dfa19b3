"""What a player is told during a game: the score, the time left, the goal, and what things mean."""

import pytest

from hulldown_core.games import game_of
from hulldown_core.geometry import holds
from hulldown_core.match import TIME_UP, Decision, End, Placing
from hulldown_core.text import render
from tests.core.flick.table import Table as FlickTable
from tests.core.random_play import opening, random_flick, random_game, random_skirmish
from tests.core.skirmish.table import Table, piece, tank
from tests.samples import bundled_missions


def board(state):
    """The time left, and each team's score and goals."""
    shown = game_of(state.position.scenario).scoreboard(state)
    goals = [" ".join(render(goal, "en") for goal in team.goals) for team in shown.teams]
    return render(shown.time_left, "en"), [render(team.score, "en") for team in shown.teams], goals


def test_the_turns_left_count_down_to_the_turn_in_which_the_game_ends():
    t = Table(mission={"type": "annihilation", "turn_limit": 3})
    seen = [board(t.until("target", turn=turn).state)[0] for turn in (1, 2, 3)]
    assert seen == ["3 turns left, of 3", "2 turns left, of 3", "The last turn"]
    assert t.until("end").position.turn == 3
    assert board(Table().state)[0] == "No turn limit" and board(Table().say(TIME_UP).state)[0] == "The last turn"


def test_a_stalemate_comes_when_it_was_said_to():
    t = Table()
    while board(t.state)[0] != "Stalemate in 2 turns":
        t.idle()
    warned = t.position.turn
    assert t.until("end").position.turn == warned + 1


def test_the_score_is_in_what_wins_the_mission():
    hill = Table(mission={"type": "king-of-the-hill", "target": 4}).until("move", turn=4)
    _, scores, goals = board(hill.state)
    assert scores == ["0/4", "2/4"] and "Be first to 4 points." in goals[0]
    assert board(Table(blue=[tank(), tank(damage=6)]).until("move").state)[1] == ["10", "0"]
    assert board(FlickTable().fell("r1", "b1").state)[1:] == (["2/2", "1/2"], ["Fell every enemy tank."] * 2)


def test_the_table_explains_what_is_at_a_point():
    position = Table(terrain=[piece("woods", 400, 400, 600, 600)], mission={"type": "king-of-the-hill"}).position

    def names_at(point):
        glosses = game_of(position.scenario).explain_table(position)
        return [render(gloss.name, "en").split()[0] for gloss in glosses if holds(gloss.shape, point)]

    assert (names_at((450, 450)), names_at((590, 590)), names_at((50, 50))) == (["Objective", "Woods"], ["Woods"], [])


def all_that_is_told(state):
    position, prompt = state.position, state.prompt
    rules = game_of(position.scenario)
    shown = rules.scoreboard(state)
    assert all(team.goals for team in shown.teams)
    texts = [shown.stage, shown.time_left, *(goal for team in shown.teams for goal in team.goals)]
    texts += [gloss.meaning for gloss in rules.explain_table(position)]
    if isinstance(prompt, Decision | Placing):
        texts.append(rules.explain_prompt(position, prompt) or "")
    if isinstance(prompt, Decision):
        texts += [rules.explain_option(position, prompt, option.key) or "" for option in prompt.options]
    return " ".join(render(text, language) for text in texts for language in ("en", "es"))


def test_every_bundled_mission_opens_with_a_goal_for_each_team():
    for mission in bundled_missions().values():
        assert "{" not in all_that_is_told(opening(mission)[0])


@pytest.mark.slow
@pytest.mark.parametrize("make", [random_skirmish, random_flick])
def test_every_moment_of_a_random_game_can_be_explained(make):
    for seed in range(3):
        _, record = random_game(make, seed)
        assert isinstance(record.state.prompt, End)
        assert not any("{" in all_that_is_told(state) for state in record.states[::3] + record.states[-1:])
