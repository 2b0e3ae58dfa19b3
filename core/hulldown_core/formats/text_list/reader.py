"""A platoon from a list as people type it. A name that is not recognised stays in it, flagged."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from math import ceil
from typing import Any, Final

from hulldown_core.documents import PlatoonFile
from hulldown_core.documents.blank import blank_platoon
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.documents.platoon import DEFAULT_LIMIT
from hulldown_core.formats.name_index import key, nation_named
from hulldown_core.formats.notes import Imported, Kind, Note, excerpt
from hulldown_core.formats.text_list.line_patterns import POINTS, Line, line_of, quoted_in, unquoted
from hulldown_core.formats.text_list.mentions import Glossary, Mention
from hulldown_core.formats.text_list.titles import OUT_OF, title_of
from hulldown_core.formats.vocabulary import slot_named
from hulldown_core.text import Message, UserError, folded, msg

MOST_CHARACTERS: Final = 200_000
MOST_TANKS: Final = 500
MOST_CARDS: Final = 100
MOST_DOUBTS: Final = 200
MOST_WORDS: Final = 5  # in a bare line that could be a name rather than chatter

_LABELS: Final = {
    "total": r"(points |grand )?total( points| cost| de puntos)?|(puntos|coste) total(es)?|suma|points|puntos",
    "limit": r"(points )?limite?( de puntos)?",
    "nation": r"nation|nacion|faction|faccion|pais",
    "name": r"name|nombre|platoon|peloton|list|lista",
    "player": r"player|jugadora?",
    "notes": r"not(e|a)s?",
    "verdict": r"not legal|no es legal",
    "section": r"tanks?|tanques?|carros?|crew|tripulacion|upgrades?|mejoras?|cards?|cartas?|heroe?s?",
}


def read_list(
    text: str, catalog: Catalog, meant: Mapping[str, str] | None = None, tick: Callable[[], object] = lambda: None
) -> Imported:
    """Reads it twice if it must: which nation it is decides what some names mean."""
    if len(text) > MOST_CHARACTERS:
        raise UserError(msg("a list can have at most {n} characters", n=MOST_CHARACTERS))
    lines = [(number, raw) for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1) if raw.strip()]
    glossary = Glossary(catalog, meant)
    reader = _Reader(lines, catalog, glossary, tick)
    if not reader.tanks and not (reader.fields.keys() >= {"nation", "limit"}):
        raise UserError(msg("no tank was found; a list has one on each line, such as “2x Sherman 76 + Tool Kit”"))
    if "nation" not in reader.fields:
        nations = Counter(ware.nation for ware in reader.wares if ware.nation != ANY_NATION)
        nation = max(nations, key=lambda name: nations[name], default=blank_platoon().nation)
        glossary.nation = nation
        reader = _Reader(lines, catalog, glossary, tick)
        reader.fields["nation"] = nation
        cause = msg("No nation is given, so it is taken to be {nation}.", nation=catalog.nation(nation).name)
        reader.notes.append(Note("guessed", "", cause))
    return reader.finished()


class _Reader:
    def __init__(
        self, lines: list[tuple[int, str]], catalog: Catalog, glossary: Glossary, tick: Callable[[], object]
    ) -> None:
        self._catalog, self._glossary = catalog, glossary
        self.fields: dict[str, Any] = {}
        self.tanks: list[dict[str, Any]] = []
        self.wares: list[TankType | Card] = []
        self.notes: list[Note] = []
        self._latest: list[dict[str, Any]] = []  # those that the next cards go on
        self._total: int | None = None
        self._indent, self._titled, self._doubts = 0, False, 0
        for self._number, self._raw in lines:
            tick()
            self._line(line_of(self._raw))

    @property
    def _place(self) -> Message:
        return msg("line {n}", n=self._number)

    def _note(self, kind: Kind, cause: Message) -> None:
        self.notes.append(Note(kind, self._place, cause))

    def _refuse(self, cause: Message) -> UserError:
        return UserError(msg("{place}: {cause}", place=self._place, cause=cause))

    def _line(self, line: Line) -> None:
        if not (key(line.words) or line.quotes or line.id) or re.fullmatch(r"\s*```\w*\s*", self._raw):
            return
        found = re.match(r"([^\W\d][^:=\d(\[]{0,30})[:=]?(.*)", line.words)
        label, rest = (folded(found[1]).strip(" -–—"), found[2].strip()) if found and not line.id else ("", "")
        kind = next((kind for kind, words in _LABELS.items() if re.fullmatch(words, label)), None)
        if kind == "section" or (found and ":" in found[0][: found.start(2)] and slot_named(label, loosely=False)):
            line = line._replace(words=re.sub(r"^(\d+ ?[:.)-]|\(\d+\):?$)", "", rest).strip())
        elif kind and (kind != "name" or ":" in line.words[: len(label) + 2]):
            self._labelled(kind, line._replace(words=rest))
            return
        mentions = []
        for mention in self._glossary.mentions(line):
            self._doubts += mention.ware is None
            if self._doubts > MOST_DOUBTS:
                raise self._refuse(msg("over {n} names are not recognised; this is hardly a list", n=MOST_DOUBTS))
            mentions.append(mention)
        if not self.tanks and self._is_title(line, mentions):
            self._title(line)
        elif self._is_chatter(line, mentions):
            self._note("skipped", msg("“{text}” names no tank or card.", text=excerpt(self._raw)))
        else:
            self._things(line, mentions)

    def _labelled(self, kind: str, line: Line) -> None:
        text = next(iter(quoted_in(line.words, line)), "") if len(line.words) == 1 else ""
        text = text or unquoted(line.words, line, keep=True)
        number = re.search(r"[0-9]{1,5}", text)
        if kind == "total" and (pair := OUT_OF.search(text)):
            self._total, self.fields["limit"] = int(pair[1]), int(pair[2])
        elif kind == "total" and number:
            self._total = int(number[0])
        elif kind == "limit" and number:
            self.fields["limit"] = int(number[0])
        elif kind == "nation" and (nation := nation_named(text, self._catalog)):
            self.fields["nation"] = self._glossary.nation = nation.id
        elif kind == "name":
            self._title(line)
        elif kind == "player":
            self.fields["player"] = text
        elif kind == "notes" and self._latest:
            for tank in self._latest:
                tank["notes"] = "\n".join(filter(None, (tank.get("notes"), text)))
        elif kind != "verdict":  # which is worked out afresh, as the points are
            self._note("skipped", msg("“{text}” was not understood.", text=excerpt(self._raw)))

    def _is_title(self, line: Line, mentions: list[Mention]) -> bool:
        if line.id is not None:
            return not self._titled and title_of(line._replace(id=None), self._catalog).limit is not None
        if not mentions or any(isinstance(mention.ware, TankType) and mention.sure for mention in mentions):
            return False
        title, first = title_of(line, self._catalog), mentions[0]
        if line.heading and not self._titled:
            return True
        like_a_tank = first.ware is not None or self._glossary.is_like_a_tank(first)
        if title.nation and "nation" not in self.fields and (title.limit or not like_a_tank):
            return True
        if like_a_tank or re.search(r"\d ?[x×]|[x×] ?\d|\+", line.words):
            return False
        limit_alone = title.limit is not None and not title.name
        return limit_alone or not (self._titled or (line.marked and not self._raw.lstrip().startswith(("*", "=", "_"))))

    def _title(self, line: Line) -> None:
        title = title_of(line, self._catalog)
        if title.name and self.fields.get("name"):
            self._note("skipped", msg("“{text}” names no tank or card.", text=excerpt(self.fields.pop("name"))))
        self.fields |= {field: value for field, value in title._asdict().items() if value not in (None, "")}
        self._titled, self._glossary.nation = True, self.fields.get("nation", self._glossary.nation)

    def _is_chatter(self, line: Line, mentions: list[Mention]) -> bool:
        if any(mention.sure for mention in mentions) or re.search(rf"\d ?([x×)\]]|{POINTS})", line.words):
            return False
        talk = line.words.endswith(("!", "?", ":")) or line.heading or len(line.words.split()) > MOST_WORDS
        return talk and (line.heading or not line.marked) and not any(map(self._glossary.is_like_a_tank, mentions))

    def _things(self, line: Line, mentions: list[Mention]) -> None:
        indent = len(self._raw) - len(self._raw.lstrip())
        under = bool(self._latest) and (indent > self._indent or self._raw.lstrip().startswith("+"))
        sign: str | None = None
        for index, mention in enumerate(mentions):
            following = mentions[index + 1].ware if index + 1 < len(mentions) else None
            if not (key(mention.typed).strip("0123456789") or mention.sure):
                if mention.call_sign and isinstance(following, TankType):
                    sign = mention.call_sign
                elif mention.call_sign and index and self._latest:
                    self._latest[0]["name"] = mention.call_sign
                elif mention.call_sign or (mention.typed and not index):
                    self._note("skipped", msg("“{text}” names no tank or card.", text=excerpt(self._raw)))
                continue
            offers = [] if mention.ware else self._glossary.perhaps(mention)
            if not (index or mention.ware or offers) and isinstance(following, TankType):
                sign = mention.typed
                self._note("guessed", msg("“{text}” is taken for a call sign.", text=sign))
                continue
            guide = mention.ware or (None if index or under or mention.sure else next(iter(offers), None))
            is_tank = isinstance(guide, TankType) if guide else not (index or under)
            if not mention.ware and index and offers and self._glossary.is_like_a_tank(mention):
                is_tank = isinstance(offers[0], TankType)
            self._account_for(mention, [ware for ware in offers if isinstance(ware, TankType) == is_tank])
            if is_tank:
                self._add_tanks(mention, mention.call_sign or sign)
                self._indent, sign = indent, None
            else:
                self._add_cards(mention)

    def _account_for(self, mention: Mention, offers: list[TankType | Card]) -> None:
        if mention.ware:
            self.wares.append(mention.ware)
            if not mention.sure:
                name = msg("{n} × {name}", n=mention.quantity, name=mention.ware.name)
                read = name if mention.quantity > 1 else mention.ware.name
                self._note("guessed", msg("“{text}” is read as {name}.", text=mention.typed, name=read))
            return
        self.wares += offers[:1] if len({ware.nation for ware in offers}) == 1 else []
        cause, names = msg("“{text}” is not in the catalog.", text=mention.typed), [ware.name for ware in offers]
        if offers and mention.fits:
            cause = msg("“{text}” could be {names:or}.", text=mention.typed, names=names)
        elif offers:
            cause = msg("{sentences: }", sentences=[cause, msg("Did you mean {names:or}?", names=names)])
        self.notes.append(Note("flagged", self._place, cause, mention.typed, tuple((w.id, w.name) for w in offers)))

    def _add_tanks(self, mention: Mention, sign: str | None) -> None:
        if len(self.tanks) + mention.quantity > MOST_TANKS:
            raise self._refuse(msg("a list can have at most {n} tanks", n=MOST_TANKS))
        if not mention.quantity:
            self._note("skipped", msg("“{text}” has a quantity of 0.", text=mention.typed))
        kind, first = mention.ware.id if mention.ware else mention.typed, len(self.tanks) + 1
        named = {"name": sign} if sign else {}
        self._latest = [
            {"id": f"tank-{first + n}", "type": kind, "cards": [], **named} for n in range(mention.quantity)
        ]
        self.tanks += self._latest

    def _add_cards(self, mention: Mention) -> None:
        count, several = mention.quantity, len(self._latest) > 1
        if not self._latest:
            self._note("skipped", msg("“{text}” is a card, with no tank above it.", text=mention.typed))
        elif not count:
            self._note("skipped", msg("“{text}” has a quantity of 0.", text=mention.typed))
        elif several:
            count = 1 if count == len(self._latest) else count
            self._note("guessed", msg("Each of the {n} tanks gets “{text}”.", n=len(self._latest), text=mention.typed))
        for tank in self._latest:
            if len(tank["cards"]) + count > MOST_CARDS:
                raise self._refuse(msg("a tank can have at most {n} cards", n=MOST_CARDS))
            tank["cards"] += [mention.ware.id if mention.ware else mention.typed] * count

    def finished(self) -> Imported:
        platoon: PlatoonFile = blank_platoon().changed(**self.fields, tanks=self.tanks)
        points = platoon.points(self._catalog)
        if "limit" not in self.fields:
            platoon = platoon.changed(limit=min(100_000, DEFAULT_LIMIT * max(1, ceil(points / DEFAULT_LIMIT))))
            self.notes.append(Note("guessed", "", msg("No limit is given, so it is set to {n}.", n=platoon.limit)))
        if self._total not in (None, points):
            cause = msg("The list says {typed} points, but it comes to {n}.", typed=self._total, n=points)
            self.notes.append(Note("flagged", "", cause))
        return Imported(platoon, self.notes)
