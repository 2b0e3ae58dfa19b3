"""The shapes that a line of a typed list takes, whatever it names."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from hulldown_core.text import folded

POINTS: Final = r"(?:points?|pts?|puntos?|ptos?|p)\b\.?"
LONGEST_NAME: Final = 200
_LONGEST_COUNT_AND_COST: Final = 40

# Each quotation is replaced by one private-use character, so that nothing in it is taken for punctuation.
_FIRST_PLACEHOLDER: Final = 0xE000
_MAX_PLACEHOLDERS: Final = 1000

# An escaped character, a "quotation" or an {id}.
_LITERAL: Final = re.compile(r'\\.|[“"«„](?P<quote>(?:\\.|[^\\“”"«»„])*)[”"»“]|\{(?P<id>(?:\\.|[^\\{}])*)\}')
# Any spaces, signs and numbering, such as "1. ", before the first word.
_BULLET: Final = re.compile(r"(?:[^\w(\[\"“«„{\\¿¡]|_|\d{1,2}[.)]\s)*")
_MARKUP: Final = re.compile(r"\*\*|__|[`\u200b\ufeff]|^[*_]|[*_]$")
_SEPARATOR: Final = re.compile(
    r"\+(?! ?\d+ ?\w* ?(?:[)\]]|$))"  # a plus, unless it starts a cost
    r"|[,;|&·]|\bw/|\b(?:with|con|and|y)\b"
    r"|(?:[(\[:]| [-–—/] ) ?(?=[^\W\d])(?!x ?\d)",  # a bracket, colon or dash before a word, but not before "x2"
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
    "un": 1,
    "dos": 2,
    "tres": 3,
    "cuatro": 4,
    "cinco": 5,
    "seis": 6,
}
# "2x", "x2 ", "2 " or "two ".
_COUNT_BEFORE: Final = re.compile(
    rf"(?:\(?([0-9]{{1,4}}) ?[x×*]\)?|[x×] ?([0-9]{{1,4}}) |([0-9]{{1,4}}|{'|'.join(_NUMBER_WORDS)}) )", re.IGNORECASE
)
# "x2", "(x2)" or "2x".
_COUNT_AFTER: Final = re.compile(
    r"[(\[]?(?:(?:(?<![^\W\d])x|[×*]) ?([0-9]{1,4})|\b([0-9]{1,4}) ?[x×])[)\]]*$", re.IGNORECASE
)
_COST: Final = rf"\+?\d+(?:[./]\d+)? ?(?:{POINTS})?(?: ?(?:each|ea|c/u|cada uno|total))?"
# "(32)", "- 32" or "32 pts".
_COST_AFTER: Final = re.compile(
    rf"(?:[(\[] ?{_COST} ?[)\]]|(?:[:=@–—]| -|\.\.) ?{_COST}|\b\d+ ?{POINTS}(?: each)?)[)\]]*$", re.IGNORECASE
)
# "[32]", which is always a cost, whereas "(76)" may be part of a name.
_SQUARE_COST: Final = re.compile(r"\[\d+\]$")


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

    found = _BULLET.match(raw)
    prefix = found[0] if found else ""
    bullet = prefix.replace("**", "").replace("__", "").strip()
    words = _LITERAL.sub(set_aside, raw.removeprefix(prefix))
    words = _MARKUP.sub("", words)
    return ListLine(
        raw=raw,
        words=" ".join(words.split()),
        quotes=quotes,
        id=ids[0] if ids else None,
        has_bullet=bool(bullet),
        is_nested="+" in bullet or raw.startswith(("  ", "\t")),
        is_heading=bullet.startswith("#"),
    )


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: "\n" if found[1] == "n" else found[1], text)


def segments(words: str) -> list[slice]:
    """The stretches between separators, each of which may be a name. A name can also run over several."""
    stretches = []
    start = 0
    for separator in _SEPARATOR.finditer(words):
        stretches.append(slice(start, separator.start()))
        start = separator.end()
    stretches.append(slice(start, len(words)))
    return [stretch for stretch in stretches if words[stretch].strip(" .)]")]


class CountedName(NamedTuple):
    """One way to read some words, as so many of something."""

    name: str
    quantity: int


def counted_names(words: str) -> Iterator[CountedName]:
    """Each way to read the words, with one more cost or count taken off the name each time."""
    name = words[: LONGEST_NAME + _LONGEST_COUNT_AND_COST].strip()
    name = _SQUARE_COST.sub("", name).strip()
    quantity = 1
    while True:
        yield CountedName(name, quantity)
        if cost := _COST_AFTER.search(name):
            name = name[: cost.start()]
        elif quantity == 1 and (count := _COUNT_AFTER.search(name)):
            name = name[: count.start()]
            quantity = int(count[1] or count[2])
        elif quantity == 1 and (count := _COUNT_BEFORE.match(name)):
            name = name[count.end() :]
            number = folded(count[1] or count[2] or count[3])
            quantity = _NUMBER_WORDS.get(number) or int(number)
        else:
            return
        name = name.strip(" .-–—:")


def singular(name: str) -> str:
    return re.sub(r"(?<=\w)['’]?s\b", "", name)
