"""The exact odds that follow from each answer to a choice, with every later choice at its default."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from hulldown_core.dice.endings import UNROLLED, Throw
from hulldown_core.dice.tally import PLAIN, DiceTally
from hulldown_core.dice.volley import RerollRight
from hulldown_core.match import TIME_UP, Answer, Decision, Draw, Placing, Play, Prompt, Roll, State, apply
from hulldown_core.skirmish.forecast import Forecast, forecast, forecast_from
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.pools import Aim, aim
from hulldown_core.skirmish.position import Position
from hulldown_core.skirmish.shooting import further_shot
from hulldown_core.text import Message, msg


class Answered(NamedTuple):
    """A prompt of the shot under way, and its answer."""

    prompt: Prompt
    answer: Answer


def answer_odds(state: State[Position]) -> dict[str, Message]:
    """In words, by the answer's key. Nothing is said where the answers make no difference to the odds."""
    shots = answer_forecasts(state)
    words = {key: odds_words(odds) for key, odds in shots.items()}
    if is_shooting(state) and len({tuple(odds.damage.items()) for odds in shots.values()}) == 1:
        return {}
    return words or {key: msg("{p:.0%} to succeed", p=float(p)) for key, p in success_chances(state).items()}


def odds_words(odds: Forecast) -> Message:
    if not odds.hull_left:
        return msg("It has no hull left to lose")
    if len(odds.damage) == 1 and not odds.destroy:
        return msg("{n} damage for certain", n=next(iter(odds.damage)))
    return msg("Mean damage {mean:.2f} · destroys {p:.0%}", mean=float(odds.mean_damage), p=float(odds.destroy))


def is_shooting(state: State[Position]) -> bool:
    """Whether the prompt comes in the middle of a shot."""
    return state.position.shot is not state.checkpoint.shot


def answer_forecasts(state: State[Position]) -> dict[str, Forecast]:
    """For each target on offer, or for each answer in the middle of a shot."""
    position, prompt = state.position, state.prompt
    if not isinstance(prompt, Decision) or prompt.tank is None:
        return {}
    keys = [option.key for option in prompt.options]
    if prompt.topic == "target":
        shooter = position.tanks[prompt.tank]
        targets = [enemy for enemy in position.enemies(shooter) if tank_key(enemy) in keys]
        return {tank_key(enemy): forecast(aim(position, shooter, enemy, position.card_attack)) for enemy in targets}
    if not is_shooting(state):
        return {}
    so_far = list(_exchanges(state))
    return {key: _forecast_after(state, [*so_far, Answered(prompt, key)]) for key in keys}


def shot_under_way(state: State[Position]) -> Aim:
    """As it was aimed, before any card was spent on it."""
    shot, before, step = state.position.shot, state.checkpoint, state.agenda[0]
    assert shot is not None
    attack = step.arguments[2] if step.rule is further_shot else None
    assert attack is None or isinstance(attack, int)
    return aim(before, before.tanks[shot.shooter], before.tanks[shot.target], attack)


def _exchanges(state: State[Position]) -> Iterator[Answered]:
    earlier, _ = Play(state.checkpoint, state.agenda, (), state.time_was_up).run()
    for answer in state.answers:
        if answer != TIME_UP:
            yield Answered(earlier.prompt, answer)
            earlier, _ = apply(earlier, answer)


def _forecast_after(state: State[Position], exchanges: list[Answered]) -> Forecast:
    """The last exchange is the answer in question. A shot begins with one offer for each shell."""
    aimed = shot_under_way(state)
    shells = aimed.shells()
    decided = [exchange.answer == "yes" for exchange in exchanges[: len(shells)]]
    if len(exchanges) <= len(shells):
        return forecast(aimed, decided)

    loaded = [shell for shell, wanted in zip(shells, decided, strict=True) if wanted]
    pools = aimed.pools(loaded)
    prompt, answer = exchanges[-1]
    assert isinstance(prompt, Decision)
    if prompt.topic != "reroll":
        damage = _DamageToCome(state, aimed).after(state, answer)
        return Forecast(pools, dict(sorted(damage.items())), aimed.target.hull_left, [])

    shot, volley = state.position.shot, pools.volley
    assert shot is not None
    attack = _throw(volley.reading.tally(shot.attack), volley.attack_rerolls, _picks(exchanges, shot.shooter))
    defence = _throw(PLAIN.tally(shot.defence), volley.defence_rerolls, _picks(exchanges, shot.target))
    if prompt.tank == shot.shooter:
        return forecast_from(aimed, loaded, _picking_up(attack, answer), UNROLLED)
    settled = attack._replace(stage=len(volley.attack_rerolls))
    return forecast_from(aimed, loaded, settled, _picking_up(defence, answer))


