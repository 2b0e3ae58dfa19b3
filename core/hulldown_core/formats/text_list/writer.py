"""A platoon as a short text for a chat, which reads back as the same platoon."""

import re
from collections.abc import Iterator
from typing import Final

from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.formats.name_index import nation_named
from hulldown_core.formats.text_list.line_patterns import parse_line
from hulldown_core.formats.text_list.mentions import MentionFinder, TankOrCard
from hulldown_core.text import Language, Message, Text, msg, render

# A name with no unusual signs, which does not start like a label.
_PLAIN_NAME: Final = re.compile(r"(?!(?i:total|points|not))[^\W\d_](?:[^\W_]|[ ,./()'-])*")
_BREAKS_A_TITLE: Final = re.compile(r"[,(\d]| - ")
# Characters to escape, as parts of a regular expression's class.
_BRACES: Final = r"\\{}"
_BRACES_AND_QUOTES: Final = r'\\“”"«»„{}'
_MARKDOWN_SIGNS: Final = r"*_`~<>\[\]|&#"


def verdict_lines(platoon: Platoon, catalog: Catalog) -> list[Message]:
    """The total, and each reason why it is not legal."""
    total = msg("Total: {points}/{limit} points", points=platoon.points(catalog), limit=platoon.limit)
    reasons = [msg("NOT LEGAL: {reason}", reason=issue.message) for issue in platoon_issues(platoon, catalog)]
    return [total, *reasons]


def list_text(platoon: Platoon, catalog: Catalog, language: Language, markdown: bool = False) -> str:
    return _ListWriter(platoon, catalog, language, markdown).text()


class _ListWriter:
    def __init__(self, platoon: Platoon, catalog: Catalog, language: Language, markdown: bool) -> None:
        self._platoon = platoon
        self._catalog = catalog
        self._language = language
        self._markdown = markdown
        self._finder = MentionFinder(catalog, nation=platoon.nation)

    def text(self) -> str:
        line_break = "\n\n" if self._markdown else "\n"  # Markdown would run two plain lines together
        heading = line_break.join(self._heading_lines())
        tanks = "".join(f"{line}\n" for line in self._tank_lines())
        verdict = line_break.join(self._verdict_lines())
        return f"{heading}\n\n{tanks}\n{verdict}\n"

    def _heading_lines(self) -> Iterator[str]:
        platoon = self._platoon
        terms = self._render(msg("{nation}, {n} points", nation=self._nation(), n=platoon.limit))
        if name := self._quoted(platoon.name):
            yield f"{self._bold(name)} ({terms})"
        else:
            yield self._bold(terms)
        if player := self._quoted(platoon.player):
            yield self._render(msg("Player: {name}", name=player))
        if platoon.restrictions:
            yield from map(self._render, self._restriction_lines(platoon.restrictions))

    def _restriction_lines(self, restrictions: Restrictions) -> Iterator[Message]:
        ceilings = (
            (msg("In service by"), restrictions.until),
            (msg("Most of one type"), restrictions.most_of_a_type),
            (msg("Most heroes"), restrictions.most_heroes),
        )
        for caption, most in ceilings:
            if most is not None:
                yield msg("{name}: {rule}", name=caption, rule=most)
        for id_ in restrictions.banned:
            entry = self._catalog.tank(id_) or self._catalog.card(id_)
            yield msg("{name}: {rule}", name=msg("Banned"), rule=self._entry_name(id_, entry))

    def _tank_lines(self) -> Iterator[str]:
        if self._markdown:
            tank_bullet, card_bullet, notes_bullet = "- ", "  - ", "  - "
        else:
            tank_bullet, card_bullet, notes_bullet = "", "  + ", "  "
        for tank in self._platoon.tanks:
            tank_type = self._catalog.tank(tank.type)
            parts = [self._bold(self._entry_name(tank.type, tank_type)), self._quoted(tank.name), _cost(tank_type)]
            yield tank_bullet + " ".join(filter(None, parts))
            for card_id in tank.cards:
                card = self._catalog.card(card_id)
                yield f"{card_bullet}{self._entry_name(card_id, card)} {_cost(card)}"
            if notes := self._quoted(tank.notes):
                yield notes_bullet + self._render(msg("Notes: {text}", text=notes))

    def _verdict_lines(self) -> Iterator[str]:
        total, *reasons = verdict_lines(self._platoon, self._catalog)
        yield self._bold(self._render(total))
        for reason in reasons:
            yield self._escaped(self._render(reason), _BRACES)

    def _nation(self) -> str:
        id_ = self._platoon.nation
        name = self._render(self._catalog.nation(id_).name)
        read_as = nation_named(name, self._catalog)
        reads_back = read_as is not None and read_as.id == id_ and not _BREAKS_A_TITLE.search(name)
        return self._unambiguous(name, id_, reads_back)

    def _entry_name(self, id_: str, entry: TankOrCard | None) -> str:
        name = self._render(entry.name if entry else id_)
        read_as = [(each.entry, each.quantity, each.is_exact) for each in self._finder.mentions(parse_line(name))]
        return self._unambiguous(name, id_, reads_back=read_as == [(entry, 1, True)])

    def _unambiguous(self, name: str, id_: str, reads_back: bool) -> str:
        """The name, with its id in braces if it would be read as something else."""
        if reads_back and _PLAIN_NAME.fullmatch(name):
            return name
        in_braces = "{" + self._escaped(id_) + "}"
        return in_braces if name == id_ else f"{self._escaped(name)} {in_braces}".strip()

    def _render(self, text: Text | None) -> str:
        return render(text or "", self._language)

    def _quoted(self, text: Text | None) -> str:
        words = self._render(text)
        return f"“{self._escaped(words)}”" if words else ""

    def _bold(self, words: str) -> str:
        return f"**{words}**" if self._markdown and words else words

    def _escaped(self, words: str, special: str = _BRACES_AND_QUOTES) -> str:
        if self._markdown:
            special += _MARKDOWN_SIGNS
        words = re.sub(f"[{special}]", r"\\\g<0>", words)
        return re.sub(r"\r\n?|\n", r"\\n", words)


def _cost(entry: TankOrCard | None) -> str:
    return f"[{entry.points if entry else 0}]"
