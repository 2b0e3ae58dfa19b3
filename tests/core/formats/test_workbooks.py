"""Sheets as people lay them out, in xlsx and in ods."""

from html import escape
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.utils import range_boundaries

from hulldown_core.formats import archives
from hulldown_core.text import UserError, render
from tests.core.formats.importing import imported, said, tank_rows
from tests.core.formats.test_battlescribe import zipped

HEADER = ["Name", "Points", "Initiative", "Attack", "Defence", "Hull"]
HETZER, LUCHS, LOCUST = ["Hetzer", 14, 3, 4, 1, 4], ["Luchs", 11, 8, 2, 0, 3], ["Locust", 8, 7, 2, 0, 2]
THREE = [["Hetzer", "germany", *HETZER[1:]], ["Luchs", "germany", *LUCHS[1:]], ["Locust", "usa", *LOCUST[1:]]]
_ = None


def xlsx(sheets, merges=(), hidden_row=None):
    """The merges and the hidden row are of each sheet. One whose title starts with "old" is hidden."""
    book, data = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title.startswith("old") else "visible"
        for row in rows:
            sheet.append(row)
        for merge in merges:
            sheet.merge_cells(merge)
        if hidden_row:
            sheet.row_dimensions[hidden_row].hidden = True
    book.save(data)
    return data.getvalue()


def ods(sheets, merges=(), hidden_row=None):
    spans, covered = {}, set()
    for left, top, right, bottom in map(range_boundaries, merges):
        spans[top, left] = f'table:number-rows-spanned="{bottom - top + 1}"'
        spans[top, left] += f' table:number-columns-spanned="{right - left + 1}"'
        covered |= {(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)}
    tables = ""
    for title, rows in sheets.items():
        tables += f'<table:table table:name="{title}" table:style-name="{"off" if title.startswith("old") else "on"}">'
        for y, row in enumerate(rows, 1):
            tables += '<table:table-row table:visibility="collapse">' if y == hidden_row else "<table:table-row>"
            for x, value in enumerate(row, 1):
                is_covered = (y, x) in covered - spans.keys()
                tables += "<table:covered-table-cell/>" if is_covered else ods_cell(value, spans.get((y, x), ""))
            tables += '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
        tables += "</table:table>"
    return ods_of(tables)


def ods_cell(value, more=""):
    if value is None:
        return "<table:table-cell/>"
    kind = 'office:value-type="string"'
    if not isinstance(value, str):
        kind = f'office:value-type="float" office:value="{value}"'
    elif value.startswith("#"):
        kind = 'table:formula="of:=NA()" office:value-type="string" calcext:value-type="error"'
    return f"<table:table-cell {kind} {more}><text:p>{escape(str(value))}</text:p></table:table-cell>"


def ods_of(tables):
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "style", "calcext"))
    styles = "".join(
        f'<style:style style:name="{name}"><style:table-properties table:display="{shown}"/></style:style>'
        for name, shown in (("on", "true"), ("off", "false"))
    )
    content = f"""<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles>
        <office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"""
    parts = {"content.xml": content, "META-INF/manifest.xml": "<manifest/>"}
    return zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet", **parts)


