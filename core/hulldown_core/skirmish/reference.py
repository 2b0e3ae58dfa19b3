"""The rules in brief, as a scenario's house rules make them."""

from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.text import Message, msg


def movement(rules: HouseRules) -> list[Message]:
    return [
        msg("Tanks move from lowest initiative up. On a tie, the attacker's counts as higher."),
        msg("Each makes up to 2 moves, or 3 if Fast, and that number is its speed. With none, it is stationary."),
        msg(
            "For a move, touch the tank with the arrow, pointing anywhere. Set it down with any side against the"
            " shaft, which is {shaft:length} long.",
            shaft=rules.arrow_shaft,
        ),
        msg("It may pass tanks but nothing impassable, and must end on the table, clear of both."),
    ]


def aiming(rules: HouseRules) -> list[Message]:
    return [
        msg("Tanks shoot once each, from highest initiative down, at any range."),
        msg(
            "A tank sees its target if a line from its gun to any part of the hull misses all tanks and blocking"
            " terrain."
        ),
        msg("The target is in cover unless three of its corners are in clear view."),
        msg("It is a side shot if any of the shooter is behind the line of the target's front."),
        msg("Close range is within an arrow: {length:length}.", length=rules.arrow_length),
    ]


def dice(rules: HouseRules) -> list[Message]:
    together = msg("Roll the shooter's Attack in dice, +1 if a friend within an arrow has shot at this target.")
    if rules.coordinated_fire == "keyword":
        together = msg("Roll the shooter's Attack in dice. Only Coordinated Fire adds a die for a friend's shot.")
    return [
        together,
        msg("A 4 or 5 is a hit, and a 6 a critical. A stationary tank may roll all its dice again."),
        msg(
            "The target rolls its Defence + both speeds, +1 in cover, −1 at close range, −1 for a side shot: at most"
            " {n} dice.",
            n=rules.max_defence_dice,
        ),
        msg("Each 4+ cancels a hit or a critical. On a 6 the target chooses which; otherwise the shooter does."),
        msg("Each hit left is 1 damage, and each critical draws a card. A tank fights on until Command."),
    ]


def command() -> list[Message]:
    return [
        msg("Fires burn. Each tank whose damage has reached its hull becomes a wreck."),
        msg("From turn 2, score objectives: a side holds one that it alone is within an arrow of. Check for victory."),
        msg("From lowest initiative up, each tank may try one repair: on 4+ the critical goes, and its damage stays."),
        msg("Clear the speed markers."),
    ]


def deployment_order(rules: HouseRules) -> Message:
    if rules.deployment == "interleaved":
        return msg("Both sides deploy together, from lowest initiative up.")
    return msg("The defender deploys from lowest initiative up, and then the attacker.")


def set_up(rules: HouseRules) -> list[Message]:
    return [
        msg("Unless the mission says, the higher die chooses to attack or defend, and the defender picks an edge."),
        msg(
            "Terrain is placed at least {n:length} apart, but for roads, rivers, hedges, walls, bridges and fords.",
            n=rules.terrain_gap,
        ),
        deployment_order(rules),
    ]
