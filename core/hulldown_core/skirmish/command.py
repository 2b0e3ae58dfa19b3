"""The Command phase (section 6)."""

from hulldown_core.documents import effects
from hulldown_core.documents.catalog import Critical
from hulldown_core.match import Decision, Option, step
from hulldown_core.skirmish.abilities import discard, offer, usable
from hulldown_core.skirmish.causes import because, sources, tell_who_cannot_hold
from hulldown_core.skirmish.criticals import covers, shed_criticals, suffer, try_to_void
from hulldown_core.skirmish.cues import DiceTest
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.kit import Ability, without
from hulldown_core.skirmish.movement import move_once, moves_allowed
from hulldown_core.skirmish.order import lowest_first, open_phase, play_initiative_cards, slots, take_turns
from hulldown_core.skirmish.position import Game, Slot, Tank
from hulldown_core.skirmish.shooting import choose_target, further_shot
from hulldown_core.skirmish.victory import close_turn, score_and_judge
from hulldown_core.text import msg

REPAIR_ROLL = 4
NO_REPAIR = "no-repair"


def command_phase(game: Game) -> None:
    open_phase(game, "command")
    play_initiative_cards(game)
    _burn(game)
    if game.watched:
        tell_who_cannot_hold(game)
    game.then(step(_wreck), step(score_and_judge), step(_repairs), step(_wreck), step(close_turn))


def _burn(game: Game) -> None:
    for tank in game.position.active:
        new = tank.new_criticals
        for source, fire in tank.kit.of(effects.Burn):
            if source in new:  # it only burns from the next turn on
                new = without(new, source)
            else:
                game.tell(
                    "action", msg("{critical} burns on {tank}.", critical=source.name, tank=tank.label), tank.side
                )
                suffer(game, tank.number, fire.damage)


def _wreck(game: Game) -> None:
    """Last shots come before any wreck, and may doom more tanks, which get theirs too."""
    position = game.position
    doomed = [tank for tank in position.active if not tank.hull_left]
    defiant = [tank for tank in doomed if tank.kit.of(effects.LastShot)]
    if defiant:
        quickest = lowest_first(position, slots(position, defiant))[-1]
        game.then(step(_last_shot, quickest.tank), step(_wreck))
        return
    for tank in doomed:
        shed_criticals(game, tank.number)
        game.position = game.position.with_wreck(game.position.tanks[tank.number])
        game.tell("damage", msg("{tank} is destroyed.", tank=tank.label), tank.side)
        if tank.has("wheeled"):
            news = msg("{tank} leaves no wreck.", tank=tank.label)
            game.tell("detail", because(keyword_name("wheeled"), news), tank.side)


def _last_shot(game: Game, number: int) -> None:
    tank = game.position.tanks[number]
    card, effect = tank.kit.of(effects.LastShot)[0]
    shed_criticals(game, number)
    # The card itself goes too, so that the shot is taken once.
    for shed in (card, *(crew for crew in tank.kit.crew if crew is not card)):
        discard(game, number, shed)
    tank = game.position.tanks[number]
    game.tell("action", msg("{card} stays at the gun of {tank}.", card=card.name, tank=tank.label), tank.side)
    question = msg("{card}: {tank} may take a last shot.", card=card.name, tank=tank.label)
    if target := choose_target(game, tank, game.position.enemies(tank), question, effect.attack):
        game.then(step(further_shot, number, target.number, effect.attack, card.name))


def _repairs(game: Game) -> None:
    position = game.position
    busy = [tank for tank in position.active if tank.kit.repairable or _may_blitz(tank)]
    take_turns(game, lowest_first(position, slots(position, busy)), _activate)


def _may_blitz(tank: Tank) -> bool:
    return tank.has("blitzkrieg") and moves_allowed(tank) > 0


