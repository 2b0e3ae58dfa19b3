"""Pricing a tank or a card, and trying a platoon against the bundled lists."""

from itertools import product
from math import exp, log

import pytest

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.documents import PlatoonFile
from hulldown_core.documents.catalog import Card, Catalog, TankType
from hulldown_core.documents.platoon import Platoon
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.price_formula import FIGURES, PriceFormula
from hulldown_core.lab.prices import carriers_of, prices
from hulldown_core.lab.rivals import PlatoonFindings, Rivalry, meet_rivals, rivalries_at
from hulldown_core.lab.weighing import STEEPNESS, Bout, likeliest_worth
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import UserError, render

BASE = hulldown_scenarios.catalog()
SHERMAN = BASE.tank("sherman-75")
slow = pytest.mark.slow


def experiment(games):
    return Experiment(BASE, [BotPlayer()] * 2, games, 1, Workers(0))


def price_of(entry, games):
    section = "tanks" if isinstance(entry, TankType) else "cards"
    *_, last = prices(entry, BASE.under(Catalog.validated({section: [entry]})), experiment(games))
    return last


def card(*effects, **fields):
    return Card.validated({"id": "own", "name": "Own", "slot": "equipment", "points": 3, "effects": effects} | fields)


def codes(found):
    return [doubt.code for doubt in found.doubts]


def test_the_formula_recovers_the_rule_that_made_some_prices():
    def rule(attack, hull):
        return 100 * exp(0.2 * attack + 0.1 * hull)

    figures = list(product(range(2, 9), range(3, 9)))
    figures.remove((7, 4))
    tanks = [SHERMAN.changed(attack=attack, hull=hull, points=round(rule(attack, hull))) for attack, hull in figures]
    assert PriceFormula(tanks).price(SHERMAN.changed(attack=7, hull=4)) == pytest.approx(rule(7, 4), rel=0.01)


def test_more_of_a_figure_never_lowers_the_formulas_price_even_if_the_prices_say_so():
    formula = PriceFormula([tank.changed(points=tank.points * (10 - tank.initiative)) for tank in BASE.tanks])
    for figure in FIGURES:
        assert formula.price(SHERMAN.changed(**{figure: getattr(SHERMAN, figure) + 1})) >= formula.price(SHERMAN)


def test_odds_of_three_to_one_mean_more_points_by_the_steepness():
    bouts = [Bout(20, 20, score) for score in (1, 1, 1, 0)]
    assert likeliest_worth(bouts) == pytest.approx(20 * exp(log(3) / STEEPNESS), rel=0.001)


@slow
@pytest.mark.parametrize("entry", [SHERMAN, SHERMAN.changed(id="own", hull=10), BASE.card("boggs")], ids=lambda e: e.id)
def test_the_listed_price_plays_no_part(entry):
    assert price_of(entry.changed(points=0), 14) == price_of(entry.changed(points=900), 14)


@slow
def test_more_attack_costs_more_within_the_bundled_figures_and_beyond_them():
    feeble, usual, good, fearsome = (price_of(SHERMAN.changed(attack=attack), 36) for attack in (0, 4, 6, 14))
    assert 1 <= feeble.points < usual.points < good.points < fearsome.points
    assert usual.range[0] <= 20 <= usual.range[1]
    assert codes(usual) == [] and "unusual-figures" in codes(fearsome)
    assert fearsome.high / fearsome.low > usual.high / usual.low


def test_a_tanks_first_figure_takes_no_game():
    first = next(prices(SHERMAN, BASE, experiment(1000)))
    assert first.games == 0
    assert first.range[0] <= 20 <= first.range[1]


@slow
def test_extreme_figures_get_a_warning_and_no_first_figure_from_the_formula():
    bunker = SHERMAN.changed(attack=0, defence=30, length=1500, width=1000)
    first = next(prices(bunker, BASE, experiment(8)))
    assert first.games == 8
    assert {"unusual-figures", "too-large"} <= set(codes(first))


@slow
def test_a_handicap_is_priced_below_nothing_and_a_help_above():
    assert price_of(card({"type": "attack", "by": -3}), 48).points < 0
    assert price_of(card({"type": "attack", "by": 3}), 48).points > 0


@slow
def test_a_card_that_is_never_used_is_worth_nothing_and_says_so():
    found = price_of(card({"type": "reroll-repair", "criticals": ["no-such-critical"]}, text="Also sings."), 60)
    assert (found.exact, codes(found)) == (0, ["not-simulated", "card-unused"])


def test_a_card_that_is_only_text_has_no_known_price():
    found = price_of(card(text="Wins the game."), 100)
    assert (found.is_known, found.games, codes(found)) == (False, 0, ["not-simulated"])


def test_a_card_is_priced_on_tanks_that_may_carry_it():
    own = SHERMAN.changed(id="type-97", nation="japan", points=999)
    catalog = BASE.under(Catalog(tanks=(own,)))

    def carriers(entry):
        return {tank.id for tank in carriers_of(entry, catalog, BASE)}

    assert carriers(BASE.card("super-velocity-shot")) == {"comet", "sherman-firefly"}
    assert carriers(BASE.card("seek-strike-destroy")) == {"m10"}  # the only Cautious American
    assert carriers(card(nation="japan")) == {"type-97"}
    assert carriers_of(card(nation="japan"), catalog, BASE)[0].points < 30
    with pytest.raises(UserError, match="No tank of the catalog may carry Own"):
        carriers(card(only_on=["maus"]))


def test_a_platoon_meets_the_bundled_lists_of_its_size():
    rivals = [rivalry.rival for rivalry in rivalries_at(50, hulldown_scenarios.platoons(), BASE, BASE)]
    assert hulldown_scenarios.example("baker-platoon") in rivals
    assert {rival.limit for rival in rivals} == {50}


@pytest.mark.parametrize("limit", [35, 70, 150])
def test_where_none_fits_legal_lists_are_made_to_its_size(limit):
    for rivalry in rivalries_at(limit, hulldown_scenarios.platoons(), BASE, BASE):
        assert 0.9 * limit <= rivalry.rival.points(BASE) <= limit
        assert not [issue for issue in platoon_issues(rivalry.rival, BASE) if issue.severity == "error"]


@slow
def test_a_lone_tank_is_much_weaker_than_lists_of_a_hundred_points():
    lone = Platoon.validated({"nation": "usa", "limit": 100, "tanks": [{"id": "a", "type": "m10"}]})
    *_, findings = meet_rivals(PlatoonFile.of(lone), hulldown_scenarios.platoons(), experiment(24))
    assert render(findings.strength.words, "en").startswith("Much weaker")
    assert (findings.games, codes(findings)) == (24, ["points-unspent"])


@pytest.mark.parametrize(
    ("wins", "games", "kind"),
    [(0, 0, "unclear"), (7, 10, "unclear"), (550, 1000, "even"), (650, 1000, "strong"), (350, 1000, "weak")],
)
def test_strength_in_a_word(wins, games, kind):
    rivalry = Rivalry("Them", hulldown_scenarios.example("baker-platoon"), Rate(wins, games))
    assert PlatoonFindings(BASE, [rivalry], games, [], is_final=True).strength.kind == kind