each_format = pytest.mark.parametrize("book", [xlsx, ods])
BY_NATION = [["Germany", *HETZER], [_, *LUCHS], ["USA", *LOCUST]]
IN_FULL = [["Germany", *HETZER], ["Germany", *LUCHS], ["USA", *LOCUST]]
LAYOUTS = {
    "merged nation": ({"S": [["Nation", *HEADER], *BY_NATION]}, ["A2:A3"]),
    "merged nation with no heading": ({"S": [[_, *HEADER], *BY_NATION]}, ["A2:A3"]),
    "nation written once": ({"S": [["Nation", *HEADER], *BY_NATION]}, []),
    "ditto": ({"S": [["Nation", *HEADER], IN_FULL[0], ['"', *LUCHS], IN_FULL[2]]}, []),
    "captions": ({"S": [HEADER, ["GERMANY"], HETZER, LUCHS, ["U.S. Army"], LOCUST]}, ["A2:F2", "A5:F5"]),
    "titles": ({"S": [["German tanks for 1945"], HEADER, HETZER, LUCHS, [], ["EE. UU."], HEADER, LOCUST]}, []),
    "sheets": ({"1. Late War German": [HEADER, HETZER, LUCHS], "USA (late)": [HEADER, LOCUST]}, []),
    "a hidden sheet": ({"S": [["Nation", *HEADER], *IN_FULL], "old": [HEADER, ["Maus", 9, 9, 9, 9, 9]]}, []),
    "two rows of initials": (
        {"S": [["Country", "Vehicle", "Pts", "Stats"], [_, _, _, "I", "A", "D", "H"], *IN_FULL]},
        ["A1:A2", "B1:B2", "C1:C2", "D1:G1"],
    ),
    "two rows of halves": (
        {"S": [["Nation", *HEADER[:3], "Dice", _, "Damage"], [_, _, _, _, "Attack", "Defence", "Capacity"], *IN_FULL]},
        ["A1:A2", "B1:B2", "C1:C2", "D1:D2", "E1:F1"],
    ),
    "wordy headings": (
        {"S": [["Nation", "Model", "Cost (pts)", "Init.", "Attack dice", "Armour", "Hull (HP)"], *IN_FULL]},
        [],
    ),
    "sums": ({"S": [["Nation", *HEADER], *IN_FULL, [_, "Average", 11, 6, 2.7, 0.3, 3]]}, []),
}


@each_format
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_tanks(book, layout):
    found = imported(book(*LAYOUTS[layout]))
    assert tank_rows(found) == THREE and not said(found, "flagged")


@each_format
def test_an_entry_may_be_merged_down_a_row_for_each_keyword(book):
    rows = [[*HEADER, "Keywords"], [*HETZER, "Fast"], [_] * 6 + ["Assault Gun"], LUCHS]
    tanks = imported(book({"S": rows}, [f"{column}2:{column}3" for column in "ABCDEF"])).document.tanks
    assert [(tank.name, tank.keywords) for tank in tanks] == [("Hetzer", ("fast", "assault-gun")), ("Luchs", ())]


@each_format
def test_what_is_odd_is_said(book):
    rows = [[*HEADER, "Year"], [*HETZER, "#N/A"], LUCHS, ["#REF!"] * 6, ["Luchs", 12, *LUCHS[2:]]]
    found = imported(book({"Germany": rows}, hidden_row=3))
    assert [row[2] for row in tank_rows(found)] == [14, 11, 12]
    for words in ("G2 has the error #N/A", "A4 has the error #REF!", "in a hidden row", "Luchs is given again"):
        assert words in said(found)


def test_an_empty_nation_among_repeated_ones_is_not_filled_in():
    found = imported(xlsx({"S": [["Nation", *HEADER], *IN_FULL[:2], [_, *LOCUST]]}))
    assert tank_rows(found)[2][1] == "any" and "Locust has no nation" in said(found)


def test_cards_take_a_nation_and_a_slot_from_their_sheet_and_may_be_among_the_tanks():
    tanks = [[*HEADER, "Effect"], HETZER, ["Logs", 2, _, _, _, _, "+1 Defence"]]
    gunners = [["Name", "Points", "Effect"], ["Nino", 2, "+1 Attack"]]
    catalog = imported(xlsx({"Italy": tanks, "Italian gunners": gunners})).document
    assert [(card.id, card.nation, card.slot) for card in catalog.cards] == [
        ("logs", "italy", "equipment"),
        ("nino", "italy", "gunner"),
    ]