def _activate(game: Game, slot: Slot) -> None:
    number = slot.tank
    tank = game.position.tanks[number]
    for critical in tank.kit.repairable:
        knack = _repair_knack(tank, critical)
        if knack and knack.effect.roll == 1:
            news = msg("{tank} repairs {critical}.", tank=tank.label, critical=critical.name)
            discard(game, number, critical, because(knack.source.name, news))

    both = bool(tank.kit.of(effects.RepairAndBlitzkrieg))
    untried = tuple(game.position.tanks[number].kit.repairable)
    tried = False
    for _ in range(1 + len(tank.kit.of(effects.ExtraRepair))):
        instead_of_moving = not both and not tried and _may_blitz(game.position.tanks[number])
        chosen = _choose_repair(game, tank, untried, instead_of_moving)
        if chosen is None:
            break
        if tried:
            news = msg("{tank} tries another repair.", tank=tank.label)
            game.tell("detail", because(sources(tank.kit.of(effects.ExtraRepair)), news), tank.side)
        tried = True
        untried = without(untried, chosen)
        _repair(game, number, chosen)

    # A second chance for a card that was saved in the hope of a repair.
    for critical in game.position.tanks[number].kit.repairable:
        try_to_void(game, number, critical)
    if (both or not tried) and _may_blitz(game.position.tanks[number]):
        if tried:
            news = msg("{tank} may both repair and move.", tank=tank.label)
            game.tell("detail", because(sources(tank.kit.of(effects.RepairAndBlitzkrieg)), news), tank.side)
        question = msg("Blitzkrieg: {tank} may make one move.", tank=tank.label)
        move_once(game, number, question, keyword_name("blitzkrieg"))


def _choose_repair(game: Game, tank: Tank, untried: tuple[Critical, ...], instead_of_moving: bool) -> Critical | None:
    choices = {f"repair:{critical.id}": critical for critical in untried}
    if not choices:
        return None
    options = [Option(key, msg("Repair {critical}", critical=critical.name)) for key, critical in choices.items()]
    options.append(Option(NO_REPAIR, msg("Blitzkrieg instead") if instead_of_moving else msg("No repair")))
    worst = max(choices, key=lambda key: _urgency(choices[key]))
    routine = len(choices) == 1 and not instead_of_moving
    question = msg("What does {tank} try to repair?", tank=tank.label)
    chosen = game.decide(Decision(tank.side, "repair", question, tuple(options), worst, routine, tank.number))
    return choices.get(chosen)


def _urgency(critical: Critical) -> tuple[int, bool]:
    """The more it hinders, the sooner it is repaired; of two alike, a fire first."""
    return len(critical.effects), any(isinstance(effect, effects.Burn) for effect in critical.effects)


def _repair_knack(tank: Tank, critical: Critical) -> Ability[effects.RepairOn] | None:
    """The best of the abilities that set the roll for this repair."""
    knacks = [knack for knack in tank.kit.of(effects.RepairOn) if covers(knack.effect.criticals, critical)]
    return min(knacks, key=lambda knack: knack.effect.roll) if knacks else None


def _repair(game: Game, number: int, critical: Critical) -> None:
    tank = game.position.tanks[number]
    mended = _repair_roll(game, tank, critical)
    for reroll in usable(game.position, tank, effects.RerollRepair):
        covered = covers(reroll.effect.criticals, critical)
        if not mended and covered and offer(game, number, reroll, msg("Re-roll the repair?")):
            mended = _repair_roll(game, tank, critical)
    if mended:
        discard(game, number, critical, msg("{tank} repairs {critical}.", tank=tank.label, critical=critical.name))


def _repair_roll(game: Game, tank: Tank, critical: Critical) -> bool:
    knack = _repair_knack(tank, critical)
    needed = knack.effect.roll if knack else REPAIR_ROLL
    question = msg(
        "{tank} needs a {n} or more to repair {critical}.", tank=tank.label, n=needed, critical=critical.name
    )
    (face,) = game.roll(tank.side, 1, question)
    news = msg(
        "{tank} rolls {face} to repair {critical}, needing {n}.",
        tank=tank.label,
        face=face,
        critical=critical.name,
        n=needed,
    )
    if knack:
        news = because(knack.source.name, news)
    purpose = msg("Repair {critical}", critical=critical.name)
    game.tell("action", news, tank.side, DiceTest(tank.number, (face,), needed, purpose))
    return face >= needed
