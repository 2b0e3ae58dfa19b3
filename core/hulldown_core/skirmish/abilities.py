"""When a card's ability applies, and what using it costs."""

from typing import Any, TypeVar

from hulldown_core.documents import effects
from hulldown_core.documents.catalog import Card, Critical
from hulldown_core.match import Decision, Option
from hulldown_core.skirmish.kit import Ability
from hulldown_core.skirmish.position import Game, Position, Tank, Use, change, change_tank
from hulldown_core.skirmish.wording import describe
from hulldown_core.text import Message, msg

C = TypeVar("C", bound=effects.Conditional)
U = TypeVar("U", bound=effects.Usable)


def applying(position: Position, tank: Tank, kind: type[C], close: bool = False) -> list[Ability[C]]:
    """The tank's abilities of a kind whose circumstances hold; `close` says whether a shot is at close range."""
    found: list[Ability[C]] = []
    for ability in tank.kit.of(kind):
        if all(_holds(circumstance, position, tank, close) for circumstance in ability.effect.when):
            found.append(ability)
    return found


def _holds(circumstance: effects.Circumstance, position: Position, tank: Tank, close: bool) -> bool:
    match circumstance:
        case "stationary":
            return tank.stationary
        case "moved":
            return not tank.stationary
        case "close-range":
            return close
        case "friend-near":
            return bool(position.friends_near(tank))
        case "no-friend-near":
            return not position.friends_near(tank)
        case "repairable-critical":
            return bool(tank.kit.repairable)


def usable(position: Position, tank: Tank, kind: type[U], close: bool = False) -> list[Ability[U]]:
    """Those that apply and are not used up. Of two copies of a card, only one can be spent in a turn."""
    if not tank.kit.of(kind):
        return []
    used = {(use.card, use.effect) for use in tank.used}
    found: list[Ability[U]] = []
    for ability in applying(position, tank, kind, close):
        if _key(ability) not in used:
            found.append(ability)
            if ability.effect.spend or ability.effect.once:
                used.add(_key(ability))
    return found


def _key(ability: Ability[Any]) -> tuple[str, str]:
    return ability.source.id, ability.effect.type


def use(game: Game, number: int, ability: Ability[effects.Usable]) -> None:
    tank = game.position.tanks[number]
    if ability.source.id not in game.position.cards_used:
        change(game, cards_used=game.position.cards_used | {ability.source.id})
    if ability.effect.once or ability.effect.spend:
        used = Use(*_key(ability), ability.effect.once or "turn")
        change_tank(game, number, used=(*tank.used, used))
    if ability.effect.spend:
        discard(game, number, ability.source, msg("{tank} spends {card}.", tank=tank.label, card=ability.source.name))
    else:
        game.tell("detail", msg("{tank} uses {card}.", tank=tank.label, card=ability.source.name), tank.side)


def ability_words(ability: Ability[Any]) -> Message:
    return msg("{card}. {effect}", card=ability.source.name, effect=describe(ability.effect))


def offer(game: Game, number: int, ability: Ability[effects.Usable], question: Message, default: bool = True) -> bool:
    """Asks the owner whether to use an ability, and pays for it if so. One that costs no card is routine."""
    tank = game.position.tanks[number]
    name = ability.source.name
    yes = msg("Spend {card}", card=name) if ability.effect.spend else msg("Use {card}", card=name)
    options = (Option("yes", yes), Option("no", msg("Not now")))
    usual = "yes" if default else "no"
    routine = not ability.effect.spend
    wanted = game.decide(Decision(tank.side, "card", question, options, usual, routine, number))
    if wanted == "yes":
        use(game, number, ability)
    return wanted == "yes"


def discard(game: Game, number: int, card: Card | Critical, news: Message | None = None) -> None:
    tank = game.position.tanks[number]
    change_tank(game, number, kit=tank.kit.minus(card))
    if isinstance(card, Critical) and card in tank.kit.criticals:
        change(game, discards=(*game.position.discards, card))
    if news:
        game.tell("detail", news, tank.side)


def give_up_one(game: Game, number: int, cards: list[Card], question: Message) -> None:
    """The owner discards one of these cards, by default the cheapest."""
    tank = game.position.tanks[number]
    by_id = {card.id: card for card in cards}
    options = tuple(Option(card.id, card.name) for card in by_id.values())
    cheapest = min(cards, key=lambda card: card.points)
    card = by_id[game.decide(Decision(tank.side, "discard", question, options, cheapest.id, tank=number))]
    discard(game, number, card, msg("{tank} loses {card}.", tank=tank.label, card=card.name))


def expire(tank: Tank, *spans: str) -> tuple[Use, ...]:
    return tuple(use for use in tank.used if use.until not in spans)
