"""One shot, from loading the shell to the last critical (5.6 to 5.12)."""

from functools import lru_cache
from typing import Final, Literal

from hulldown_core.dice.odds import Odds, Pool, odds
from hulldown_core.dice.tally import PLAIN, DiceTally, Reading, Result, cancellings, scored
from hulldown_core.dice.volley import Converted, RerollRight
from hulldown_core.documents import effects
from hulldown_core.match import Decision, Option
from hulldown_core.skirmish.abilities import ability_words, offer, use
from hulldown_core.skirmish.causes import because, why_dice_are_kept
from hulldown_core.skirmish.criticals import first_draw, lose_crew, suffer, take_critical
from hulldown_core.skirmish.cues import DiceThrown, ShotSettled, TakesAim
from hulldown_core.skirmish.kit import Ability
from hulldown_core.skirmish.pools import Aim, DiceSource, Modifier, Pools, aim, total
from hulldown_core.skirmish.position import Game, Shot, Tank, change, change_tank
from hulldown_core.skirmish.wording import result_words
from hulldown_core.text import Message, Text, msg

_NO_DICE: Final = DiceTally()


def shoot(game: Game, number: int, target_number: int, attack: int | None, card: Text | None = None) -> bool:
    """Returns whether anything survived cancelling. `card` is the one that grants the shot, if it is not the usual."""
    shooter = game.position.tanks[number]
    target = game.position.tanks[target_number]
    aimed = aim(game.position, shooter, target, attack)
    change(game, shot=Shot(number, target_number))
    if game.watched:
        news = msg("{tank} shoots at {target}.", tank=shooter.label, target=target.label)
        game.tell("action", because(card, news) if card else news, shooter.side, TakesAim(number, target_number))
    shells = _load(game, aimed)
    pools = aimed.pools(shells)
    if game.watched:
        _tell_pools(game, aimed, pools, shells)
    if pools.volley.reading.fours_miss:
        change(game, shot=Shot(number, target_number, fours_miss=True))

    best = odds(pools.volley)
    result = _roll_attack(game, shooter, pools, best, shells)
    change_tank(game, number, shot_at=(*shooter.shot_at, target_number))
    if not any(result):
        if game.watched:
            game.tell("detail", msg("The shot misses."), shooter.side, ShotSettled(result, result))
        _recover_ammo(game, shooter)
        return False

    result = _roll_defence(game, aimed, pools, best, result)
    if not any(result):
        return False
    _inflict(game, aimed, pools, _convert(game, shooter, pools, result))
    return True


def _tell_pools(game: Game, aimed: Aim, pools: Pools, shells: list[Ability[effects.Shell]]) -> None:
    """Each die's reason, for a pool that is not just the figure on the card."""
    if len(pools.attack) > 1:
        game.tell("detail", _pool_words(pools.attack), aimed.shooter.side)
    if len(pools.defence) > 1:
        game.tell("detail", _pool_words(pools.defence), aimed.target.side)
    if causes := _shells_with("fours-miss", shells):
        game.tell("detail", because(causes, msg("4s miss.")), aimed.shooter.side)


def _pool_words(pool: list[Modifier]) -> Message:
    own = msg("{reason} {n}", reason=pool[0].reason, n=pool[0].dice)
    changes = [msg("{reason} {n:+}", reason=change.reason, n=change.dice) for change in pool[1:]]
    return msg("{reasons:,}: {n} {n:die|dice}.", reasons=[own, *changes], n=total(pool))


def _shells_with(drawback: str, shells: list[Ability[effects.Shell]]) -> list[Text]:
    return [shell.source.name for shell in shells if shell.effect.drawback == drawback]


def _roll_attack(game: Game, shooter: Tank, pools: Pools, best: Odds, shells: list[Ability[effects.Shell]]) -> Result:
    volley = pools.volley
    thrower = _Thrower(game, shooter, "attack", volley.reading, best.attack)
    rolled = thrower.throw(volley.attack, volley.attack_rerolls, pools.attack_rerolls)
    if rolled.ones >= 2:
        news = because(_shells_with("two-ones-void", shells), msg("with two 1s, the shell shatters."))
        game.tell("detail", news, shooter.side)
    return scored(rolled)


