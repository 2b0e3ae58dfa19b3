"""The shapes that a line of a typed list takes, whatever it names."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from hulldown_core.formats.rosters.roster import BBCODE, without_sender
from hulldown_core.text import folded

POINTS: Final = r"(?:points?|pts?|puntos?|ptos?|p)\b\.?"
COMMA: Final = r",(?! ?(?:[\d.]{1,4} ?[cm]m\b|ausf|obr\b))"  # but not in "8,8 cm" or "Panther, Ausf. G"
LONGEST_NAME: Final = 200
_LONGEST_COUNT_AND_COST: Final = 40
_MOST_COUNTS_AND_COSTS: Final = 6  # at one end of a name
_AROUND_A_NAME: Final = " .-–—:|"

# Each quotation is replaced by one private-use character, so that nothing in it is taken for punctuation.
_FIRST_PLACEHOLDER: Final = 0xE000
_MAX_PLACEHOLDERS: Final = 1000

# An escaped character, a "quotation" or an {id}.
_LITERAL: Final = re.compile(r'\\.|[“"«„](?P<quote>(?:\\.|[^\\“”"«»„])*)[”"»“]|\{(?P<id>(?:\\.|[^\\{}])*)\}')
# Any spaces, signs and numbering, such as "1. ", "#1 " or a keycap emoji, before the first word.
_BULLET: Final = re.compile(r"(?:#\d{1,2}[ :.]|\d\ufe0f?\u20e3|[^\w(\[\"“«„{\\¿¡]|_|\d{1,2}[.)]\s)*")
_MARKUP: Final = re.compile(r"\*\*|__|[`\u200b\ufeff]|^[*_]|[*_]$|\+\++$|(?<=\w)[*_](?= \D)")
_BETWEEN_CELLS: Final = re.compile(r"(?<=\S)\t+(?=\S)")
_LEAD_IN: Final = re.compile(
    r"^(?:(?:hi|hey|hello|hola|buenas)(?: \w+){0,2}[,!.] )?"
    r"(?:i(?:['’]m| am|['’]ll| will)? (?:be |thinking of |going to )?(?:bring|tak|runn?|field|play)(?:e|ing)?:?"
    r"|(?:yo )?(?:llevo|llevaré|voy con|juego con|voy a llevar|pienso llevar):?"
    r"|(?:my|mi) (?:lista?|platoon|pelotón):) ",
    re.IGNORECASE,
)
# Words that add nothing: that a tank has no cards, or that each of several has them.
_FILLER: Final = re.compile(
    r"(?:(?<=[ (\[])(?:(?:with )?no (?:upgrades|cards|crew)|sin (?:mejoras|cartas|nada)|a pelo|naked|stock|bare|vanilla"
    r"|(?:on |for )?(?:each|both)|(?:en |para )?(?:cada uno|ambos))|(?:^|(?<=: ))(?:none|nothing|ningun[oa]|nada))"
    r"(?= ?(?:[,;.()\[\]]|[-–—] |with |con |$))",
    re.IGNORECASE,
)
_SEPARATOR: Final = re.compile(
    r"\+(?! ?\d+ ?\w* ?(?:[)\]]|$))"  # a plus, unless it starts a cost
    rf"|{COMMA}|[;|&·]|\bw/|\b(?:with|con|and|y|mit|und|plus|más|has|lleva|(?:commanded|led) by)\b| -?> | → "
    # A bracket, colon or dash before a word or "2x Scout", but not before "x2", nor in "38(t)".
    rf"|(?:[(\[:]| [-–—/=] ) ?(?=(?:['\u2018]|\d ?[x×] ?|\d (?!{POINTS}))?[^\W\d])(?!x ?\d|\w\))",
    re.IGNORECASE,
)
_NUMBER_WORDS: Final = {
    "a": 1,
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "an": 1,
    "un": 1,
    "una": 1,
    "dos": 2,
    "tres": 3,
    "cuatro": 4,
    "cinco": 5,
    "seis": 6,
}
# "2x", "2 off ", "x2 ", "a pair of " or "two ".
_COUNT_BEFORE: Final = re.compile(
    r"\(?([0-9]{1,4})(?: ?[x×*]\)?| off? )|[x×] ?([0-9]{1,4}) |(?:(?:a )?(?:pair|couple) of|(?:un )?par de) "
    rf"|({'|'.join(_NUMBER_WORDS)}) ",
    re.IGNORECASE,
)
# "33 pts" or "[33]".
_COST_BEFORE: Final = re.compile(rf"[(\[]?[+−-]?\d+ ?{POINTS}[)\]]?(?=[ :])|\[[−-]?\d+\]", re.IGNORECASE)
# "33 ", "33 - " or "(33) ", which may be a cost or a count.
_NUMBER_BEFORE: Final = re.compile(r"\(?(?P<number>[0-9]{1,4})(?:(?P<sign> ?[-–—:=)|,;/])(?!\d)| )")
# "x2", "(x2)" or "2x".
_COUNT_AFTER: Final = re.compile(
    r"[(\[]?(?:(?:(?<![^\W\d])x|[×*]) ?([0-9]{1,4})|\b([0-9]{1,4}) ?[x×])[)\]]*$", re.IGNORECASE
)
_COST: Final = rf"[+−-]?\d+(?:[./]\d+)? ?(?:{POINTS})?(?: ?(?:each|ea|c/u|cada uno|total))?"
# "(32)", "- 32" or "32 pts".
_COST_AFTER: Final = re.compile(
    rf"(?:[(\[] ?{_COST} ?[)\]]|(?:[:=@–—,;|]| -|\.\.) ?{_COST}"
    rf"|(?: (?:at?|for|por) |−|\b)\d+ ?{POINTS}(?: each)?)[)\]]*$",
    re.IGNORECASE,
)
# "[32]", which is always a cost, whereas "(76)" may be part of a name.
_SQUARE_COST: Final = re.compile(r"\[[−-]?\d+\]$")


class ListLine(NamedTuple):
    """A line of a list, with its layout taken apart from its words."""

    raw: str
    words: str  # with no bullet, markup or id, and with a placeholder for each quotation
    quotes: list[str]
    id: str | None  # given in braces
    has_bullet: bool
    is_nested: bool  # by an indent or a plus
    is_heading: bool  # in Markdown

    @property
    def indent(self) -> int:
        return len(self.raw) - len(self.raw.lstrip())

    def starts_with(self, *signs: str) -> bool:
        return self.raw.lstrip().startswith(signs)

    def quotes_in(self, words: str) -> list[str]:
        """The quotations in a part of its words."""
        numbers = [ord(character) - _FIRST_PLACEHOLDER for character in words]
        return [self.quotes[number] for number in numbers if 0 <= number < len(self.quotes)]

    def with_quotes(self, words: str) -> str:
        """A part of its words, with the quotations put back as plain words."""
        return _fill_placeholders(words, self.quotes)

    def without_quotes(self, words: str) -> str:
        return _fill_placeholders(words, [""] * len(self.quotes))


def _fill_placeholders(words: str, texts: list[str]) -> str:
    table = dict(enumerate(texts, _FIRST_PLACEHOLDER))
    return " ".join(words.translate(table).split())


def parse_line(raw: str) -> ListLine:
    quotes: list[str] = []
    ids: list[str] = []

    def set_aside(literal: re.Match[str]) -> str:
        if literal["id"] is not None:
            ids.append(_unescaped(literal["id"]))
            return " "
        if literal["quote"] is not None:
            placeholder = chr(_FIRST_PLACEHOLDER + min(len(quotes), _MAX_PLACEHOLDERS - 1))
            quotes.append(_unescaped(literal["quote"]))
            return f" {placeholder} "
        return literal[0].removeprefix("\\")

    raw = BBCODE.sub("", without_sender(raw)).replace("[*]", "* ")
    found = _BULLET.match(raw)
    prefix = found[0] if found else ""
    bullet = prefix.replace("**", "").replace("__", "").strip()
    words = _LITERAL.sub(set_aside, raw.removeprefix(prefix))
    words = _LEAD_IN.sub("", _MARKUP.sub("", _BETWEEN_CELLS.sub(" | ", words)))
    return ListLine(
        raw=raw,
        words=" ".join(words.split()),
        quotes=quotes,
        id=ids[0] if ids else None,
        has_bullet=bool(bullet),
        is_nested="+" in bullet or raw.startswith(("  ", "\t")),
        is_heading=bullet.startswith("#") and not bullet[1:2].isdigit(),
    )


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: "\n" if found[1] == "n" else found[1], text)


def without_filler(line: ListLine) -> ListLine:
    words = re.sub(r"\(\)|\[\]| [-–—] *$", "", _FILLER.sub("", line.words))
    return line._replace(words=" ".join(words.split()))


def segments(words: str) -> list[slice]:
    """The stretches between separators, each of which may be a name. A name can also run over several."""
    stretches = []
    start = 0
    number = _COST_BEFORE.match(words) or _NUMBER_BEFORE.match(words)  # which belongs to the name after its dash
    first_name = len(words) - len(words[number.end() :].lstrip(" -–—:|")) if number else 0
    for separator in _SEPARATOR.finditer(words, first_name):
        stretches.append(slice(start, separator.start()))
        start = separator.end()
    stretches.append(slice(start, len(words)))
    return [stretch for stretch in stretches if words[stretch].strip(" .)]")]


class LeadingNumber(NamedTuple):
    """A number before a name, with no "x" or "pts" to say what it is."""

    number: int
    is_set_apart: bool  # by a dash, a colon or brackets


class CountedName(NamedTuple):
    """One way to read some words, as so many of something."""

    name: str
    quantity: int
    leading: LeadingNumber | None = None


def counted_names(words: str) -> Iterator[CountedName]:
    """Each way to read the words, the barest last. The end goes last, since "(85)" may be part of a name."""
    name = words[: LONGEST_NAME + _LONGEST_COUNT_AND_COST].strip(" :")
    for shortened in _without_endings(CountedName(_SQUARE_COST.sub("", name).strip(), 1)):
        yield from _without_beginnings(shortened)


def _without_endings(reading: CountedName) -> Iterator[CountedName]:
    """With one more cost or count taken off its end each time."""
    name, quantity, _ = reading
    for _ in range(_MOST_COUNTS_AND_COSTS):
        yield CountedName(name, quantity)
        if cost := _COST_AFTER.search(name):
            name = name[: cost.start()]
        elif quantity == 1 and (count := _COUNT_AFTER.search(name)):
            name = name[: count.start()]
            quantity = int(count[1] or count[2])
        else:
            return
        name = name.strip(_AROUND_A_NAME)


def _without_beginnings(reading: CountedName) -> Iterator[CountedName]:
    """With one more cost or count taken off its start each time."""
    name, quantity, leading = reading
    for _ in range(_MOST_COUNTS_AND_COSTS):
        yield CountedName(name, quantity, leading)
        if quantity == 1 and (count := _COUNT_BEFORE.match(name)):
            name = name[count.end() :]
            number = folded(count[1] or count[2] or count[3] or "dos")
            quantity = _NUMBER_WORDS.get(number) or int(number)
        elif cost := _COST_BEFORE.match(name):
            name = name[cost.end() :]
        elif leading is None and (bare := _NUMBER_BEFORE.match(name)):
            name = name[bare.end() :]
            leading = LeadingNumber(int(bare["number"]), bool(bare["sign"]))
        elif quantity == 1 and re.match(r"[1-9] ", name):  # after a cost, as in "50 - 2 Sherman 76"
            name, quantity = name[2:], int(name[0])
        else:
            return
        name = name.strip(_AROUND_A_NAME)


def singular(name: str) -> str:
    return re.sub(r"(?<=[\w)])['’]?s\b", "", name)
