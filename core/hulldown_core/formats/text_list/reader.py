"""A platoon from a list as people type it. A name that is not recognised stays in it, flagged.

Each line is one of four things: a labelled fact, the title, chatter, or tanks and cards.
"""

import re
from collections.abc import Callable, Mapping
from string import digits
from typing import Final

from hulldown_core.documents.catalog import Catalog, TankType
from hulldown_core.formats.name_index import name_key, nation_named
from hulldown_core.formats.notes import Imported, excerpt
from hulldown_core.formats.text_list.labels import LabelKind, split_label
from hulldown_core.formats.text_list.line_patterns import POINTS, ListLine, parse_line
from hulldown_core.formats.text_list.mentions import Mention, MentionFinder, TankOrCard
from hulldown_core.formats.text_list.platoon_draft import PlatoonDraft
from hulldown_core.formats.text_list.titles import POINTS_OF_LIMIT, parse_title
from hulldown_core.text import UserError, msg

MAX_CHARACTERS: Final = 200_000
MAX_UNRECOGNISED: Final = 200
MAX_WORDS_IN_NAME: Final = 5  # a bare line with more is chatter

_CODE_FENCE: Final = re.compile(r"\s*```\w*\s*")
_COUNT_OR_PLUS: Final = re.compile(r"\d ?[x×]|[x×] ?\d|\+")
_COUNT_OR_COST: Final = re.compile(rf"\d ?([x×)\]]|{POINTS})")


def read_list(
    text: str, catalog: Catalog, answers: Mapping[str, str] | None = None, tick: Callable[[], object] = lambda: None
) -> Imported:
    """Reads it twice if it must: which nation it is decides what some names mean."""
    if len(text) > MAX_CHARACTERS:
        raise UserError(msg("a list can have at most {n} characters", n=MAX_CHARACTERS))
    finder = MentionFinder(catalog, answers)
    platoon = _ListReader(catalog, finder).read(text, tick)
    if not platoon.has_tanks and (platoon.nation is None or platoon.limit is None):
        raise UserError(msg("no tank was found; a list has one on each line, such as “2x Sherman 76 + Tool Kit”"))
    if platoon.nation is None:
        nation = platoon.likeliest_nation()
        finder.nation = nation
        platoon = _ListReader(catalog, finder).read(text, tick)
        platoon.assume_nation(nation)
    return platoon.build()


