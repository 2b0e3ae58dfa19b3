"""How a bot refits its platoon between the games of a campaign."""

from random import Random
from typing import Final

from hulldown_core.campaign.rosters import Roster, after_refit, hull_of
from hulldown_core.campaign.run_state import UNCHOSEN_NATION, RunState
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.run import Refit
from hulldown_core.lab.list_maker import ListMaker, pick

DEAREST_REPAIR: Final = 2  # that is worth making, in times the tank's price for each point of its hull
SHOPPING_TRIPS: Final = 3  # of which the one that spends most on tanks is taken


def bot_refit(run: RunState, roster: Roster, random: Random) -> Refit:
    """Repairs, sheds what the mission does not allow, and spends the rest: on tanks first, and then on cards."""
    return _Workshop(run, roster, random).refit()


class _Workshop:
    """One refit as it is worked out. Its lists of tanks are in the order in which they are worth keeping."""

    def __init__(self, run: RunState, roster: Roster, random: Random) -> None:
        self._run = run
        self._roster = roster
        self._random = random
        self._catalog = run.catalog
        self._platoon = run.fielded(roster)
        if self._platoon.nation == UNCHOSEN_NATION:
            self._platoon = self._platoon.changed(nation=self._choose_nation())
        taken_ids = [entry.id for entry in (*roster.tanks, *roster.lost_tanks)]
        self._maker = ListMaker(run.catalog, self._platoon.nation, taken_ids, barred_cards=roster.lost_heroes)
        self._repairs = {entry.id: roster.damage[entry.id] for entry in roster.tanks if self._is_worth_mending(entry)}
        self._marching = sorted(roster.tanks, key=lambda entry: (-self._experience(entry), -self._cost(entry)))
        self._at_home: list[TankEntry] = []

    def refit(self) -> Refit:
        self._sell_cards_that_cost_a_tank()
        self._pick_those_that_march()
        self._pay_its_way()
        if self._roster.experience:
            self._marching = [self._with_earned_crew(entry) for entry in self._marching]
        trips = [self._with_new_tanks(self._in_the_field()) for _ in range(SHOPPING_TRIPS)]
        self._marching = list(self._maker.filled_plainly(min(trips, key=self._maker.spare_points)).tanks)
        return self._as_entry()

    def _choose_nation(self) -> str:
        """That of the first mission's sample, if it has one."""
        campaign = self._run.campaign
        sample = campaign.missions[0].scenario.platoons[campaign.faction_ids.index(self._roster.player.faction)]
        nations = [nation.id for nation in self._catalog.nations if ListMaker(self._catalog, nation.id).tanks]
        return pick(nations, self._random) if nations and not sample.tanks else sample.nation

    def _experience(self, entry: TankEntry) -> int:
        return self._roster.experience.get(entry.id, 0)

    def _cost(self, entry: TankEntry) -> int:
        return entry.points(self._catalog) - self._roster.earned(entry, self._catalog)

    def _is_worth_mending(self, entry: TankEntry) -> bool:
        price = self._run.campaign.carry_over.repair_price
        if price is None or entry.id not in self._roster.damage:
            return False
        return price * hull_of(entry, self._catalog) <= DEAREST_REPAIR * entry.points(self._catalog)

    def _as_entry(self) -> Refit:
        """The tanks keep their places on the roster, and so their numbers."""
        kept = {entry.id: entry for entry in (*self._marching, *self._at_home)}
        old = [kept.pop(entry.id) for entry in self._roster.tanks if entry.id in kept]
        return Refit(
            type="refit",
            round=self._run.round,
            player=self._roster.player.id,
            platoon=self._platoon.changed(tanks=[*old, *kept.values()]),
            repairs=self._repairs,
            at_home=tuple(entry.id for entry in self._at_home),
        )

    def _refitted(self) -> Roster:
        return after_refit(self._roster, self._as_entry(), self._run.campaign.carry_over, self._catalog)

    def _in_the_field(self) -> Platoon:
        """The tanks that march, restricted, and with a limit that leaves them what there is to spend."""
        spare = self._maker.spare_points(self._run.fielded(self._refitted()))
        points = sum(entry.points(self._catalog) for entry in self._marching)
        platoon = self._platoon.changed(tanks=self._marching, limit=max(0, points + spare))
        return platoon.restricted_by(self._run.restrictions(self._roster))

    def _sell_cards_that_cost_a_tank(self) -> None:
        """Heroes stay, and so does a crew that its experience pays for."""
        bare = [self._without_bought_cards(entry) for entry in self._marching]
        freed = sum(map(self._cost, self._marching)) - sum(map(self._cost, bare))
        spare = self._maker.spare_points(self._in_the_field())
        cheapest = min((tank.points for tank in self._maker.tanks), default=1)
        if spare < 0 or (spare + freed) // cheapest > spare // cheapest:
            self._marching = bare

    def _without_bought_cards(self, entry: TankEntry) -> TankEntry:
        unused = self._experience(entry)
        kept = []
        for card in self._catalog.known_cards(entry.cards):
            is_earned = card.is_crew and card.points <= unused
            if is_earned:
                unused -= card.points
            if is_earned or card.hero or card.points <= 0:
                kept.append(card.id)
        return entry.changed(cards=kept)

    def _pick_those_that_march(self) -> None:
        """Under a low limit the others stay at home, though a green tank is sold if it would take up the limit."""
        everyone = self._in_the_field()
        allowed = {entry.id: entry for entry in self._maker.within_restrictions(everyone).tanks}
        room = everyone.limit - sum(self._roster.earned(entry, self._catalog) for entry in everyone.tanks)
        shortfall = room_at_home = self._run.shortfall(self._refitted())
        self._marching = []
        for entry in everyone.tanks:
            if entry.id in allowed and self._cost(allowed[entry.id]) <= room:
                self._marching.append(allowed[entry.id])
                room -= self._cost(allowed[entry.id])
            elif shortfall and (self._experience(entry) or self._cost(entry) <= room_at_home):
                self._at_home.append(entry)
                room_at_home -= self._cost(entry)

    def _pay_its_way(self) -> None:
        """Until there is a tank to field, or the points for one: repairs go first, and then the greenest tanks."""
        while not self._can_take_the_field():
            if self._repairs:
                self._repairs = {}
            elif self._at_home or self._marching:
                (self._at_home or self._marching).pop()
            else:
                return

    def _can_take_the_field(self) -> bool:
        platoon = self._in_the_field()
        is_paid_for = self._refitted().budget >= 0 and self._maker.spare_points(platoon) >= 0
        return is_paid_for and bool(platoon.tanks or self._maker.tanks_for(platoon))

    def _with_earned_crew(self, entry: TankEntry) -> TankEntry:
        unused = self._experience(entry) - self._roster.earned(entry, self._catalog)
        if not unused:
            return entry
        alone = self._platoon.changed(tanks=[entry], limit=entry.points(self._catalog) + unused)
        (trained,) = self._maker.with_crew(alone.restricted_by(self._run.restrictions(self._roster))).tanks
        return trained

    def _with_new_tanks(self, platoon: Platoon) -> Platoon:
        while tanks := self._maker.tanks_for(platoon):
            platoon = self._maker.with_tank(platoon, pick(tanks, self._random))
        return platoon
