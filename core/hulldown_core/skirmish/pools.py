"""The dice of a shot (5.6 to 5.10), each with its reason. The rules, the odds and the overlays all start here."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from hulldown_core.dice.odds import odds
from hulldown_core.dice.tally import Reading
from hulldown_core.dice.volley import Conversion, RerollRight, Volley
from hulldown_core.documents import effects
from hulldown_core.match.values import Value
from hulldown_core.skirmish.abilities import applying, usable
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.kit import Ability
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.sight import in_cover, is_side_shot
from hulldown_core.text import Text, msg

MOST_ATTACK_DICE: Final = 30  # only a home-made catalog comes near it; beyond, exact odds take minutes


class Modifier(NamedTuple):
    """So many dice more or fewer, and why."""

    dice: int
    reason: Text


class Circumstances(NamedTuple):
    """All that the table contributes to a shot."""

    cover: bool = False
    close_range: bool = False
    side_shot: bool = False
    friend_has_shot: bool = False


class DiceSource(NamedTuple):
    """Where a re-roll or a conversion comes from; a rule or a keyword has no ability to pay for."""

    name: Text
    ability: Ability[effects.Usable] | None = None


class _SourcedReroll(NamedTuple):
    right: RerollRight
    source: DiceSource


class _SourcedConversion(NamedTuple):
    conversion: Conversion
    source: DiceSource


class Pools(NamedTuple):
    """Both players' dice for a shot, and the cards that can be played on them."""

    attack: list[Modifier]
    defence: list[Modifier]
    volley: Volley
    # These run parallel to the volley's own re-rolls and conversions.
    attack_rerolls: list[DiceSource]
    defence_rerolls: list[DiceSource]
    conversions: list[DiceSource]
    shields: list[Ability[effects.CancelCritical]]


