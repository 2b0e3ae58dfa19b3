from random import Random

import pytest

import hulldown_scenarios
from hulldown_core.bots.flick.suggestions import best_aim, suggestions
from hulldown_core.flick.game import move_key, shot_key, start
from hulldown_core.flick.hands import HANDS, play, successes
from hulldown_core.match import Decision, End, Flick, Roll, apply
from hulldown_core.match.prompts import by_chance
from tests.core.flick.table import Table

HAND = HANDS["regular"]


def test_the_nearest_open_shot_comes_first():
    best = suggestions(Table().position, 0, HAND)[0]
    assert (best.tank.id, best.target, best.shoots) == ("r1", "b1", True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["breakfast-duel", "the-firing-range", "the-block-run", "flags-at-teatime"])
def test_suggestions_are_legal_never_hopeless_and_end_the_game(name):
    state, _ = start(hulldown_scenarios.example(name))
    random = Random(1)
    while not isinstance(prompt := state.prompt, End):
        position = state.position
        if isinstance(prompt, Roll):
            answer = by_chance(prompt, random)
        elif isinstance(prompt, Flick):
            tank = position.tanks[prompt.tank]
            answer, _ = play(position, tank, best_aim(position, tank, position.duel.target, HAND))
        elif isinstance(prompt, Decision) and prompt.topic == "action":
            tank, target, pose, shoots = suggestions(position, prompt.side, HAND)[0]
            if shoots:
                assert any(successes(position, tank, target, HAND.spread(best_aim(position, tank, target, HAND))))
                answer = shot_key(tank, target)
            else:
                state, _ = apply(state, move_key(tank))
                answer = pose
        else:
            answer = prompt.default
        state, _ = apply(state, answer)
    assert prompt.ending != "stalemate"
