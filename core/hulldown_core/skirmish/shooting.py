"""The Shooting phase (section 5): who shoots at whom, and what follows a shot."""

from hulldown_core.documents import effects
from hulldown_core.match import Decision, Option, step
from hulldown_core.skirmish.abilities import offer, usable
from hulldown_core.skirmish.causes import tell_out_of_arc
from hulldown_core.skirmish.cues import DiceTest
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.movement import move_once, moves_allowed
from hulldown_core.skirmish.order import highest_first, open_phase, play_initiative_cards, slots, take_turns, tank_key
from hulldown_core.skirmish.position import Game, Slot, Tank, change
from hulldown_core.skirmish.shot import shoot
from hulldown_core.skirmish.sight import can_shoot
from hulldown_core.text import Message, Text, msg

HOLD_FIRE = "hold-fire"


def shooting_phase(game: Game) -> None:
    open_phase(game, "shooting")
    play_initiative_cards(game)
    take_turns(game, highest_first(game.position, slots(game.position, game.position.active)), _activate)


def _activate(game: Game, slot: Slot) -> None:
    tank = game.position.tanks[slot.tank]
    if hindrance := tank.kit.cannot("shoot"):
        game.tell("action", msg("{tank} cannot shoot: {cause}.", tank=tank.label, cause=hindrance.name), tank.side)
        return
    question = msg("Choose a target for {tank}.", tank=tank.label)
    if target := choose_target(game, tank, game.position.enemies(tank), question):
        game.then(step(_first_shot, tank.number, target.number), step(_cautious, tank.number))


def choose_target(
    game: Game, tank: Tank, enemies: list[Tank], question: Message, attack: int | None = None
) -> Tank | None:
    targets = {tank_key(enemy): enemy for enemy in enemies if can_shoot(game.position, tank, enemy)}
    if game.watched:
        tell_out_of_arc(game, tank, enemies)
    if not targets:
        game.tell("action", msg("{tank} has no target in sight.", tank=tank.label), tank.side)
        return None
    options = [Option(key, msg("Shoot at {tank}", tank=enemy.label)) for key, enemy in targets.items()]
    options.append(Option(HOLD_FIRE, msg("Hold fire")))
    # By default the enemy nearest its end, unless that end is already certain.
    weakest = min(targets, key=lambda key: (targets[key].hull_left == 0, targets[key].hull_left))
    change(game, card_attack=attack)
    chosen = game.decide(Decision(tank.side, "target", question, tuple(options), weakest, tank=tank.number))
    change(game, card_attack=None)
    if chosen == HOLD_FIRE:
        game.tell("action", msg("{tank} holds its fire.", tank=tank.label), tank.side)
    return targets.get(chosen)


def _first_shot(game: Game, number: int, target: int) -> None:
    outcome = "hit" if shoot(game, number, target, None) else "miss"
    game.then(step(_second_shot, number, target, outcome))


def _second_shot(game: Game, number: int, first_target: int, outcome: str) -> None:
    position = game.position
    tank, first = position.tanks[number], position.tanks[first_target]
    for card, effect in tank.kit.of(effects.SecondShot):
        if effect.after != outcome:
            continue
        enemies = position.enemies(tank) if outcome == "miss" else position.friends_near(first)
        question = msg("{card}: {tank} may shoot again.", card=card.name, tank=tank.label)
        if enemies and (target := choose_target(game, tank, enemies, question, effect.attack)):
            game.then(step(further_shot, number, target.number, effect.attack, card.name))
        return


def further_shot(game: Game, number: int, target: int, attack: int | None, card: Text) -> None:
    """A shot that a card grants, which never earns another."""
    shoot(game, number, target, attack, card)


def _cautious(game: Game, number: int) -> None:
    tank = game.position.tanks[number]
    if not (tank.has("cautious") and tank.hull_left and moves_allowed(tank)):
        return
    passed = _cautious_roll(game, tank)
    for reroll in usable(game.position, tank, effects.RerollCautious):
        if not passed and offer(game, number, reroll, msg("Re-roll the Cautious die?")):
            passed = _cautious_roll(game, tank)
    if passed:
        question = msg("Cautious: {tank} may make one move.", tank=tank.label)
        move_once(game, number, question, keyword_name("cautious"), adds_speed=True)


def _cautious_roll(game: Game, tank: Tank) -> bool:
    (face,) = game.roll(tank.side, 1, msg("Cautious: {tank} needs a 4 or more to move.", tank=tank.label))
    news = msg("{tank} rolls {face} for Cautious, needing 4.", tank=tank.label, face=face)
    game.tell("detail", news, tank.side, DiceTest(tank.number, (face,), 4, keyword_name("cautious")))
    return face >= 4
