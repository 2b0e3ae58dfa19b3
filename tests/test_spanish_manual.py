"""Each page of the manual says the same in both languages, as far as that can be seen without reading it."""

import re
from collections import Counter, defaultdict

import pytest

from hulldown_core.text import translations
from tests.samples import ROOT

ENGLISH = ROOT / "docs"
SPANISH = ENGLISH / "es"
PAGES = sorted(file.name for file in ENGLISH.glob("*.md"))
FENCED = re.compile(r"```\w*\n(.*?)```", re.DOTALL)
CODE = re.compile(r"`([^`]+)`")
BOLD = re.compile(r"\*\*(.+?)\*\*")
LINK = re.compile(r"]\(([^)#]*)[^)]*\)")


def sections(file):
    """Each one's heading, and its text."""
    text = FENCED.sub(lambda block: re.sub(r"(?m)(^|\s)# .*", "", block[0]), file.read_text("utf-8"))
    _, *parts = re.split(r"(?m)^(#+ .*)", text)
    return list(zip(parts[::2], parts[1::2], strict=True))


def facts(section):
    """What translating leaves as it is."""
    prose = re.sub(r"(?<=\d)[,.\xa0](?=\d)", "", FENCED.sub("", section))  # each language has its own 1,000.5
    words = LINK.sub("]", CODE.sub("", prose))
    found = Counter(
        {
            "blocks of code": len(FENCED.findall(section)),
            "rows of tables": len(re.findall(r"(?m)^\|", prose)),
            "items of lists": len(re.findall(r"(?m)^(- |\d+\. )", prose)),
            "paragraphs": len(re.split(r"\n\n+", prose.strip())),
        }
    )
    found.update({f"`{' '.join(code.split())}`" for code in CODE.findall(prose)})
    found.update({f"link to {target}" for target in LINK.findall(prose)})
    found.update({f"figure {figure}" for figure in re.findall(r"\d+", words)})
    return found


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_the_same_sections_rows_names_links_and_figures(page):
    english, spanish = sections(ENGLISH / page), sections(SPANISH / page)
    assert [heading.split()[0] for heading, _ in spanish] == [heading.split()[0] for heading, _ in english]
    differences = []
    for (heading, original), (_, translation) in zip(english, spanish, strict=True):
        wanted, found = facts(original), facts(translation)
        differences += [f"{heading}: the Spanish lacks {fact}" for fact in wanted - found]
        differences += [f"{heading}: the English lacks {fact}" for fact in found - wanted]
    assert not differences, "\n".join(differences)


def plain(label):
    return label.replace("&", "").removesuffix("…")


def labels(file):
    """Whatever is in bold, with a path through the menus taken apart."""
    text = " ".join(file.read_text("utf-8").split())
    return {plain(label) for path in BOLD.findall(text) for label in path.split(" › ")}


@pytest.mark.parametrize("page", PAGES)
def test_a_button_is_named_as_the_spanish_window_names_it(page):
    shown_as = defaultdict(set)
    for template, words in translations("es").items():
        shown_as[plain(template)].add(plain(words))
    named = labels(SPANISH / page)
    buttons = labels(ENGLISH / page) & shown_as.keys()
    assert {button: shown_as[button] for button in buttons if not shown_as[button] & named} == {}