def _pick(key: Answer) -> DiceTally:
    return DiceTally(*map(int, str(key).split("-")))


def _picks(exchanges: list[Answered], tank: int) -> list[DiceTally]:
    """The dice that one tank has picked up at each of its re-rolls."""
    return [
        _pick(answer)
        for prompt, answer in exchanges
        if isinstance(prompt, Decision) and prompt.topic == "reroll" and prompt.tank == tank
    ]


def _throw(lying: DiceTally, rerolls: tuple[RerollRight, ...], picks: list[DiceTally]) -> Throw:
    """A right to re-roll no dice is never offered, so it has no pick."""
    offered = [stage for stage, right in enumerate(rerolls) if len(right.choices(lying)) > 1]
    answered = offered[: len(picks)]
    used = tuple(stage for stage, pick in zip(answered, picks, strict=True) if any(pick))
    return Throw(lying, max(answered, default=-1) + 1, used)


def _picking_up(throw: Throw, key: Answer) -> Throw:
    return throw._replace(kept=throw.kept.minus(_pick(key)))


class _DamageToCome:
    """Once the dice have settled, only cards are left to fall, and the rules themselves can play each of them out."""

    def __init__(self, state: State[Position], aimed: Aim) -> None:
        self._began = state.checkpoint
        self._shooter = aimed.shooter
        self._target = aimed.target.number
        self._known: dict[object, dict[int, Fraction]] = {}

    def after(self, state: State[Position], answer: Answer, drawn: tuple[int, ...] = ()) -> dict[int, Fraction]:
        """`drawn` is the damage of each card drawn on the way, in any order: alike ways are followed once."""
        state, _ = apply(state, answer)
        position, prompt = state.position, state.prompt
        if state.checkpoint is not self._began:
            return {position.tanks[self._shooter.number].dealt - self._shooter.dealt: Fraction(1)}
        if isinstance(prompt, Decision):
            return self.after(state, prompt.default, drawn)
        assert isinstance(prompt, Draw)
        target = position.tanks[self._target]
        way = (tuple(sorted(drawn)), target.damage, target.used)
        if way not in self._known:
            self._known[way] = self._after_drawing(state, drawn)
        return self._known[way]

    def _after_drawing(self, state: State[Position], drawn: tuple[int, ...]) -> dict[int, Fraction]:
        deck = state.position.deck
        by_damage: dict[int, list[str]] = defaultdict(list)
        for card in deck:
            by_damage[card.damage].append(card.id)
        chances: dict[int, Fraction] = defaultdict(Fraction)
        for damage, cards in by_damage.items():
            for dealt, chance in self.after(state, cards[0], (*drawn, damage)).items():
                chances[dealt] += Fraction(len(cards), len(deck)) * chance
        return chances


def success_chances(state: State[Position]) -> dict[str, Fraction]:
    """For each answer that leads to a die: that it mends a critical, or lets a Cautious tank move."""
    position, prompt = state.position, state.prompt
    if not isinstance(prompt, Decision) or prompt.tank is None or prompt.topic not in ("repair", "card"):
        return {}
    number = prompt.tank
    broken = len(position.tanks[number].kit.repairable)

    def succeeded(later: State[Position]) -> bool:
        if position.phase == "command":
            return len(later.position.tanks[number].kit.repairable) < broken
        return isinstance(later.prompt, Placing) and later.checkpoint is state.checkpoint

    chances: dict[str, Fraction] = {}
    for option in prompt.options:
        rolling, _ = apply(state, option.key)
        if isinstance(rolling.prompt, Roll) and rolling.checkpoint is state.checkpoint and not is_shooting(rolling):
            chances[option.key] = _chance_that(succeeded, rolling)
    return chances


def _chance_that(succeeded: Callable[[State[Position]], bool], rolling: State[Position]) -> Fraction:
    """With the re-rolls that cost no card."""
    chance = Fraction()
    for face in range(1, 7):
        state, _ = apply(rolling, (face,))
        prompt = state.prompt
        if succeeded(state):
            chance += Fraction(1, 6)
        elif isinstance(prompt, Decision) and prompt.topic == "card" and prompt.routine:
            again, _ = apply(state, "yes")
            if isinstance(again.prompt, Roll) and again.checkpoint is rolling.checkpoint:
                chance += _chance_that(succeeded, again) / 6
    return chance
