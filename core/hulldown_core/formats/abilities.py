"""What the effects can say of an ability written in prose: plain bonuses, such as "+1 Defence while stationary"."""

import re
from typing import Final, NamedTuple

from hulldown_core.documents.effects import EFFECT_READER, Effect
from hulldown_core.formats.vocabulary import FIGURES, field_named, keyword_named
from hulldown_core.text import Name, folded

_LONGEST_SENTENCE: Final = 200  # that could be a plain bonus
_MOST_WORDS_IN_LABEL: Final = 4
# A line that is indented, or starts in lower case, has only been wrapped.
_SENTENCE_END: Final = re.compile(r"(?<=[.!])\s+(?=[^a-z\s])|\n(?=[^a-z\s])")
_DASHES: Final = str.maketrans("−–", "--")

# These are matched against text without case or accents.
_ITSELF: Final = r"(?:it|this (?:tank|model|vehicle|helicopter))"
_SPEND: Final = re.compile(r"((you may )?discard( this card)? to|spend:|gasta:|descarta( esta carta)? para) ")
_SUBJECT: Final = re.compile(rf"({_ITSELF} )?(gains|gets|has) |(este (tanque|carro) )?(gana|tiene) ")
_AND: Final = re.compile(r"(?:[,;] | and | y | e )(?:and )?")
_NUMBER_FIRST: Final = re.compile(r"(?P<by>[+-] ?(?:10|\d)) (?:to |a la |al |a |de |en )?(?P<rest>.+)")
_NUMBER_AFTER: Final = re.compile(r"(?P<figure>[a-z ]+?):? (?P<by>[+-] ?(?:10|\d))(?P<rest>(?: .*)?)")
_PHASES: Final = {
    "movement": re.compile(r"(in|during) (the )?movement( phase)?|(en|durante) (la fase de |el )?movimiento"),
    "shooting": re.compile(r"(in|during) (the )?shooting( phase)?|(en|durante) (la fase de |el )?disparo"),
}
_CIRCUMSTANCES: Final = {
    "stationary": re.compile(
        rf"(while|when|if) ({_ITSELF} is )?stationary|(si esta|mientras este|estando) (parado|estacionario|inmovil)"
    ),
    "moved": re.compile(rf"(if|when) {_ITSELF} (has )?moved|while moving|si se ha movido"),
    "close-range": re.compile(
        r"((if|when) (the |its )?target( tank| model)? (is )?|(when|while) (shooting )?)?"
        r"(at|within) (close|short) range( of (the|its) target)?|a corta distancia"
    ),
}
_CRITICAL_FOR_A_HIT: Final = re.compile(
    rf"(?:{_ITSELF} |you )?(?:may |can )?upgrades? (?:an?|one|1) (?:uncancell?ed )?hit (?:in)?to a critical(?: hit)?"
)
_LOSES: Final = re.compile(rf"(?:{_ITSELF} )?(?:loses|pierde) (?:the )?(.+?)(?: keyword)?")
_REROLL: Final = re.compile(
    r"(?:(?:when|while) (?:rolling (?P<rolled>attack|defen[cs]e) dice|(?P<doing>attacking|shooting|defending)),? )?"
    rf"(?:(?:you |{_ITSELF} )?(?:may|can) )?"
    r"re-?roll (?:any |up to )?(?P<dice>an?|one|two|three|all|[1-6])(?: of)?(?: your| its)?"
    r"(?: (?P<pool>attack|defen[cs]e))? di(?:e|ce)(?P<limit>,? (?:once )?(?:per|a|each) turn)?(?: (?P<condition>.+))?"
)
_DICE: Final = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "all": "all"}
_SPRINT: Final = re.compile(r"(gain )?fast for (this|one|the) movement phase")
# A sentence that puts a bonus beside it under some condition.
_QUALIFIES: Final = re.compile(
    r"^(only|but|or|unless|until|if so|instead|lasts|(use )?once|one use|single use|solo|pero|o|hasta|una vez)\b"
    r"|\b(this|the) bonus|after (use|using)|^discard( this card)?$|esta bonificacion|un solo uso"
)
_ONLY_ON: Final = re.compile(
    r"(?:(?:this (?:card|upgrade) )?(?:can|may) only be (?:used|equipped|fitted|taken|added) (?:on|to|by)"
    r"|only (?:on|for)|solo (?:en|para)) (.+)|(.+) only"
)


class ParsedAbility(NamedTuple):
    """What is played, and the words that are left to be printed."""

    effects: tuple[Effect, ...]
    text: Name


def sentences_of(prose: str) -> list[str]:
    return [" ".join(sentence.split()) for sentence in _SENTENCE_END.split(prose) if sentence.strip()]


