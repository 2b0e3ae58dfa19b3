"""The rules in brief, as a scenario's house rules make them."""

from hulldown_core.documents.flick import FlickRules, Physics
from hulldown_core.flick.legal_moves import ROD
from hulldown_core.flick.modes import MODES
from hulldown_core.flick.victory import STALEMATE_ROUNDS
from hulldown_core.text import Message, msg


def set_up() -> list[Message]:
    return [
        msg("Agree the table's limits, and spread household things on it as scenery."),
        msg("Each player deploys in their own area, with a token on each tile's circle as its turret."),
        msg("A die picks who starts, and play goes clockwise; teams alternate."),
    ]


def actions() -> list[Message]:
    return [
        msg("On your turn, take one action with one tank: move, turn or shoot."),
        msg("Move up to {rod:length} straight ahead, and rotate up to 90° before or after.", rod=ROD),
        msg("To rotate more than 90° takes the whole action."),
        msg("A tile may not drive through or end on another tile or scenery, or leave the table."),
    ]


def shooting(rules: FlickRules) -> list[Message]:
    called = msg("Called shots: a flick that first touches anything but its target causes only fouls.")
    return [
        msg("Name a target: an enemy tank or a piece of scenery."),
        msg("The target's owner rolls a die for the difficulty; for scenery, you do."),
        msg("Roll your die. If it is lower than the difficulty, your turn is over."),
        msg("Otherwise flick your turret, and then put it back on its tank."),
        called if rules.called_shots else msg("Whatever it really hits counts."),
    ]


def casualties(physics: Physics) -> list[Message]:
    return [
        msg(
            "A turret is out when it ends wholly outside its circle of {circle:length}, or off the table.",
            circle=physics.circle_diameter,
        ),
        msg(
            "Its tank falls if it was struck directly, by scenery that the shot pushed, or by a rebound from a turret."
        ),
        msg("A rebound off scenery is a foul: centre the turret again."),
        msg("Scenery stays where it stops, and is gone if it falls off."),
    ]


def command_points() -> list[Message]:
    return [
        msg("Gain 1 for each enemy tank that you fell. Lose 1 for each of your own, or of a teammate's."),
        msg("After either die of any shot, any player may spend 1 to have it rolled again."),
    ]


def modes() -> list[tuple[Message, Message]]:
    """Each way to win, by name."""
    stalemate = msg(
        "After {n} rounds with nothing felled or scored, most tanks win, and then most command points.",
        n=STALEMATE_ROUNDS,
    )
    summaries = [(mode.name, mode.summary) for mode in MODES.values() if mode.summary]
    return [*summaries, (msg("Stalemate"), stalemate)]