@each_format
def test_a_sheet_of_known_tanks_and_their_cards_is_a_list(book):
    rows = [["Tank", "Upgrades", "Points"], ["Panther", "Tool Kit, Scout", 36], ["Puma", _, 16]]
    tanks = imported(book({"Cats": rows})).document.tanks
    assert [(tank.type, tank.cards) for tank in tanks] == [("panther", ("tool-kit", "scout")), ("puma", ())]


def with_sheet(xml):
    parts = archives.unzipped(xlsx({}))
    return zipped(**parts | {"xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{xml}</sheetData></worksheet>"})


def ods_row(cells, more=""):
    return ods_of(f'<table:table table:name="S"><table:table-row {more}>{cells}</table:table-row></table:table>')


PAST_A_LIMIT = {
    "a far cell": (lambda: with_sheet('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "cell XFD1048576"),
    "a deep sheet": (lambda: with_sheet("<a>" * 101 + "</a>" * 101), "nested more than 100"),
    "repeated rows": (lambda: ods_row(ods_cell(1), 'table:number-rows-repeated="2000000"'), "at most 5000 rows"),
    "repeated cells": (lambda: ods_row(ods_cell(1, 'table:number-columns-repeated="300"')), "256 columns"),
    "repeated text": (lambda: ods_row(ods_cell("a" * 5000), 'table:number-rows-repeated="4500"'), "20 MB of text"),
    "repeated spaces": (
        lambda: ods_row('<table:table-cell><text:s text:c="999999999"/></table:table-cell>'),
        "at most",
    ),
    "a deep ods": (lambda: ods_of("<a>" * 101 + "</a>" * 101), "nested more than 100"),
}
FAULTY = {
    "an error": (lambda: ods({"S": [HEADER, ["A", "#N/A", 1, 1, 1, 1]]}), "“Points”: the cell B2 has the error #N/A"),
    "a formula": (lambda: xlsx({"S": [HEADER, ["A", "=C2", 1, 1, 1, 1]]}), "B2 has a formula with no stored value"),
    "one figure": (lambda: xlsx({"S": [HEADER[:3], HETZER[:3]]}), "no column for attack, defence and hull"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT | FAULTY)
def test_refusals(case):
    make, cause = (PAST_A_LIMIT | FAULTY)[case]
    with pytest.raises(UserError, match=cause):
        imported(make())


figures = st.lists(st.integers(1, 9), min_size=5, max_size=5)
nations = st.dictionaries(st.sampled_from(["germany", "usa", "italy"]), st.lists(figures, min_size=1, max_size=3))


@pytest.mark.slow
@settings(max_examples=40)
@given(st.sampled_from([xlsx, ods]), nations.filter(bool), st.permutations(range(6)), st.integers(0, 3))
def test_any_table_with_merged_nations_reads_back(book, by_nation, order, blank_rows):
    rows, merges, expected = [[]] * blank_rows + [["Nation", *(HEADER[at] for at in order)]], [], []
    for nation, tanks in by_nation.items():
        merges.append(f"A{len(rows) + 1}:A{len(rows) + len(tanks)}")
        for numbers in tanks:
            tank = [f"Mark {len(rows)}", *numbers]
            rows.append([nation, *(tank[at] for at in order)])
            expected.append([tank[0], nation, *numbers])
    assert tank_rows(imported(book({"S": rows}, merges))) == expected


@pytest.mark.slow
@settings(max_examples=120)
@given(st.sampled_from([xlsx, ods]), st.integers(0, 5000), st.integers(0, 12), st.text('019AZ:"<>/-', max_size=4))
def test_a_damaged_workbook_gives_a_catalog_or_a_cause(book, at, cut, noise):
    parts = archives.unzipped(book(*LAYOUTS["two rows of halves"]))
    name = "content.xml" if book is ods else "xl/worksheets/sheet2.xml"
    at %= len(parts[name])
    parts[name] = parts[name][:at] + noise.encode() + parts[name][at + cut :]
    try:
        found = imported(zipped(**parts))
    except UserError as error:
        assert render(error.message, "es")
    else:
        assert 0 < len(found.document.tanks) <= 3
