"""What a shot is likely to do, with every choice taken at the default that the rules would offer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from hulldown_core.dice.damage import Piles, damage_odds
from hulldown_core.dice.endings import UNROLLED, Throw, VolleyEnd, endings
from hulldown_core.dice.odds import odds
from hulldown_core.dice.tally import DiceTally, Result, rolls
from hulldown_core.documents import effects
from hulldown_core.documents.catalog import Critical
from hulldown_core.match import Play
from hulldown_core.skirmish.abilities import usable, use
from hulldown_core.skirmish.criticals import first_draw
from hulldown_core.skirmish.kit import Ability
from hulldown_core.skirmish.pools import Aim, Pools
from hulldown_core.skirmish.pools import aim as aim_at
from hulldown_core.skirmish.position import Position, Tank, change_tank
from hulldown_core.skirmish.sight import can_shoot
from hulldown_core.text import Message, msg

Shells: TypeAlias = Sequence[Ability[effects.Shell]]


class Forecast(NamedTuple):
    """A shot's dice, and the chance of each amount of damage to its target, with any second shot at it."""

    pools: Pools
    damage: dict[int, Fraction]
    hull_left: int  # the target's, before the shot
    notes: list[Message]  # whether to re-roll, the default taken for each card, and the cards left out

    @property
    def mean_damage(self) -> Fraction:
        return sum((damage * chance for damage, chance in self.damage.items()), Fraction())

    @property
    def destroy(self) -> Fraction:
        return sum((chance for damage, chance in self.damage.items() if damage >= self.hull_left), Fraction())


def forecast(aim: Aim, decided: Sequence[bool] = ()) -> Forecast:
    """`decided` says whether the first few shells are loaded; each of the others is if it pays."""
    loaded: list[Ability[effects.Shell]] = []
    notes: list[Message] = []
    for index, shell in enumerate(aim.shells()):
        if decided[index] if index < len(decided) else aim.pays(loaded, shell):
            loaded.append(shell)
            notes.append(msg("{card} is spent.", card=shell.source.name))
        elif index >= len(decided):
            notes.append(msg("{card} is kept: it would not raise the damage.", card=shell.source.name))
    found = forecast_from(aim, loaded, UNROLLED, UNROLLED)
    if aim.shooter.stationary and found.pools.volley.attack:
        notes.insert(0, _reroll_advice(found.pools))
    return found._replace(notes=[*notes, *found.notes])


def forecast_from(aim: Aim, loaded: Shells, attack: Throw, defence: Throw) -> Forecast:
    """With the shells chosen, and the dice as they lie."""
    pools = aim.pools(loaded)
    volley = pools.volley
    chances = endings(volley, attack, defence)
    second = _second_shot(aim)
    shoots_again = second is not None and second.effect.after == "miss"

    damage: dict[int, Fraction] = defaultdict(Fraction)
    results: dict[Result, Fraction] = defaultdict(Fraction)
    for ending, chance in chances.items():
        if second and shoots_again and not any(ending.left):
            after = _after(aim, loaded, pools, ending)
            shooter, target = after.tanks[aim.shooter.number], after.tanks[aim.target.number]
            again = Aim(after, shooter, target, aim.circumstances, second.effect.attack)
            for dealt, second_chance in forecast(again).damage.items():
                damage[dealt] += chance * second_chance
        else:
            results[volley.shielded(volley.ways_to_convert(ending.left)[0].result)] += chance

    position = aim.position
    redraws = usable(position, aim.target, effects.RedrawCritical, aim.circumstances.close_range)
    piles = Piles(_damages(position.deck), _damages(position.discards))
    drawn = damage_odds(results, piles, first_draw(aim.shooter), len(redraws), position.critical_worth)
    for dealt, chance in drawn.items():
        damage[dealt] += chance

    notes = list(_second_shot_notes(aim, loaded, pools, chances, second)) if second else []
    notes += _card_notes(aim, pools, redraws)
    return Forecast(pools, dict(sorted(damage.items())), aim.target.hull_left, notes)


def _second_shot(aim: Aim) -> Ability[effects.SecondShot] | None:
    """One after a miss goes first, since only that adds to the damage on this target. It never earns a third."""
    if aim.shooter.shot_at or aim.attack is not None:
        return None
    return min(aim.shooter.kit.of(effects.SecondShot), key=lambda shot: shot.effect.after != "miss", default=None)


def _after(aim: Aim, loaded: Shells, pools: Pools, ending: VolleyEnd) -> Position:
    """The position once the shot has been taken and paid for, apart from its damage."""
    shooter = aim.shooter
    game = Play(aim.position, (), (), False)
    sources = [pools.attack_rerolls[stage] for stage in ending.attack_rerolls]
    sources += [pools.conversions[index] for index in pools.volley.ways_to_convert(ending.left)[0].used]
    spent: list[Ability[effects.Usable]] = [*loaded, *(source.ability for source in sources if source.ability)]
    ammo_comes_back = not ending.scored and shooter.kit.of(effects.RecoverAmmo)
    ammo = [card for card in shooter.kit.cards if card.slot == "ammo"]
    for ability in spent:
        if not (ammo_comes_back and ability.effect.spend and ability.source in ammo):
            use(game, shooter.number, ability)
    for stage in ending.defence_rerolls:
        if reroll := pools.defence_rerolls[stage].ability:
            use(game, aim.target.number, reroll)
    change_tank(game, shooter.number, shot_at=(aim.target.number,))
    return game.position


def _second_shot_notes(
    aim: Aim, loaded: Shells, pools: Pools, chances: Mapping[VolleyEnd, Fraction], second: Ability[effects.SecondShot]
) -> Iterator[Message]:
    card, effect = second
    earning = {ending: chance for ending, chance in chances.items() if any(ending.left) == (effect.after == "hit")}
    share = float(sum(earning.values()))
    if effect.after == "miss":
        yield msg("{card}: a miss ({p:.0%}) earns a second shot, which is counted here.", card=card.name, p=share)
        return
    others = [tank for tank in aim.position.friends_near(aim.target) if can_shoot(aim.position, aim.shooter, tank)]
    if not others:
        yield msg("{card}: no other enemy in sight is close enough for a second shot.", card=card.name)
    for other in others:
        mean = Fraction()
        for ending, chance in earning.items():
            mean += chance * _mean_on(other, _after(aim, loaded, pools, ending), aim.shooter, effect.attack)
        yield msg(
            "{card}: a hit ({p:.0%}) earns a second shot, worth {mean:.2f} more damage on {tank}.",
            card=card.name,
            p=share,
            mean=float(mean),
            tank=other.label,
        )


def _mean_on(target: Tank, position: Position, shooter: Tank, attack: int | None) -> Fraction:
    return forecast(aim_at(position, position.tanks[shooter.number], target, attack)).mean_damage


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
    if left_out := [card.name for tank in (aim.shooter, aim.target) for card in tank.kit.cards if not card.simulated]:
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
