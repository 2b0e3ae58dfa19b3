"""A fair price for a tank or a card, on the scale of the bundled ones. Its own listed price plays no part."""

from collections.abc import Iterator, Sequence
from math import ceil, exp, floor, hypot, log
from typing import Final, NamedTuple

from hulldown_core.documents import effects
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.lab.doubts import ENOUGH_GAMES
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.price_formula import PriceFormula
from hulldown_core.lab.verdict import Doubt
from hulldown_core.lab.weighing import LEAST_WORTH, MOST_WORTH, Scales, playable, weigh
from hulldown_core.skirmish.keywords import is_keyword
from hulldown_core.text import Message, UserError, msg

USUAL_GAMES: Final = 1200
# The four below are held against the published prices by tests/benchmarks/prices.py.
SAY_OF_GAMES: Final = 0.3  # in a tank's price; the formula has the rest
TANK_DOUBT: Final = 0.1  # of a tank's price, however many games are played
CARD_DOUBT: Final = 0.3  # of what only games can price: a card, or figures beyond those of any bundled tank
LEAST_CARD_DOUBT: Final = 0.5  # points
WELL_BEYOND: Final = 0.25  # figures that add this share to the nearest ordinary tank's price, or take it off

# A player puts such an effect only on a tank that has the keyword.
_NEEDS_KEYWORD: Final[dict[type, str]] = {
    effects.RerollCautious: "cautious",
    effects.KeepDice: "semi-indirect-fire",
    effects.RepairAndBlitzkrieg: "blitzkrieg",
}
_NEEDS_OTHER_CARDS = effects.ExtraSlot | effects.RecoverAmmo


class Price(NamedTuple):
    """A fair price, the range in which it probably lies, and how it was found."""

    exact: float
    low: float
    high: float
    games: int
    basis: Message
    doubts: Sequence[Doubt] = ()
    by_games: float | None = None  # alone
    by_formula: float | None = None

    @property
    def points(self) -> int:
        return round(self.exact)

    @property
    def range(self) -> tuple[int, int]:
        return floor(self.low), ceil(self.high)

    @property
    def is_known(self) -> bool:
        """Nothing is known of a card that is only text."""
        return bool(self.games or not self.doubts)

    @property
    def words(self) -> Message:
        low, high = self.range
        return msg("{n} {n:point|points} ({low} to {high})", n=self.points, low=low, high=high)


def prices(entry: TankType | Card, catalog: Catalog, experiment: Experiment) -> Iterator[Price]:
    """A first figure, and then firmer ones. The catalog is the entry's own; the experiment has the bundled one."""
    if isinstance(entry, TankType):
        return _tank_prices(entry, catalog, experiment)
    return _card_prices(entry, catalog, experiment)


def priced_part(entry: TankType | Card) -> dict[str, object]:
    """All of it that its price could depend on."""
    unread = {"name", "points", "flavour", *entry.DESCRIPTIVE}
    return {field: value for field, value in entry if field not in unread}


def _tank_prices(tank: TankType, catalog: Catalog, experiment: Experiment) -> Iterator[Price]:
    """The formula and the games share the price of the nearest ordinary tank. Games alone price what lies beyond."""
    others = [other for other in experiment.base.tanks if other.id != tank.id]
    formula = PriceFormula(others)
    ordinary = formula.within_reach(tank)
    by_formula = formula.price(ordinary)
    stretch = abs(log(formula.price(tank) / by_formula))
    if stretch < WELL_BEYOND:
        yield _tank_price(formula.price(tank), 2 * TANK_DOUBT, 0, msg("A first figure, from its figures alone."))

    weights = Catalog(tanks=tuple(others), criticals=catalog.criticals)
    weighed = [ordinary] if priced_part(ordinary) == priced_part(tank) else [ordinary, tank]
    all_scales = [Scales([each.changed(points=max(1, round(by_formula)))], weights) for each in weighed]
    near, own = all_scales[0], all_scales[-1]
    for games in weigh(all_scales, experiment):
        disagreement = log(near.worth / by_formula)
        beyond = log(own.worth / near.worth)
        exact = _on_the_scale(by_formula * exp(SAY_OF_GAMES * disagreement + beyond))
        dice = SAY_OF_GAMES * own.margin if own is near else hypot(own.margin, near.margin)
        spread = hypot(TANK_DOUBT, dice, disagreement / 2, CARD_DOUBT * beyond)
        if own is near:
            basis = msg(
                "Worth {worth:.0f} in {n} games between bots. The bundled tanks' prices suggest {formula:.0f}.",
                worth=own.worth,
                n=games,
                formula=by_formula,
            )
        else:
            basis = msg("From {n} games between bots, and the bundled tanks' prices.", n=games)
        doubts = [*_off_the_scale(own), *_tank_doubts(tank, max(stretch, abs(beyond)))]
        price = _tank_price(exact, spread * (2 if own.is_off_the_scale else 1), games, basis)
        yield price._replace(doubts=doubts, by_games=own.worth, by_formula=by_formula if own is near else None)


