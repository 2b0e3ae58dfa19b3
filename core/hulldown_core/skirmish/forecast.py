"""What a shot is likely to do, with every choice taken at the default that the rules would offer."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from hulldown_core.dice.damage import Piles, damage_odds
from hulldown_core.dice.odds import odds
from hulldown_core.dice.tally import DiceTally, rolls
from hulldown_core.documents import effects
from hulldown_core.documents.catalog import Critical
from hulldown_core.skirmish.abilities import usable
from hulldown_core.skirmish.criticals import first_draw
from hulldown_core.skirmish.kit import Ability
from hulldown_core.skirmish.pools import Aim, Pools
from hulldown_core.text import Message, Text, msg


class Forecast(NamedTuple):
    """A shot's dice, the chance of each amount of damage, and that of destroying the target."""

    pools: Pools
    damage: dict[int, Fraction]
    destroy: Fraction
    notes: list[Message]  # whether to re-roll, the default taken for each card, and the cards left out

    @property
    def mean_damage(self) -> Fraction:
        return sum((damage * chance for damage, chance in self.damage.items()), Fraction())


def forecast(aim: Aim) -> Forecast:
    position, shooter, target = aim.position, aim.shooter, aim.target
    loaded: list[Ability[effects.Shell]] = []
    notes: list[Message] = []
    for shell in aim.shells():
        if aim.pays(loaded, shell):
            loaded.append(shell)
            notes.append(msg("{card} is spent.", card=shell.source.name))
        else:
            notes.append(msg("{card} is kept: it would not raise the damage.", card=shell.source.name))
    pools = aim.pools(loaded)
    if shooter.stationary and pools.volley.attack:
        notes.insert(0, _reroll_advice(pools))

    redraws = usable(position, target, effects.RedrawCritical, aim.circumstances.close_range)
    piles = Piles(_damages(position.deck), _damages(position.discards))
    outcomes = odds(pools.volley).outcomes()
    damage = damage_odds(outcomes, piles, first_draw(shooter), len(redraws), position.critical_worth)
    destroy = sum((chance for dealt, chance in damage.items() if dealt >= target.hull_left), Fraction())
    return Forecast(pools, damage, destroy, [*notes, *_card_notes(aim, pools, redraws)])


def _damages(pile: tuple[Critical, ...]) -> tuple[int, ...]:
    return tuple(sorted(card.damage for card in pile))


def _card_notes(aim: Aim, pools: Pools, redraws: list[Ability[effects.RedrawCritical]]) -> Iterator[Message]:
    for source in pools.attack_rerolls + pools.defence_rerolls:
        if source.ability:
            yield msg("{card} re-rolls whenever that helps its owner.", card=source.name)
    for source in pools.conversions:
        yield msg("{card} is used when it raises the damage.", card=source.name)
    for card, _ in pools.shields:
        yield msg("{card} cancels the first critical.", card=card.name)
    for pick in aim.shooter.kit.of(effects.PickCritical):
        yield msg("{card} keeps the heaviest card.", card=pick.source.name)
    for redraw in redraws:
        yield msg("{card} swaps a card that is heavier than the mean.", card=redraw.source.name)
    if left_out := _left_out(aim):
        yield msg("Not counted in this shot: {cards}.", cards=left_out)


def _reroll_advice(pools: Pools) -> Message:
    """By the number of dice that scored, noting where the answer also turns on how many are criticals."""
    volley = pools.volley
    verdicts: dict[int, set[bool]] = {}
    for tally, _ in rolls(volley.attack, volley.reading):
        if tally.ones < 2:
            again = odds(volley).attack.pick(0, tally) != DiceTally()
            verdicts.setdefault(tally.good + tally.sixes, set()).add(again)
    doubtful = sorted(scored for scored, verdict in verdicts.items() if len(verdict) == 2)
    always = [scored for scored, verdict in verdicts.items() if verdict == {True}]
    if not always:
        return msg("Stationary: a re-roll would gain nothing.")
    if doubtful:
        return msg(
            "Stationary: re-roll if {n} or fewer dice score. With {doubtful:or}, it depends on the criticals.",
            n=max(always),
            doubtful=doubtful,
        )
    return msg("Stationary: re-roll if {n} or fewer dice score.", n=max(always))


def _left_out(aim: Aim) -> list[Text]:
    further_shots = [source.name for source, _ in aim.shooter.kit.of(effects.SecondShot)]
    unplayed = [card.name for tank in (aim.shooter, aim.target) for card in tank.kit.cards if not card.simulated]
    return [*further_shots, *unplayed]
