"""The game's words. A card's text comes from the same data that the rules play."""

from functools import lru_cache
from typing import Final

from hulldown_core.dice.tally import Result
from hulldown_core.documents import effects as fx
from hulldown_core.documents.catalog import Card, Catalog, Critical
from hulldown_core.documents.skirmish import Edge, HouseRules, Role
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.text import Message, Text, msg

SLOT_NAMES: Final[dict[fx.Slot, Message]] = {
    "commander": msg("Commander"),
    "gunner": msg("Gunner"),
    "driver": msg("Driver"),
    "loader": msg("Loader"),
    "radio": msg("Radio"),
    "crewman": msg("Crewman"),
    "pilot": msg("Pilot"),
    "ammo": msg("Ammo"),
    "armour": msg("Armour"),
    "engine": msg("Engine"),
    "equipment": msg("Equipment"),
    "doctrine": msg("Doctrine"),
}
EDGE_NAMES: Final[dict[Edge, Message]] = {
    "north": msg("North"),
    "south": msg("South"),
    "east": msg("East"),
    "west": msg("West"),
}
ROLE_NAMES: Final[dict[Role, Message]] = {"attacker": msg("Attacker"), "defender": msg("Defender")}
_PHASES: Final = {
    "set-up": msg("Set-up"),
    "movement": msg("Movement"),
    "shooting": msg("Shooting"),
    "command": msg("Command"),
}
CIRCUMSTANCES: Final[dict[fx.Circumstance, Message]] = {
    "stationary": msg("while stationary"),
    "moved": msg("in a turn in which it moved"),
    "close-range": msg("at close range"),
    "friend-near": msg("with a friend within close range"),
    "no-friend-near": msg("with no friend within close range"),
    "repairable-critical": msg("while it has a repairable critical"),
}
LIMITS: Final = {"phase": msg("once a phase"), "turn": msg("once a turn"), "game": msg("the first time only")}
_MOST_TANKS_NAMED: Final = 6
FORBIDDEN: Final = {
    "move": msg("cannot move"),
    "shoot": msg("cannot shoot"),
    "hold": msg("cannot hold or contest objectives"),
    "traverse": msg("shoots only into its front arc"),
}


def phase_name(phase: str) -> Message:
    return _PHASES[phase]


@lru_cache(maxsize=256)
def result_words(result: Result) -> Message:
    hits = msg("{n} {n:hit|hits}", n=result.hits)
    criticals = msg("{n} {n:critical|criticals}", n=result.criticals)
    parts = [words for words, count in ((hits, result.hits), (criticals, result.criticals)) if count]
    return msg("{parts}", parts=parts) if parts else msg("nothing")


def changed_rules(rules: HouseRules) -> list[Message]:
    """Each house rule that differs from its default."""
    lines = {
        "arrow_shaft": msg("The arrow's shaft is {n:length} long.", n=rules.arrow_shaft),
        "arrow_length": msg("The arrow is {n:length} long with its tip.", n=rules.arrow_length),
        "terrain_gap": msg("Terrain is placed at least {n:length} apart.", n=rules.terrain_gap),
        "deployment": msg("Both sides deploy in one order of initiative."),
        "coordinated_fire": msg("Only tanks with Coordinated Fire gain the die for a friend's shot."),
        "max_defence_dice": msg("A tank rolls at most {n} defence dice.", n=rules.max_defence_dice),
    }
    changed = rules.model_dump(exclude_defaults=True)
    return [line for name, line in lines.items() if name in changed]


def card_text(card: Card, catalog: Catalog) -> Message:
    return msg("{sentences: }", sentences=[*(describe(effect, catalog) for effect in card.effects), *_unplayed(card)])


def slot_title(card: Card) -> Text:
    return card.slot_name or SLOT_NAMES[card.slot]


def few_of(names: list[Text]) -> list[Text]:
    """As many of the tanks that a card goes on as a card or a message has room for."""
    if len(names) <= _MOST_TANKS_NAMED:
        return names
    named = names[: _MOST_TANKS_NAMED - 2]
    return [*named, msg("{n} other types", n=len(names) - len(named))]


