"""How bots refit."""

from random import Random

import pytest

from hulldown_core.campaign.brought_lists import as_refit
from hulldown_core.campaign.history import applied
from hulldown_core.campaign.rosters import Roster
from hulldown_core.documents.run import Entrant
from hulldown_core.lab.refits import bot_refit
from tests.core.campaign.samples import ANA, BO, CATALOG, army, fields, onward, result, run

THREE_SHERMANS = ANA | {"platoon": army(["sherman-75"], ["sherman-75"], ["sherman-75"])}
FIRST, SECOND, THIRD = (tank["id"] for tank in THREE_SHERMANS["platoon"]["tanks"])


def refitted(fates=None, limit=None, seed=0, **rules):
    """Ana's three Shermans, of 20 points each, before the second mission."""
    second = onward("b", "end")
    if limit:
        side = second["scenario"]["sides"][0]
        second["scenario"]["sides"][0] = side | {"keeps_limit": True, "platoon": army() | {"limit": limit}}
    campaign = fields(onward("a", "b"), second, **{"budget": 60} | rules)
    now = run(campaign, result(1, "a", "us", ana=fates or {}, bo={}), players=(THREE_SHERMANS, BO)).now
    now = applied(now, bot_refit(now, now.rosters["ana"], Random(seed)))
    return now.rosters["ana"], now.marching(now.rosters["ana"])


@pytest.mark.parametrize("seed", range(4))
def test_they_repair_and_spend_what_is_left_on_tanks_before_cards(seed):
    roster, platoon = refitted({FIRST: {"damage": 3}}, seed=seed, damage_persists=True, repair_price=1, growth=25)
    assert not roster.damage and roster.budget == 60 + 25 - 3
    assert len(platoon.tanks) == 4 and 80 <= platoon.points(CATALOG) <= 82


def test_a_repair_that_costs_more_than_the_tank_is_not_made():
    roster, _ = refitted({FIRST: {"damage": 1}}, damage_persists=True, repair_price=30, growth=30)
    assert roster.damage == {FIRST: 1} and roster.budget == 90


def test_under_a_low_limit_the_greenest_veteran_stays_at_home():
    fates = {FIRST: {"kills": 1}, THIRD: {"kills": 2}}
    roster, platoon = refitted(fates, limit=45, survival_experience=1, kill_experience=1)
    assert [entry.id for entry in roster.tanks] == [FIRST, SECOND, THIRD] and roster.at_home == {SECOND}
    assert [entry.id for entry in platoon.tanks] == [FIRST, THIRD]


def test_a_limit_below_any_of_its_tanks_buys_one_that_fits():
    roster, platoon = refitted(limit=16, survival_experience=1, growth=15)
    assert [entry.type for entry in platoon.tanks] == ["m10"] and roster.at_home == {FIRST, SECOND, THIRD}


def test_experience_buys_a_crew_with_no_points_to_spare():
    roster, _ = refitted({SECOND: {"kills": 5}}, kill_experience=1)
    assert [bool(entry.cards) for entry in roster.tanks] == [False, True, False]
    assert all(card.is_crew for card in CATALOG.known_cards(roster.tanks[1].cards))


def test_a_list_finds_its_veterans_by_name_then_by_cards_and_never_revives_the_lost():
    def tank(name, kind, *cards):
        return {"id": name, "type": kind, "cards": cards}

    own = [tank("t1", "m10"), tank("t2", "sherman-75", "boggs"), tank("t3", "sherman-75"), tank("Fury", "sherman-75")]
    entrant = Entrant.validated({"id": "p", "name": "P", "faction": "us", "platoon": {"nation": "usa", "tanks": own}})
    lost = (entrant.platoon.tanks[0].changed(id="tank-1"),)
    roster = Roster(entrant, entrant.platoon, 100, {}, {}, lost_tanks=lost)
    listed = [tank("t1", "sherman-75"), tank("t2", "sherman-75", "boggs") | {"name": "FURY"}, tank("t3", "pershing")]
    refitted = as_refit(roster, entrant.platoon, entrant.platoon.changed(tanks=listed))
    assert [(entry.id, entry.cards) for entry in refitted.tanks] == [("t3", ()), ("Fury", ("boggs",)), ("tank-2", ())]