def read_ability(prose: Name) -> ParsedAbility:
    """Only the opening sentences are played: after other prose, a bonus may depend on what that prose said."""
    if not isinstance(prose, str):
        return ParsedAbility((), prose)
    sentences = sentences_of(prose)
    if any(_QUALIFIES.search(_plain(sentence)) for sentence in sentences):
        return ParsedAbility((), _joined(sentences))
    effects: list[dict[str, object]] = []
    unread: list[str] = []
    is_opening = True
    for sentence in sentences:
        if is_opening and (found := _effects_in(_plain(sentence))):
            effects += found
        else:
            unread.append(sentence)
            is_opening = is_opening and is_label(sentence)
    return ParsedAbility(tuple(map(EFFECT_READER.validate_python, effects)), _joined(unread))


def tanks_named_by(sentence: str) -> list[str]:
    """The tanks or kinds of tank in a restriction, such as "Bison or Ferret only"."""
    if len(sentence) <= _LONGEST_SENTENCE and (found := _ONLY_ON.fullmatch(_plain(sentence))):
        return re.split(r",? (?:and|or|y|o) |, ", found[1] or found[2])
    return []


def _plain(sentence: str) -> str:
    return folded(sentence).translate(_DASHES).rstrip(".! ")


def _joined(sentences: list[str]) -> str:
    """A line that had no full stop gets one, so that it does not run into the next."""
    ended = [sentence + "." if sentence[-1].isalnum() else sentence for sentence in sentences[:-1]]
    return " ".join(ended + sentences[-1:])


def is_label(sentence: str) -> bool:
    """Such as a nation, a crew's name or a list of tanks, all in capitals and on a line of its own."""
    names = [name.split() for name in sentence.split(",")]
    is_names = all(len(words) <= _MOST_WORDS_IN_LABEL and not any(map(str.islower, words)) for words in names)
    return is_names and sentence[-1].isalnum()


def _effects_in(sentence: str) -> list[dict[str, object]]:
    """Nothing, unless every word of it is understood."""
    if len(sentence) > _LONGEST_SENTENCE:
        return []
    if spend := _SPEND.match(sentence):
        effect = _spent_for(sentence[spend.end() :])
        return [effect | {"spend": True}] if effect else []
    if (loses := _LOSES.fullmatch(sentence)) and (keyword := keyword_named(loses[1])):
        return [{"type": "lose-keyword", "keyword": keyword}]
    if _CRITICAL_FOR_A_HIT.fullmatch(sentence):
        return [{"type": "upgrade-hits"}]
    if reroll := _reroll(sentence):
        return [reroll]
    if subject := _SUBJECT.match(sentence):
        sentence = sentence[subject.end() :]
    bonuses = [_bonus(clause) for clause in _AND.split(sentence)]
    # In "+1 Attack and +1 Defence while stationary", nothing says how far back the condition reaches.
    is_doubtful = "when" in bonuses[-1] and any("when" not in bonus for bonus in bonuses)
    return bonuses if all(bonuses) and not is_doubtful else []


def _spent_for(words: str) -> dict[str, object]:
    if _SPRINT.fullmatch(words):
        return {"type": "sprint"}
    bonus = _bonus(re.sub(r"^(gain|get|ganar) ", "", words))
    return bonus | {"type": "shell"} if bonus.get("type") == "attack" else _reroll(words)


def _reroll(words: str) -> dict[str, object]:
    found = _REROLL.fullmatch(words)
    if found is None:
        return {}
    clues = filter(None, found.group("rolled", "doing", "pool"))
    pools = {"defence" if clue.startswith("def") else "attack" for clue in clues}
    pool = pools.pop() if len(pools) == 1 else None
    condition = _condition(pool, found["condition"] or "") if pool else None
    if condition is None:
        return {}
    limit = {"once": "turn"} if found["limit"] else {}
    dice = _DICE.get(found["dice"]) or int(found["dice"])
    return {"type": "reroll", "pool": pool, "dice": dice, **limit, **condition}


def _bonus(clause: str) -> dict[str, object]:
    if found := _NUMBER_FIRST.fullmatch(clause):
        words = found["rest"].split()
    elif found := _NUMBER_AFTER.fullmatch(clause):
        words = (found["figure"] + found["rest"]).split()
    else:
        return {}
    for length in (3, 2, 1):  # of the figure's name
        figure = field_named(" ".join(words[:length]))
        if figure in FIGURES and all(map(str.isalpha, words[:length])):
            condition = _condition(figure, re.sub(r"^(die|dice|power)\b ?", "", " ".join(words[length:])))
            if condition is not None:
                return {"type": figure, "by": int(found["by"].replace(" ", "")), **condition}
    return {}


def _condition(figure: str, words: str) -> dict[str, object] | None:
    """The fields that the words after a bonus add to it; None if its effect cannot say them."""
    if not words:
        return {}
    for phase, pattern in _PHASES.items():
        if figure == "initiative" and pattern.fullmatch(words):
            return {"phase": phase}
    for circumstance, pattern in _CIRCUMSTANCES.items():
        if figure in ("attack", "defence") and pattern.fullmatch(words):
            return {"when": [circumstance]}
    return None
