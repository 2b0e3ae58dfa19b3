import csv
from io import BytesIO, StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import hulldown_scenarios
from hulldown_core.documents.catalog import Catalog
from hulldown_core.formats.importer import InputFile, import_document
from hulldown_core.formats.spreadsheet.writer import catalog_csv
from hulldown_core.text import UserError, render
from tests.printables.printing import packed
from tests.reading_pdfs import text_of
from tests.samples import DATA

CATALOG = hulldown_scenarios.catalog()
KINDS = ("nations", "tanks", "cards", "criticals")
ROWS = [
    ["name", "nation", "points", "initiative", "attack", "defence", "hull", "crew_slots", "keywords", "length_mm"],
    ["Cañón, el “Gordo”", "España", "21", "4", "5", "1", "6", "3", "fast assault-gun", "61.5"],
    ["Panther", "germany", "30", "7", "5", "2", "6", "4", "blitzkrieg", ""],
]


def as_csv(rows, delimiter=","):
    text = StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, data = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([float(cell) if cell[:1].isdigit() else cell or None for cell in row])
    book.save(data)
    return data.getvalue()


def read(data, name="sheet.csv"):
    return import_document([InputFile(name, data.encode() if isinstance(data, str) else data)], CATALOG)


def note_texts(imported):
    return "\n".join(render(note.message, "en") for note in imported.notes)


def dumped_entries(catalog):
    return {kind: [entry.model_dump() for entry in getattr(catalog, kind)] for kind in KINDS}


def test_the_three_reference_sheets_give_the_bundled_catalog():
    imported = import_document(
        [InputFile(f"{kind}.csv", (DATA / f"{kind}.csv").read_bytes()) for kind in KINDS[1:]], CATALOG
    )
    assert dumped_entries(imported.document) == dumped_entries(CATALOG) and not imported.notes


def test_a_clean_sheet():
    own, panther = read(as_csv(ROWS)).document.tanks
    assert (own.id, own.name, own.nation, own.length) == ("canon-el-gordo", ROWS[1][0], "espana", 61.5)
    assert (own.points, own.initiative, own.attack, own.defence, own.hull, own.crew_slots) == (21, 4, 5, 1, 6, 3)
    assert own.keywords == ("fast", "assault-gun")
    assert (panther.id, panther.points, panther.length) == ("panther", 30, 69)


WITH_DECIMAL_COMMAS = [[cell.replace("61.5", "61,5") for cell in row] for row in ROWS]
SPANISH_HEADER = [
    "Nombre",
    "NACIÓN",
    "Puntos",
    "Iniciativa",
    "Ataque",
    "Defensa",
    "Casco",
    "Tripulación",
    "Reglas",
    "Largo (mm)",
]
AMERICAN_HEADER = [
    "Tank ",
    "Faction",
    "Pts",
    "Intiative",
    "ATK",
    "Defense",
    "Hit Points",
    "Crew Slots",
    "Special rules",
    "Length (cm)",
]
SAVED_SHEETS = {
    "semicolons": as_csv(WITH_DECIMAL_COMMAS, ";"),
    "quoted decimal comma": as_csv(WITH_DECIMAL_COMMAS),
    "tabs": as_csv(ROWS, "\t"),
    "sep line": "sep=;\r\n" + as_csv(WITH_DECIMAL_COMMAS, ";"),
    "BOM": as_csv(ROWS).encode("utf-8-sig"),
    "Windows-1252": as_csv(WITH_DECIMAL_COMMAS, ";").encode("cp1252"),
    "UTF-16": as_csv(ROWS, "\t").encode("utf-16"),
    "old Mac": as_csv(ROWS).replace("\r\n", "\r"),
    "title and gaps": as_csv([["Our tanks, 1944, final", "", ""], [], ROWS[0], [""] * 10, *ROWS[1:], []], ";"),
    "indented": as_csv([["", *row, ""] for row in ROWS]),
    "reversed": as_csv([row[::-1] for row in ROWS]),
    "Spanish": as_csv(
        [SPANISH_HEADER, [*WITH_DECIMAL_COMMAS[1][:8], "Rápido, Cañón de asalto", "61,5"], WITH_DECIMAL_COMMAS[2]], ";"
    ),
    "American": as_csv(
        [AMERICAN_HEADER, [*ROWS[1][:8], "Fast Assault Gun", "6.15"], ["PANTHER", "German", "30.0", *ROWS[2][3:]]]
    ),
    "xlsx": workbook(Tanks=[["Our tanks"], [], *ROWS]),
}


