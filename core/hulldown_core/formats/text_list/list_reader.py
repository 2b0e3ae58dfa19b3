"""One pass over a list. Each line is a labelled fact, the title, a heading, chatter, or tanks and cards."""

import re
from collections.abc import Callable, Iterable
from typing import Final

from hulldown_core.documents.catalog import Card, Catalog, TankType
from hulldown_core.documents.platoon import DEFAULT_LIMIT
from hulldown_core.formats.name_index import name_key, nation_named
from hulldown_core.formats.notes import Note, excerpt
from hulldown_core.formats.rosters.roster import PlacedLine
from hulldown_core.formats.text_list.asides import is_a_courtesy, is_no_part_of_a_list
from hulldown_core.formats.text_list.labels import LabelKind, split_label
from hulldown_core.formats.text_list.leading_number import read_leading_number
from hulldown_core.formats.text_list.line_patterns import POINTS, ListLine, parse_line
from hulldown_core.formats.text_list.mentions import Mention, MentionFinder, TankOrCard
from hulldown_core.formats.text_list.platoon_draft import PlatoonDraft
from hulldown_core.formats.text_list.titles import POINTS_OF_LIMIT, parse_title
from hulldown_core.text import msg

MAX_UNRECOGNISED: Final = 200
MAX_WORDS_IN_NAME: Final = 5  # a bare line with more is chatter
_LEAST_ODD_LIMIT: Final = 40  # a lesser number that is not round is a tank's cost

_CODE_FENCE: Final = re.compile(r"\s*```\w*\s*")
_SUBUNIT: Final = re.compile(r"(?:\d\S{0,3} )?(?:platoon|section|troop|pelot[oó]n|secci[oó]n)(?: \w)?", re.IGNORECASE)
_ONLY_POINTS: Final = re.compile(rf"([0-9]{{1,4}}[05]) ?({POINTS})?", re.IGNORECASE)
_ONE_OF_THEM: Final = re.compile(r"1|one|another|the other|uno|(?:el )?otro", re.IGNORECASE)
# The community's data has an entry for each seat, which holds the card.
_SEAT: Final = re.compile(r"commander|gunner|driver|loader|radio.?op(?:erator)?|crewman", re.IGNORECASE)
_FRAMED: Final = re.compile(r"\s*([-=*_~#]{2,})[^-=*_~#]{1,80}[-=*_~#]{2,}:?\s*|\s*\[[^\d\]]{1,80}\]\s*")
_COUNT_OR_PLUS: Final = re.compile(r"\d ?[x×]|[x×] ?\d|\+")
_COUNT_OR_COST: Final = re.compile(rf"\d ?([x×)\]]|{POINTS})")


