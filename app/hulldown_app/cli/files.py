"""Commands about whole files."""

from pathlib import Path
from typing import Annotated

import typer

import hulldown_scenarios
from hulldown_app.cli.open_window import launch
from hulldown_app.cli.terminal import (
    ILLEGAL,
    UNREADABLE,
    AsJson,
    Files,
    complain,
    is_example,
    read,
    read_design,
    say,
    say_json,
    say_table,
    words,
)
from hulldown_core.campaign import checks as campaign_checks
from hulldown_core.checks import Issue, is_legal
from hulldown_core.documents import CatalogFile, Document, PlatoonFile
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Card, Catalog, TankType
from hulldown_core.documents.reader import FileError
from hulldown_core.games import game_of
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text
from hulldown_core.text import Text, msg, render

OptionalFile = Annotated[str | None, typer.Argument(metavar="[FILE]", help="A path, or the name of a bundled example.")]


def edit(file: OptionalFile = None) -> None:
    """Open the application."""
    if not file:
        raise typer.Exit(launch(None, None))
    path = None if is_example(file) else Path(file)
    raise typer.Exit(launch(read(file), path))


def examples(as_json: AsJson = False) -> None:
    """List the bundled files."""
    kind_names = {"platoon": msg("Platoon"), "scenario": msg("Scenario"), "campaign": msg("Campaign")}
    entries = []
    rows: list[list[Text]] = []
    for name in hulldown_scenarios.example_names():
        design = hulldown_scenarios.example(name)
        kind = design.format.removeprefix("hulldown-")
        entries.append({"name": name, "kind": kind, "game": design.game})
        rows.append([name, kind_names[kind], game_of(design).name, design.name])
    if as_json:
        say_json(entries)
    else:
        say_table([msg("Name"), msg("Kind"), msg("Game"), msg("Title")], rows)


def check(files: Files, as_json: AsJson = False) -> None:
    """Report every issue. The status is 1 if a file is not legal."""
    base = hulldown_scenarios.catalog()
    reports = []
    status = 0
    for file in files:
        try:
            document = read(file)
        except FileError as error:
            complain(error.message)
            status = UNREADABLE
            continue
        issues = campaign_checks.check(document, base)
        if not is_legal(issues):
            status = max(status, ILLEGAL)
        if as_json:
            reports.append(_report_json(file, document, issues))
        else:
            _say_report(file, document, issues)
    if reports:
        say_json(reports)
    raise typer.Exit(status)


def _points(platoon: PlatoonFile) -> int:
    return platoon.points(catalog_for(platoon, hulldown_scenarios.catalog()))


def _report_json(file: str, document: Document, issues: list[Issue]) -> dict[str, object]:
    report: dict[str, object] = {"file": file, "legal": is_legal(issues)}
    if isinstance(document, PlatoonFile):
        report["points"] = _points(document)
    report["issues"] = [
        {"code": issue.code, "severity": issue.severity, "message": words(issue.message)} for issue in issues
    ]
    return report


def _say_report(file: str, document: Document, issues: list[Issue]) -> None:
    verdict = msg("legal") if is_legal(issues) else msg("NOT LEGAL")
    if isinstance(document, PlatoonFile):
        points = msg("{points} of {limit} points", points=_points(document), limit=document.limit)
        verdict = msg("{parts:,}", parts=[verdict, points])
    say(msg("{file}: {cause}", file=file, cause=verdict))
    for issue in issues:
        severity = msg("error") if issue.severity == "error" else msg("warning")
        print(f"  {words(severity)} [{issue.code}] {words(issue.message)}")


def catalog(file: OptionalFile = None, as_json: AsJson = False) -> None:
    """List a catalog: the bundled one, a catalog file, or the one that a platoon or a scenario sees."""
    listed = _catalog_in(file) if file else hulldown_scenarios.catalog()
    if as_json:
        say_json({"tanks": list(map(_tank_json, listed.tanks)), "cards": list(map(_card_json, listed.cards))})
        return
    _say_tanks(listed)
    print()
    _say_cards(listed)


def _catalog_in(file: str) -> Catalog:
    design = read_design(file)
    if isinstance(design, CatalogFile):
        return design
    return catalog_for(design, hulldown_scenarios.catalog())


def _tank_json(tank: TankType) -> dict[str, object]:
    return {
        "id": tank.id,
        "name": render(tank.name, "en"),
        "nation": tank.nation,
        "points": tank.points,
        "initiative": tank.initiative,
        "attack": tank.attack,
        "defence": tank.defence,
        "hull": tank.hull,
    }


def _card_json(card: Card) -> dict[str, object]:
    return {"id": card.id, "name": render(card.name, "en"), "points": card.points, "simulated": card.simulated}


def _say_tanks(listed: Catalog) -> None:
    figures = [msg("Points"), msg("Initiative"), msg("Attack"), msg("Defence"), msg("Hull")]
    rows: list[list[Text | int]] = []
    for tank in listed.tanks:
        nation = listed.nation(tank.nation).name
        rows.append([tank.id, tank.name, nation, tank.points, tank.initiative, tank.attack, tank.defence, tank.hull])
    say_table(["id", msg("Name"), msg("Nation"), *figures], rows)


def _say_cards(listed: Catalog) -> None:
    say_table(
        ["id", msg("Name"), msg("Slot"), msg("Points"), msg("Ability")],
        ([card.id, card.name, SLOT_NAMES[card.slot], card.points, card_text(card, listed)] for card in listed.cards),
    )
