"""Holding tanks back as reserves (section 8), which their owner does one by one before it deploys."""

from math import ceil
from typing import Final, NamedTuple

from hulldown_core.match import Decision, Option, step
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.position import Game, Position, Tank, change_tank
from hulldown_core.text import Message, msg

ENOUGH: Final = "enough"


class Muster(NamedTuple):
    """How far one side has got with its reserves."""

    free: list[Tank]  # those that would deploy now
    owed: int  # the points still to hold back
    keeps_one: bool  # none is placed, so one of the free tanks must deploy

    @property
    def can_pay(self) -> bool:
        """Whether the share can be met. If not, all but one are held back."""
        points = sorted(map(_worth, self.free))
        return sum(points[1:] if self.keeps_one else points) >= self.owed

    def choices(self) -> list[Tank]:
        """While the share can be met, no choice may put it out of reach, which only the cheapest tank could."""
        if not self.keeps_one:
            return self.free
        if len(self.free) < 2:
            return []
        cheapest = min(self.free, key=_worth)
        others = [tank for tank in self.free if tank is not cheapest]
        must_deploy = self.can_pay and not self._replace(free=others, owed=self.owed - _worth(cheapest)).can_pay
        return others if must_deploy else self.free

    def suggestion(self) -> Tank:
        """One of the tanks that meet the share with the fewest points, and for choice Fast ones, which catch up."""
        if not self.can_pay:
            return min(self.free, key=_worth)
        tanks = sorted(self.free, key=lambda tank: not tank.has("fast"))
        totals = [1]  # after each tank: bit n is set if some of those so far are worth n points together
        for tank in tanks:
            totals.append(totals[-1] | totals[-1] << _worth(tank))
        enough = totals[-1] >> self.owed << self.owed
        least = enough & -enough
        return next(tank for tank, reached in zip(tanks, totals[1:], strict=True) if reached & least)


def _worth(tank: Tank) -> int:
    return max(0, tank.points)


def _muster(position: Position, side: int, share: float) -> Muster:
    platoon = position.platoon(side)
    waiting = [tank for tank in platoon if tank.status == "waiting"]
    wanted = ceil(round(share * sum(map(_worth, platoon)), 6))  # or a tenth of 30 would be more than 3
    held = sum(_worth(tank) for tank in waiting if tank.arrives)
    return Muster(
        free=[tank for tank in waiting if not tank.arrives],
        owed=max(0, wanted - held),
        keeps_one=all(tank.status != "active" for tank in platoon),
    )


def hold_back(game: Game, side: int) -> None:
    """A side with no reserves is asked nothing."""
    reserves = game.position.scenario.sides[side].reserves
    if reserves is None:
        return
    muster = _muster(game.position, side, reserves.share)
    tanks = {tank_key(tank): tank for tank in muster.choices()}
    if not tanks:
        return

    options = [Option(key, _option_words(tank)) for key, tank in tanks.items()]
    if muster.owed:
        default = tank_key(muster.suggestion())
    else:
        default = ENOUGH
        options.insert(0, Option(ENOUGH, msg("Deploy the rest")))
    chosen = game.decide(Decision(side, "reserves", _question(muster, reserves.turn), tuple(options), default))

    if tank := tanks.get(chosen):
        change_tank(game, tank.number, arrives=reserves.turn)
        game.tell("action", msg("{tank} is held in reserve until turn {n}.", tank=tank.label, n=reserves.turn), side)
        game.then(step(hold_back, side))


def _option_words(tank: Tank) -> Message:
    return msg("Hold back {tank} ({n} {n:point|points})", tank=tank.label, n=tank.points)


def _question(muster: Muster, turn: int) -> Message:
    if not muster.owed:
        return msg("Enough is in reserve. Hold back any more until turn {turn}?", turn=turn)
    if muster.can_pay:
        return msg(
            "Reserves for turn {turn}: at least {n} {n:point|points} still to hold back.", turn=turn, n=muster.owed
        )
    if muster.keeps_one:
        return msg("Reserves for turn {turn}: hold back all but one tank.", turn=turn)
    return msg("Reserves for turn {turn}: hold back every tank that is not placed.", turn=turn)


def with_suggested_reserves(position: Position, side: int) -> Position:
    """As if the side's owner had taken every default."""
    reserves = position.scenario.sides[side].reserves
    while reserves and (muster := _muster(position, side, reserves.share)).owed and muster.choices():
        position = position.with_tanks([muster.suggestion().changed(arrives=reserves.turn)])
    return position
