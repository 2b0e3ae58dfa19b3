"""The vocabulary of abilities. Cards and criticals are lists of these; no code names a card.

The same data is played by the rules and worded by `skirmish.wording`.
"""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from hulldown_core.documents.model import Figure, Id, Model, Whole

Phase: TypeAlias = Literal["movement", "shooting"]
Slot: TypeAlias = Literal[
    "commander", "gunner", "driver", "loader", "radio", "crewman", "ammo", "armour", "engine", "equipment", "doctrine"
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
    type: Literal["initiative"]
    by: Change
    phase: Phase | None = None


class Attack(Conditional):
    type: Literal["attack"]
    by: Change


class Defence(Conditional):
    type: Literal["defence"]
    by: Change


class MinimumDefence(Conditional):
    type: Literal["minimum-defence"]
    value: Figure


class TargetDefence(Conditional):
    type: Literal["target-defence"]
    by: Change


class Hull(Model):
    type: Literal["hull"]
    by: Change


class LoseKeyword(Model):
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
    type: Literal["choose-initiative"]
    phase: Phase
    options: Annotated[tuple[Change, ...], Field(min_length=2)]


class ShareInitiative(Model):
    type: Literal["share-initiative"]
    phase: Phase


class LendInitiative(Model):
    type: Literal["lend-initiative"]
    by: Change


# Movement


class Sprint(Usable):
    """Fast for one Movement phase."""

    type: Literal["sprint"]


class Pivot(Usable):
    type: Literal["pivot"]


class FreeMove(Model):
    type: Literal["free-move"]
    friends: Figure = 0


class ExtraMove(Model):
    type: Literal["extra-move"]


class RerollCautious(Usable):
    type: Literal["reroll-cautious"]


# Shooting


class Shell(Usable):
    """More attack dice for one shot."""

    type: Literal["shell"]
    by: Change
    drawback: Literal["two-ones-void", "fours-miss"] | None = None


class RecoverAmmo(Model):
    type: Literal["recover-ammo"]


class Reroll(Usable):
    """Up to a number of dice, one for each point of speed, or all of them."""

    type: Literal["reroll"]
    pool: Literal["attack", "defence", "either"]
    dice: Annotated[Few | Literal["speed", "all"], Field(union_mode="left_to_right")] = 1


class KeepDice(Model):
    type: Literal["keep-dice"]
    dice: Few


class UpgradeHits(Usable):
    type: Literal["upgrade-hits"]
    hits: Few = 1
    optional: bool = False


class TradeCritical(Usable):
    type: Literal["trade-critical"]
    hits: Few = 2


class TradeHitsForCrew(Usable):
    type: Literal["trade-hits-for-crew"]
    hits: Few = 2


class Volatile(Model):
    """Enemy shooters may turn a hit on this tank into a critical."""

    type: Literal["volatile"]


class CancelCritical(Usable):
    type: Literal["cancel-critical"]


class PickCritical(Model):
    type: Literal["pick-critical"]
    draw: Annotated[Whole, Field(ge=2, le=4)] = 2


class RedrawCritical(Usable):
    type: Literal["redraw-critical"]


class LostOnDamage(Model):
    type: Literal["lost-on-damage"]


class SecondShot(Model):
    """After a miss, at any target; after a hit, at another enemy close to the first."""

    type: Literal["second-shot"]
    after: Literal["miss", "hit"]
    attack: Figure | None = None


class LastShot(Model):
    type: Literal["last-shot"]
    attack: Figure


# Repairs. An empty list of criticals means any.


class VoidCritical(Usable):
    type: Literal["void-critical"]
    criticals: tuple[Id, ...] = ()
    discard_any: bool = False


class RerollRepair(Usable):
    type: Literal["reroll-repair"]
    criticals: tuple[Id, ...] = ()


class RepairOn(Model):
    """The roll that a repair needs; at 1 there is no roll."""

    type: Literal["repair-on"]
    roll: Few
    criticals: tuple[Id, ...] = ()


class ExtraRepair(Model):
    type: Literal["extra-repair"]


class RepairAndBlitzkrieg(Model):
    type: Literal["repair-and-blitzkrieg"]


# Mostly for criticals


class DiscardCrew(Model):
    type: Literal["discard-crew"]


class Burn(Model):
    type: Literal["burn"]
    damage: Few = 1


class Moves(Model):
    type: Literal["moves"]
    by: Change


class Cannot(Model):
    type: Literal["cannot"]
    action: Action


class SetInitiative(Model):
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
