"""A web page as lines of text. BattleScribe's becomes the same lines as its plain text."""

import re
from html.parser import HTMLParser
from typing import Final

from hulldown_core.formats.archives import MAX_DEPTH
from hulldown_core.formats.rosters.roster import NESTED, PlacedLine
from hulldown_core.text import UserError, msg

MAX_PAGE: Final = 2_000_000  # characters
MAX_PAGE_TAGS: Final = 100_000
HTML_START: Final = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?<(!DOCTYPE html|!-- saved"
    r"|(html|head|body|meta|style|div|h[1-4]|p|pre|br?|span|[uo]l)[\s/>])",
    re.IGNORECASE,
)

_FRAMES: Final = {"h1": "+++", "h2": "++", "h3": "+"}  # of the roster, a force and a category
_BLOCKS: Final = (*_FRAMES, "h4", "h5", "h6", "p", "br", "li", "tr", "div", "ul", "ol", "table", "pre", "body")
_CONTAINERS: Final = ("div", "ul", "ol", "table")
_UNSEEN: Final = ("style", "script", "title")
_DESCRIPTIONS: Final = {"category-names", "rule-names", "profile-names"}


def page_lines(html: str) -> list[PlacedLine]:
    if len(html) > MAX_PAGE or html.count("<") > MAX_PAGE_TAGS:
        raise UserError(
            msg("a web page can have at most {n} characters and {tags} tags", n=MAX_PAGE, tags=MAX_PAGE_TAGS)
        )
    page = _PageReader()
    try:
        page.feed(f"{html}<p>")  # in place of close(), whose time is quadratic in the tags that were left open
    except AssertionError:  # how the parser refuses a damaged declaration
        raise UserError(msg("the web page is damaged")) from None
    return page.lines


class _PageReader(HTMLParser):
    """Makes a line of each block of a page."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[PlacedLine] = []
        self._is_battlescribe = False
        self._containers: list[str] = []  # those that are open, each by its tag, or as "summary"
        self._selection_depth = 0  # of the containers around the latest tank
        self._block = ""  # the tag whose text is being gathered
        self._is_shown = True
        self._texts: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = set((dict(attrs).get("class") or "").split())
        if tag in _BLOCKS or tag in _UNSEEN:
            self._end_line()
            self._block = tag
            self._is_shown = tag not in _UNSEEN and not classes & _DESCRIPTIONS
        elif tag in ("td", "th"):
            self._texts.append(" ")
        if tag in _CONTAINERS:
            self._containers.append("summary" if "summary" in classes else tag)
            if len(self._containers) > MAX_DEPTH:
                raise UserError(msg("the web page is nested more than {depth} deep", depth=MAX_DEPTH))
        if "battlescribe" in classes:
            self._is_battlescribe = True
        if "rootselection" in classes:
            self._selection_depth = len(self._containers)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS or tag in _UNSEEN:
            self._end_line()
            self._block, self._is_shown = "", True
        if tag in _CONTAINERS and self._containers:
            self._containers.pop()

    def handle_data(self, data: str) -> None:
        first, *rest = data.split("\n") if self._block == "pre" else [data]
        self._texts.append(first)
        for text in rest:
            self._end_line()
            self._texts.append(text)

    def _end_line(self) -> None:
        text = " ".join("".join(self._texts).split())
        self._texts.clear()
        if text and self._is_shown and self._is_battlescribe:
            text = self._as_plain_text(text)
        if text and self._is_shown:
            self.lines.append(PlacedLine(msg("line {n}", n=self.getpos()[0]), text))

    def _as_plain_text(self, text: str) -> str:
        if "table" in self._containers or "summary" in self._containers:  # of profiles, or of rules
            return ""
        if frame := _FRAMES.get(self._block):
            return f"{frame} {text} {frame}"
        is_nested = 0 < self._selection_depth < len(self._containers)
        return NESTED * is_nested + text
