"""Two files of one assignment, such as a sync service leaves after a conflict. Only one of them counts.

Each service names its copies differently, and an opened copy has an id of its own, so they are known by their contents.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from aes_desk.library.catalogue import CatalogueEntry
from aes_desk.storage.database import StoredProject
from aes_desk.storage.state import ProjectState
from aes_desk.support.messages import counted


@dataclass(frozen=True)
class Copy:
    original: CatalogueEntry
    note: str


def find_copies(projects: Mapping[CatalogueEntry, StoredProject]) -> dict[CatalogueEntry, Copy]:
    """The file that holds the most work is the original. Its date says nothing, since copying or opening renews it."""
    originals: list[CatalogueEntry] = []
    copies = {}
    for entry in sorted(projects, key=lambda each: (*_work(projects[each]), -len(each.title)), reverse=True):
        if original := next((each for each in originals if _are_copies(projects, each, entry)), None):
            own = len(_grades(projects[entry].state) - _grades(projects[original].state))
            what = f"A copy with {counted(own, 'grade')} not in" if own else "A copy of"
            copies[entry] = Copy(original, f"{what} “{original.title}”, which counts instead.")
        else:
            originals.append(entry)
    return copies


def _are_copies(projects: Mapping[CatalogueEntry, StoredProject], *pair: CatalogueEntry) -> bool:
    """A copy that has been given other essays, as a template is, has become an assignment of its own."""
    one, other = (projects[entry] for entry in pair)
    if not _origins(one) & _origins(other):
        return False
    fewer, more = sorted((_texts(one.state), _texts(other.state)), key=len)
    shorter, longer = sorted((entry.title for entry in pair), key=len)
    return 2 * len(fewer & more) > len(fewer) if fewer else shorter in longer


def _origins(project: StoredProject) -> set[object]:
    """What a copy takes with it, and two separate projects do not share."""
    return set(filter(None, (project.id, project.state.set_at, project.state.versions.essays)))


def _texts(state: ProjectState) -> set[str]:
    return {each.text for rows in (state.essays, state.drafts) for each in rows.values()} - {""}


def _grades(state: ProjectState) -> set[tuple]:
    return {(state.essays[essay].text, criterion, grade.value) for (essay, criterion), grade in state.grades.items()}


def _work(project: StoredProject) -> tuple[int, int, int]:
    state = project.state
    grading = len(project.history) + sum(1 + len(draft.grades) for draft in state.drafts.values())
    feedback = (state.comments, state.marks, state.remarks, state.reviews, state.exports)
    return grading, sum(map(len, feedback)), state.last_key
