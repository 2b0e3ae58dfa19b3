"""The Movement phase (section 4), and the single moves that keywords and cards allow at other times."""

from hulldown_core.documents import effects
from hulldown_core.geometry import Pose
from hulldown_core.match import Option, Placing, step
from hulldown_core.match.moves import move_news
from hulldown_core.skirmish.abilities import ability_words, offer, usable
from hulldown_core.skirmish.causes import because, tell_moves_allowed, why_immobile
from hulldown_core.skirmish.criticals import suffer
from hulldown_core.skirmish.cues import DiceTest
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.kit import Kit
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
from hulldown_core.text import Message, Text, msg

STAY = "stay"
USUAL_MOVES = 2
MINE_DICE = 3
MINE_ROLL = 4


def moves_allowed(tank: Tank, sprinting: bool = False) -> int:
    return 0 if tank.bogged else moves_of(tank.kit, sprinting)


def moves_of(kit: Kit, sprinting: bool = False) -> int:
    if kit.cannot("move"):
        return 0
    return max(0, _usual_moves(kit) + (sprinting or kit.has("fast")))


def _usual_moves(kit: Kit) -> int:
    """With those that cards add or take, but not the one for being Fast."""
    moves = USUAL_MOVES
    for _, effect in kit.of(effects.Moves):
        moves += effect.by
    return moves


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
        question = msg("{tank} may make an extra move, which adds no speed.", tank=tank.label)
        cards = tank.kit.of(effects.ExtraMove)  # which a mine may have cost it since the phase opened
        move_once(game, slot.tank, question, cards[0].source.name if cards else None)
    elif moves_allowed(tank, sprinting=True) == 0:
        if game.watched:
            news = msg("{tank} cannot move: {cause}.", tank=tank.label, cause=why_immobile(tank))
            game.tell("action", news, tank.side)
    else:
        if game.watched:
            tell_moves_allowed(game, tank, moves_allowed(tank))
        game.then(step(_drive, slot.tank, None))


def _drive(game: Game, number: int, sprinting: Text | None) -> None:
    """`sprinting` is the name of the card that has made it Fast for this phase."""
    tank = game.position.tanks[number]
    allowed = moves_allowed(tank, sprinting is not None)
    if tank.speed < allowed:
        question = msg("{tank}: move {n} of {allowed}.", tank=tank.label, n=tank.speed + 1, allowed=allowed)
        cause = (sprinting or keyword_name("fast")) if tank.speed >= _usual_moves(tank.kit) else None
        if move_once(game, number, question, cause, adds_speed=True):
            game.then(step(_drive, number, sprinting))
        elif tank.stationary:
            game.tell("action", msg("{tank} stays stationary.", tank=tank.label), tank.side)
    elif tank.speed < moves_allowed(tank, sprinting=True):
        # Offered only now, when it would buy a move.
        for sprint in usable(game.position, tank, effects.Sprint):
            if offer(game, number, sprint, ability_words(sprint), default=not sprint.effect.spend):
                game.then(step(_drive, number, sprint.source.name))
                return


def move_once(game: Game, number: int, question: Message, cause: Text | None, adds_speed: bool = False) -> bool:
    """`cause` is the card or keyword that allows it, unless it is one of the usual moves."""
    position = game.position
    tank = position.tanks[number]
    if not moves_allowed(tank, sprinting=adds_speed):
        return False
    decline = Option(STAY, msg("Stop here") if tank.moves else msg("Stay here"))
    placing = Placing(tank.side, "move", question, STAY, decline, number)
    pose = game.place(placing, lambda pose: judge(position, tank, pose).objection)
    if pose is None:
        return False
    news = move_news(tank.label, tank.pose, pose)
    _arrive(game, tank, pose, judge(position, tank, pose), because(cause, news) if cause else news, adds_speed)
    return True


def _arrive(game: Game, tank: Tank, pose: Pose, move: Move, news: Message, adds_speed: bool = False) -> None:
    moved = tank.at(pose).changed(speed=tank.speed + adds_speed, moves=tank.moves + 1, bogged=move.is_last)
    game.position = game.position.with_tanks([moved])
    game.tell("action", news, tank.side)
    if move.bogs:
        news = msg("{tank} meets rough ground, and moves no more this turn.", tank=tank.label)
        game.tell("detail", because(keyword_name("wheeled"), news), tank.side)
    if move.ford:
        news = msg("{tank} is in {ford}, and moves no more this turn.", tank=tank.label, ford=move.ford.label)
        game.tell("action", news, tank.side)
    for minefield in move.minefields:
        faces = game.roll(1 - tank.side, MINE_DICE, msg("Mines attack {tank}.", tank=tank.label))
        news = msg("{field} rolls {faces:,}.", field=minefield.label, faces=faces)
        game.tell("detail", news, tank.side, DiceTest(tank.number, faces, MINE_ROLL, minefield.label, harmful=True))
        suffer(game, tank.number, sum(face >= MINE_ROLL for face in faces))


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
        _arrive(game, tank, pose, judge_pivot(position, tank, pose), msg("{tank} pivots.", tank=tank.label))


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
            question = msg("{card}: {tank} may make a free move.", card=card.name, tank=mover.label)
            move_once(game, mover.number, question, card.name)
