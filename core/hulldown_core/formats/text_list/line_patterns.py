"""The shapes that a line of a typed list takes, whatever it names."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from hulldown_core.text import folded

POINTS: Final = r"(?:points?|pts?|puntos?|ptos?|p)\b\.?"
LONGEST_NAME: Final = 200

_LITERAL: Final = re.compile(r'\\.|[“"«„](?P<quote>(?:\\.|[^\\“”"«»„])*)[”"»“]|\{(?P<id>(?:\\.|[^\\{}])*)\}')
_BULLET: Final = re.compile(r"(?:[^\w(\[\"“«„{\\¿¡]|_|\d{1,2}[.)]\s)*")
_SEPARATOR: Final = re.compile(
    r"\+(?! ?\d+ ?\w* ?(?:[)\]]|$))|[,;|&·]|\bw/|\b(?:with|con|and|y)\b"
    r"|(?:[(\[:]| [-–—/] ) ?(?=[^\W\d])(?!x ?\d)",
    re.IGNORECASE,
)
_NUMBERS: Final = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6} | {
    "un": 1,
    "dos": 2,
    "tres": 3,
    "cuatro": 4,
    "cinco": 5,
    "seis": 6,
}
_COUNT_BEFORE: Final = re.compile(
    rf"(?:\(?([0-9]{{1,4}}) ?[x×*]\)?|[x×] ?([0-9]{{1,4}}) |([0-9]{{1,4}}|{'|'.join(_NUMBERS)}) )", re.IGNORECASE
)
_COUNT_AFTER: Final = re.compile(
    r"[(\[]?(?:(?:(?<![^\W\d])x|[×*]) ?([0-9]{1,4})|\b([0-9]{1,4}) ?[x×])[)\]]*$", re.IGNORECASE
)
_COST: Final = rf"\+?\d+(?:[./]\d+)? ?(?:{POINTS})?(?: ?(?:each|ea|c/u|cada uno|total))?"
_POINTS_AFTER: Final = re.compile(
    rf"(?:[(\[] ?{_COST} ?[)\]]|(?:[:=@–—]| -|\.\.) ?{_COST}|\b\d+ ?{POINTS}(?: each)?)[)\]]*$", re.IGNORECASE
)
_SQUARE: Final = re.compile(r"\[\d+\]$")


class Line(NamedTuple):
    """`words` has no bullet, markup or id. `marked` is for a bullet, and `under` for an indent or a plus."""

    words: str
    quotes: list[str]
    id: str | None
    marked: bool
    under: bool
    heading: bool


def line_of(raw: str) -> Line:
    """Each quotation is left as one private character, so that nothing in it is taken for punctuation."""
    quotes: list[str] = []
    ids: list[str] = []

    def lifted(found: re.Match[str]) -> str:
        if found["id"] is not None:
            ids.append(unescaped(found["id"]))
            return " "
        if found["quote"] is None:
            return found[0][1]
        quotes.append(unescaped(found["quote"]))
        return f" {chr(0xE000 + min(len(quotes) - 1, 999))} "

    bullet = found[0] if (found := _BULLET.match(raw)) else ""
    words = re.sub(r"\*\*|__|[`\u200b\ufeff]|^[*_]|[*_]$", "", _LITERAL.sub(lifted, raw[len(bullet) :]))
    sign = bullet.replace("**", "").replace("__", "").strip()
    under = "+" in sign or raw.startswith(("  ", "\t"))
    return Line(" ".join(words.split()), quotes, ids[0] if ids else None, bool(sign), under, sign.startswith("#"))


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: "\n" if found[1] == "n" else found[1], text)


def quoted_in(words: str, line: Line) -> list[str]:
    return [line.quotes[ord(c) - 0xE000] for c in words if 0 <= ord(c) - 0xE000 < len(line.quotes)]


def unquoted(words: str, line: Line, keep: bool) -> str:
    """With its quotations dropped, or kept as plain words."""
    fills = {0xE000 + number: quote if keep else "" for number, quote in enumerate(line.quotes)}
    return " ".join(words.translate(fills).split())


def segments(words: str) -> list[tuple[int, int]]:
    """Where each thing that the line names may start and end. A name can run over several."""
    cuts = [0, *(edge for found in _SEPARATOR.finditer(words) for edge in found.span()), len(words)]
    return [(start, end) for start, end in zip(cuts[::2], cuts[1::2], strict=True) if words[start:end].strip(" .)]")]


def readings(words: str) -> Iterator[tuple[str, int]]:
    """Each name and quantity that it could be, with less taken for the name each time."""
    words, count = _SQUARE.sub("", words[: LONGEST_NAME + 40].strip()).strip(), 1
    while True:
        yield words, count
        if found := _POINTS_AFTER.search(words):
            words = words[: found.start()]
        elif count == 1 and (found := _COUNT_AFTER.search(words)):
            words, count = words[: found.start()], int(found[1] or found[2])
        elif count == 1 and (found := _COUNT_BEFORE.match(words)):
            number = folded(found[1] or found[2] or found[3])
            words, count = words[found.end() :], _NUMBERS.get(number) or int(number)
        else:
            return
        words = words.strip(" .-–—:")


def singular(name: str) -> str:
    return re.sub(r"(?<=\w)['’]?s\b", "", name)
