"""The Movement phase (section 4), and the single moves that keywords and cards allow at other times."""

from math import dist

from hulldown_core.documents import effects
from hulldown_core.geometry import Pose
from hulldown_core.match import Option, Placing, step
from hulldown_core.skirmish.abilities import ability_words, offer, usable
from hulldown_core.skirmish.criticals import suffer
from hulldown_core.skirmish.legal_moves import Move, judge, judge_pivot
from hulldown_core.skirmish.order import (
    choose_friend,
    lowest_first,
    open_phase,
    play_initiative_cards,
    slots,
    take_turns,
)
from hulldown_core.skirmish.position import Game, Slot, Tank, change_tank
from hulldown_core.text import Message, msg

STAY = "stay"
MINE_DICE = 3


def moves_allowed(tank: Tank, sprinting: bool = False) -> int:
    if tank.kit.cannot("move") or tank.bogged:
        return 0
    usual = 3 if sprinting or tank.has("fast") else 2
    by_cards = sum(effect.by for _, effect in tank.kit.of(effects.Moves))
    return max(0, usual + by_cards)


def movement_phase(game: Game) -> None:
    open_phase(game, "movement")
    play_initiative_cards(game)
    position = game.position
    extras = [Slot(tank.number, 0, extra=True) for tank in position.active for _ in tank.kit.of(effects.ExtraMove)]
    own = slots(position, position.active)
    # `then` goes ahead of what is on the agenda, so the pivots come after the moves.
    game.then(*[step(_pivot, slot.tank) for slot in lowest_first(position, own)])
    take_turns(game, lowest_first(position, extras + own), _activate)


def _activate(game: Game, slot: Slot) -> None:
    tank = game.position.tanks[slot.tank]
    if slot.extra:
        move_once(game, slot.tank, msg("{tank} may make an extra move, which adds no speed.", tank=tank.label))
    elif moves_allowed(tank, sprinting=True) == 0:
        game.tell("action", msg("{tank} cannot move.", tank=tank.label), tank.side)
    else:
        game.then(step(_drive, slot.tank, False))


def _drive(game: Game, number: int, sprinting: bool) -> None:
    tank = game.position.tanks[number]
    allowed = moves_allowed(tank, sprinting)
    if tank.speed < allowed:
        question = msg("{tank}: move {n} of {allowed}.", tank=tank.label, n=tank.speed + 1, allowed=allowed)
        if move_once(game, number, question, adds_speed=True):
            game.then(step(_drive, number, sprinting))
        elif tank.stationary:
            game.tell("action", msg("{tank} stays stationary.", tank=tank.label), tank.side)
    elif tank.speed < moves_allowed(tank, sprinting=True):
        # Offered only now, when it would buy a move.
        for sprint in usable(game.position, tank, effects.Sprint):
            if offer(game, number, sprint, ability_words(sprint), default=not sprint.effect.spend):
                game.then(step(_drive, number, True))
                return


def move_once(game: Game, number: int, question: Message, adds_speed: bool = False) -> bool:
    position = game.position
    tank = position.tanks[number]
    if not moves_allowed(tank, sprinting=adds_speed):
        return False
    decline = Option(STAY, msg("Stop here") if tank.moves else msg("Stay here"))
    placing = Placing(tank.side, "move", question, STAY, decline, number)
    pose = game.place(placing, lambda pose: judge(position, tank, pose).objection)
    if pose is None:
        return False
    news = msg("{tank} moves {gap:length}.", tank=tank.label, gap=dist(tank.pose.point, pose.point))
    game.tell("action", news, tank.side)
    _arrive(game, tank.changed(speed=tank.speed + adds_speed), pose, judge(position, tank, pose))
    return True


def _arrive(game: Game, tank: Tank, pose: Pose, move: Move) -> None:
    moved = tank.at(pose).changed(moves=tank.moves + 1, bogged=move.bogs)
    game.position = game.position.with_tanks([moved])
    for minefield in move.minefields:
        faces = game.roll(1 - tank.side, MINE_DICE, msg("Mines attack {tank}.", tank=tank.label))
        game.tell("detail", msg("{field} rolls {faces:,}.", field=minefield.label, faces=faces), tank.side)
        suffer(game, tank.number, sum(face >= 4 for face in faces))


def _pivot(game: Game, number: int) -> None:
    tank = game.position.tanks[number]
    for pivot in usable(game.position, tank, effects.Pivot):
        if moves_allowed(tank) and offer(game, number, pivot, ability_words(pivot), default=False):
            game.then(step(_turn_on_the_spot, number))
            return


def _turn_on_the_spot(game: Game, number: int) -> None:
    change_tank(game, number, pivoted=True)
    position = game.position
    tank = position.tanks[number]
    question = msg("Turn {tank} to any facing.", tank=tank.label)
    placing = Placing(tank.side, "pivot", question, STAY, Option(STAY, msg("Stay here")), number)
    if pose := game.place(placing, lambda pose: judge_pivot(position, tank, pose).objection):
        game.tell("action", msg("{tank} pivots.", tank=tank.label), tank.side)
        _arrive(game, tank, pose, judge_pivot(position, tank, pose))


def free_moves(game: Game) -> None:
    """Before turn 1, lowest initiative first."""
    position = game.position
    entitled = [tank for tank in position.active if tank.kit.of(effects.FreeMove)]
    game.then(*(step(_free_move, slot.tank) for slot in lowest_first(position, slots(position, entitled))))


def _free_move(game: Game, number: int) -> None:
    tank = game.position.tanks[number]
    for card, effect in tank.kit.of(effects.FreeMove):
        movers = [tank]
        for _ in range(effect.friends):
            friends = [friend for friend in game.position.friends_near(tank) if friend not in movers]
            question = msg("{card}: which friend gets a free move too?", card=card.name)
            first = friends[0] if friends else None
            if friend := choose_friend(game, tank, friends, question, first, routine=len(friends) == 1):
                movers.append(friend)
        for mover in movers:
            move_once(game, mover.number, msg("{card}: {tank} may make a free move.", card=card.name, tank=mover.label))
