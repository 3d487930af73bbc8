"""Choosing one of the published methods instead of the default."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from aes_desk.scoring.methods import METHODS
from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import column, frame, row
from aes_desk.ui.widgets.text import OneLine, label, named, paragraph

_VECTOR_FILES = "Word vectors (*.bin *.txt *.vec *.gz);;All files (*)"


class MethodDialog(dialogs.Dialog):
    def __init__(self, parent: QWidget, project: OpenProject) -> None:
        intro = "The recommended method suits nearly every class. The others, from two papers, are for comparison."
        super().__init__(parent, "Scoring method", intro, width=560)
        self._project = project
        self._vectors: Path | None = project.assignment.setup.vectors
        self.method = named(QComboBox(maxVisibleItems=len(METHODS)), "Scoring method")
        for name, method in METHODS.items():
            self.method.addItem(method.title, name)
        self.method.setCurrentIndex(self.method.findData(project.assignment.setup.method))
        self.summary = paragraph()
        self._vectors_name = OneLine(role="muted")
        self.vectors_button = button("Choose a file…", self._choose_vectors)
        self._forget_button = button("Use no file", lambda: self._use_vectors(None), "quiet")
        choice = row(self._vectors_name, self._forget_button, self.vectors_button, grow=self._vectors_name)
        self._vectors_box = frame(column(label("Word vectors (word2vec or GloVe)", "strong"), choice, spacing=2))
        self.body.addLayout(column(self.method, self.summary, 4, self._vectors_box, None))
        self.add_button("Cancel", self.reject)
        self.add_button("Use this method", self._save, "primary")
        self.method.currentIndexChanged.connect(self._describe)
        self._describe()
        self.resize(560, 340)

    def _describe(self) -> None:
        method = METHODS[self.method.currentData()]
        self.summary.setText(method.summary + ("" if method.has_rho else " It has no ρ."))
        self._vectors_box.setVisible(method.uses_vectors)
        self._vectors_name.setText(self._vectors.name if self._vectors else "Trained on this project’s essays")
        self._forget_button.setVisible(self._vectors is not None)

    def _choose_vectors(self) -> None:
        if path := dialogs.ask_open_file(self, "Choose word vectors", _VECTOR_FILES):
            self._use_vectors(path)

    def _use_vectors(self, path: Path | None) -> None:
        self._vectors = path
        self._describe()

    def _save(self) -> None:
        assignment, method = self._project.assignment, self.method.currentData()
        saying = f"Scoring method: {METHODS[method].title}"
        if self._project.attempt(lambda: assignment.change_setup(method=method, vectors=self._vectors), saying):
            self.accept()
