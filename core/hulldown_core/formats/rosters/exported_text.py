"""A roster exported as text: BattleScribe's plain text, Markdown and BBCode, and New Recruit's layouts.

+++ Name (Game) [91pts] +++              Faction - Name - [100 pts]
++ Force (Faction) [91pts] ++            # ++ Force ++ [91 pts]
+ Category [35pts] +                     ## Category [35 pts]
Tank [35pts]: Card [2pts]                Tank [35 pts]: Card [2 pts]
. Card [1pts]                            • 1x Card [1 pts]
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple

from hulldown_core.formats.notes import Note, excerpt
from hulldown_core.formats.rosters.roster import BBCODE, NESTED, ForeignRoster, PlacedLine, is_own_game, without_sender
from hulldown_core.text import msg

_LONGEST_HEADING: Final = 400
_MARKUP: Final = re.compile(rf"{BBCODE.pattern}|\*\*|__|\\(?=[^\w\s\\“”])|&nbsp;|^```\w*", re.IGNORECASE)
_FRAMED: Final = re.compile(r"(?:#+ )?(?P<frame>\+{1,3}) ?(?P<words>[^+].*?) ?(?P=frame)(?P<after> [\[(][^+]*[\])])?")
_FRAME_IN_A_LINE: Final = re.compile(r"(?<!\S)(\+{1,3}) [^+]{1,200} \1(?!\S)")
_UNIT: Final = r"(?:pts?|points?|ptos?|puntos?)"
_COSTS: Final = re.compile(rf" ?(?:- )?[\[(](?P<costs>-?\d[^\[\]()]*(?:{_UNIT}|PL|CP))[\])]:?$", re.IGNORECASE)
_POINTS: Final = re.compile(rf"(-?\d{{1,3}}(?:[,. ]\d{{3}})?|-?\d{{1,5}})(?:[.,]\d{{1,2}})? ?{_UNIT}\b", re.IGNORECASE)
_CATEGORY_OVER_A_TANK: Final = re.compile(r"^## [^\n]*pts\]\n\w[^\n]*pts\]", re.IGNORECASE | re.MULTILINE)
_COUNTED_BULLET: Final = re.compile(r"• \d+x ")
_IN_BRACKETS: Final = re.compile(r"(?P<outside>.*) \((?P<inside>(?:[^()]|\([^()]*\))*)\)")
_FOOTER: Final = re.compile(r"\W*(?:(?:created|exported) with|creado con) \W?(?:battlescribe|new ?recruit)", re.I)
_TOURNAMENT_FACT: Final = re.compile(r"\+ ?(?P<label>[A-Z][A-Z ]{2,40}):(?P<value>.*)|& .*")  # & runs on from one
_SUMMARY: Final = re.compile(r"(?:force rules|selection rules|(?:rules?|profiles?) summary):?", re.IGNORECASE)
_NESTING: Final = re.compile(r"[\s.·•◦>-]*")
_SELECTIONS: Final = re.compile(r"^(?:(?:selections|enhancements?|char\d+): ?|\d+ with )", re.IGNORECASE)
# A selection's categories, rules or profiles, which describe it and are not bought.
_DESCRIPTION: Final = re.compile(
    r"(?:categories|rules|profiles?|abilities|unit|\d\.\d [^:]{1,40}):|[^|]*:[^|]*\|[^|]*:", re.IGNORECASE
)


class _Heading(NamedTuple):
    """The words of a heading, apart from its costs."""

    words: str
    points: int | None
    is_round: bool = False  # in round brackets, as in the layouts whose title never names the game


def is_export(lines: Sequence[PlacedLine]) -> bool:
    """By marks that a typed list lacks. People frame a title with plus signs too, but only that."""
    texts = [line.raw[:_LONGEST_HEADING].strip() for line in _plain_lines(lines)]
    if any(_FOOTER.match(text) or text.startswith(("+ FACTION KEYWORD:", "# ++")) for text in texts):
        return True
    frames = [text for text in texts if _FRAMED.fullmatch(text)]
    if len(frames) > 1 and any(text.startswith("++") and re.search(r"[(\[]", text) for text in frames):
        return True
    if any(re.search(r"\[[\d,.]+ ?pts\]| Platoon\)", text) for text in frames):
        return True
    if _CATEGORY_OVER_A_TANK.search("\n".join(texts)):
        return True
    if len(texts) < 2 or _heading(texts[0]).points is None:
        return False
    return texts[1].endswith(" Platoon") and any(map(_COUNTED_BULLET.match, texts))


def exported_roster(lines: Sequence[PlacedLine], is_a_faction: Callable[[str], object]) -> ForeignRoster:
    return _ExportReader(list(_plain_lines(lines)), is_a_faction).read()


def _plain_lines(lines: Sequence[PlacedLine]) -> Iterator[PlacedLine]:
    """Without what a forum or a chat adds. Some of those also run all the lines together."""
    for place, raw in lines:
        text = _MARKUP.sub("", without_sender(raw)).replace("\u00a0", " ").rstrip()
        text = re.sub(r"^(?:> ?)+", "", text)
        if text.startswith("++") and len(_FRAME_IN_A_LINE.findall(text)) > 1:
            text = _FRAME_IN_A_LINE.sub(r"\n\g<0>\n", text).replace("\n ", "\n")
        yield from (PlacedLine(place, part) for part in text.split("\n") if re.search(r"\w", part))


class _ExportReader:
    """One pass over an export, which takes its facts and leaves its selections."""

    def __init__(self, lines: list[PlacedLine], is_a_faction: Callable[[str], object]) -> None:
        self._lines = lines
        self._is_a_faction = is_a_faction
        self._roster = ForeignRoster()
        self._title_points: int | None = None
        self._force_points: list[int] = []
        frames = [_FRAMED.fullmatch(line.raw[:_LONGEST_HEADING].strip()) for line in lines]
        self._has_frames = any(frame and not frame["words"].startswith("Total:") for frame in frames)
        self._has_any_frame = any(frames)
        self._has_costs = sum(bool(_POINTS.search(line.raw)) for line in lines) > 1  # not in the title alone
        self._in_body = not self._has_frames  # as against a message before or after the roster
        self._in_summary = False
        self._in_settings = False

    def read(self) -> ForeignRoster:
        for line in self._lines:
            if not self._read_heading(line.raw[:_LONGEST_HEADING].strip()):
                self._read_selection(line)
        roster = self._roster
        if roster.total is None:
            roster.total = sum(self._force_points) if self._force_points else self._title_points
        if self._title_points and roster.total is not None and self._title_points > roster.total:
            roster.limit = self._title_points  # New Recruit's title has the limit, if one was set
        if not self._has_frames and roster.total:
            roster.lines = _without_categories(roster.lines, roster.total)
        return roster

    @property
    def _starts_with_a_tank(self) -> bool:
        """As it does under a heading, or in the end of an export that was copied with only its total."""
        return self._in_body and self._has_any_frame

    def _read_heading(self, text: str) -> bool:
        """Whether it is a heading or the footer."""
        if _FOOTER.match(text):
            self._in_body = self._in_summary = False
        elif fact := _TOURNAMENT_FACT.fullmatch(text):
            self._read_fact(fact["label"], (fact["value"] or "").strip())
        elif _SUMMARY.fullmatch(text.strip("+# ")):
            self._in_summary = True
        elif framed := _FRAMED.fullmatch(text):
            self._read_framed(len(framed["frame"]), _heading(framed["words"] + (framed["after"] or "")))
        elif text.startswith("##"):
            self._read_framed(1, _heading(text.lstrip("# ")))
        elif text.startswith("# ") and self._roster.name:
            self._read_framed(2, _heading(text.lstrip("# ")))
        elif text.endswith(") Selections:"):  # a force, in version 1
            self._read_force(_heading(text.removesuffix(" Selections:")))
        elif not (self._roster.lines or self._roster.name or self._roster.factions):
            heading = _heading(text.lstrip("# "))
            return (heading.points is not None or text.startswith("#")) and self._read_bare_title(heading)
        else:
            return False
        return True

    def _read_fact(self, label: str, value: str) -> None:
        self._in_body = True
        if label == "FACTION KEYWORD":
            self._roster.factions.append(value)
        elif label == "TOTAL ARMY POINTS":
            self._roster.total = _points(value)
        elif label in ("LIST NAME", "ARMY NAME"):
            self._roster.name = value

    def _read_framed(self, level: int, heading: _Heading) -> None:
        self._in_body = True
        self._in_settings = heading.words == "Configuration"
        if heading.words.startswith("Total:"):
            self._roster.total = heading.points if heading.points is not None else _points(heading.words)
            self._in_body = False
        elif level == 3 and not self._roster.name:
            self._read_title(heading)
        elif level == 2:
            self._read_force(heading)

    def _read_title(self, heading: _Heading) -> None:
        roster = self._roster
        roster.name, roster.total = heading.words, heading.points
        if parts := _IN_BRACKETS.fullmatch(heading.words):
            is_whole = heading.points is not None or any(line.raw.startswith("++ ") for line in self._lines)
            if self._is_a_faction(parts["inside"]):
                roster.name = parts["outside"]
                roster.factions.append(parts["inside"])
            elif is_whole and (not heading.is_round or is_own_game(parts["inside"])):
                roster.name, roster.game = parts["outside"], parts["inside"]

    def _read_force(self, heading: _Heading) -> None:
        self._in_summary = False
        if heading.points is not None:
            self._force_points.append(heading.points)
        if parts := _IN_BRACKETS.fullmatch(heading.words):
            faction_first = self._is_a_faction(parts["outside"]) and not self._is_a_faction(parts["inside"])
            self._roster.factions.append(parts["outside" if faction_first else "inside"])  # first in version 1

    def _read_bare_title(self, heading: _Heading) -> bool:
        """New Recruit's: "Faction - Name - [100 pts]", or where nothing is framed, "Name (95 points)"."""
        roster = self._roster
        parts = heading.words.split(" - ")
        if len(parts) == 1 and self._starts_with_a_tank:
            return False
        if len(parts) == 1:
            self._read_title(heading)
            return True
        factions = [index for index, part in enumerate(parts[:-1]) if self._is_a_faction(part)]
        name_from = factions[0] + 1 if factions else len(parts) - 1
        roster.factions.append(parts[factions[0]] if factions else " - ".join(parts[:name_from]))
        roster.name = " - ".join(parts[name_from:])
        self._title_points = heading.points
        return True

    def _read_selection(self, line: PlacedLine) -> None:
        nesting = _NESTING.match(line.raw)
        prefix = nesting[0] if nesting else ""
        text = line.raw.removeprefix(prefix).replace("•", "").strip()
        if self._in_summary or _DESCRIPTION.match(text[:_LONGEST_HEADING]):
            return
        is_nested = bool(prefix.strip("-> ")) or prefix.startswith("  ") or text.lower().startswith("selections:")
        if self._in_settings or not self._in_body:
            self._skip(line)
        elif is_nested or self._has_frames or not self._read_unframed(text):
            self._roster.lines.append(PlacedLine(line.place, NESTED * is_nested + _SELECTIONS.sub("", text)))

    def _read_unframed(self, text: str) -> bool:
        """Whether it is the faction, the force, a profile or a category, which is in capitals and has no cost."""
        roster, heading = self._roster, _heading(text)
        if not roster.lines and self._is_a_faction(heading.words):
            self._read_force(heading)
            roster.factions = roster.factions or [text]
            return True
        if not roster.lines and heading.words == "Standard":  # the kind of force, with its limit
            roster.limit = heading.points
            return True
        is_a_row = "\t" in text  # of a profile, copied from a web page
        return self._has_costs and (is_a_row or text.isupper()) and not _POINTS.search(text)

    def _skip(self, line: PlacedLine) -> None:
        cause = msg("“{text}” is not among the roster's tanks and cards.", text=excerpt(line.raw))
        self._roster.notes.append(Note("skipped", line.place, cause))


def _without_categories(lines: list[PlacedLine], total: int) -> list[PlacedLine]:
    """Copied from a web page, a category looks like a tank. But it costs what its tanks do, so all is there twice."""
    costs = [0 if line.raw.startswith(NESTED) else _points(line.raw) or 0 for line in lines]
    if sum(costs) != 2 * total:
        return lines
    kept = []
    left = 0  # of the latest category's cost
    for line, cost in zip(lines, costs, strict=True):
        if cost and not left:
            left = cost
        else:
            left -= cost
            kept.append(line)
    return lines if left else kept


def _heading(text: str) -> _Heading:
    costs = _COSTS.search(text[:_LONGEST_HEADING])
    if not costs:
        return _Heading(text, None)
    return _Heading(text[: costs.start()], _points(costs["costs"]), ")" in costs[0])


def _points(text: str) -> int | None:
    found = _POINTS.search(text)
    return int(re.sub(r"[,. ]", "", found[1])) if found else None