def _roll_defence(game: Game, aimed: Aim, pools: Pools, best: Odds, result: Result) -> Result:
    """Returns what is left after cancelling. The target picks what its 6s cancel, and the shooter the rest."""
    shooter, target, volley = aimed.shooter, aimed.target, pools.volley
    thrower = _Thrower(game, target, "defence", PLAIN, best.defence(result))
    saves = thrower.throw(volley.defence, volley.defence_rerolls, pools.defence_rerolls)
    left = _cancel(game, target, cancellings(result, saves.sixes), 0, msg("What do the defence's 6s leave?"))
    left = _cancel(game, shooter, cancellings(left, saves.good), -1, msg("What do the defence's 4s and 5s leave?"))
    if game.watched:
        news = msg("After cancelling: {result}.", result=result_words(left))
        game.tell("detail", news, shooter.side, ShotSettled(result, left))
    return left


def _inflict(game: Game, aimed: Aim, pools: Pools, converted: Converted) -> None:
    shooter, target = aimed.shooter, aimed.target
    hits, criticals = converted.result
    for shield in pools.shields:
        if criticals and offer(game, target.number, shield, msg("Cancel a critical on {tank}?", tank=target.label)):
            criticals -= 1
            game.tell("detail", because(shield.source.name, msg("one critical is cancelled.")), target.side)
    lose_crew(game, target.number, converted.crew_lost)
    suffer(game, target.number, hits)
    for index in range(criticals):
        cards = first_draw(shooter) if index == 0 else 1
        take_critical(game, shooter, target.number, cards, aimed.circumstances.close_range)
    struck = game.position.tanks[target.number]
    dealt = struck.damage - target.damage
    killed = target.hull_left > 0 and not struck.hull_left
    change_tank(game, shooter.number, dealt=shooter.dealt + dealt, kills=shooter.kills + int(killed))


def _load(game: Game, aimed: Aim) -> list[Ability[effects.Shell]]:
    loaded: list[Ability[effects.Shell]] = []
    for shell in aimed.shells():
        if offer(game, aimed.shooter.number, shell, ability_words(shell), aimed.pays(loaded, shell)):
            loaded.append(shell)
    return loaded


def _recover_ammo(game: Game, before: Tank) -> None:
    tank = game.position.tanks[before.number]
    savers = tank.kit.of(effects.RecoverAmmo)
    if not savers:
        return
    kit, used = tank.kit, tank.used
    for card in before.kit.cards:
        if card.slot == "ammo" and kit.cards.count(card) < before.kit.cards.count(card):
            kit = kit.plus(card)
            used = tuple(use for use in used if use.card != card.id)
            news = msg("{tank} gets {card} back.", tank=tank.label, card=card.name)
            game.tell("detail", because(savers[0].source.name, news), tank.side)
    change_tank(game, tank.number, kit=kit, used=used)


class _Thrower:
    """One player's roll and re-rolls."""

    def __init__(
        self, game: Game, tank: Tank, pool: Literal["attack", "defence"], reading: Reading, best: Pool
    ) -> None:
        self.game = game
        self.tank = tank
        self.pool = pool
        self.reading = reading
        self.best = best  # says which re-rolls pay
        self.faces: tuple[int, ...] = ()
        self.kept: tuple[int, ...] = ()  # by the latest re-roll
        self.tally = _NO_DICE

    def throw(self, dice: int, rerolls: tuple[RerollRight, ...], sources: list[DiceSource]) -> DiceTally:
        if not dice:
            return self.tally
        if self.pool == "attack":
            question = msg("{tank} rolls {n} attack {n:die|dice}.", tank=self.tank.label, n=dice)
        else:
            question = msg("{tank} rolls {n} defence {n:die|dice}.", tank=self.tank.label, n=dice)
        self._lay(self.game.roll(self.tank.side, dice, question))
        for stage, (reroll, source) in enumerate(zip(rerolls, sources, strict=True)):
            if again := self._pick_up(stage, reroll, source):
                if source.ability:
                    use(self.game, self.tank.number, source.ability)
                if self.game.watched:
                    self._tell_reroll(source, again)
                question = msg("{tank} re-rolls {n} {n:die|dice}.", tank=self.tank.label, n=len(again))
                _, self.kept = self.reading.split(self.faces, self.reading.tally(again))
                self._lay(self.kept + self.game.roll(self.tank.side, len(again), question))
        return self.tally

    def _tell_reroll(self, source: DiceSource, again: tuple[int, ...]) -> None:
        causes = [source.name]
        if source.ability is None:
            causes += why_dice_are_kept(self.tank, len(self.faces) - len(again))
        news = msg("{tank} re-rolls {faces}.", tank=self.tank.label, faces=again)
        self.game.tell("detail", because(causes, news), self.tank.side)

    def _pick_up(self, stage: int, reroll: RerollRight, source: DiceSource) -> tuple[int, ...]:
        tally = self.tally
        picks, options = _picks(self.faces, self.reading, reroll)
        question = msg("{source}: does {tank} re-roll?", source=source.name, tank=self.tank.label)
        best = self.best.pick(stage, tally)
        # A free re-roll of misses needs no thought, and nor does a roll that is best left alone.
        costly = source.ability is None or source.ability.effect.spend
        routine = not (costly and (any(best) or tally.misses + tally.ones > 0))
        decision = Decision(self.tank.side, "reroll", question, options, _key(best), routine, self.tank.number)
        return picks[self.game.decide(decision)]

    def _lay(self, faces: tuple[int, ...]) -> None:
        self.faces = tuple(sorted(faces, reverse=True))
        self.tally = self.reading.tally(faces)
        shot = self.game.position.shot
        assert shot is not None
        if self.pool == "attack":
            change(self.game, shot=Shot(shot.shooter, shot.target, self.faces, shot.defence, shot.fours_miss))
            result = result_words(scored(self.tally))
            news = msg("Attack dice {faces:,}: {result}.", faces=self.faces, result=result)
        else:
            change(self.game, shot=Shot(shot.shooter, shot.target, shot.attack, self.faces, shot.fours_miss))
            news = msg("Defence dice {faces:,}.", faces=self.faces)
        if self.game.watched:
            self.game.tell("detail", news, self.tank.side, DiceThrown(self.pool, self.kept))


