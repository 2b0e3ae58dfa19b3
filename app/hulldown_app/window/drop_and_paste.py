"""What comes into the window by menu, drop or paste, and what goes out by the clipboard."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.questions import dropped_paths
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.fields import finish_typing
from hulldown_app.widgets.language import language, tr
from hulldown_app.window.workspace import Workspace
from hulldown_core.documents import PlatoonFile, SkirmishScenario
from hulldown_core.documents.catalog import Catalog


def is_ours(path: Path) -> bool:
    """Whatever is not known by its suffix to be another program's."""
    from hulldown_core.formats.importer import SUFFIXES

    return path.suffix.lower()[1:] not in (*SUFFIXES, "xls", "ods")


def sort_out(data: QMimeData) -> tuple[list[Path], list[Path], str]:
    """Files to open, files to import, and with no files, text to import."""
    paths = dropped_paths(data)
    return [p for p in paths if is_ours(p)], [p for p in paths if not is_ours(p)], "" if paths else data.text()


def offer_import(
    window: QWidget, base: Catalog, opened: Callable[[OpenFile, str], object], text: str, paths: Sequence[Path]
) -> None:
    from hulldown_app.import_export.import_dialog import ImportDialog

    def accept() -> None:
        assert dialog.imported is not None
        document = dialog.imported.document
        news = tr("Imported, and not saved yet.")
        if not isinstance(document, PlatoonFile):
            news = tr("Imported. To build with it, save it and choose it in Tools › Club profile.")
        opened(OpenFile(document, None), news)

    dialog = ImportDialog(window, base, text, paths)
    dialog.accepted.connect(accept)
    dialog.open()


def copy_list(workspace: Workspace, markdown: bool) -> None:
    from hulldown_printables.exports import Export, exported

    finish_typing()
    design = workspace.file.design
    if isinstance(design, PlatoonFile | SkirmishScenario):
        made = exported(design, hulldown_scenarios.catalog(), Export("markdown" if markdown else "text", language()))
        QApplication.clipboard().setText(made.files[0].decode())
        workspace.notify(tr("{sentences: }", sentences=[tr("Copied."), *made.remarks]))
    else:
        workspace.notify(tr("Only a platoon or a skirmish mission has a list to copy."))