def _tank_price(exact: float, spread: float, games: int, basis: Message) -> Price:
    return Price(exact, exact / exp(spread), exact * exp(spread), games, basis)


def _on_the_scale(points: float) -> float:
    return min(max(points, LEAST_WORTH), MOST_WORTH)


def _tank_doubts(tank: TankType, beyond: float) -> Iterator[Doubt]:
    if beyond > WELL_BEYOND:
        words = msg("Its figures are well outside those of the bundled tanks, so the price is rough.")
        yield Doubt("unusual-figures", words, overturns=False)
    played = playable(tank)
    if (played.length, played.width) != (tank.length, tank.width):
        words = msg("It is too large for the tables, so it was played as a smaller model.")
        yield Doubt("too-large", words, overturns=False)
    if unplayed := [keyword for keyword in tank.keywords if not is_keyword(keyword)]:
        yield Doubt("not-simulated", msg("Not simulated: {things}.", things=unplayed), overturns=False)


def _off_the_scale(scales: Scales) -> Iterator[Doubt]:
    if scales.is_off_the_scale:
        words = msg("It is off the scale: no force of bundled tanks was an even match. Any price is a guess.")
        yield Doubt("off-the-scale", words, overturns=True)


def _card_prices(card: Card, catalog: Catalog, experiment: Experiment) -> Iterator[Price]:
    """What the tanks that may carry it are worth with it, less what they are worth without."""
    if not card.effects:
        yield _unplayed_price(card, experiment.base)
        return
    carriers = carriers_of(card, catalog, experiment.base)
    weights = Catalog(tanks=experiment.base.tanks, criticals=catalog.criticals)
    laden, bare = Scales(carriers, weights, card), Scales(carriers, weights)
    for games in weigh([laden, bare], experiment):
        exact = laden.worth - bare.worth
        dice = hypot(laden.margin * laden.worth, bare.margin * bare.worth)
        spread = hypot(LEAST_CARD_DOUBT, dice, exact * (1 if laden.is_off_the_scale else CARD_DOUBT))
        basis = msg(
            "From {n} games between bots, with it and without it, on {kinds} {kinds:kind|kinds} of tank.",
            n=games,
            kinds=len(carriers),
        )
        doubts = [*_off_the_scale(laden), *_card_doubts(card, laden)]
        yield Price(exact, exact - spread, exact + spread, games, basis, doubts, by_games=exact)


def _unplayed_price(card: Card, base: Catalog) -> Price:
    if card.simulated:
        return Price(0, 0, 0, 0, msg("It has no effect yet."))
    words = msg("It is not simulated: its ability is only text, which games cannot price.")
    dearest = max(other.points for other in base.cards if other.id != card.id)
    basis = msg("The range is that of the bundled cards.")
    return Price(0, 0, dearest, 0, basis, [Doubt("not-simulated", words, overturns=True)])


def carriers_of(card: Card, catalog: Catalog, base: Catalog) -> list[TankType]:
    """Bundled tanks if any may carry it, and otherwise the catalog's own, at the formula's price."""
    carriers = [tank for tank in base.tanks if _may_carry(tank, card)]
    if not carriers:
        formula = PriceFormula(base.tanks)
        for tank in catalog.tanks:
            if _may_carry(tank, card):
                carriers.append(tank.changed(points=round(_on_the_scale(formula.price(tank)))))
    if not carriers:
        raise UserError(msg("No tank of the catalog may carry {card}, so it cannot be priced.", card=card.name))
    needed = {_NEEDS_KEYWORD.get(type(effect)) for effect in card.effects}
    if None in needed:
        return carriers
    return [tank for tank in carriers if needed.intersection(tank.keywords)] or carriers


def _may_carry(tank: TankType, card: Card) -> bool:
    share_a_list = card.nation == tank.nation or ANY_NATION in (card.nation, tank.nation)
    return share_a_list and card.goes_on(tank) and (tank.crew_slots > 0 or not card.is_crew)


def _card_doubts(card: Card, laden: Scales) -> Iterator[Doubt]:
    if not card.simulated:
        words = msg("Its text is not simulated, so the price is for its other effects alone.")
        yield Doubt("not-simulated", words, overturns=False)
    if any(isinstance(effect, _NEEDS_OTHER_CARDS) for effect in card.effects):
        words = msg("It was played alone, so what it does for other cards is not in the price.")
        yield Doubt("needs-other-cards", words, overturns=False)
    can_be_used = any(isinstance(effect, effects.Usable) for effect in card.effects)
    if can_be_used and not laden.card_was_used and laden.games >= ENOUGH_GAMES:
        words = msg("The bots never used it, so it may be worth more to people.")
        yield Doubt("card-unused", words, overturns=False)
