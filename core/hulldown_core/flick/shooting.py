"""A shot: the target, the duel of dice, and the flick (section 3)."""

from collections.abc import Callable
from fractions import Fraction
from typing import Final, Literal, NamedTuple

from hulldown_core.flick.aftermath import settle
from hulldown_core.flick.position import Duel, Game, Position, Tank, change, plus
from hulldown_core.match import Decision, Flick, Option, Refused, step
from hulldown_core.physics.report import MAX_SPEED, FlickReport
from hulldown_core.text import Message, msg

DUEL_CHANCE: Final = Fraction(sum(roll >= difficulty for roll in range(1, 7) for difficulty in range(1, 7)), 36)


def targets(position: Position, tank: Tank) -> list[str]:
    """What the tank may declare (3.1). A carrier can only pass, to a teammate's tank that has no flag."""
    if position.carried_by(tank):
        friends = (other for other in position.active if position.allied(other.side, tank.side))
        return [friend.id for friend in friends if not position.carried_by(friend)]
    enemies = [other.id for other in position.active if not position.allied(other.side, tank.side)]
    flags = [flag.id for flag in position.flags_to_capture(tank.side)]
    return [*enemies, *flags, *(piece.id for piece in position.scenery)]


class _WorthAPoint(NamedTuple):
    """The default answer to having a die rolled again, for the shooter's team and for its enemies."""

    for_friends: bool
    for_enemies: bool


def duel(game: Game, number: int, target: str) -> None:
    position = game.position
    tank = position.tanks[number]
    change(game, duel=Duel(number, target))
    game.tell("action", msg("{tank} shoots at {target}.", tank=tank.label, target=position.label(target)), tank.side)

    def for_the_difficulty(face: int) -> _WorthAPoint:
        return _WorthAPoint(for_friends=face >= 5, for_enemies=face <= 2)

    owner = difficulty_roller(position, tank, target)
    difficulty = _contested(game, tank, owner, "difficulty", msg("Roll the difficulty."), for_the_difficulty)

    def for_the_roll(face: int) -> _WorthAPoint:
        return _WorthAPoint(for_friends=face < difficulty <= 4, for_enemies=face >= difficulty >= 4)

    roll = _contested(game, tank, tank.side, "roll", msg("Roll {n} or more to shoot.", n=difficulty), for_the_roll)
    if roll < difficulty:
        news = msg("{roll} does not reach {difficulty}: no shot.", roll=roll, difficulty=difficulty)
        game.tell("detail", news, tank.side)
    else:
        game.then(step(_flick, number, target))


def difficulty_roller(position: Position, shooter: Tank, target: str) -> int:
    """The owner of an enemy tank; for any other target, the shooter."""
    for tank in position.tanks:  # also once the shot has taken it
        if tank.id == target and not position.allied(tank.side, shooter.side):
            return tank.side
    return shooter.side


def _contested(
    game: Game,
    tank: Tank,
    roller: int,
    die: Literal["difficulty", "roll"],
    question: Message,
    worth_a_point: Callable[[int], _WorthAPoint],
) -> int:
    """Rolls until nobody pays to roll again (3.3)."""
    while True:
        (face,) = game.roll(roller, 1, question)
        dice = game.position.duel
        assert dice is not None
        if die == "difficulty":
            change(game, duel=dice._replace(difficulty=face))
            news = msg("The difficulty is {n}.", n=face)
        else:
            change(game, duel=dice._replace(roll=face))
            news = msg("The shooter rolls {n}.", n=face)
        game.tell("detail", news, roller)
        if not _anyone_spends(game, tank, news, worth_a_point(face)):
            return face


def _anyone_spends(game: Game, tank: Tank, news: Message, worth: _WorthAPoint) -> bool:
    position = game.position
    dice = position.duel
    assert dice is not None
    for side in position.clockwise_from(tank.side):
        if not (position.command_points[side] and position.tanks_of(side)):
            continue
        options = (Option("yes", msg("Spend a command point")), Option("no", msg("Let it stand")))
        worth_it = worth.for_friends if position.allied(side, tank.side) else worth.for_enemies
        default = "yes" if worth_it and not _is_bystander(position, dice, side) else "no"
        question = msg(
            "{tank} shoots at {target}. {news} Have it rolled again?",
            tank=tank.label,
            target=position.label(dice.target),
            news=news,
        )
        pointless = not _could_gain(position, dice, side)
        if game.decide(Decision(side, "command-point", question, options, default, routine=pointless)) == "yes":
            change(game, command_points=plus(position.command_points, side, -1))
            game.tell("action", msg("{side}: a command point is spent.", side=position.side_label(side)), side)
            return True
    return False


def _could_gain(position: Position, dice: Duel, side: int) -> bool:
    """Whether another roll of the latest die could turn out better for that side."""
    if dice.roll is None:
        could_help, could_hinder = dice.difficulty != 1, dice.difficulty != 6
    else:
        could_help, could_hinder = dice.failed, not dice.failed and dice.difficulty != 1
    if position.allied(side, position.tanks[dice.shooter].side):
        return could_help
    return could_hinder or (could_help and _is_bystander(position, dice, side))


def _is_bystander(position: Position, dice: Duel, side: int) -> bool:
    """A shot between two of its rivals may suit a third player either way."""
    shooter = position.tanks[dice.shooter]
    victim = difficulty_roller(position, shooter, dice.target)
    return victim != shooter.side and not position.allied(side, victim) and not position.allied(side, shooter.side)


def _flick(game: Game, number: int, target: str) -> None:
    position = game.position
    tank = position.tanks[number]
    question = msg("Flick the turret of {tank} at {target}.", tank=tank.label, target=position.label(target))
    report = game.ask(Flick(tank.side, question, number))
    if not isinstance(report, FlickReport) or not _could_happen(position, report):
        raise Refused(msg("That is not a flick on this table."))
    settle(game, tank, target, report)


def _could_happen(position: Position, report: FlickReport) -> bool:
    bodies = {body.id: body for body in position.bodies()}
    named = {name for contact in report.contacts for name in (contact.striker, contact.struck)}
    movable = {name for name, body in bodies.items() if body.mass is not None}
    return 0 <= report.speed <= MAX_SPEED and named <= bodies.keys() and report.rest.keys() <= movable
