"""The offer to install the encoder, and the installation. It lies above the page, so the work goes on beneath it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aes_desk.jobs.serving import Failure
from aes_desk.jobs.worker import Reply, Worker
from aes_desk.models.catalogue import DOWNLOAD_MEGABYTES, INSTALLED_MEGABYTES
from aes_desk.models.installing import discard_unfinished, install
from aes_desk.models.loading import all_installed, installed_models
from aes_desk.support.folders import models_folder
from aes_desk.ui.common.preferences import Preferences
from aes_desk.ui.widgets import dialogs
from aes_desk.ui.widgets.background import Bridge, ProgressStrip
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import column
from aes_desk.ui.widgets.notices import Banner

_QUESTION = "Download the encoder, a language model that reads essays on this computer?"
_OFFER = (
    "Without it, AES Desk finds only half as many signs that a child may need help. It also makes scores more "
    "accurate, and finds off-topic passages and the parts of an argument. It is one download of "
    f"{DOWNLOAD_MEGABYTES} MB from Hugging Face, and keeps {INSTALLED_MEGABYTES} MB. No essay or name is ever sent."
)
_IN_USE = "New scores and marks will use it. Scores that you already have stay as they are until you score again."
_REPAIR = "Download checks its files, and fetches only those that are damaged. No essay or name is ever sent."


def _seems_damaged() -> bool:
    return not all(model.seems_in(models_folder()) for model in installed_models())


class EncoderOffer(QWidget):
    """Shown at the start until it has been answered once, and after that only when asked for or needed for a repair."""

    installed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._bridge = Bridge(self)
        self._worker: Worker | None = None
        self.download_button = button("Download", partial(self._install, None), "primary")
        self.folder_button = button("From a folder…", self._choose_folder)
        self.close_button = button("Not now", self._decline)
        self.banner = Banner(self.download_button, self.folder_button, self.close_button, inset=True)
        self.strip = ProgressStrip()
        self.strip.cancelled.connect(self._cancel)
        self.setLayout(column(self.banner, self.strip))
        self.strip.setContentsMargins(10, 6, 10, 0)
        if _seems_damaged() or not (preferences.was_asked_about_encoder or all_installed()):
            self.ask()

    def ask(self) -> None:
        if self._worker:
            return
        if _seems_damaged():
            self._say("The encoder’s files are damaged", _REPAIR, "warning")
        elif all_installed():
            self._say("The encoder is installed", _REPAIR, "good", closing="Close")
        else:
            self._say(_QUESTION, _OFFER, "info")

    def stop(self) -> None:
        """End any installation at once. What it has downloaded is kept for the next."""
        if self._worker:
            self._worker.close()
            self._worker = None
        self.strip.hide()

    def _cancel(self) -> None:
        self.stop()
        discard_unfinished()

    def _decline(self) -> None:
        self._preferences.set_asked_about_encoder()
        self.banner.say("")

    def _choose_folder(self) -> None:
        if folder := dialogs.ask_folder(self, "Choose the folder that holds the encoder"):
            self._install(folder)

    def _install(self, origin: Path | None) -> None:
        self._preferences.set_asked_about_encoder()
        self.banner.say("")
        self.strip.start("Starting to install the encoder")
        self._worker = Worker(self._bridge.post)
        self._worker.submit("install", partial(install, origin), Reply(self._done, self._failed, self._report))

    def _report(self, stage: str, done: int, total: int) -> None:
        self.strip.report(f"{stage}: {done} of {total}" if done and total else stage, done, total)

    def _done(self, changed: bool) -> None:
        self.stop()
        text = _IN_USE if changed else "Its files are whole."
        self._say("The encoder is installed", text, "good", closing="Close", can_install=False)
        self.installed.emit()

    def _failed(self, failure: Failure) -> None:
        self.stop()
        self._say("The encoder was not installed", failure.message, "warning")

    def _say(self, title: str, text: str, tone: str, closing: str = "Not now", can_install: bool = True) -> None:
        self.close_button.setText(closing)
        self.download_button.setVisible(can_install)
        self.folder_button.setVisible(can_install)
        (self.banner.reply if self.isVisible() else self.banner.say)(text, tone, title)  # At the start nobody asked.
