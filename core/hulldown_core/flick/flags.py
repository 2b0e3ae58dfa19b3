"""Capturing a flag, passing it, losing it and bringing it home (5.4)."""

from hulldown_core.flick.position import Flag, Game, Tank, change
from hulldown_core.flick.referee import Ruling, pass_completed
from hulldown_core.flick.victory import win
from hulldown_core.match import EndedBy
from hulldown_core.text import msg


def flags_after_flick(game: Game, shooter: Tank, target: str, ruling: Ruling) -> None:
    position = game.position
    if carried := position.carried_by(shooter):
        receiver = next(tank for tank in position.tanks if tank.id == target)
        if pass_completed(shooter, receiver, ruling):
            _give(game, carried, receiver, shooter.side)
        return
    # The enemy's flag first, since a tank keeps only one.
    for flag in sorted(position.flags, key=lambda flag: position.allied(flag.side, shooter.side)):
        if flag.carrier is None:
            if ruling.struck_live(flag.id) and not position.allied(flag.side, shooter.side):
                _capture(game, flag, shooter)
            continue
        carrier = position.tanks[flag.carrier]
        if carrier.status == "active":
            continue
        if position.allied(carrier.side, shooter.side):
            _put_back(game, flag, flag.side)
        else:
            _pick_up(game, flag, shooter)


def flags_after_move(game: Game, tank: Tank) -> None:
    """A carrier that ends a move in its own territory wins with the enemy's flag, or brings its own flag home."""
    position = game.position
    flag = position.carried_by(tank)
    if flag and position.is_home(tank.side, tank.pose.point):
        if not position.allied(flag.side, tank.side):
            win(game, tank.side, EndedBy.OBJECTIVE, msg("carrying the enemy flag home"))
        _put_back(game, flag, tank.side)


def _capture(game: Game, flag: Flag, shooter: Tank) -> None:
    if game.position.is_home(shooter.side, shooter.pose.point):
        game.tell("detail", msg("A flag cannot be captured from the shooter's own territory."), shooter.side)
    else:
        _pick_up(game, flag, shooter)


def _pick_up(game: Game, flag: Flag, shooter: Tank) -> None:
    if game.position.carried_by(shooter):
        _put_back(game, flag, flag.side)
    else:
        change(game, last_eventful_round=game.position.round)
        _give(game, flag, shooter, shooter.side)


def _give(game: Game, flag: Flag, tank: Tank, told_by: int) -> None:
    game.position = game.position.with_flag(flag._replace(carrier=tank.number))
    game.tell("action", msg("{tank} takes {flag}.", tank=tank.label, flag=game.position.label(flag.id)), told_by)


def _put_back(game: Game, flag: Flag, told_by: int) -> None:
    game.position = game.position.with_flag(flag._replace(carrier=None))
    game.tell("action", msg("{flag:cap} is back on its spot.", flag=game.position.label(flag.id)), told_by)