class ListReader:
    """Decides what each line is. A roster's lines have no title among them, and no chatter."""

    def __init__(self, catalog: Catalog, finder: MentionFinder, is_roster: bool) -> None:
        self._catalog = catalog
        self._finder = finder
        self._is_roster = is_roster
        self._platoon = PlatoonDraft(catalog)
        self._has_title = False
        self._heading: PlacedLine | None = None  # until a tank comes under it
        self._tank_indent = 0  # of the latest line with a tank
        self._next_number: int | None = 1  # while each tank has its place in the list before it
        self._unrecognised = 0

    def read(self, lines: Iterable[PlacedLine], tick: Callable[[], object]) -> PlatoonDraft:
        for place, raw in lines:
            tick()
            self._platoon.place = place
            self._read_line(parse_line(raw))
        self._start_heading(None)
        return self._platoon

    def _read_line(self, line: ListLine) -> None:
        if not _says_something(line) or _CODE_FENCE.fullmatch(line.raw):
            return
        if is_no_part_of_a_list(line):
            self._set_aside(line)
            return
        if self._platoon.has_tanks and POINTS_OF_LIMIT.fullmatch(line.words):
            self._read_fact("total", line)
            return
        if labelled := split_label(line):
            if labelled.kind == "group":
                self._start_heading(line.words.removesuffix(labelled.rest.words))
            line = labelled.rest
            if labelled.kind not in ("section", "group"):
                self._read_fact(labelled.kind, line)
                return
            if not _says_something(line):
                return
        may_be_the_title = not (self._is_roster or self._platoon.has_tanks)
        if may_be_the_title:
            line = self._after_a_title(line)
        mentions = self._mentions(line)
        if self._is_small_talk(line, mentions):
            self._set_aside(line)
        elif may_be_the_title and self._is_title(line, mentions):
            self._read_title(line)
            self._doubt_the_name(line)
        elif self._gives_only_terms(line, mentions):
            self._read_late_terms(line)
        elif self._is_heading(line, mentions):
            self._start_heading(line.with_quotes(line.words))
        elif self._is_chatter(line, mentions):
            self._set_aside(line)
        else:
            self._read_tanks_and_cards(line, mentions)

    def _mentions(self, line: ListLine) -> list[Mention]:
        mentions = []
        for mention in self._finder.mentions(line):
            if self._is_roster and not mention.is_exact and _SEAT.fullmatch(mention.typed):
                continue
            if self._is_roster:
                mention = self._finder.despite_a_typo(mention)
            if mention.entry is None:
                self._unrecognised += 1
            if self._unrecognised > MAX_UNRECOGNISED:
                cause = msg("over {n} names are not recognised; this is hardly a list", n=MAX_UNRECOGNISED)
                raise self._platoon.error(cause)
            mentions.append(mention)
        return mentions

    def _skip(self, text: str) -> None:
        self._platoon.note("skipped", msg("“{text}” names no tank or card.", text=excerpt(text)))

    def _set_aside(self, line: ListLine) -> None:
        self._platoon.note("skipped", msg("“{text}” is not taken for part of the list.", text=excerpt(line.raw)))

    def _set_nation(self, nation: str) -> None:
        self._platoon.nation = nation
        self._finder.nation = nation

    def _read_fact(self, kind: LabelKind, line: ListLine) -> None:
        platoon = self._platoon
        text = _free_text(line)
        number = re.search(r"[0-9]{1,5}", text)
        sign = -1 if re.match(r"\W*−[0-9]", text) else 1  # a hyphen here is more likely a dash
        is_a_round_number = number and int(number[0]) % 5 == 0 and not POINTS_OF_LIMIT.search(text)
        if kind == "points":  # above the tanks, it is what there is to spend
            kind = "limit" if is_a_round_number and platoon.limit is None and not platoon.has_tanks else "total"
        match kind:
            case "total" if both := POINTS_OF_LIMIT.search(text):
                platoon.stated_total = sign * int(both[1])
                platoon.limit = int(both[2])
            case "total" if number:
                platoon.stated_total = sign * int(number[0])
            case "limit" if number:
                platoon.limit = int(number[0])
            case "nation" if nation := nation_named(text, self._catalog):
                self._set_nation(nation.id)
            case "name" if self._names_tanks(line):  # "List: 2x Panther, Puma"
                self._read_tanks_and_cards(line, self._mentions(line))
            case "name":
                self._read_title(line)
            case "player":
                platoon.player = text
            case "notes" if platoon.has_current_tank:
                platoon.add_tank_notes(text)
            case "until" if year := re.search(r"\b[1-9][0-9]{0,3}\b", text):
                platoon.restrict(until=int(year[0]))
            case "most_of_a_type" | "most_heroes" if number:
                platoon.restrict(**{kind: int(number[0])})
            case "banned":
                for mention in self._mentions(line):
                    platoon.ban(mention)
            case "verdict":
                pass  # it is worked out afresh, as the points are
            case _:
                platoon.note("skipped", msg("“{text}” was not understood.", text=excerpt(line.raw)))

    def _names_tanks(self, line: ListLine) -> bool:
        """Several, so that it is no name of a list."""
        return sum(each.quantity for each in self._finder.mentions(line) if each.is_tank and each.is_exact) > 1

    def _after_a_title(self, line: ListLine) -> ListLine:
        """Reads the title of a list on one line, as in "US, 50 points: 2x Sherman 75", and gives the rest."""
        head, _, tail = line.words.partition(": ")
        title, rest = line._replace(words=head), line._replace(words=tail)
        if not any(mention.is_tank or mention.matches for mention in self._finder.mentions(rest)):
            return line
        found = parse_title(title, self._catalog)
        if not (found.nation or found.limit) or not self._is_title(title, self._mentions(title)):
            return line
        self._read_title(title)
        return rest

    def _is_title(self, line: ListLine, mentions: list[Mention]) -> bool:
        """For a line above the first tank. The title may take several lines, such as a name and then a limit."""
        if line.id is not None:  # a nation's, if the line has a limit, and otherwise a tank's
            return not self._has_title and parse_title(line._replace(id=None), self._catalog).limit is not None
        if not mentions:
            return False
        title = parse_title(line, self._catalog)
        known = [mention.entry for mention in mentions if mention.entry and mention.is_exact]
        if any(isinstance(entry, TankType) for entry in known):  # "Tigers, Germany, 100 points" is still a title
            least = 0 if self._finder.is_a_bare_plural(mentions[0]) else 2 * known[0].points
            has_terms = title.nation and title.limit and title.limit > least
            return bool(has_terms) and len(mentions) > len(known) == 1 and not self._has_title
        if line.is_heading and not self._has_title:
            return True

        may_be_an_entry = mentions[0].entry is not None or self._finder.resembles_a_tank(mentions[0])
        gives_the_nation = title.nation and self._platoon.nation is None
        if gives_the_nation and (title.limit or not may_be_an_entry):
            return True
        has_cards = any(isinstance(entry, Card) for entry in known)
        if may_be_an_entry or has_cards or _COUNT_OR_PLUS.search(line.words):
            return False
        if title.limit is not None and not title.name:
            return True
        if title.limit is not None and title.limit < _LEAST_ODD_LIMIT and title.limit % 10:  # "Hetzer (14)"
            return False
        is_an_item = line.has_bullet and not line.starts_with("*", "=", "_", "++", "--")  # which may be emphasis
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

    def _doubt_the_name(self, line: ListLine) -> None:
        """A name alone, or with a number, may be a tank that the catalog lacks."""
        title = parse_title(line, self._catalog)
        if not title.name or line.quotes or line.is_heading:
            return
        if title.nation and title.limit and not self._finder.resembles_a_tank(Mention(title.name, 1, None)):
            return
        cause = msg("“{text}” is taken for the list's title, and not for a tank.", text=excerpt(line.words))
        self._platoon.note("guessed", cause)

    def _gives_only_terms(self, line: ListLine, mentions: list[Mention]) -> bool:
        """A nation, a limit or both, below the title. A lesser number of points is the cost of what is above it."""
        if self._is_roster or line.id or any(mention.entry and not _is_nameless(mention) for mention in mentions):
            return False
        if points := _ONLY_POINTS.fullmatch(line.words):
            may_be_the_limit = self._platoon.limit is None and (points[2] or not self._platoon.has_tanks)
            return bool(may_be_the_limit) and int(points[1]) >= max(DEFAULT_LIMIT, self._platoon.points())
        title = parse_title(line, self._catalog)
        return bool(title.nation and (title.limit or not title.name) and not line.has_bullet)

    def _read_late_terms(self, line: ListLine) -> None:
        platoon, title = self._platoon, parse_title(line, self._catalog)
        if line.words.isdigit():
            self._read_fact("limit", line)
        elif platoon.nation is None or (title.nation in (None, platoon.nation) and platoon.limit is None):
            self._read_title(line)
        else:
            cause = msg("“{text}” may start another list. Its tanks join this platoon.", text=excerpt(line.words))
            platoon.note("flagged", cause)

    def _is_small_talk(self, line: ListLine, mentions: list[Mention]) -> bool:
        if self._is_roster or not is_a_courtesy(line) or any(mention.is_exact for mention in mentions):
            return False
        title = parse_title(line, self._catalog)
        return not (title.nation or title.limit)

    def _is_heading(self, line: ListLine, mentions: list[Mention]) -> bool:
        if len(mentions) != 1 or len(line.words.split()) > MAX_WORDS_IN_NAME or line.id or self._is_roster:
            return False
        is_set_off = line.is_heading or line.words.endswith(":") or _FRAMED.fullmatch(line.raw)
        if not (is_set_off or _SUBUNIT.fullmatch(line.words)):
            return False
        mention = mentions[0]
        if mention.entry:  # "Panthers:" is a heading, and "Panther:" a tank
            return self._finder.is_a_bare_plural(mention)
        return not (self._finder.resembles_a_tank(mention) or (line.has_bullet and line.starts_with("- ", "* ")))

    def _start_heading(self, words: str | None) -> None:
        if self._heading:  # which had no tank under it
            cause = msg("“{text}” names no tank or card.", text=self._heading.raw)
            self._platoon.add_notes([Note("skipped", self._heading.place, cause)])
        self._heading = PlacedLine(self._platoon.place, excerpt(words).strip(" :=-~")) if words else None

    def _note_the_heading(self) -> None:
        if self._heading:
            cause = msg(
                "“{text}” is taken for a heading. The tanks under it join the platoon like the rest.",
                text=self._heading.raw,
            )
            self._platoon.add_notes([Note("guessed", self._heading.place, cause)])
            self._heading = None

    def _is_chatter(self, line: ListLine, mentions: list[Mention]) -> bool:
        if self._is_roster or any(mention.is_exact for mention in mentions) or _COUNT_OR_COST.search(line.words):
            return False
        is_long = len(line.words.split()) > MAX_WORDS_IN_NAME and not self._finder.tank_at_start(line.words)
        is_a_sentence = line.words.endswith(("!", "?", ":")) or is_long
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

            is_one_of_them = not mention.entry and _ONE_OF_THEM.fullmatch(mention.typed) and mention is not mentions[-1]
            if is_one_of_them and not before_a_tank and platoon.single_out():
                continue  # "3 Pumas, one with Scout"

            if _is_nameless(mention):
                if mention.call_sign and before_a_tank:
                    call_sign = mention.call_sign
                elif mention.call_sign and not is_first and platoon.has_current_tank:
                    platoon.set_call_sign(mention.call_sign)
                elif mention.call_sign or (mention.typed and is_first):
                    self._skip(line.raw)
                continue

            quantity, doubt = read_leading_number(mention, self._next_number)
            is_exact = mention.is_exact and not self._finder.is_a_bare_plural(mention)
            mention = mention._replace(quantity=quantity, is_exact=is_exact)
            if doubt:
                platoon.note("guessed", doubt)
            suggestions = [] if mention.entry else self._finder.suggestions(mention)
            is_unlike_anything = not (mention.entry or suggestions) and mention.quantity == 1
            if is_first and before_a_tank and is_unlike_anything and _is_set_before(mention, line):
                call_sign = mention.typed
                platoon.note("guessed", msg("“{text}” is taken for a call sign.", text=call_sign))
            elif self._counts_as_tank(mention, suggestions, is_first, under_a_tank):
                tanks: list[TankOrCard] = [entry for entry in suggestions if isinstance(entry, TankType)]
                self._note_the_heading()
                number = mention.leading.number if mention.leading else 0
                self._next_number = number + 1 if number == self._next_number else None
                platoon.add_tanks(mention, tanks, mention.call_sign or call_sign)
                self._tank_indent = line.indent
                call_sign = None
            else:
                if self._heading:  # with cards under it, it was a tank that the catalog lacks
                    platoon.add_tanks(Mention(self._heading.raw, 1, None), [], None)
                    self._heading = None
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
        return self._is_roster or most_like_a_tank or mention.is_exact or not suggestions


def _says_something(line: ListLine) -> bool:
    return bool(name_key(line.words) or line.quotes or line.id)


def _is_nameless(mention: Mention) -> bool:
    """It is at most a number or a quotation."""
    return not mention.is_exact and not any(map(str.isalpha, mention.typed))


def _is_set_before(mention: Mention, line: ListLine) -> bool:
    """As a call sign is in "Anton - Puma" or "Anton (Puma)", and a tank is not in "Hetzer, Puma"."""
    return line.words.partition(mention.typed)[2].lstrip().startswith(("-", "–", "—", ":", "(", "[", "|"))


def _free_text(line: ListLine) -> str:
    """The line's words. A quotation that is all of them keeps its spaces and line breaks."""
    quotes = line.quotes_in(line.words)
    if quotes and len(line.words) == 1:
        return quotes[0]
    return line.with_quotes(line.words)
