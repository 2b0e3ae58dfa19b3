"""The effects as someone who invents a card looks for them: in groups, each with a title and an example."""

from typing import Final, NamedTuple, cast

from hulldown_core.documents.catalog import Card, Catalog, Critical
from hulldown_core.documents.effects import Effect
from hulldown_core.documents.field_specs import variants
from hulldown_core.text import Message, Name, msg

_MODELS: Final = variants(Effect)


class EffectKind(NamedTuple):
    """One type of effect. The example is also what a card starts with."""

    title: Message
    example: Effect
    criticals_only: bool = False  # it would do nothing on a card

    def seen_on(self, catalog: Catalog) -> list[Name]:
        """The cards and criticals that have an effect of this type."""
        entries: tuple[Card | Critical, ...] = (*catalog.cards, *catalog.criticals)
        return [entry.name for entry in entries if self.example.type in {effect.type for effect in entry.effects}]


class EffectGroup(NamedTuple):
    """Effects that bear on one part of the game."""

    name: Message
    kinds: tuple[EffectKind, ...]


def _kind(title: Message, effect_type: str, **fields: object) -> EffectKind:
    return EffectKind(title, cast(Effect, _MODELS[effect_type].validated({"type": effect_type, **fields})))


EFFECT_GROUPS: Final = (
    EffectGroup(
        msg("Shooting"),
        (
            _kind(msg("More or fewer attack dice"), "attack", by=1),
            _kind(msg("Special ammunition"), "shell", by=1, spend=True),
            _kind(msg("Re-roll attack dice"), "reroll", pool="attack", once="turn"),
            _kind(msg("Pierce the target's armour"), "target-defence", by=-1),
            _kind(msg("A second shot"), "second-shot", after="miss"),
            _kind(msg("A last shot"), "last-shot", attack=3),
            _kind(msg("Keep more dice"), "keep-dice", dice=2),
            _kind(msg("Recover wasted ammunition"), "recover-ammo"),
        ),
    ),
    EffectGroup(
        msg("Hits and criticals"),
        (
            _kind(msg("Turn hits into criticals"), "upgrade-hits"),
            _kind(msg("Trade a critical for hits"), "trade-critical"),
            _kind(msg("Trade hits for enemy crew"), "trade-hits-for-crew"),
            _kind(msg("Pick the critical"), "pick-critical"),
        ),
    ),
    EffectGroup(
        msg("Armour and survival"),
        (
            _kind(msg("More or fewer defence dice"), "defence", by=1, when=["stationary"]),
            _kind(msg("Re-roll defence dice"), "reroll", pool="defence"),
            _kind(msg("More or less hull"), "hull", by=1),
            _kind(msg("A minimum defence"), "minimum-defence", value=2, when=["moved"]),
            _kind(msg("Cancel a critical"), "cancel-critical", spend=True),
            _kind(msg("Redraw a critical"), "redraw-critical", spend=True),
        ),
    ),
    EffectGroup(
        msg("Movement"),
        (
            _kind(msg("Faster or slower"), "moves", by=-1),
            _kind(msg("A burst of speed"), "sprint", spend=True),
            _kind(msg("Turn on the spot"), "pivot", spend=True),
            _kind(msg("A head start"), "free-move"),
            _kind(msg("An extra move"), "extra-move"),
            _kind(msg("Shoot and scoot"), "reroll-cautious", once="turn"),
        ),
    ),
    EffectGroup(
        msg("Initiative"),
        (
            _kind(msg("More or less initiative"), "initiative", by=1),
            _kind(msg("A burst of initiative"), "surge", by=2, spend=True),
            _kind(msg("Choose its initiative"), "choose-initiative", phase="movement", options=[2, -2]),
            _kind(msg("Share its initiative"), "share-initiative", phase="shooting"),
            _kind(msg("Spur a friend on"), "lend-initiative", by=1),
            _kind(msg("A fixed initiative"), "set-initiative", value=0),
        ),
    ),
    EffectGroup(
        msg("Repairs"),
        (
            _kind(msg("Shrug off a critical"), "void-critical", spend=True),
            _kind(msg("Re-roll a repair"), "reroll-repair"),
            _kind(msg("Easier or harder repairs"), "repair-on", roll=3),
            _kind(msg("An extra repair"), "extra-repair"),
            _kind(msg("Repair on the move"), "repair-and-blitzkrieg"),
        ),
    ),
    EffectGroup(
        msg("Slots"), (_kind(msg("Room for a second card"), "extra-slot", slot="equipment", card="different"),)
    ),
    EffectGroup(
        msg("Drawbacks"),
        (
            _kind(msg("Lose a keyword"), "lose-keyword", keyword="fast"),
            _kind(msg("Forbid an action"), "cannot", action="traverse"),
            _kind(msg("Fragile"), "lost-on-damage"),
            _kind(msg("Explosive load"), "volatile"),
            _kind(msg("On fire"), "burn"),
            _kind(msg("A crew casualty"), "discard-crew")._replace(criticals_only=True),
        ),
    ),
)
