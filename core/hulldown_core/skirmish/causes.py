"""Tells the log which card or keyword is behind each exception to the usual rules.

Nothing here changes the game, so the rules call it only for a game that is `watched`.
"""

from collections.abc import Sequence
from typing import Any

from hulldown_core.documents import effects
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.kit import Ability
from hulldown_core.skirmish.position import Game, Tank
from hulldown_core.skirmish.sight import sight_line
from hulldown_core.skirmish.wording import describe
from hulldown_core.text import Message, Text, msg


def because(cause: Text | list[Text], news: Message) -> Message:
    return msg("{cause}: {news}", cause=cause, news=news)


def sources(abilities: Sequence[Ability[Any]]) -> list[Text]:
    return [ability.source.name for ability in abilities]


def tell_standing_effects(game: Game) -> None:
    """Those that change a tank for the whole game, and so never have a moment of their own."""
    for tank in game.position.tanks:
        kit = tank.kit
        always = [ability for ability in kit.of(effects.Initiative) if ability.effect.phase is None]
        abilities: list[Ability[Any]] = [*always, *kit.of(effects.Hull), *kit.of(effects.LoseKeyword)]
        for card, effect in abilities:
            news = msg("{tank} has {card}: {effect}", tank=tank.label, card=card.name, effect=describe(effect))
            game.tell("detail", news, tank.side)


def tell_phase_initiatives(game: Game) -> None:
    """Of the tanks that a card puts elsewhere in this phase's order than their own figure would."""
    phase = game.position.phase
    if phase == "command":
        return
    for tank in game.position.active:
        kit = tank.kit
        in_this_phase = [ability for ability in kit.of(effects.Initiative) if ability.effect.phase == phase]
        causes = sources(kit.of(effects.SetInitiative)) or sources(in_this_phase)
        if tank.pivoted:
            causes = sources(kit.of(effects.Pivot))
        if causes:
            tell_initiative(game, tank.number, causes)


def tell_initiative(game: Game, number: int, cause: Text | list[Text]) -> None:
    tank = game.position.tanks[number]
    news = msg("{tank} has initiative {n} in this phase.", tank=tank.label, n=tank.initiative(game.position.phase))
    game.tell("detail", because(cause, news), tank.side)


def tell_moves_allowed(game: Game, tank: Tank, allowed: int) -> None:
    """If cards change their number."""
    if causes := sources(tank.kit.of(effects.Moves)):
        news = msg("{tank} may make {n} {n:move|moves}.", tank=tank.label, n=allowed)
        game.tell("detail", because(causes, news), tank.side)


def why_immobile(tank: Tank) -> list[Text]:
    if hindrance := tank.kit.cannot("move"):
        return [hindrance.name]
    if tank.bogged:
        return [msg("it has made its last move this turn")]
    return sources([ability for ability in tank.kit.of(effects.Moves) if ability.effect.by < 0])


def tell_out_of_arc(game: Game, tank: Tank, enemies: list[Tank]) -> None:
    """The enemies that it cannot shoot at because it shoots only ahead."""
    hidden = [enemy.label for enemy in enemies if sight_line(game.position, tank, enemy) is None]
    if hidden:
        jam = tank.kit.cannot("traverse")
        cause = jam.name if jam and not tank.has("assault-gun") else keyword_name("assault-gun")
        news = msg("{tank} shoots only ahead, so not at {enemies:or}.", tank=tank.label, enemies=hidden)
        game.tell("detail", because(cause, news), tank.side)


def tell_who_cannot_hold(game: Game) -> None:
    """As the score is taken, if the mission has anything to hold or to reach."""
    position = game.position
    if not (position.objectives or position.scenario.mission.zones):
        return
    for tank in position.active:
        if hindrance := tank.kit.cannot("hold"):
            news = msg("{tank} counts for no objective or zone.", tank=tank.label)
            game.tell("detail", because(hindrance.name, news), tank.side)


def why_dice_are_kept(tank: Tank, kept: int) -> list[Text]:
    """In the stationary re-roll, which otherwise takes them all."""
    causes: list[Text] = [keyword_name("semi-indirect-fire")] if kept else []
    return causes + sources(tank.kit.of(effects.KeepDice)) if kept > 1 else causes