def _unplayed(card: Card | Critical) -> list[Message]:
    return [msg("{text} (not simulated)", text=card.text)] if card.text else []


def critical_summary(critical: Critical) -> Message:
    head = msg("{name}, {n} damage.", name=critical.name, n=critical.damage)
    return msg("{sentences: }", sentences=[head, *map(describe, critical.effects), *_unplayed(critical)])


def critical_text(critical: Critical, catalog: Catalog) -> Message:
    sentences = [msg("{n} damage.", n=critical.damage), *(describe(effect, catalog) for effect in critical.effects)]
    sentences += _unplayed(critical)
    if critical.repairable:
        sentences.append(msg("Repairable."))
    return msg("{sentences: }", sentences=sentences)


def describe(effect: fx.Effect, catalog: Catalog | None = None) -> Message:
    """One sentence. The catalog supplies the names of any criticals that the effect mentions."""
    words = _clause(effect, catalog)
    if isinstance(effect, fx.Conditional) and effect.when:
        words = msg("{effect} {when}", effect=words, when=[CIRCUMSTANCES[when] for when in effect.when])
    if isinstance(effect, fx.Usable):
        if effect.once:
            words = msg("{effect}, {limit}", effect=words, limit=LIMITS[effect.once])
        if effect.spend:
            words = msg("spend: {effect}", effect=words)
    return msg("{effect:cap}.", effect=words)


def _critical_name(id_: str, catalog: Catalog | None) -> Text:
    critical = catalog.critical(id_) if catalog else None
    return critical.name if critical else id_


