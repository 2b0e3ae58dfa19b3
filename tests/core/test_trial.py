"""The game that is dealt for trying a platoon."""

import pytest

import hulldown_scenarios
from hulldown_core.checks import check, is_legal
from hulldown_core.lab.trial import trial
from hulldown_core.text import UserError
from tests.samples import document, platoon

CATALOG = hulldown_scenarios.catalog()
HOME_MADE = {"id": "tractor", "name": "Tractor", "nation": "spain", "points": 9}
HOME_MADE |= {"initiative": 3, "attack": 3, "defence": 0, "hull": 4, "crew_slots": 2}


def dealt(fields, seed=1):
    return trial(document(fields), hulldown_scenarios.platoons(), CATALOG, seed)


@pytest.mark.slow
@pytest.mark.parametrize(
    "fields",
    [
        platoon(["sherman-75", "boggs"]),
        platoon(["panther"], ["panzer-iv"], ["panzer-iv"], nation="germany"),
        platoon(*[["tractor"]] * 8, nation="spain", catalog={"tanks": [HOME_MADE]}),
    ],
)
def test_it_is_legal_and_the_enemy_is_foreign_and_of_the_points_spent(fields):
    mission = dealt(fields)
    ours, theirs = mission.platoons
    catalog = CATALOG.under(mission.catalog)
    assert is_legal(check(mission, CATALOG)) and mission.terrain
    assert [entry.type for entry in ours.tanks] == [entry["type"] for entry in fields["tanks"]]
    assert theirs.nation != ours.nation and theirs.points(catalog) == pytest.approx(ours.points(catalog), rel=0.1)


@pytest.mark.slow
def test_a_seed_repeats_and_another_deals_another_table():
    fields = platoon(["sherman-75"], ["sherman-75"])
    assert dealt(fields, 1) == dealt(fields, 1) and dealt(fields, 1).terrain != dealt(fields, 2).terrain


@pytest.mark.parametrize(("tanks", "cause"), [((), "at least one tank"), ((["maus"],), "no tank “maus”")])
def test_a_list_that_cannot_play_says_why(tanks, cause):
    with pytest.raises(UserError, match=cause):
        dealt(platoon(*tanks))
