"""The vocabulary of abilities. Cards and criticals are lists of these; no code names a card.

The same data is played by the rules and worded by `skirmish.wording`.
"""

from typing import Annotated, Final, Literal, TypeAlias

from pydantic import Field, TypeAdapter

from hulldown_core.documents.model import Figure, Id, Model, Whole

Phase: TypeAlias = Literal["movement", "shooting"]
Slot: TypeAlias = Literal[
    "commander",
    "gunner",
    "driver",
    "loader",
    "radio",
    "crewman",
    "pilot",
    "ammo",
    "armour",
    "engine",
    "equipment",
    "doctrine",
]
Circumstance: TypeAlias = Literal[
    "stationary", "moved", "close-range", "friend-near", "no-friend-near", "repairable-critical"
]
Action: TypeAlias = Literal["move", "shoot", "hold", "traverse"]
Change: TypeAlias = Annotated[Whole, Field(ge=-10, le=10)]
Few: TypeAlias = Annotated[Whole, Field(ge=1, le=6)]


class Conditional(Model):
    """Applies only while all its circumstances hold."""

    when: tuple[Circumstance, ...] = ()


class Usable(Conditional):
    """Used at a moment of the game: perhaps by discarding its card, perhaps a limited number of times."""

    spend: bool = False
    once: Literal["phase", "turn", "game"] | None = None


# Figures and building


class Initiative(Model):
    """More or less initiative, always or in one phase."""

    type: Literal["initiative"]
    by: Change
    phase: Phase | None = None


class Attack(Conditional):
    """More or fewer attack dice."""

    type: Literal["attack"]
    by: Change


class Defence(Conditional):
    """More or fewer defence dice."""

    type: Literal["defence"]
    by: Change


class MinimumDefence(Conditional):
    """The tank's own Defence counts as at least this."""

    type: Literal["minimum-defence"]
    value: Figure


class TargetDefence(Conditional):
    """More or fewer defence dice for whatever this tank shoots at."""

    type: Literal["target-defence"]
    by: Change


class Hull(Model):
    """More or less hull."""

    type: Literal["hull"]
    by: Change


class LoseKeyword(Model):
    """The tank goes without one of its type's keywords."""

    type: Literal["lose-keyword"]
    keyword: Id


class ExtraSlot(Model):
    """A second card in a slot: a copy of the first, of which one may be spent a turn, or a different one."""

    type: Literal["extra-slot"]
    slot: Slot
    card: Literal["same", "different"]


# Order of play


class Surge(Usable):
    """As the Movement phase opens: more initiative for the turn."""

    type: Literal["surge"]
    by: Change


class ChooseInitiative(Model):
    """As a phase opens, its owner picks one of these changes of initiative for it."""

    type: Literal["choose-initiative"]
    phase: Phase
    options: Annotated[tuple[Change, ...], Field(min_length=2)]


class ShareInitiative(Model):
    """In a phase, one friend may act at this tank's initiative."""

    type: Literal["share-initiative"]
    phase: Phase


class LendInitiative(Model):
    """In each phase, one friend within close range may have more initiative."""

    type: Literal["lend-initiative"]
    by: Change


# Movement


class Sprint(Usable):
    """Fast for one Movement phase."""

    type: Literal["sprint"]


class Pivot(Usable):
    """Once every tank has moved, it turns on the spot, at the cost of its initiative."""

    type: Literal["pivot"]


class FreeMove(Model):
    """One move before turn 1, for the tank and so many friends nearby."""

    type: Literal["free-move"]
    friends: Figure = 0


class ExtraMove(Model):
    """One more move each turn, at initiative 0, which adds no speed."""

    type: Literal["extra-move"]


class RerollCautious(Usable):
    """A failed Cautious die is rolled again."""

    type: Literal["reroll-cautious"]


# Shooting


class Shell(Usable):
    """More attack dice for one shot."""

    type: Literal["shell"]
    by: Change
    drawback: Literal["two-ones-void", "fours-miss"] | None = None


class RecoverAmmo(Model):
    """Ammo spent on an attack roll that scores nothing comes back."""

    type: Literal["recover-ammo"]


class Reroll(Usable):
    """Up to a number of dice, one for each point of speed, or all of them."""

    type: Literal["reroll"]
    pool: Literal["attack", "defence", "either"]
    dice: Annotated[Few | Literal["speed", "all"], Field(union_mode="left_to_right")] = 1