def _clause(effect: fx.Effect, catalog: Catalog | None) -> Message:
    def named(ids: tuple[str, ...]) -> list[Text]:
        return [_critical_name(id_, catalog) for id_ in ids] or [msg("any critical")]

    match effect:
        case fx.Initiative(by=by, phase=None):
            return msg("initiative {n:+}", n=by)
        case fx.Initiative(by=by, phase=phase):
            return msg("initiative {n:+} in {phase}", n=by, phase=_PHASES[phase or ""])
        case fx.Attack(by=by) | fx.Shell(by=by, drawback=None):
            return msg("attack {n:+}", n=by)
        case fx.Shell(by=by, drawback="fours-miss"):
            return msg("attack {n:+}, but 4s miss", n=by)
        case fx.Shell(by=by):
            return msg("attack {n:+}, but the shot misses if its final roll has two or more 1s", n=by)
        case fx.Defence(by=by):
            return msg("defence {n:+}", n=by)
        case fx.MinimumDefence(value=value):
            return msg("defence is at least {n}", n=value)
        case fx.TargetDefence(by=by):
            return msg("its target has defence {n:+}", n=by)
        case fx.Hull(by=by):
            return msg("hull {n:+}", n=by)
        case fx.LoseKeyword(keyword=keyword):
            return msg("loses {keyword}", keyword=keyword_name(keyword))
        case fx.ExtraSlot(slot=slot, card="same"):
            return msg("may carry a second copy of its {slot} card, and spend one a turn", slot=SLOT_NAMES[slot])
        case fx.ExtraSlot(slot=slot):
            return msg("may carry a second, different {slot} card", slot=SLOT_NAMES[slot])
        case fx.Surge(by=by):
            return msg("as Movement opens, initiative {n:+} for the turn", n=by)
        case fx.ChooseInitiative(phase=phase, options=options):
            changes = [msg("{n:+}", n=by) for by in options]
            return msg("as {phase} opens, choose initiative {changes:or} for it", phase=_PHASES[phase], changes=changes)
        case fx.ShareInitiative(phase=phase):
            return msg("in {phase}, one friend may act at this tank's initiative", phase=_PHASES[phase])
        case fx.LendInitiative(by=by):
            return msg("in each phase, one friend within close range may have initiative {n:+}", n=by)
        case fx.Sprint():
            return msg("Fast for this Movement phase")
        case fx.Pivot():
            return msg("once every tank has moved, pivot to any facing; initiative is 0 for the rest of the turn")
        case fx.FreeMove(friends=0):
            return msg("one free move before turn 1")
        case fx.FreeMove(friends=friends):
            return msg("one free move before turn 1, for it and {n} {n:friend|friends} within close range", n=friends)
        case fx.ExtraMove():
            return msg("one extra move at initiative 0, which adds no speed")
        case fx.RerollCautious():
            return msg("re-roll a failed Cautious die")
        case fx.RecoverAmmo():
            return msg("ammo spent on an attack roll that scores nothing comes back")
        case fx.Reroll():
            return _reroll(effect)
        case fx.KeepDice(dice=dice):
            return msg("Semi-Indirect Fire keeps up to {n} {n:die|dice}", n=dice)
        case fx.UpgradeHits(hits=hits, optional=False):
            return msg("after cancelling, {n} {n:hit becomes a critical|hits become criticals}", n=hits)
        case fx.UpgradeHits(hits=hits):
            return msg("after cancelling, may turn up to {n} {n:hit into a critical|hits into criticals}", n=hits)
        case fx.TradeCritical(hits=hits):
            return msg("after cancelling, may trade 1 critical for {n} {n:hit|hits}", n=hits)
        case fx.TradeHitsForCrew(hits=hits):
            return msg("after cancelling, may give up {n} {n:hit|hits} to make the target discard a crew card", n=hits)
        case fx.Volatile():
            return msg("while it is carried, enemies may turn 1 hit on this tank into a critical after cancelling")
        case fx.CancelCritical():
            return msg("cancel 1 critical")
        case fx.PickCritical(draw=draw):
            return msg("for a shot's first critical, draw {n} cards and pick one", n=draw)
        case fx.RedrawCritical():
            return msg("swap a critical card just drawn against this tank for a new one")
        case fx.LostOnDamage():
            return msg("lost at the first damage")
        case fx.SecondShot(after=after, attack=attack):
            shot = msg("shoot again") if attack is None else msg("shoot again with attack {n}", n=attack)
            if after == "miss":
                return msg("if nothing of its first shot survives cancelling, {shot}", shot=shot)
            return msg(
                "if its first shot survives cancelling, {shot} at another enemy within close range of the first",
                shot=shot,
            )
        case fx.LastShot(attack=attack):
            return msg(
                "just before it is wrecked, discard its other crew and its criticals, then shoot with attack {n}",
                n=attack,
            )
        case fx.VoidCritical(criticals=ids, discard_any=True):
            return msg("may discard one of this tank's cards to void {criticals:or}", criticals=named(ids))
        case fx.VoidCritical(criticals=ids):
            return msg("void {criticals:or}", criticals=named(ids))
        case fx.RerollRepair(criticals=ids):
            return msg("re-roll a failed repair of {criticals:or}", criticals=named(ids))
        case fx.RepairOn(roll=1, criticals=ids):
            return msg("repairs {criticals} without a roll", criticals=named(ids))
        case fx.RepairOn(roll=roll, criticals=ids):
            return msg("repairs {criticals} on {n}+", criticals=named(ids), n=roll)
        case fx.ExtraRepair():
            return msg("one more repair attempt a turn, on a different critical")
        case fx.RepairAndBlitzkrieg():
            return msg("may both repair and make a Blitzkrieg move")
        case fx.DiscardCrew():
            return msg("its owner discards one of its crew cards")
        case fx.Burn(damage=damage):
            return msg("{n} damage as each later Command phase opens", n=damage)
        case fx.Moves(by=by):
            return msg("moves a turn {n:+}", n=by)
        case fx.Cannot(action=action):
            return FORBIDDEN[action]
        case fx.SetInitiative(value=value):
            return msg("initiative is {n}", n=value)


def _reroll(effect: fx.Reroll) -> Message:
    pool = {"attack": msg("attack"), "defence": msg("defence"), "either": msg("attack or defence")}[effect.pool]
    if effect.dice == "all":
        return msg("re-roll all {pool} dice", pool=pool)
    if effect.dice == "speed":
        return msg("re-roll 1 {pool} die for each point of its speed", pool=pool)
    if effect.dice == 1:
        return msg("re-roll 1 {pool} die", pool=pool)
    return msg("re-roll up to {n} {pool} dice", n=effect.dice, pool=pool)
