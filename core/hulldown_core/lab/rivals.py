"""How a platoon does against some lists of its size."""

from collections.abc import Iterator, Sequence
from typing import Final, Literal, NamedTuple

from hulldown_core.checks import quick_issues, ranked
from hulldown_core.documents import PlatoonFile
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import Platoon
from hulldown_core.formats.spreadsheet.csv_file import to_csv
from hulldown_core.lab.doubts import issue_doubts
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.fielding import MOST_UNSPENT
from hulldown_core.lab.list_maker import MOST_TANKS, ListMaker
from hulldown_core.lab.proving_ground import GROUNDS, meeting
from hulldown_core.lab.verdict import FAIR, LOPSIDED, Doubt
from hulldown_core.simulation.batches import Order
from hulldown_core.simulation.caveats import not_simulated
from hulldown_core.simulation.games import Rota
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.text import Language, Message, Text, UserError, msg, render

LARGEST_PLATOON: Final = 2 * MOST_TANKS
NEWS: Final = 1.25  # the figures are given again when their games have grown by this factor


class Rivalry(NamedTuple):
    """One of the lists that a platoon meets, and the platoon's share of the games that either won."""

    name: Text
    rival: Platoon
    rate: Rate


class Strength(NamedTuple):
    """How strong a platoon is for its size."""

    kind: Literal["unclear", "even", "strong", "weak"]
    words: Message


class PlatoonFindings(NamedTuple):
    """A platoon's games against its rivals."""

    catalog: Catalog
    rivalries: Sequence[Rivalry]
    games: int
    doubts: Sequence[Doubt]
    is_final: bool

    @property
    def rate(self) -> Rate:
        rates = [rivalry.rate for rivalry in self.rivalries]
        return Rate(sum(rate.part for rate in rates), sum(rate.games for rate in rates))

    @property
    def strength(self) -> Strength:
        rate = self.rate
        lead = rate.share - 0.5
        share = share_words(rate)
        if rate.margin > FAIR and rate.interval.low <= 0.5 <= rate.interval.high:
            return Strength("unclear", msg("Too few games to tell: it wins {share}.", share=share))
        if abs(lead) <= FAIR:
            return Strength("even", msg("A fair match for lists of its size: it wins {share}.", share=share))
        if lead > LOPSIDED:
            return Strength("strong", msg("Much stronger than lists of its size: it wins {share}.", share=share))
        if lead > 0:
            return Strength("strong", msg("Stronger than lists of its size: it wins {share}.", share=share))
        if lead < -LOPSIDED:
            return Strength("weak", msg("Much weaker than lists of its size: it wins {share}.", share=share))
        return Strength("weak", msg("Weaker than lists of its size: it wins {share}.", share=share))

    def extremes(self) -> Message | None:
        """Its best and worst matches, if they surely differ."""
        in_order = sorted(self.rivalries, key=lambda rivalry: rivalry.rate.share)
        worst, best = in_order[0], in_order[-1]
        if best.rate.interval.low <= worst.rate.interval.high:
            return None
        return msg("It does best against {best}, and worst against {worst}.", best=best.name, worst=worst.name)

    def small_print(self) -> Message:
        return msg(
            "From {n} games between bots, on {tables} even-handed tables; people may play it differently."
            " Draws are left out, and each range covers the dice alone.",
            n=self.games,
            tables=GROUNDS,
        )


def share_words(rate: Rate) -> Message:
    low, high = rate.interval
    return msg("{share:.0f}% ({low:.0f} to {high:.0f})", share=100 * rate.share, low=100 * low, high=100 * high)