class _ListReader:
    """One pass over a list, which decides what each line is."""

    def __init__(self, catalog: Catalog, finder: MentionFinder) -> None:
        self._catalog = catalog
        self._finder = finder
        self._platoon = PlatoonDraft(catalog)
        self._has_title = False
        self._tank_indent = 0  # of the latest line with a tank
        self._unrecognised = 0

    def read(self, text: str, tick: Callable[[], object]) -> PlatoonDraft:
        for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
            if raw.strip():
                tick()
                self._platoon.place = msg("line {n}", n=number)
                self._read_line(parse_line(raw))
        return self._platoon

    def _read_line(self, line: ListLine) -> None:
        says_something = name_key(line.words) or line.quotes or line.id
        if not says_something or _CODE_FENCE.fullmatch(line.raw):
            return
        if labelled := split_label(line):
            line = labelled.rest
            if labelled.kind != "section":
                self._read_fact(labelled.kind, line)
                return
        mentions = self._mentions(line)
        if not self._platoon.has_tanks and self._is_title(line, mentions):
            self._read_title(line)
        elif self._is_chatter(line, mentions):
            self._skip(line.raw)
        else:
            self._read_tanks_and_cards(line, mentions)

    def _mentions(self, line: ListLine) -> list[Mention]:
        mentions = []
        for mention in self._finder.mentions(line):
            if mention.entry is None:
                self._unrecognised += 1
            if self._unrecognised > MAX_UNRECOGNISED:
                cause = msg("over {n} names are not recognised; this is hardly a list", n=MAX_UNRECOGNISED)
                raise self._platoon.error(cause)
            mentions.append(mention)
        return mentions

    def _skip(self, text: str) -> None:
        self._platoon.note("skipped", msg("“{text}” names no tank or card.", text=excerpt(text)))

    def _set_nation(self, nation: str) -> None:
        self._platoon.nation = nation
        self._finder.nation = nation

    def _read_fact(self, kind: LabelKind, line: ListLine) -> None:
        platoon = self._platoon
        text = _free_text(line)
        number = re.search(r"[0-9]{1,5}", text)
        match kind:
            case "total" if both := POINTS_OF_LIMIT.search(text):
                platoon.stated_total = int(both[1])
                platoon.limit = int(both[2])
            case "total" if number:
                platoon.stated_total = int(number[0])
            case "limit" if number:
                platoon.limit = int(number[0])
            case "nation" if nation := nation_named(text, self._catalog):
                self._set_nation(nation.id)
            case "name":
                self._read_title(line)
            case "player":
                platoon.player = text
            case "notes" if platoon.has_current_tank:
                platoon.add_tank_notes(text)
            case "verdict":
                pass  # it is worked out afresh, as the points are
            case _:
                platoon.note("skipped", msg("“{text}” was not understood.", text=excerpt(line.raw)))

    def _is_title(self, line: ListLine, mentions: list[Mention]) -> bool:
        """For a line above the first tank. The title may take several lines, such as a name and then a limit."""
        if line.id is not None:  # a nation's, if the line has a limit, and otherwise a tank's
            return not self._has_title and parse_title(line._replace(id=None), self._catalog).limit is not None
        if not mentions or any(mention.is_tank and mention.is_exact for mention in mentions):
            return False
        if line.is_heading and not self._has_title:
            return True

        title = parse_title(line, self._catalog)
        may_be_an_entry = mentions[0].entry is not None or self._finder.resembles_a_tank(mentions[0])
        gives_the_nation = title.nation and self._platoon.nation is None
        if gives_the_nation and (title.limit or not may_be_an_entry):
            return True
        if may_be_an_entry or _COUNT_OR_PLUS.search(line.words):
            return False
        if title.limit is not None and not title.name:
            return True
        is_an_item = line.has_bullet and not line.starts_with("*", "=", "_")  # which may be emphasis
        return not self._has_title and not is_an_item

    def _read_title(self, line: ListLine) -> None:
        platoon = self._platoon
        title = parse_title(line, self._catalog)
        self._has_title = True
        if title.name:
            if platoon.name:
                self._skip(platoon.name)
            platoon.name = title.name
        if title.nation:
            self._set_nation(title.nation)
        if title.limit is not None:
            platoon.limit = title.limit

    def _is_chatter(self, line: ListLine, mentions: list[Mention]) -> bool:
        if any(mention.is_exact for mention in mentions) or _COUNT_OR_COST.search(line.words):
            return False
        is_a_sentence = line.words.endswith(("!", "?", ":")) or len(line.words.split()) > MAX_WORDS_IN_NAME
        if line.is_heading or (is_a_sentence and not line.has_bullet):
            return not any(self._finder.resembles_a_tank(mention) for mention in mentions)
        return False

    def _read_tanks_and_cards(self, line: ListLine, mentions: list[Mention]) -> None:
        platoon = self._platoon
        under_a_tank = platoon.has_current_tank and (line.indent > self._tank_indent or line.starts_with("+"))
        call_sign: str | None = None  # for the next tank on the line
        for index, mention in enumerate(mentions):
            is_first = index == 0
            before_a_tank = index + 1 < len(mentions) and mentions[index + 1].is_tank

            if _is_nameless(mention):
                if mention.call_sign and before_a_tank:
                    call_sign = mention.call_sign
                elif mention.call_sign and not is_first and platoon.has_current_tank:
                    platoon.set_call_sign(mention.call_sign)
                elif mention.call_sign or (mention.typed and is_first):
                    self._skip(line.raw)
                continue

            suggestions = [] if mention.entry else self._finder.suggestions(mention)
            if is_first and before_a_tank and not (mention.entry or suggestions):  # as in "Anton - Puma"
                call_sign = mention.typed
                platoon.note("guessed", msg("“{text}” is taken for a call sign.", text=call_sign))
            elif self._counts_as_tank(mention, suggestions, is_first, under_a_tank):
                tanks: list[TankOrCard] = [entry for entry in suggestions if isinstance(entry, TankType)]
                platoon.add_tanks(mention, tanks, mention.call_sign or call_sign)
                self._tank_indent = line.indent
                call_sign = None
            else:
                cards: list[TankOrCard] = [entry for entry in suggestions if not isinstance(entry, TankType)]
                platoon.add_cards(mention, cards)

    def _counts_as_tank(
        self, mention: Mention, suggestions: list[TankOrCard], is_first: bool, under_a_tank: bool
    ) -> bool:
        """A name that is not recognised is a tank or a card by where it stands, and by what it is most like."""
        if mention.entry:
            return mention.is_tank
        most_like_a_tank = bool(suggestions) and isinstance(suggestions[0], TankType)
        if not is_first:
            return most_like_a_tank and self._finder.resembles_a_tank(mention)
        if under_a_tank:
            return False
        return most_like_a_tank or mention.is_exact or not suggestions


def _is_nameless(mention: Mention) -> bool:
    """It is at most a number or a quotation."""
    return not mention.is_exact and not name_key(mention.typed).strip(digits)


def _free_text(line: ListLine) -> str:
    """The line's words. A quotation that is all of them keeps its spaces and line breaks."""
    quotes = line.quotes_in(line.words)
    if quotes and len(line.words) == 1:
        return quotes[0]
    return line.with_quotes(line.words)
