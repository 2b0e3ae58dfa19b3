"""A platoon as a short text for a chat, which reads back as the same platoon."""

import re
from collections.abc import Iterator

from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.documents.catalog import Card, Catalog, TankType
from hulldown_core.documents.platoon import Platoon
from hulldown_core.formats.name_index import nation_named
from hulldown_core.formats.text_list.line_patterns import line_of
from hulldown_core.formats.text_list.mentions import Glossary
from hulldown_core.text import Language, Message, Text, msg, render

_PLAIN = re.compile(r"(?!(?i:total|points|not))[^\W\d_](?:[^\W_]|[ ,./()'-])*")


def verdict_lines(platoon: Platoon, catalog: Catalog) -> list[Message]:
    """The total, and each reason why it is not legal."""
    total = msg("Total: {points}/{limit} points", points=platoon.points(catalog), limit=platoon.limit)
    return [total, *(msg("NOT LEGAL: {reason}", reason=issue.message) for issue in platoon_issues(platoon, catalog))]


def list_text(platoon: Platoon, catalog: Catalog, language: Language, markdown: bool = False) -> str:
    return "\n".join(_Writer(platoon, catalog, language, markdown).lines()) + "\n"


class _Writer:
    def __init__(self, platoon: Platoon, catalog: Catalog, language: Language, markdown: bool) -> None:
        self._platoon, self._catalog, self._language, self._markdown = platoon, catalog, language, markdown
        self._glossary = Glossary(catalog)
        self._glossary.nation = platoon.nation

    def _words(self, text: Text | None) -> str:
        return render(text or "", self._language)

    def _escaped(self, words: str, special: str = r'\\“”"«»„{}') -> str:
        special += r"*_`~<>\[\]|&#" * self._markdown
        words = re.sub(f"[{special}]", r"\\\g<0>", words)
        return re.sub(r"\r\n?|\n", r"\\n", words)

    def _quoted(self, text: Text | None) -> str:
        return f"“{self._escaped(self._words(text))}”" if self._words(text) else ""

    def _bold(self, words: str) -> str:
        return f"**{words}**" if self._markdown and words else words

    def _named(self, name: str, id_: str, understood: bool) -> str:
        """The id goes with a name that would be read as something else."""
        if understood and _PLAIN.fullmatch(name):
            return name
        return f"{self._escaped(name) if name != id_ else ''} {{{self._escaped(id_)}}}".strip()

    def _ware(self, id_: str, ware: TankType | Card | None) -> tuple[str, str]:
        name = self._words(ware.name if ware else id_)
        read = [(mention.ware, mention.quantity, mention.sure) for mention in self._glossary.mentions(line_of(name))]
        return self._named(name, id_, read == [(ware, 1, True)]), f"[{ware.points if ware else 0}]"

    def lines(self) -> Iterator[str]:
        platoon, catalog, markdown = self._platoon, self._catalog, self._markdown
        name = self._words(catalog.nation(platoon.nation).name)
        understood = (found := nation_named(name, catalog)) is not None and found.id == platoon.nation
        nation = self._named(name, platoon.nation, understood and not re.search(r"[,(\d]| - ", name))
        terms = self._words(msg("{nation}, {n} points", nation=nation, n=platoon.limit))
        yield f"{self._bold(self._quoted(platoon.name))} ({terms})" if self._words(platoon.name) else self._bold(terms)
        if player := self._quoted(platoon.player):
            yield from [""] * markdown
            yield self._words(msg("Player: {name}", name=player))
        yield ""
        for entry in platoon.tanks:
            tank, points = self._ware(entry.type, catalog.tank(entry.type))
            yield " ".join(filter(None, ("-" * markdown, self._bold(tank), self._quoted(entry.name), points)))
            for card in entry.cards:
                yield " ".join(("  -" if markdown else "  +", *self._ware(card, catalog.card(card))))
            if notes := self._quoted(entry.notes):
                yield ("  - " if markdown else "  ") + self._words(msg("Notes: {text}", text=notes))
        total, *faults = map(self._words, verdict_lines(platoon, catalog))
        yield ""
        yield self._bold(total)
        for fault in faults:
            yield from [""] * markdown
            yield self._escaped(fault, r"\\{}")
