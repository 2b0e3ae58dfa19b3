"""Damage, and the critical deck (5.11, 5.12)."""

from hulldown_core.documents import effects
from hulldown_core.documents.catalog import Critical
from hulldown_core.match import Decision, Draw, Option
from hulldown_core.skirmish.abilities import discard, give_up_one, offer, usable, use
from hulldown_core.skirmish.causes import because, sources
from hulldown_core.skirmish.cues import CriticalDrawn
from hulldown_core.skirmish.kit import Ability, without
from hulldown_core.skirmish.position import Game, Tank, change, change_tank
from hulldown_core.skirmish.wording import critical_summary
from hulldown_core.text import msg


def suffer(game: Game, number: int, damage: int) -> None:
    if not damage:
        return
    change_tank(game, number, damage=game.position.tanks[number].damage + damage)
    change(game, last_eventful_turn=game.position.turn)
    tank = game.position.tanks[number]
    news = msg("{tank} takes {n} damage: {left} hull left.", tank=tank.label, n=damage, left=tank.hull_left)
    game.tell("damage", news, tank.side)
    for card, _ in tank.kit.of(effects.LostOnDamage):
        discard(
            game,
            number,
            card,
            msg("{tank} loses {card}, which lasts only until it is damaged.", tank=tank.label, card=card.name),
        )


def first_draw(shooter: Tank) -> int:
    """How many cards the shooter picks from for a shot's first critical. Two such abilities do not add up."""
    return max([1, *(effect.draw for _, effect in shooter.kit.of(effects.PickCritical))])


def take_critical(game: Game, shooter: Tank, number: int, cards: int, close: bool) -> None:
    card = _pick(game, shooter, cards)
    if card is None:
        game.tell("detail", msg("There is no critical card to draw, so it is 1 damage."))
        suffer(game, number, 1)
        return
    target = game.position.tanks[number]
    for redraw in usable(game.position, target, effects.RedrawCritical, close):
        question = msg("{tank} is about to take {card} Swap it?", tank=target.label, card=critical_summary(card))
        if offer(game, number, redraw, question, card.damage > game.position.critical_worth):
            change(game, discards=(*game.position.discards, card))
            news = msg("{critical} is swapped for another card.", critical=card.name)
            game.tell("detail", because(redraw.source.name, news), target.side)
            take_critical(game, shooter, number, 1, close)
            return
    change_tank(game, number, kit=target.kit.plus(card), new_criticals=(*target.new_criticals, card))
    if game.watched:
        news = msg("Critical on {tank}: {card}", tank=target.label, card=critical_summary(card))
        game.tell("damage", news, target.side, CriticalDrawn(number, card))
    suffer(game, number, card.damage)
    crew_losses = sum(isinstance(effect, effects.DiscardCrew) for effect in card.effects)
    harmful = len(card.effects) > crew_losses or (crew_losses and target.kit.crew)
    if harmful and not try_to_void(game, number, card):
        lose_crew(game, number, crew_losses)


def lose_crew(game: Game, number: int, count: int) -> None:
    for _ in range(count):
        tank = game.position.tanks[number]
        if tank.kit.crew:
            give_up_one(game, number, tank.kit.crew, msg("Which crew card does {tank} lose?", tank=tank.label))


def covers(named: tuple[str, ...], critical: Critical) -> bool:
    """An effect that names no criticals covers them all."""
    return not named or critical.id in named


def try_to_void(game: Game, number: int, critical: Critical) -> bool:
    """Offers each card that can void the critical, those that cost nothing first."""
    tank = game.position.tanks[number]
    remedies = usable(game.position, tank, effects.VoidCritical)
    for remedy in sorted(remedies, key=lambda ability: (ability.effect.discard_any, ability.effect.spend)):
        if covers(remedy.effect.criticals, critical) and _pays_for(game, tank, remedy, critical):
            change_tank(game, number, new_criticals=without(tank.new_criticals, critical))
            news = msg("{critical} is voided.", critical=critical.name)
            discard(game, number, critical, because(remedy.source.name, news))
            return True
    return False


def _pays_for(game: Game, tank: Tank, remedy: Ability[effects.VoidCritical], critical: Critical) -> bool:
    """Whether the owner uses the remedy, which is asked only if that costs a card."""
    question = msg("Void {critical} on {tank}?", critical=critical.name, tank=tank.label)
    if remedy.effect.discard_any:
        options = (Option("yes", msg("Use {card}", card=remedy.source.name)), Option("no", msg("Not now")))
        # A card is a fair price only for getting a tank to fight again.
        disabled = any(isinstance(effect, effects.Cannot) for effect in critical.effects)
        usual = "yes" if disabled and tank.hull_left else "no"
        if game.decide(Decision(tank.side, "card", question, options, usual, tank=tank.number)) == "no":
            return False
        use(game, tank.number, remedy)
        if cards := list(game.position.tanks[tank.number].kit.cards):
            give_up_one(game, tank.number, cards, msg("Which card does {tank} discard?", tank=tank.label))
        return True
    if remedy.effect.spend:
        return offer(game, tank.number, remedy, question, default=tank.hull_left > 0)
    use(game, tank.number, remedy)
    return True


def shed_criticals(game: Game, number: int) -> None:
    for critical in game.position.tanks[number].kit.criticals:
        discard(game, number, critical)


def _pick(game: Game, shooter: Tank, cards: int) -> Critical | None:
    drawn = [_draw(game, shooter.side) for _ in range(cards)]
    hand = tuple(card for card in drawn if card)
    if len(hand) < 2:
        return hand[0] if hand else None
    by_id = {card.id: card for card in hand}
    options = tuple(Option(card.id, critical_summary(card)) for card in by_id.values())
    heaviest = max(hand, key=lambda card: (card.damage, len(card.effects)))
    question = msg("Which critical does {tank} inflict?", tank=shooter.label)
    chosen = game.decide(Decision(shooter.side, "critical", question, options, heaviest.id, tank=shooter.number))
    kept = by_id[chosen]
    change(game, discards=game.position.discards + without(hand, kept))
    news = msg("{tank} picks from {cards}.", tank=shooter.label, cards=[card.name for card in hand])
    game.tell("detail", because(sources(shooter.kit.of(effects.PickCritical)), news), shooter.side)
    return kept


def _draw(game: Game, side: int) -> Critical | None:
    if not game.position.deck and game.position.discards:
        change(game, deck=tuple(sorted(game.position.discards, key=lambda card: card.id)), discards=())
        game.tell("detail", msg("The discards are shuffled back into the critical deck."))
    deck = game.position.deck
    if not deck:
        return None
    cards = tuple(Option(card.id, card.name) for card in deck)
    drawn = game.draw(Draw(side, cards, msg("Draw a critical card.")))
    at = next(index for index, card in enumerate(deck) if card.id == drawn)
    change(game, deck=deck[:at] + deck[at + 1 :])
    return deck[at]