@lru_cache(maxsize=4096)
def _picks(
    rolled: tuple[int, ...], reading: Reading, reroll: RerollRight
) -> tuple[dict[str, tuple[int, ...]], tuple[Option, ...]]:
    """The faces that may be picked up, by their answers, and the options that offer them."""
    picks = {_key(pick): reading.split(rolled, pick)[0] for pick in reroll.choices(reading.tally(rolled))}
    return picks, tuple(Option(key, _pick_words(faces, rolled)) for key, faces in picks.items())


def _pick_words(faces: tuple[int, ...], rolled: tuple[int, ...]) -> Message:
    if len(faces) == len(rolled):
        return msg("Re-roll all")
    return msg("Re-roll {faces}", faces=faces) if faces else msg("Keep the roll")


def _key(counts: tuple[int, ...]) -> str:
    return "-".join(map(str, counts))


def _cancel(game: Game, chooser: Tank, results: list[Result], default: int, question: Message) -> Result:
    if len(results) == 1:
        return results[0]
    by_key = {_key(result): result for result in results}
    options = tuple(Option(key, msg("{text:cap}", text=result_words(result))) for key, result in by_key.items())
    decision = Decision(chooser.side, "cancel", question, options, _key(results[default]), True, chooser.number)
    return by_key[game.decide(decision)]


def _convert(game: Game, shooter: Tank, pools: Pools, result: Result) -> Converted:
    if not pools.conversions:
        return Converted(result)
    ways = {_key((*way.result, way.crew_lost)): way for way in pools.volley.ways_to_convert(result)}
    options = tuple(Option(key, _way_label(way, pools)) for key, way in ways.items())
    # Where the only choice is a free hit-to-critical, the default will do.
    only_upgrades = all(conversion.kind == "upgrade" for conversion in pools.volley.conversions)
    costs_a_card = any(source.ability and source.ability.effect.spend for source in pools.conversions)
    routine = only_upgrades and not costs_a_card
    question = msg("What does {tank} make of {result}?", tank=shooter.label, result=result_words(result))
    decision = Decision(shooter.side, "convert", question, options, options[0].key, routine, shooter.number)
    way = ways[game.decide(decision)]
    for index in way.used:
        if ability := pools.conversions[index].ability:
            use(game, shooter.number, ability)
    if way.used:
        game.tell("detail", msg("That makes {result}.", result=_way_label(way, pools)), shooter.side)
    return way


def _way_label(way: Converted, pools: Pools) -> Message:
    parts = [result_words(way.result)] if any(way.result) or not way.crew_lost else []
    if way.crew_lost:
        parts.append(msg("{n} crew {n:card|cards} lost", n=way.crew_lost))
    if not way.used:
        return msg("{parts:,}", parts=parts)
    return msg("{parts:,} ({sources})", parts=parts, sources=[pools.conversions[index].name for index in way.used])
