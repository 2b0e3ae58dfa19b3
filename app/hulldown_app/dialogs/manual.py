"""The manual, offline: the very pages that are in docs/."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Final

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import row
from hulldown_app.widgets.language import language, tr

PAGES: Final = (
    *("start", "first-tank", "first-campaign", "club"),
    *("platoons", "missions", "printing", "sandbox", "sharing", "phones", "skirmish", "flick", "files"),
)
PAGES_FOR_CONTRIBUTORS: Final = ("performance", "architecture", "drawings")
PICTURE_WIDTH: Final = 760  # at most
_IMAGE_LINK: Final = re.compile(r"!\[[^]]*]\(([^)]+)\)")  # ![caption](file)

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel and a bundle carry a copy; a checkout has the original.
FOLDER: Final = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parent.parent / "docs"


def page_file(name: str, page_language: str) -> Path:
    return (FOLDER if page_language == "en" else FOLDER / page_language) / f"{name}.md"


def anchor_of(heading: str) -> str:
    """The fragment by which a Markdown link names this heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).strip().replace(" ", "-")


class Manual(QDialog):
    """The list of the manual's pages, beside the chosen one."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.setWindowFlag(Qt.WindowType.WindowMinMaxButtonsHint)  # to put it aside while following its steps
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._files = [page_file(name, language()) for name in PAGES + PAGES_FOR_CONTRIBUTORS]
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setStyleSheet("QListView::item { padding: 3px 0; }")
        self.contents.setFixedWidth(230)
        self.contents.setAccessibleName(tr("Manual"))
        for file in self._files:
            self.contents.addItem(file.read_text("utf-8").partition("\n")[0].lstrip("# "))
        self.page = QTextBrowser(openLinks=False)
        self.page.document().setDocumentMargin(16)
        self.page.anchorClicked.connect(self.follow)
        self.contents.currentRowChanged.connect(lambda number: self._show(self._files[number]))
        self.setLayout(row(self.contents, self.page, margin=10, grow=1))
        self.resize(1080, 680)

    def _show(self, file: Path) -> None:
        self._file = file
        document = self.page.document()
        text = file.read_text("utf-8")
        document.setMarkdown(text)
        ratio = self.devicePixelRatio()
        for name in _IMAGE_LINK.findall(text):
            picture = QImage(str(file.parent / name))
            width = min(PICTURE_WIDTH, picture.width())
            picture = picture.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        _typeset(document)
        self.page.moveCursor(QTextCursor.MoveOperation.Start)  # Qt scrolls to the cursor as the window opens
        self.page.verticalScrollBar().setValue(0)

    def follow(self, link: QUrl) -> None:
        """Opens a link: another page or heading here, and anything else in the browser."""
        if not link.isRelative():
            QDesktopServices.openUrl(link)
            return
        self.turn_to(Path(link.path() or self._file).stem, [link.fragment()])

    def turn_to(self, name: str, anchors: Collection[str] = ()) -> None:
        """Shows a page from the heading that has one of these anchors, or else from its top."""
        self.contents.setCurrentRow([file.stem for file in self._files].index(name))
        document = self.page.document()
        headings = (heading for heading in _headings(document) if anchor_of(heading.text()) in anchors)
        heading = next(headings, document.firstBlock())
        # Qt scrolls just far enough to show the cursor, so coming from below leaves the heading at the top.
        self.page.moveCursor(QTextCursor.MoveOperation.End)
        self.page.setTextCursor(QTextCursor(heading))
        if heading == document.firstBlock():
            self.page.verticalScrollBar().setValue(0)
        self.page.setFocus()


def _headings(document: QTextDocument) -> list[QTextBlock]:
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return [block for block in blocks if block.blockFormat().headingLevel()]


def _typeset(document: QTextDocument) -> None:
    """Qt sets Markdown with no room around headings or in tables."""
    for heading in _headings(document):
        style = heading.blockFormat()
        style.setTopMargin(18 if heading.blockNumber() > 0 else 0)
        style.setBottomMargin(8)
        QTextCursor(heading).setBlockFormat(style)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            table_format = table.format()
            table_format.setCellPadding(5)
            table_format.setCellSpacing(0)
            table_format.setBorder(1)
            table_format.setBorderCollapse(True)
            table_format.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            table_format.setBorderBrush(QColor(theme.shades().line))
            table_format.setTopMargin(6)
            table_format.setBottomMargin(10)
            table.setFormat(table_format)
