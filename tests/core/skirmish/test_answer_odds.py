"""The odds of each answer, against the rules themselves played out with every way that the dice and cards can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from hulldown_core.match import TIME_UP, Decision, Draw, Roll, apply, by_chance
from hulldown_core.skirmish.answer_odds import answer_forecasts, answer_odds, success_chances
from hulldown_core.skirmish.forecast import forecast
from hulldown_core.skirmish.pools import aim
from hulldown_core.text import render
from tests.core.skirmish.table import Table, homemade, tank

DECK = [{"id": f"c{n}", "name": "Dent", "copies": copies, "damage": n} for n, copies in ((0, 1), (1, 2), (3, 1))]
CARDS = homemade(
    shell={"type": "shell", "by": 1, "spend": True},
    lucky={"type": "reroll", "pool": "either", "once": "turn"},
    nimble={"type": "reroll", "pool": "attack", "dice": "speed"},
    weak={"type": "second-shot", "after": "miss", "attack": 1},
    mender={"type": "reroll-repair"},
)


def table(shooter, target):
    return Table(shooter, target, carried=CARDS | {"criticals": DECK})


def is_reds_go(state):
    return state.position.phase == "shooting" and state.position.acting == 0


def falls(prompt):
    """Each answer with its chance. No rule tells a 2 from a 3."""
    if isinstance(prompt, Decision):
        return {prompt.default: 1}
    if isinstance(prompt, Draw):
        ways = Counter(card.key for card in prompt.cards)
    else:
        ways = Counter(tuple(sorted(faces)) for faces in product((1, 2, 2, 4, 5, 6), repeat=prompt.dice))
    return {answer: Fraction(n, ways.total()) for answer, n in ways.items()}


def played_out(state, known):
    """The chance of each damage on the blue tanks, by the end of r1's go."""
    position = state.position
    if not is_reds_go(state):
        return {tuple(tank.damage for tank in position.platoon(1)): 1}
    tanks = [(each.damage, each.used, each.shot_at, [card.id for card in each.kit.cards]) for each in position.tanks]
    choices = [answer for answer in state.answers if isinstance(answer, str)]
    key = repr((tanks, position.shot, choices, len(state.answers), state.prompt.question, len(position.deck)))
    if key not in known:
        chances = Counter()
        for answer, chance in falls(state.prompt).items():
            for damage, rest in played_out(apply(state, answer)[0], known).items():
                chances[damage] += chance * rest
        known[key] = chances
    return known[key]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shooter", "target", "topics"),
    [
        (tank("shell", "barkmann", attack=1, speed=1), tank(defence=0), {"card"}),
        (tank("tungsten-shot", "clever-loader", "weak", attack=1, speed=1), tank(defence=0), {"card"}),
        (tank("nimble", "lucky", "weak", attack=1), tank("lucky"), {"reroll"}),
        (tank("harris", attack=2, speed=1), tank("schurzen", "concrete-armour", defence=0), {"card", "critical"}),
        (tank("sharpshooter-gunner", "deadly-gunner", attack=2, speed=1), tank(defence=0), {"cancel", "convert"}),
    ],
    ids=["spent shell", "recovered shell", "re-rolls", "cards", "conversions"],
)
def test_every_answer_in_a_shot_has_the_odds_that_playing_on_gives(shooter, target, topics):
    start, known, met = table(shooter, target).state, {}, set()
    for seed in range(40):
        state, random = start, Random(seed)
        while is_reds_go(state):
            prompt = state.prompt
            if isinstance(prompt, Roll | Draw):
                state, _ = apply(state, by_chance(prompt, random))
                continue
            if seed == 0:
                state, _ = apply(state, TIME_UP)
            met.add(prompt.topic)
            for key, odds in answer_forecasts(state).items():
                expected = played_out(apply(state, key)[0], known)
                assert {(damage,): chance for damage, chance in odds.damage.items() if chance} == expected
            keys = [option.key for option in prompt.options if option.key != "hold-fire"]
            state, _ = apply(state, random.choice(keys))
    assert topics <= met


def test_a_second_shot_at_a_neighbour_is_told_with_its_mean():
    t = table(tank("woll", attack=1, speed=1, keywords=["gung-ho"]), [tank(defence=0), tank(defence=0)])
    (note,) = [render(note, "en") for note in forecast(aim(t.position, t["r1"], t["b1"])).notes]
    # Half the time, three dice: each is a hit on 2 faces, and on 1 a critical whose mean is 5/4.
    assert f"a hit (50%) earns a second shot, worth {3 * (2 + 5 / 4) / 6 / 2:.2f} more damage on b2" in note


def test_answers_that_change_no_odds_show_none():
    t = table(tank(attack=1, speed=1, keywords=["gung-ho"]), tank("shell", defence=0))
    assert list(answer_odds(t.state)) == ["tank:b1"]
    assert answer_odds(Table(phase="movement").state) == {}


@pytest.mark.parametrize(("cards", "chance"), [((), Fraction(1, 2)), (("mender",), Fraction(3, 4))])
def test_a_repair_has_its_chance_with_any_free_reroll(cards, chance):
    t = Table(tank(*cards, criticals=["stunned-crew"]), carried=CARDS).until("repair")
    assert success_chances(t.state) == {"repair:stunned-crew": chance}
