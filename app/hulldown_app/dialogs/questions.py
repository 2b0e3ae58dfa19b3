"""Message boxes and file dialogs."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QMimeData, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from hulldown_app.widgets.controls import literal
from hulldown_app.widgets.language import tr, words
from hulldown_core.text import Text, folded

LONGEST_STEM = 80  # characters of a suggested file name
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows refuses these names, whatever their suffix

_last_folder: list[Path] = []


def _message_box(parent: QWidget, icon: QMessageBox.Icon, headline: str, detail: str) -> QMessageBox:
    box = QMessageBox(icon, "Hulldown", f"{headline}\n\n{detail}", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def tell_error(parent: QWidget, headline: str, cause: Text) -> None:
    _message_box(parent, QMessageBox.Icon.Warning, headline, words(cause)).open()


def tell(parent: QWidget, headline: str, detail: str) -> None:
    _message_box(parent, QMessageBox.Icon.NoIcon, headline, detail).open()


def confirm(parent: QWidget, headline: str, detail: str) -> bool:
    box = _message_box(parent, QMessageBox.Icon.Question, headline, detail)
    box.setStandardButtons(QMessageBox.StandardButton.Ok | QMessageBox.StandardButton.Cancel)
    return box.exec() == QMessageBox.StandardButton.Ok


def choose(parent: QWidget, headline: str, detail: str, actions: Sequence[str]) -> int | None:
    """The index of the action that is picked, or None for Cancel."""
    box = _message_box(parent, QMessageBox.Icon.Question, headline, detail)
    picked: list[int] = []
    buttons = [box.addButton(literal(action), QMessageBox.ButtonRole.AcceptRole) for action in actions]
    for index, button in enumerate(buttons):
        button.clicked.connect(lambda _=False, index=index: picked.append(index))
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    return picked[0] if picked else None


def ask_to_save(parent: QWidget, title: str) -> Literal["save", "discard", "cancel"]:
    box = _message_box(
        parent,
        QMessageBox.Icon.Question,
        tr("Save the changes to “{title}”?", title=title),
        tr("If not, they will be lost."),
    )
    buttons = QMessageBox.StandardButton
    box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
    box.setDefaultButton(buttons.Save)
    answer = box.exec()
    if answer == buttons.Save:
        return "save"
    if answer == buttons.Discard:
        return "discard"
    return "cancel"


def _usual_folder() -> str:
    """Where the user last chose a file; at first Documents, and never wherever the program happened to start."""
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    folders = [*_last_folder, documents]
    return str(next((folder for folder in folders if folder.is_dir()), Path.home()))


def _chosen(name: str) -> Path:
    path = Path(name)
    _last_folder[:] = [path.parent]
    return path


def _name_filter(kind: str, suffixes: Sequence[str]) -> str:
    kind = kind or tr("Hulldown files")
    patterns = " ".join(f"*.{suffix}" for suffix in suffixes)
    return f"{kind} ({patterns});;{tr('All files')} (*)"


def ask_to_open(parent: QWidget, kind: str = "", suffixes: Sequence[str] = ("json",)) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, tr("Open"), _usual_folder(), _name_filter(kind, suffixes))
    return _chosen(name) if name else None


def ask_for_files(parent: QWidget, kind: str = "", suffixes: Sequence[str] = ("json",)) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, tr("Open"), _usual_folder(), _name_filter(kind, suffixes))
    return [_chosen(name) for name in names]


def ask_where(parent: QWidget, caption: str, title: str, suffix: str, beside: Path | None) -> Path | None:
    """Asks where to save a file, suggesting a name made from `title` in the folder of `beside`."""
    kind = tr("Hulldown files") if suffix == "json" else suffix.upper()
    dialog = QFileDialog(parent, caption, str(beside.parent) if beside else _usual_folder(), f"{kind} (*.{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that its question about overwriting is about the real name.
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(f"{_file_stem(title)}.{suffix}")
    chosen = _chosen(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def _file_stem(title: str) -> str:
    """The title in small letters and hyphens, such as "barkmanns-corner"."""
    plain = folded(title).replace("'", "")
    hyphenated = re.sub(r"\W+", "-", plain).strip("-")
    if _DEVICE.fullmatch(hyphenated):
        return f"hulldown-{hyphenated}"
    return hyphenated[:LONGEST_STEM] or "hulldown"


def dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
