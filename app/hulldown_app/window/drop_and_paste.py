"""What comes into the window by menu, drop or paste, and what goes out by the clipboard."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

import hulldown_scenarios
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.fields import finish_typing
from hulldown_app.widgets.language import language, tr
from hulldown_app.window.workspace import Workspace
from hulldown_core.documents import Campaign, Design, PlatoonFile
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of


def taken_by_a_run(workspace: Workspace, data: QMimeData) -> bool:
    """On a campaign's Play page, a list is for a sign-up or a refit, and not for a tab of its own."""
    if not (workspace.stage == "play" and isinstance(workspace.file.design, Campaign)):
        return False
    from hulldown_app.campaigns.run.page import RunPage

    page = workspace.pages["play"]
    return isinstance(page, RunPage) and page.receive(data)


def offer_import(
    window: QWidget, base: Catalog, opened: Callable[[OpenFile, str], object], text: str, paths: Sequence[Path]
) -> None:
    """Shows the import dialog. If the user accepts, `opened` gets the new file and a notice to show with it."""
    from hulldown_app.import_export.import_dialog import ImportDialog

    def accept() -> None:
        assert dialog.imported is not None
        document = dialog.imported.document
        if isinstance(document, PlatoonFile):
            notice = tr("Imported, and not saved yet.")
        else:
            notice = tr("Imported. To build with it, add it to the club's catalog, with the button below.")
        opened(OpenFile(document, None), notice)

    dialog = ImportDialog(window, base, text, paths)
    dialog.accepted.connect(accept)
    dialog.open()


def copy_list(workspace: Workspace, markdown: bool) -> None:
    from hulldown_printables.exports import ExportOptions, exported

    finish_typing()
    design = workspace.file.design
    if isinstance(design, Design) and game_of(design).has_platoons:
        export = ExportOptions("markdown" if markdown else "text", language())
        made = exported(design, hulldown_scenarios.catalog(), export)
        QApplication.clipboard().setText(made.files[0].decode())
        workspace.notify(tr("{sentences: }", sentences=[tr("Copied."), *made.remarks]))
    else:
        workspace.notify(tr("Only a platoon or a skirmish mission has a list to copy."))
