"""An effect in two or three words, to be read across a table. `wording` has the whole rule."""

from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.documents import effects as fx
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.wording import CIRCUMSTANCES, LIMITS, SLOT_NAMES
from hulldown_core.text import Message, Text, msg

# What an effect bears on, which gives its headline a colour.
Subject: TypeAlias = Literal["initiative", "attack", "defence", "hull", "movement", "upkeep"]


class Headline(NamedTuple):
    """What an effect does, and when."""

    subject: Subject
    words: Text
    when: tuple[Message, ...] = ()


_PHASES: Final = {None: msg("moving and shooting"), "movement": msg("when moving"), "shooting": msg("when shooting")}
_FORBIDDEN: Final = {
    "move": msg("Cannot move"),
    "shoot": msg("Cannot shoot"),
    "hold": msg("Cannot hold"),
    "traverse": msg("Front arc only"),
}
_POOLS: Final = {"attack": msg("in attack"), "defence": msg("in defence"), "either": msg("in attack or defence")}
_AFTER_CANCELLING: Final = msg("after cancelling")


def headline(effect: fx.Effect) -> Headline:
    subject, words, when = _plain_headline(effect)
    if isinstance(effect, fx.Conditional):
        when += tuple(CIRCUMSTANCES[circumstance] for circumstance in effect.when)
    if isinstance(effect, fx.Usable) and effect.once:
        when += (LIMITS[effect.once],)
    if isinstance(effect, fx.Usable) and effect.spend:
        when += (msg("one use"),)
    return Headline(subject, words, when)


def _headline(subject: Subject, words: Message, *when: Message) -> Headline:
    return Headline(subject, words, when)


def _initiative(by: int, when: Message) -> Headline:
    return _headline("initiative", msg("Initiative {n:+}", n=by), when)


def _plain_headline(effect: fx.Effect) -> Headline:
    match effect:
        case fx.Initiative(by=by, phase=phase):
            return _initiative(by, _PHASES[phase])
        case fx.Surge(by=by):
            return _initiative(by, msg("for a turn"))
        case fx.LendInitiative(by=by):
            return _initiative(by, msg("for a friend nearby"))
        case fx.ChooseInitiative(phase=phase):
            return _headline("initiative", msg("Choose initiative"), _PHASES[phase])
        case fx.ShareInitiative(phase=phase):
            return _headline("initiative", msg("Share initiative"), _PHASES[phase])
        case fx.SetInitiative(value=value):
            return _headline("initiative", msg("Initiative {n}", n=value))
        case fx.Attack(by=by) | fx.Shell(by=by, drawback=None):
            return _headline("attack", msg("Attack {n:+}", n=by))
        case fx.Shell(by=by, drawback="fours-miss"):
            return _headline("attack", msg("Attack {n:+}", n=by), msg("4s miss"))
        case fx.Shell(by=by):
            return _headline("attack", msg("Attack {n:+}", n=by), msg("two 1s spoil it"))
        case fx.TargetDefence(by=by):
            return _headline("attack", msg("Defence {n:+}", n=by), msg("for its target"))
        case fx.Reroll():
            subject: Subject = "defence" if effect.pool == "defence" else "attack"
            return _headline(subject, _reroll(effect), _POOLS[effect.pool])
        case fx.KeepDice(dice=dice):
            return _headline("attack", msg("Keep {n} {n:die|dice}", n=dice), msg("in the stationary re-roll"))
        case fx.UpgradeHits(hits=hits):
            return _headline("attack", msg("{n:Hit|Hits} to critical", n=hits), _AFTER_CANCELLING)
        case fx.TradeCritical(hits=hits):
            return _headline("attack", msg("{n} {n:hit|hits}", n=hits), msg("in place of a critical"))
        case fx.TradeHitsForCrew(hits=hits):
            return _headline("attack", msg("Kill crew"), msg("in place of {n} {n:hit|hits}", n=hits))
        case fx.PickCritical(draw=draw):
            return _headline("attack", msg("Pick the critical"), msg("from {n} cards", n=draw))
        case fx.SecondShot(after=after):
            return _headline(
                "attack", msg("Shoot again"), msg("after a miss") if after == "miss" else msg("after a hit")
            )
        case fx.LastShot():
            return _headline("attack", msg("Last shot"), msg("as it is wrecked"))
        case fx.RecoverAmmo():
            return _headline("attack", msg("Keep the ammo"), msg("after a miss"))
        case fx.Defence(by=by):
            return _headline("defence", msg("Defence {n:+}", n=by))
        case fx.MinimumDefence(value=value):
            return _headline("defence", msg("Defence {n} or more", n=value))
        case fx.CancelCritical():
            return _headline("defence", msg("Cancel a critical"))
        case fx.RedrawCritical():
            return _headline("defence", msg("Redraw a critical"))
        case fx.Hull(by=by):
            return _headline("hull", msg("Hull {n:+}", n=by))
        case fx.LoseKeyword(keyword=keyword):
            return _headline("hull", msg("Drawback"), msg("loses {keyword}", keyword=keyword_name(keyword)))
        case fx.Volatile():
            return _headline("hull", msg("Drawback"), msg("hits on it may be critical"))
        case fx.LostOnDamage():
            return _headline("hull", msg("Drawback"), msg("lost at the first damage"))
        case fx.Burn(damage=damage):
            return _headline("hull", msg("{n} damage a turn", n=damage))
        case fx.DiscardCrew():
            return _headline("hull", msg("Lose a crew card"))
        case fx.Cannot(action=action):
            return _headline("hull", _FORBIDDEN[action])
        case fx.Sprint():
            return _headline("movement", msg("Three moves"))
        case fx.Pivot():
            return _headline("movement", msg("Pivot"), msg("after all have moved"))
        case fx.FreeMove():
            return _headline("movement", msg("Free move"), msg("before turn 1"))
        case fx.ExtraMove():
            return _headline("movement", msg("Extra move"), msg("at initiative 0"))
        case fx.Moves(by=by):
            return _headline("movement", msg("Moves {n:+}", n=by))
        case fx.RerollCautious():
            return _headline("movement", msg("Re-roll Cautious"))
        case fx.RepairAndBlitzkrieg():
            return _headline("movement", msg("Repair and move"), msg("with Blitzkrieg"))
        case fx.ExtraSlot(slot=slot):
            return _headline("upkeep", msg("Extra slot"), SLOT_NAMES[slot])
        case fx.VoidCritical(criticals=ids):
            return _headline("upkeep", msg("Void a critical"), *_only_some(ids))
        case fx.RerollRepair(criticals=ids):
            return _headline("upkeep", msg("Re-roll a repair"), *_only_some(ids))
        case fx.RepairOn(roll=1, criticals=ids):
            return _headline("upkeep", msg("Sure repair"), *_only_some(ids))
        case fx.RepairOn(roll=roll, criticals=ids):
            return _headline("upkeep", msg("Repair on {n}+", n=roll), *_only_some(ids))
        case fx.ExtraRepair():
            return _headline("upkeep", msg("Extra repair"), msg("each turn"))


def _reroll(effect: fx.Reroll) -> Message:
    if effect.dice == "all":
        return msg("Re-roll all")
    if effect.dice == "speed":
        return msg("Re-roll by speed")
    return msg("Re-roll {n} {n:die|dice}", n=effect.dice)


def _only_some(criticals: tuple[str, ...]) -> list[Message]:
    return [msg("of those named below")] if criticals else []
