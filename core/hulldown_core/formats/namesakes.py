"""Whether some prose rewords a known card's or keyword's ability, or gives that name another one.

It is a guess from the game's terms in both, so whoever acts on it shows the user both texts.
"""

import re
from typing import Final

from hulldown_core.documents.catalog import Card, Catalog, Critical
from hulldown_core.formats.abilities import ParsedAbility, read_ability
from hulldown_core.formats.name_index import name_key, spellings
from hulldown_core.skirmish.wording import describe
from hulldown_core.text import LANGUAGES, Language, Name, folded, render

# A rewording has just those of these that the known card has.
_DECISIVE: Final = (
    r"initiative|iniciativa",
    r"re-?roll|repet|repit|relanz|indirect",
    r"stationary|estacionari|parad[oa]|inmovil|indirect",
    r"spend:|gasta:|discard (this card )?(to|at|immediately|when|after|before)|descarta (esta carta )?para",
    r"(once|twice) (a|per) (game|battle)|por partida",
    r"defen[cs]e|defending(?! player)|defensa",
    r"friend|frend|another tank|amig|aliad",
    r"\bhull|casco",
    r"close.range|short range|measure?ing stick|within an arrow|corta distancia",
    r"\bcover|cobertura",
    r"water|woods|terrain|agua|bosque|terreno",
    r"side shot|flanc",
    r"\b(always|permanent\w*|siempre)\b",
    r"critical( hit)?s? (into|to|becomes?) (an? )?(\w+ )?(?<!critical )hit|critico (en|a) (un )?impacto",
)
# It has most of these that the known card has, and not many more.
_TELLING: Final = (
    r"attack|shoot|shot|ataque|atac|dispar",
    r"\bmov|muev",
    r"repair|repar",
    r"spend|spent|\buse\b|discard|gast|descart",
    r"critic",
    r"\bmiss|falla",
    r"\bhits?\b|impacto",
    r"damage|\bdano",
    r"void|cancel|ignore|anul",
    r"crew|tripula",
    r"ammo|munici",
    r"\bfast|rapid",
    r"fire|fuego|incendi",
    r"track|oruga|cadena",
    r"bailed|abandon",
    r"equipment|equipo",
    r"draw|\brob",
    r"keep|conserv",
    r"blitz",
    r"cautious|caut",
)
# A rule for each keyword could not be put without one of these.
_KEYWORD_TERMS: Final = {
    "fast": r"\b(3|three|tres)\b|(more|extra|additional) move|movimiento (mas|extra|adicional)",
    "assault-gun": r"front|ahead|forward|\barc|field of fire|turret|frente|delante|torreta",
    "blitzkrieg": r"\bmov|muev",
    "gung-ho": r"speed|\bmov|velocidad",
    "semi-indirect-fire": r"re-?roll|repet|repit",
    "coordinated-fire": r"friend|other|already|amig|otro",
    "heavy": r"\bside|flank|flanc|lateral",
    "big-gun": r"\bcrit",
    "cautious": r"\bmov|muev",
    "recon": r"cover|cobertura",
    "wheeled": r"terrain|wood|wreck|terreno|bosque",
}
_PAGE_REFERENCE: Final = re.compile(r"\W*(see|ver|vease|pa?ge?|p)\b.{0,40}")
_RESTRICTION: Final = re.compile(r"\b(onl?y|solo)\b")
# Ways to write a number that is more than 1. Of a die's faces, as in "3, 4, 5 or 6", the lowest counts.
_NUMBERS: Final = {
    "2": r"\b(two|twice|second(?! shot)|one (more|ad+itional)|dos|segunda)\b",
    "3": r"\b(three(?! moves)|tres)\b",
    "all": r"\ball (of )?(your |its )?(\w+ )?dice|todos (los|sus|tus) dados",
}
_HIGHER_FACES: Final = re.compile(r"(?<=\d)(, \d)*,? (or|o) 6")
_UNSIGNED: Final = re.compile(r"(?<![\w+−/-])(?:[02-9]|\d\d+)(?![\d/]|mm)")
_LEAST_SHARED: Final = 0.5
_LONGEST: Final = 2000
_SIGNED: Final = re.compile(r"(?<!\w)[+−-]\d+\b")
_FEWER: Final = re.compile(r"\b(\d) (\w+) fewer")


def says_the_same(prose: Name, known: Card | Critical, catalog: Catalog) -> bool:
    effects, unread = read_ability(prose)
    if not unread:
        return set(effects) == set(known.effects)
    typed = _FEWER.sub(r"\2 -\1", folded(" ".join(render(prose, "en").split())[:_LONGEST]))
    sentences = typed.split(". ")
    if isinstance(known, Card) and known.only_on:
        sentences = [sentence for sentence in sentences if not _RESTRICTION.search(sentence)]
    return any(_are_alike(sentences, _wording(known, catalog, language), catalog) for language in LANGUAGES)


def could_be_rule_of(keyword: str, rule: str) -> bool:
    words = folded(rule[:_LONGEST])
    return bool(_PAGE_REFERENCE.fullmatch(words) or re.search(_KEYWORD_TERMS[keyword], words))


def with_other_bonuses(prose: Name, known: Card | Critical, catalog: Catalog) -> ParsedAbility | None:
    """The ability of prose that changes a known card's plain bonuses, and rewords the rest of it."""
    bonuses, unread = read_ability(prose)
    rest = tuple(effect for effect in known.effects if all(effect.type != bonus.type for bonus in bonuses))
    if bonuses and unread and rest and says_the_same(unread, known.changed(effects=rest), catalog):
        return ParsedAbility(bonuses + rest, known.text or "")
    return None


def _wording(card: Card | Critical, catalog: Catalog, language: Language) -> str:
    sentences = [*(describe(effect, catalog) for effect in card.effects), card.text or ""]
    return folded(" ".join(render(sentence, language) for sentence in sentences))


def _are_alike(sentences: list[str], known: str, catalog: Catalog) -> bool:
    typed = " ".join(sentences)
    if _particulars(typed, catalog) != _particulars(known, catalog):
        return False
    in_typed, in_known = (_terms(text, _DECISIVE + _TELLING) for text in (typed, known))
    shared = in_typed & in_known
    adds_a_rule = any(not _terms(sentence, _DECISIVE + _TELLING) for sentence in sentences)
    return bool(shared) and len(shared) >= _LEAST_SHARED * len(in_typed | in_known) and not adds_a_rule


def _particulars(text: str, catalog: Catalog) -> tuple[object, ...]:
    """All that two wordings of one ability must agree on."""
    numbers = {number for number, words in _NUMBERS.items() if re.search(words, text)}
    numbers.update(_UNSIGNED.findall(_HIGHER_FACES.sub("", text)))
    key = name_key(text)
    criticals = {each.id for each in catalog.criticals if any(name_key(name) in key for name in spellings(each.name))}
    return _bonuses(text), numbers, criticals, _terms(text, _DECISIVE)


def _terms(text: str, patterns: tuple[str, ...]) -> set[str]:
    return {pattern for pattern in patterns if re.search(pattern, text)}


def _bonuses(text: str) -> list[int]:
    return sorted(int(number.replace("−", "-")[:9]) for number in _SIGNED.findall(text))
