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
    say,
    say_json,
    say_table,
    words,
)
from hulldown_core import checks
from hulldown_core.campaign import checks as checking
from hulldown_core.documents import CatalogFile, Document, PlatoonFile, SavedGame
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text
from hulldown_core.text import msg, render

OptionalFile = Annotated[str | None, typer.Argument(metavar="[FILE]", help="A path, or the name of a bundled example.")]


def edit(file: OptionalFile = None) -> None:
    """Open the application."""
    raise typer.Exit(launch(read(file) if file else None, Path(file) if file and not is_example(file) else None))


def examples(as_json: AsJson = False) -> None:
    """List the bundled files."""
    designs = {name: hulldown_scenarios.example(name) for name in hulldown_scenarios.example_names()}
    rows = [
        {
            "name": name,
            "kind": design.format.removeprefix("hulldown-"),
            "game": "skirmish" if isinstance(design, PlatoonFile) else design.game,
        }
        for name, design in designs.items()
    ]
    if as_json:
        say_json(rows)
        return
    kinds = {"platoon": msg("Platoon"), "scenario": msg("Scenario"), "campaign": msg("Campaign")}
    games = {"flick": msg("Flick game"), "skirmish": msg("Skirmish game")}
    say_table(
        [msg("Name"), msg("Kind"), msg("Game"), msg("Title")],
        ([row["name"], kinds[row["kind"]], games[row["game"]], designs[row["name"]].name] for row in rows),
    )


def check(files: Files, as_json: AsJson = False) -> None:
    """Report every issue. The status is 1 if a file is not legal."""
    base = hulldown_scenarios.catalog()
    reports: list[dict[str, object]] = []
    status = 0
    for file in files:
        try:
            document = read(file)
        except FileError as error:
            complain(error.message)
            status = UNREADABLE
            continue
        issues = checking.check(document, base)
        legal = checks.is_legal(issues)
        status = max(status, 0 if legal else ILLEGAL)
        report: dict[str, object] = {"file": file, "legal": legal}
        verdict = msg("legal") if legal else msg("NOT LEGAL")
        if isinstance(document, PlatoonFile):
            report["points"] = document.points(catalog_for(document, base))
            verdict = msg(
                "{parts:,}",
                parts=[verdict, msg("{points} of {limit} points", points=report["points"], limit=document.limit)],
            )
        report["issues"] = [{"code": i.code, "severity": i.severity, "message": words(i.message)} for i in issues]
        reports.append(report)
        if not as_json:
            say(msg("{file}: {cause}", file=file, cause=verdict))
            for issue in issues:
                severity = msg("error") if issue.severity == "error" else msg("warning")
                print(f"  {words(severity)} [{issue.code}] {words(issue.message)}")
    if as_json and reports:
        say_json(reports)
    raise typer.Exit(status)


def catalog(file: OptionalFile = None, as_json: AsJson = False) -> None:
    """List a catalog: the bundled one, a catalog file, or the one that a platoon or a scenario sees."""
    listed = _catalog_in(read(file)) if file else hulldown_scenarios.catalog()
    if as_json:
        figures = ("nation", "points", "initiative", "attack", "defence", "hull")
        tanks = [
            {"id": t.id, "name": render(t.name, "en")} | {key: getattr(t, key) for key in figures} for t in listed.tanks
        ]
        cards = [
            {"id": c.id, "name": render(c.name, "en"), "points": c.points, "simulated": c.simulated}
            for c in listed.cards
        ]
        say_json({"tanks": tanks, "cards": cards})
        return
    say_table(
        [
            "id",
            msg("Name"),
            msg("Nation"),
            msg("Points"),
            msg("Initiative"),
            msg("Attack"),
            msg("Defence"),
            msg("Hull"),
        ],
        (
            [t.id, t.name, listed.nation(t.nation).name, t.points, t.initiative, t.attack, t.defence, t.hull]
            for t in listed.tanks
        ),
    )
    print()
    say_table(
        ["id", msg("Name"), msg("Slot"), msg("Points"), msg("Ability")],
        ([card.id, card.name, SLOT_NAMES[card.slot], card.points, card_text(card, listed)] for card in listed.cards),
    )


def _catalog_in(document: Document) -> Catalog:
    if isinstance(document, CatalogFile):
        return document
    return catalog_for(document.scenario if isinstance(document, SavedGame) else document, hulldown_scenarios.catalog())