@pytest.mark.parametrize("way", SAVED_SHEETS)
def test_a_sheet_as_it_is_really_saved_reads_as_the_clean_one(way):
    assert dumped_entries(read(SAVED_SHEETS[way]).document) == dumped_entries(read(as_csv(ROWS)).document)


@pytest.mark.parametrize("way", ["BOM", "Windows-1252", "semicolons"])
def test_accents_reach_the_pdf(way):
    assert "Cañón" in text_of(packed(read(SAVED_SHEETS[way]).document, "catalog-cards").pdf)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("21", '"1,234"', "row 2, column “points”: “1,234” could be thousands or decimals"),
        ("21", "", "row 2, column “points”: is empty"),
        ("30,7", "30,7.5", "row 3, column “initiative”: must be a whole number"),
        ("30,7", "30,high", "row 3, column “initiative”: “high” is not a number"),
        ("2,6,4", "2,0,4", "row 3, column “hull”: must be from 1 to 30"),
        ("61.5", "61,5", "row 2: it has more cells than the header"),
        ("Panther", '"Panther', "row 3: a quotation mark is never closed"),
        ("crew_slots", "cost", "row 1: the columns “points” and “cost” mean the same"),
        ("hull,", "weight,", "row 1: the header has no column for hull"),
    ],
)
def test_a_fault_names_the_row_the_column_and_the_cause(old, new, cause):
    with pytest.raises(UserError) as caught:
        read(as_csv(ROWS).replace(old, new))
    assert str(caught.value).startswith(f"sheet.csv: {cause}")


def test_prose_takes_a_namesakes_effect_or_is_printed_as_typed_and_nothing_is_dropped_unsaid():
    cards = [
        ["Carta", "Tipo", "Coste", "Habilidad", "Pintado"],
        ["comandante astuto", "", "3", "Iniciativa +1 en movimiento", "sí"],
    ]
    cards += [["Cabra", "Tripulante", "1", "Bala <b>fuerte</b>.", ""], ["Pendientes"]]
    deck = [["Name", "Copies", "Damage", "Effect"], ["Stray Dog", "2", "0", "It barks."]]
    imported = read(workbook(Cartas=cards, Deck=deck), "club.xlsx")
    cunning, goat = imported.document.cards
    assert cunning == CATALOG.card("cunning-commander").changed(points=3) and not goat.simulated
    printed = text_of(packed(imported.document, "upgrade-cards", "criticals").pdf)
    assert "Bala <b>fuerte</b>. (not simulated)" in printed and "It barks. (not simulated)" in printed
    assert all(
        words in note_texts(imported) for words in ("“Pintado”", "sheet “Cartas”, row 4: “Pendientes”", "Cabra will")
    )


def test_a_new_nations_tank_never_replaces_its_bundled_namesake():
    (tank,) = read("name,nation,points,init,att,def,hp\nSherman V,Israel,0,1,2,3,4").document.tanks
    assert (tank.id, tank.nation, tank.keywords) == ("sherman-v-israel", "israel", ())


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_bundled_catalog_goes_out_and_comes_back_whole(language):
    back = read(catalog_csv(CATALOG, CATALOG.name, CATALOG, language)).document
    assert dumped_entries(back) == dumped_entries(CATALOG) and back.name == CATALOG.name


words = st.text(st.sampled_from(list("=+-@'\",;\nañ 1<")), min_size=1, max_size=8).map(str.strip).filter(bool)
names = words | st.fixed_dictionaries({"en": words, "es": words})
tanks = st.builds(
    lambda tank, **changes: tank.changed(**changes),
    st.sampled_from(CATALOG.tanks),
    name=names,
    nation=st.sampled_from(["usa", "any", "poland"]),
    length=st.integers(1000, 200_000).map(lambda n: n / 1000),
    keywords=st.lists(st.sampled_from(["fast", "heavy", "smoke", "Smoke Pots"]), unique=True),
)
cards = st.builds(
    lambda card, **changes: card.changed(**changes), st.sampled_from(CATALOG.cards), name=names, text=st.none() | names
)


@pytest.mark.slow
@given(st.lists(tanks, unique_by=lambda e: e.id, min_size=1), st.lists(cards, unique_by=lambda e: e.id))
def test_any_catalog_comes_back_whole_and_no_cell_is_a_formula(tanks, cards):
    data = catalog_csv(Catalog(tanks=tanks, cards=cards), "", CATALOG, "en")
    back = dumped_entries(read(data).document)
    assert (back["tanks"], back["cards"]) == ([t.model_dump() for t in tanks], [c.model_dump() for c in cards])
    cells = [cell for row in csv.reader(StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
