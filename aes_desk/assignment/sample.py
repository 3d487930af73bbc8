"""The bundled sample, as a project of the user's own."""

from dataclasses import replace

from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.intake.merging import merged
from aes_desk.assignment.sources import with_source
from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.tables.choices import Choices
from aes_desk.storage.faults import explained
from aes_desk.storage.state import SUFFIX, ProjectState, Setup, StoredSource
from aes_desk.storage.whole_files import create_file
from aes_desk.support.bundled import RESOURCES
from aes_desk.support.folders import sample_folder
from aes_desk.values.essays import EssayBatch
from aes_desk.values.scales import Scale

SAMPLE_NOTICE = (
    "This is a sample. Its essays are model-written and the earlier prompt's grades are model-labelled, "
    "so its figures say nothing about real classes."
)
_FOLDER = RESOURCES / "sample"


def open_sample() -> Assignment:
    """Open the user's copy, making it first if there is none."""
    path = sample_folder() / f"Sample{SUFFIX}"
    if not path.exists():
        with explained(path, "The sample could not be created"):
            path.parent.mkdir(parents=True, exist_ok=True)
        create_file(path, _sample_state())
    return Assignment.open(path)


def _sample_state() -> ProjectState:
    task, source_task = ((_FOLDER / f"{name}-task.txt").read_text("utf-8").strip() for name in ("class", "earlier"))
    state = ProjectState(setup=Setup(task=task), is_sample=True)
    state, _ = with_source(state, StoredSource("Earlier prompt", source_task), _batch("earlier"))
    # Grading the class is what the teacher is here to try.
    state, _ = merged(state, replace(_batch("class"), columns=()))
    return state


def _batch(name: str) -> EssayBatch:
    return preview(load([_FOLDER / f"{name}.csv"]), Choices(scale=Scale(1, 6))).batch()
