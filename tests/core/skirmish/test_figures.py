"""A built tank's figures, as the builder and its card show them."""

import pytest

from hulldown_core.skirmish.figures import figures
from hulldown_core.text import render
from tests.core.skirmish.table import Table, homemade, tank

HOMEMADE = homemade(
    plate={"type": "minimum-defence", "value": 3},
    rust={"type": "defence", "by": -2},
    dud={"type": "attack", "by": -5},
    holes={"type": "hull", "by": -6},
)


@pytest.mark.parametrize(
    ("cards", "shown"),
    [
        ([], ["5", "4", "1", "6"]),
        (["wittmann", "mason", "improvised-armour"], ["7 (5+2)", "5 (4+1)", "2 (1+1)", "7 (6+1)"]),
        (["racing-driver"], ["7/4 move/shoot", "4", "1", "6"]),
        (["bloodthirsty-gunner", "camouflage-netting", "oktyabrskaya"], ["5", "4", "1", "6"]),
        (["plate"], ["5", "4", "3 (1+2)", "6"]),
        (["rust", "dud", "holes"], ["5", "0 (4−4)", "0 (1−1)", "1 (6−5)"]),
    ],
    ids=["bare", "raised", "by phase", "only sometimes", "a floor", "the least"],
)
def test_the_figures_take_in_every_change_that_always_applies(cards, shown):
    kit = Table(tank(*cards), carried=HOMEMADE)["r1"].kit
    parts = [(figure.value, figure.working) for figure in figures(kit)]
    assert [" ".join(render(part, "en") for part in pair if part) for pair in parts] == shown


def test_two_tanks_are_built_alike_if_their_type_cards_and_criticals_are():
    def built(*cards, **state):
        return Table(tank(*cards, **state))["r1"].kit

    assert built("boggs") == built("boggs")
    assert built() not in (built("boggs"), built(attack=1), built(criticals=["stunned-crew"]))
