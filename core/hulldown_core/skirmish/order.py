"""Who acts when (4.2), and the cards that change it as a phase opens."""

from collections.abc import Callable, Iterable

from hulldown_core.documents import effects
from hulldown_core.match import Decision, Option, step
from hulldown_core.skirmish.abilities import ability_words, expire, offer, usable
from hulldown_core.skirmish.causes import tell_initiative, tell_phase_initiatives
from hulldown_core.skirmish.position import Game, Position, Slot, Stage, Tank, change, change_tank
from hulldown_core.skirmish.wording import phase_name
from hulldown_core.text import Message, Text, msg

NOBODY = "nobody"
_AS_A_PHASE_OPENS = effects.Surge, effects.ChooseInitiative, effects.LendInitiative, effects.ShareInitiative


def open_phase(game: Game, phase: Stage) -> None:
    fresh = (
        tank.changed(phase_initiative=0, shared_initiative=None, shot_at=(), used=expire(tank, "phase"))
        for tank in game.position.tanks
    )
    game.position = game.position.with_tanks(fresh)
    change(game, phase=phase, order=(), acting=-1)
    game.tell("phase", phase_name(phase))
    if game.watched:
        tell_phase_initiatives(game)


def play_initiative_cards(game: Game) -> None:
    """The defender's tanks first. Sharing comes last, so that what is shared has all its changes in."""
    position = game.position
    tanks = [tank for tank in position.active if _has_initiative_card(tank)]
    if not tanks:
        return
    numbers = [tank.number for tank in sorted(tanks, key=lambda tank: tank.side == position.attacker)]
    for play_card in (_surge, _choose, _lend, _share):
        for number in numbers:
            play_card(game, game.position.tanks[number])


def _has_initiative_card(tank: Tank) -> bool:
    return any(tank.kit.of(kind) for kind in _AS_A_PHASE_OPENS)


def _surge(game: Game, tank: Tank) -> None:
    if game.position.phase != "movement":
        return
    for surge in usable(game.position, tank, effects.Surge):
        if offer(game, tank.number, surge, ability_words(surge), default=not surge.effect.spend):
            so_far = game.position.tanks[tank.number].turn_initiative
            change_tank(game, tank.number, turn_initiative=so_far + surge.effect.by)
            _announce(game, tank.number, surge.source.name)


def _choose(game: Game, tank: Tank) -> None:
    for card, effect in tank.kit.of(effects.ChooseInitiative):
        if effect.phase == game.position.phase:
            options = tuple(Option(str(by), msg("Initiative {n:+}", n=by)) for by in dict.fromkeys(effect.options))
            question = msg("{card}: choose the initiative of {tank}.", card=card.name, tank=tank.label)
            best = str(max(effect.options))
            chosen = game.decide(Decision(tank.side, "initiative", question, options, best, tank=tank.number))
            _raise(game, tank.number, int(chosen), card.name)


def _lend(game: Game, tank: Tank) -> None:
    for card, effect in tank.kit.of(effects.LendInitiative):
        friends = game.position.friends_near(tank)
        question = msg("{card}: which friend gets initiative {n:+}?", card=card.name, n=effect.by)
        routine = len(friends) == 1 or game.position.phase == "command"
        first = friends[0] if friends else None
        if friend := choose_friend(game, tank, friends, question, first, routine):
            _raise(game, friend.number, effect.by, card.name)


def _share(game: Game, tank: Tank) -> None:
    phase = game.position.phase
    for card, effect in tank.kit.of(effects.ShareInitiative):
        if effect.phase != phase:
            continue
        initiative = tank.initiative(phase)
        friends = game.position.friends(tank)
        slower = [friend for friend in friends if friend.initiative(phase) < initiative]
        slowest = min(slower, key=lambda friend: friend.initiative(phase), default=None)
        question = msg("{card}: which friend acts at initiative {n}?", card=card.name, n=initiative)
        if friend := choose_friend(game, tank, friends, question, slowest):
            change_tank(game, friend.number, shared_initiative=initiative)
            _announce(game, friend.number, card.name)


def _raise(game: Game, number: int, by: int, cause: Text) -> None:
    change_tank(game, number, phase_initiative=game.position.tanks[number].phase_initiative + by)
    _announce(game, number, cause)


def _announce(game: Game, number: int, cause: Text) -> None:
    if game.watched:
        tell_initiative(game, number, cause)


def choose_friend(
    game: Game, tank: Tank, friends: list[Tank], question: Message, default: Tank | None, routine: bool = False
) -> Tank | None:
    by_key = {tank_key(friend): friend for friend in friends}
    options = [Option(key, friend.label) for key, friend in by_key.items()]
    options.append(Option(NOBODY, msg("Nobody")))
    usual = tank_key(default) if default else NOBODY
    chosen = game.decide(Decision(tank.side, "friend", question, tuple(options), usual, routine, tank.number))
    return by_key.get(chosen)


def tank_key(tank: Tank) -> str:
    """The answer that picks a tank. The prefix keeps a tank's id from being mistaken for another answer."""
    return f"tank:{tank.id}"


def slots(position: Position, tanks: Iterable[Tank]) -> list[Slot]:
    return [Slot(tank.number, tank.initiative(position.phase)) for tank in tanks]


def lowest_first(position: Position, entries: Iterable[Slot]) -> tuple[Slot, ...]:
    """On a tie, the attacker's tank counts as higher."""
    return tuple(sorted(entries, key=lambda slot: _rank(position, slot)))


def highest_first(position: Position, entries: Iterable[Slot]) -> tuple[Slot, ...]:
    return tuple(sorted(entries, key=lambda slot: _rank(position, slot), reverse=True))


def _rank(position: Position, slot: Slot) -> tuple[int, bool]:
    return slot.initiative, position.tanks[slot.tank].side == position.attacker


def take_turns(game: Game, order: tuple[Slot, ...], act: Callable[[Game, Slot], None]) -> None:
    change(game, order=order, acting=-1)
    game.then(step(_next_slot, act))


def _next_slot(game: Game, act: Callable[[Game, Slot], None]) -> None:
    position = game.position
    now = position.acting + 1
    change(game, acting=now)
    if now == len(position.order):
        return
    waiting = list(position.order[now:])
    slot = waiting[0]
    if len(waiting) > 1 and _rank(position, slot) == _rank(position, waiting[1]):  # tied slots are neighbours
        slot = _break_tie(game, waiting)
        waiting.remove(slot)
        change(game, order=(*position.order[:now], slot, *waiting))
    game.then(step(act, slot), step(_next_slot, act))


def _break_tie(game: Game, waiting: list[Slot]) -> Slot:
    """Tied tanks are all of one side, whose player picks which goes first."""
    position = game.position
    tied: dict[str, Slot] = {}
    for slot in waiting:
        if _rank(position, slot) == _rank(position, waiting[0]):
            tied.setdefault(tank_key(position.tanks[slot.tank]), slot)
    options = tuple(Option(key, position.tanks[slot.tank].label) for key, slot in tied.items())
    side = position.tanks[waiting[0].tank].side
    chosen = game.decide(Decision(side, "order", msg("Which tank goes first?"), options, options[0].key, True))
    return tied[chosen]