def meet_rivals(file: PlatoonFile, lists: Sequence[Platoon], experiment: Experiment) -> Iterator[PlatoonFindings]:
    """The findings again and again, as they firm up. The lists share the games, and the platoon has the first bot."""
    catalog = experiment.base.under(file.catalog)
    tanks = sum(catalog.tank(entry.type) is not None for entry in file.tanks)
    if not tanks:
        raise UserError(msg("the platoon has no tank to play with"))
    if tanks > LARGEST_PLATOON:
        raise UserError(msg("the lab plays platoons of up to {n} tanks", n=LARGEST_PLATOON))
    rivalries = rivalries_at(file.limit, lists, catalog, experiment.base)
    mixes = [[player] for player in experiment.players]
    rotas = []
    for rivalry in rivalries:
        rotas.append(Rota([meeting(file.bare(), rivalry.rival, number) for number in range(GROUNDS)], catalog, mixes))
    doubts = [*issue_doubts(ranked(quick_issues(file, experiment.base))), *_size_doubts(file, rivalries, catalog)]
    if left_out := not_simulated(rotas[0].scenarios[0], catalog):
        doubts.append(Doubt("not-simulated", msg("Not simulated: {things}.", things=left_out), overturns=False))

    tallies = [Tally() for _ in rotas]
    each = max(1, experiment.games // len(rotas))
    done = 0
    while done < each:
        numbers = range(done, min(each, round(NEWS * done) + GROUNDS))
        for tally, more in zip(tallies, experiment.play([Order(rota, numbers) for rota in rotas], ""), strict=True):
            tally.add(more)
        done = numbers.stop
        rates = [Rate(tally.results[0], tally.results[0] + tally.results[1]) for tally in tallies]
        so_far = [rivalry._replace(rate=rate) for rivalry, rate in zip(rivalries, rates, strict=True)]
        yield PlatoonFindings(catalog, so_far, done * len(rotas), doubts, is_final=done == each)


def rivalries_at(limit: int, lists: Sequence[Platoon], catalog: Catalog, base: Catalog) -> list[Rivalry]:
    """The lists of the nearest size. They pay the prices of the platoon's own catalog, but buy nothing home-made."""
    nearest = min((platoon.limit for platoon in lists), key=lambda size: abs(size - limit))
    on_offer = Catalog(
        tanks=tuple(tank for tank in catalog.tanks if base.tank(tank.id)),
        cards=tuple(card for card in catalog.cards if base.card(card.id)),
    )
    rivalries = []
    for platoon in lists:
        if platoon.limit != nearest:
            continue
        if limit == nearest and platoon.points(catalog) <= limit:
            rivalries.append(Rivalry(platoon.name, platoon, Rate(0, 0)))
        else:
            rival = _made_to_size(platoon.changed(limit=limit), on_offer)
            name = msg("{name}, at {n} points", name=platoon.name, n=rival.points(catalog))
            rivalries.append(Rivalry(name, rival, Rate(0, 0)))
    return rivalries


def _made_to_size(platoon: Platoon, catalog: Catalog) -> Platoon:
    """It keeps as many of its tanks as it can without leaving points unspent, and has one whatever the limit."""
    maker = ListMaker(catalog, platoon.nation)
    starts = []
    for kept in range(len(platoon.tanks), -1, -1):
        tanks = platoon.tanks[:kept]
        starts += [platoon.changed(tanks=tanks), platoon.changed(tanks=[entry.changed(cards=()) for entry in tanks])]
    filled = [maker.filled_plainly(start) for start in starts if maker.spare_points(start) >= 0]
    best = min(filled, key=lambda made: max(maker.spare_points(made), MOST_UNSPENT / 2 * platoon.limit))
    if best.tanks or not maker.tanks:
        return best
    return maker.with_tank(best, min(maker.tanks, key=lambda tank: tank.points))


def _size_doubts(file: PlatoonFile, rivalries: Sequence[Rivalry], catalog: Catalog) -> Iterator[Doubt]:
    spare = MOST_UNSPENT * file.limit
    if file.points(catalog) < file.limit - spare:
        words = msg("It spends only {n} of its {limit} points.", n=file.points(catalog), limit=file.limit)
        yield Doubt("points-unspent", words, overturns=False)
    if any(abs(rivalry.rival.points(catalog) - file.limit) > spare for rivalry in rivalries):
        words = msg("Not every list could be made to {n} points.", n=file.limit)
        yield Doubt("no-list-of-its-size", words, overturns=True)


def platoon_csv(findings: PlatoonFindings, language: Language) -> bytes:
    rows: list[Sequence[object]] = [("measure", "subject", "value", "games", "low", "high")]
    rates = [("", findings.rate), *((rivalry.name, rivalry.rate) for rivalry in findings.rivalries)]
    for name, rate in rates:
        ends = [round(end, 4) for end in rate.interval]
        rows.append(("share", render(name, language), round(rate.share, 4), rate.games, *ends))
    rows += [("doubt", doubt.code, render(doubt.message, language)) for doubt in findings.doubts]
    return to_csv(rows, semicolons=language == "es")
