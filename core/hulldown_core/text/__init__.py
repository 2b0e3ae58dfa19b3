"""Messages as a template and its values, worded in whichever language the reader asks for.

A template is English, and is also the key of its translations in the folder named for each language.
A placeholder may carry a format:

    {n:+}         a signed number: +1, −2
    {n:die|dice}  the first word when n is 1, otherwise the second
    {p:.0%}       a chance or a share: <1% and >99% rather than a false 0% or 100%
    {gap:length}  millimetres, shown as centimetres or inches
    {names:or}    a list joined with "or"; without the format, with "and"
    {parts:;}     a list joined with semicolons; likewise {parts:,}, and {parts: } for spaces
    {text:cap}    with a capital first letter
    {name:el}     in Spanish, with its article if it is a common noun; likewise {name:El}, {name:al} and {name:del}
"""

import json
import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import chain, repeat
from pathlib import Path
from string import Formatter
from typing import Literal, TypeAlias

from hulldown_core.own_files import own_files
from hulldown_core.text.articles import ARTICLE_FORMS, with_article
from hulldown_core.text.messages import Message as Message
from hulldown_core.text.messages import msg as msg

Language: TypeAlias = Literal["en", "es"]
LANGUAGES: Mapping[Language, str] = {"en": "English", "es": "Español"}
Unit: TypeAlias = Literal["cm", "in"]
UNITS: Mapping[Unit, tuple[float, int]] = {"cm": (10, 1), "in": (25.4, 2)}  # its millimetres, and the decimals shown

_PER_CENT = "\N{NO-BREAK SPACE}%"  # Spanish sets the sign apart from its number, but on the same line

# What a user wrote: the same in every language, or one text for each.
Name: TypeAlias = str | dict[str, str]


Text: TypeAlias = Message | Name


class UserError(ValueError):
    """An error whose cause can be told to a user, in any language."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return render(self.message, "en")


def render(text: Text, language: Language, unit: Unit = "cm") -> str:
    if isinstance(text, Message):
        template = translations(language).get(text.template, text.template)
        if language == "es":
            template = template.replace(" %", _PER_CENT).replace("}%", "}" + _PER_CENT)
        if "{" not in template:
            return template
        return _Wording(language, unit).vformat(template, (), text.values)
    if isinstance(text, str):
        return text
    return text.get(language) or text.get("en") or next(iter(text.values()), "")


def reworded(name: Name, language: Language, words: str) -> Name:
    """The name with new words in one language, and its other languages kept."""
    return words if isinstance(name, str) else {**name, language: words}


def folded(words: str) -> str:
    """Without case or accents, for searching."""
    return "".join(c for c in unicodedata.normalize("NFKD", words.casefold()) if not unicodedata.combining(c))


@cache
def translations(language: Language) -> Mapping[str, str]:
    pages = own_files(Path(__file__).parent / language, "*.json")
    return {key: words for page in pages for key, words in json.loads(page.read_text("utf-8")).items()}


# Spanish turns "y" into "e" before the sound of an i, and "o" into "u" before that of an o.
_SOUNDS_ALIKE = (re.compile("h?i(?![aeou])"), re.compile("h?o|8"))


_FINEST = {".0%": 0.01, ".1%": 0.001}
_FLOAT_ERROR = 1e-12


def _chance(p: float, spec: str) -> str:
    """Rounding never makes the possible look impossible, or the likely certain."""
    finest = _FINEST[spec]
    if _FLOAT_ERROR < p <= finest / 2:
        return "<" + format(finest, spec)
    if _FLOAT_ERROR < 1 - p <= finest / 2 + _FLOAT_ERROR:
        return ">" + format(1 - finest, spec)
    return format(p, spec)


class _Wording(Formatter):
    def __init__(self, language: Language, unit: Unit) -> None:
        self.language, self.unit = language, unit

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec == "cap":
            words = self.format_field(value, "")
            return words[:1].upper() + words[1:]
        if format_spec in ARTICLE_FORMS:
            names = value if isinstance(value, list | tuple) else [value]
            forms = chain([format_spec], repeat(format_spec.lower()))
            return self._list([with_article(self.format_field(name, ""), next(forms)) for name in names], "")
        if isinstance(value, Message | str | dict):
            return render(value, self.language, self.unit)
        if isinstance(value, list | tuple):
            return self._list([self.format_field(item, "") for item in value], format_spec)
        if isinstance(value, int | float):
            return self._number(value, format_spec)
        return str(value)

    def _number(self, value: float, spec: str) -> str:
        if "|" in spec:
            return spec.split("|")[value != 1]
        if spec == "length":
            millimetres, decimals = UNITS[self.unit]
            return self._number(round(value / millimetres, decimals) + 0.0, "") + "\N{NO-BREAK SPACE}" + self.unit
        spec = spec or ("d" if isinstance(value, int) else "g")
        digits = (_chance(value, spec) if spec in _FINEST else format(value, spec)).replace("-", "−")
        return digits.replace(".", ",").replace("%", _PER_CENT) if self.language == "es" else digits

    def _list(self, items: list[str], spec: str) -> str:
        if spec in (",", ";", " ") or len(items) < 2:
            return f"{spec.strip()} ".join(items)
        most, last = ", ".join(items[:-1]), items[-1]
        if self.language == "es" and _SOUNDS_ALIKE[spec == "or"].match(folded(last)):
            return f"{most} {'u' if spec == 'or' else 'e'} {last}"
        if spec == "or":
            return render(msg("{most} or {last}", most=most, last=last), self.language)
        return render(msg("{most} and {last}", most=most, last=last), self.language)
