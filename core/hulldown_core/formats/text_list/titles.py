"""A list's title: its name, its nation and its limit, in any order."""

import re
from typing import Final, NamedTuple

from hulldown_core.documents.catalog import Catalog
from hulldown_core.formats.name_index import nation_named
from hulldown_core.formats.text_list.line_patterns import POINTS, Line, quoted_in, unquoted

_NUMBER: Final = r"(?<![\w/.-])([0-9]{1,5})"
OUT_OF: Final = re.compile(rf"{_NUMBER} ?(?:{POINTS})? ?(?:/|of|de) ?([0-9]{{1,5}})\b ?(?:{POINTS})?", re.IGNORECASE)
_LIMIT: Final = re.compile(
    rf"(?:\b(?:l[ií]mite?|max\w*)(?: de)?:? ?){_NUMBER} ?(?:{POINTS})?|(?:\b(?:a|de|at) )?{_NUMBER}[ -]?{POINTS}"
    rf"(?: (?:limit|list))?|(?:(?<=[(\[,:|–—])|(?<= -)) ?([0-9]{{2,5}}) ?(?=[)\],]|$)",
    re.IGNORECASE,
)
_PARTS: Final = re.compile(r"([()\[\],|:·–—]| - )")


class Title(NamedTuple):
    name: str
    nation: str | None
    limit: int | None


def title_of(line: Line, catalog: Catalog) -> Title:
    words, limit = unquoted(line.words, line, keep=False)[:400], None
    if found := OUT_OF.search(words) or _LIMIT.search(words):
        limit = int([number for number in found.groups() if number][-1])
        words = f"{words[: found.start()]} {words[found.end() :]}"
    parts, nation = _PARTS.split(words), line.id
    for index in range(len(parts) - 1, -1, -2):
        if not nation and (named := nation_named(parts[index], catalog)):
            nation, parts[index] = named.id, ""
    name = re.sub(r"[(\[][ ,|:·–—-]*[)\]]", "", "".join(parts))
    name = " ".join(name.split()).strip(" ,|:·–—-=*_#")
    plain = name.split()
    runs = (" ".join(plain[start : start + length]) for length in (2, 1) for start in range(len(plain)))
    # "us" is a nation only in capitals.
    within = (named.id for run in runs if run not in ("us", "Us", "usa") and (named := nation_named(run, catalog)))
    quotes = quoted_in(line.words, line)
    return Title(quotes[0] if quotes else "" if line.id else name, nation or next(within, None), limit)