class KeepDice(Model):
    """Semi-Indirect Fire keeps so many dice, and not just one."""

    type: Literal["keep-dice"]
    dice: Few


class UpgradeHits(Usable):
    """After cancelling, hits become criticals."""

    type: Literal["upgrade-hits"]
    hits: Few = 1
    optional: bool = False


class TradeCritical(Usable):
    """After cancelling, one critical may be traded for so many hits."""

    type: Literal["trade-critical"]
    hits: Few = 2


class TradeHitsForCrew(Usable):
    """After cancelling, so many hits may be given up to make the target discard a crew card."""

    type: Literal["trade-hits-for-crew"]
    hits: Few = 2


class Volatile(Model):
    """Enemy shooters may turn a hit on this tank into a critical."""

    type: Literal["volatile"]


class CancelCritical(Usable):
    """One critical against this tank is cancelled before its card is drawn."""

    type: Literal["cancel-critical"]


class PickCritical(Model):
    """For a shot's first critical, the shooter draws so many cards and picks one."""

    type: Literal["pick-critical"]
    draw: Annotated[Whole, Field(ge=2, le=4)] = 2


class RedrawCritical(Usable):
    """A critical card just drawn against this tank is swapped for a new one."""

    type: Literal["redraw-critical"]


class LostOnDamage(Model):
    """The card is discarded at the first damage."""

    type: Literal["lost-on-damage"]


class SecondShot(Model):
    """After a miss, at any target; after a hit, at another enemy close to the first."""

    type: Literal["second-shot"]
    after: Literal["miss", "hit"]
    attack: Figure | None = None


class LastShot(Model):
    """Just before it is wrecked, the tank shoots once more, with this Attack."""

    type: Literal["last-shot"]
    attack: Figure


# Repairs. An empty list of criticals means any.


class VoidCritical(Usable):
    """A critical is discarded, though its damage stays. With `discard_any`, that costs one of the tank's cards."""

    type: Literal["void-critical"]
    criticals: tuple[Id, ...] = ()
    discard_any: bool = False


class RerollRepair(Usable):
    """A failed repair is rolled again."""

    type: Literal["reroll-repair"]
    criticals: tuple[Id, ...] = ()


class RepairOn(Model):
    """The roll that a repair needs; at 1 there is no roll."""

    type: Literal["repair-on"]
    roll: Few
    criticals: tuple[Id, ...] = ()


class ExtraRepair(Model):
    """One more repair a turn, of a different critical."""

    type: Literal["extra-repair"]


class RepairAndBlitzkrieg(Model):
    """The tank may both repair and make its Blitzkrieg move."""

    type: Literal["repair-and-blitzkrieg"]


# Mostly for criticals


class DiscardCrew(Model):
    """The owner discards one crew card."""

    type: Literal["discard-crew"]


class Burn(Model):
    """Damage as each later Command phase opens."""

    type: Literal["burn"]
    damage: Few = 1


class Moves(Model):
    """More or fewer moves a turn."""

    type: Literal["moves"]
    by: Change


class Cannot(Model):
    """The tank cannot do one thing."""

    type: Literal["cannot"]
    action: Action


class SetInitiative(Model):
    """Initiative is this, whatever else would change it."""

    type: Literal["set-initiative"]
    value: Figure


Effect: TypeAlias = Annotated[
    Initiative
    | Attack
    | Defence
    | MinimumDefence
    | TargetDefence
    | Hull
    | LoseKeyword
    | ExtraSlot
    | Surge
    | ChooseInitiative
    | ShareInitiative
    | LendInitiative
    | Sprint
    | Pivot
    | FreeMove
    | ExtraMove
    | RerollCautious
    | Shell
    | RecoverAmmo
    | Reroll
    | KeepDice
    | UpgradeHits
    | TradeCritical
    | TradeHitsForCrew
    | Volatile
    | CancelCritical
    | PickCritical
    | RedrawCritical
    | LostOnDamage
    | SecondShot
    | LastShot
    | VoidCritical
    | RerollRepair
    | RepairOn
    | ExtraRepair
    | RepairAndBlitzkrieg
    | DiscardCrew
    | Burn
    | Moves
    | Cannot
    | SetInitiative,
    Field(discriminator="type"),
]
EFFECT_READER: Final[TypeAdapter[Effect]] = TypeAdapter(Effect, config={"defer_build": True})
