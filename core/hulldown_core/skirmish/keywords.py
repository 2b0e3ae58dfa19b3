"""The keywords that a tank can have (section 7), and their words. The rules ask for each with `has`."""

from typing import Final, Literal, NamedTuple, TypeAlias, TypeGuard

from hulldown_core.documents.catalog import TankType
from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.text import Message, Text, msg

Keyword: TypeAlias = Literal[
    "fast",
    "assault-gun",
    "blitzkrieg",
    "gung-ho",
    "semi-indirect-fire",
    "coordinated-fire",
    "heavy",
    "big-gun",
    "cautious",
    "recon",
    "wheeled",
]


class _Words(NamedTuple):
    name: Message
    rule: Message


_WORDS: Final[dict[Keyword, _Words]] = {
    "fast": _Words(msg("Fast"), msg("Up to three moves.")),
    "assault-gun": _Words(msg("Assault Gun"), msg("Shoots from the middle of its front, and only ahead.")),
    "blitzkrieg": _Words(msg("Blitzkrieg"), msg("In Command, may move once instead of repairing.")),
    "gung-ho": _Words(msg("Gung Ho"), msg("Its speed counts 1 less in its target's defence.")),
    "semi-indirect-fire": _Words(msg("Semi-Indirect Fire"), msg("May keep 1 die in the stationary re-roll.")),
    "coordinated-fire": _Words(
        msg("Coordinated Fire"), msg("Attack +1 if a friend within an arrow has shot at the target.")
    ),
    "heavy": _Words(msg("Heavy"), msg("Loses no die to a side shot.")),
    "big-gun": _Words(msg("Big Gun"), msg("After cancelling, 1 hit becomes a critical.")),
    "cautious": _Words(msg("Cautious"), msg("After it shoots, a 4+ allows one move, which adds 1 speed.")),
    "recon": _Words(msg("Recon"), msg("1 more defence die in cover.")),
    "wheeled": _Words(
        msg("Wheeled"), msg("A move into or out of woods, a field or a hedge is its only one. Leaves no wreck.")
    ),
}
KEYWORDS: Final = tuple(_WORDS)


def is_keyword(word: str) -> TypeGuard[Keyword]:
    """A catalog may give a tank other words too, which are printed but not played."""
    return word in _WORDS


def keyword_name(word: str) -> Text:
    if is_keyword(word):
        return _WORDS[word].name
    is_an_id = word == word.lower() and " " not in word
    return label_for_id(word) if is_an_id else word


def has_effect(word: str, rules: HouseRules) -> bool:
    """5.6: where every tank gets the die for coordinated fire, the keyword adds nothing."""
    return word != "coordinated-fire" or rules.coordinated_fire == "keyword"


def keyword_rule(word: str, rules: HouseRules, tank: TankType | None = None) -> Message:
    """The tank may have the text of a keyword that is not played."""
    if not is_keyword(word):
        if tank and tank.keyword_texts and word in tank.keyword_texts:
            return msg("{text} (not simulated)", text=tank.keyword_texts[word])
        return msg("Not simulated.")
    if not has_effect(word, rules):
        return msg("Adds nothing, unless the mission keeps the die for coordinated fire to this keyword.")
    return _WORDS[word].rule