class Aim(Value):
    """A shot that is being considered: who shoots at whom, and in what circumstances."""

    def __init__(
        self, position: Position, shooter: Tank, target: Tank, circumstances: Circumstances, attack: int | None = None
    ) -> None:
        self.position: Final = position
        self.shooter: Final = shooter
        self.target: Final = target
        self.circumstances: Final = circumstances
        self.attack: Final = attack  # a card's own Attack, in place of the tank's

    def shells(self) -> list[Ability[effects.Shell]]:
        return usable(self.position, self.shooter, effects.Shell, self.circumstances.close_range)

    def pays(self, loaded: Sequence[Ability[effects.Shell]], shell: Ability[effects.Shell]) -> bool:
        """Whether one more shell raises the expected damage; its drawback may outweigh it."""
        with_it = odds(self.pools([*loaded, shell]).volley)
        without_it = odds(self.pools(loaded).volley)
        return with_it.mean_damage > without_it.mean_damage

    def pools(self, shells: Sequence[Ability[effects.Shell]] = ()) -> Pools:
        attack, defence = self._attack(shells), self._defence()
        attack_rerolls = self._rerolls(self.shooter, "attack")
        if self.shooter.stationary:
            whole_roll = RerollRight(self._kept(), all_but=True)
            attack_rerolls.insert(0, _SourcedReroll(whole_roll, DiceSource(msg("Stationary"))))
        defence_rerolls = self._rerolls(self.target, "defence")
        conversions = self._conversions()
        shields = usable(self.position, self.target, effects.CancelCritical, self.circumstances.close_range)
        drawbacks = {shell.effect.drawback for shell in shells}
        volley = Volley(
            attack=total(attack),
            defence=total(defence),
            critical_worth=self.position.critical_worth,
            reading=Reading("fours-miss" in drawbacks, "two-ones-void" in drawbacks),
            attack_rerolls=tuple(reroll for reroll, _ in attack_rerolls),
            defence_rerolls=tuple(reroll for reroll, _ in defence_rerolls),
            conversions=tuple(conversion for conversion, _ in conversions),
            criticals_cancelled=len(shields),
        )
        return Pools(
            attack,
            defence,
            volley,
            [source for _, source in attack_rerolls],
            [source for _, source in defence_rerolls],
            [source for _, source in conversions],
            shields,
        )

    def _attack(self, shells: Sequence[Ability[effects.Shell]]) -> list[Modifier]:
        position, shooter, circumstances = self.position, self.shooter, self.circumstances
        attack = shooter.kit.type.attack if self.attack is None else self.attack
        pool = [Modifier(attack, msg("Attack"))]
        for source, effect in applying(position, shooter, effects.Attack, circumstances.close_range):
            pool.append(Modifier(effect.by, source.name))
        pool += [Modifier(shell.by, source.name) for source, shell in shells]
        coordinates = position.rules.coordinated_fire == "everyone" or shooter.has("coordinated-fire")
        if circumstances.friend_has_shot and coordinates:
            by_keyword = position.rules.coordinated_fire == "keyword"
            reason = keyword_name("coordinated-fire") if by_keyword else msg("A friend nearby has shot at it")
            pool.append(Modifier(1, reason))
        return _kept_within(pool, MOST_ATTACK_DICE)

    def _defence(self) -> list[Modifier]:
        position, shooter, target = self.position, self.shooter, self.target
        close = self.circumstances.close_range
        pool = [Modifier(target.kit.type.defence, msg("Defence"))]
        for source, bonus in applying(position, target, effects.Defence, close):
            pool.append(Modifier(bonus.by, source.name))
        for source, floor in applying(position, target, effects.MinimumDefence, close):
            if total(pool) < floor.value:
                pool.append(Modifier(floor.value - total(pool), source.name))
        for source, piercing in applying(position, shooter, effects.TargetDefence, close):
            pool.append(Modifier(piercing.by, source.name))
        return _kept_within(pool + self._defence_by_table(), position.rules.max_defence_dice)

    def _defence_by_table(self) -> list[Modifier]:
        shooter, target, circumstances = self.shooter, self.target, self.circumstances
        pool: list[Modifier] = []
        if target.speed:
            pool.append(Modifier(target.speed, msg("Target's speed")))
        if shooter.speed:
            pool.append(Modifier(shooter.speed, msg("Shooter's speed")))
            if shooter.has("gung-ho"):
                pool.append(Modifier(-1, keyword_name("gung-ho")))
        if circumstances.cover:
            pool.append(Modifier(1, msg("Cover")))
            if target.has("recon"):
                pool.append(Modifier(1, keyword_name("recon")))
        if circumstances.close_range:
            pool.append(Modifier(-1, msg("Close range")))
        if circumstances.side_shot:
            pool.append(Modifier(-1, msg("Side shot")))
            if target.has("heavy"):
                pool.append(Modifier(1, keyword_name("heavy")))
        return pool

    def _kept(self) -> int:
        if not self.shooter.has("semi-indirect-fire"):
            return 0
        return max([1, *(effect.dice for _, effect in self.shooter.kit.of(effects.KeepDice))])

    def _rerolls(self, tank: Tank, pool: Literal["attack", "defence"]) -> list[_SourcedReroll]:
        found: list[_SourcedReroll] = []
        for ability in usable(self.position, tank, effects.Reroll, self.circumstances.close_range):
            if ability.effect.pool in (pool, "either"):
                found.append(_SourcedReroll(_right(ability.effect, tank), DiceSource(ability.source.name, ability)))
        # Re-rolling everything would undo the smaller re-rolls, so it goes first.
        return sorted(found, key=lambda reroll: not reroll.right.all_but)

    def _conversions(self) -> list[_SourcedConversion]:
        position, shooter, target = self.position, self.shooter, self.target
        close = self.circumstances.close_range
        found: list[_SourcedConversion] = []
        for upgrade in usable(position, shooter, effects.UpgradeHits, close):
            optional = upgrade.effect.optional or upgrade.effect.spend
            found.append(_by_card(Conversion("upgrade", upgrade.effect.hits, optional), upgrade))
        for trade in usable(position, shooter, effects.TradeCritical, close):
            found.append(_by_card(Conversion("trade-critical", trade.effect.hits, True), trade))
        for kill in usable(position, shooter, effects.TradeHitsForCrew, close)[: len(target.kit.crew)]:
            found.append(_by_card(Conversion("trade-hits-for-crew", kill.effect.hits, True), kill))
        if shooter.has("big-gun"):
            found.append(_SourcedConversion(Conversion("upgrade", 1, False), DiceSource(keyword_name("big-gun"))))
        for card, _ in target.kit.of(effects.Volatile):
            found.append(_SourcedConversion(Conversion("upgrade", 1, True), DiceSource(card.name)))
        return found


def _right(effect: effects.Reroll, tank: Tank) -> RerollRight:
    dice = effect.dice
    if dice == "all":
        return RerollRight(0, all_but=True)
    return RerollRight(tank.speed if dice == "speed" else dice)


def _by_card(conversion: Conversion, ability: Ability[effects.Usable]) -> _SourcedConversion:
    return _SourcedConversion(conversion, DiceSource(ability.source.name, ability))


def aim(position: Position, shooter: Tank, target: Tank, attack: int | None = None) -> Aim:
    circumstances = Circumstances(
        cover=in_cover(position, shooter, target),
        close_range=position.within_arrow(shooter, target),
        side_shot=is_side_shot(shooter, target),
        friend_has_shot=any(
            target.number in friend.shot_at and position.within_arrow(shooter, friend)
            for friend in position.friends(shooter)
        ),
    )
    return Aim(position, shooter, target, circumstances, attack)


def total(pool: list[Modifier]) -> int:
    return sum(modifier.dice for modifier in pool)


def _kept_within(pool: list[Modifier], most: int) -> list[Modifier]:
    """The limit is a line of its own, so that the lines always add up."""
    dice = total(pool)
    if dice < 0:
        return [*pool, Modifier(-dice, msg("Never below 0"))]
    if dice > most:
        return [*pool, Modifier(most - dice, msg("At most {n}", n=most))]
    return pool
