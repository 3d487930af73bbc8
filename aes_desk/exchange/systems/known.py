"""The learning systems that we know, and the questions that are put to them all."""

import re
from collections.abc import Sequence
from dataclasses import replace

from aes_desk.exchange.systems.blackboard import Blackboard
from aes_desk.exchange.systems.brightspace import Brightspace
from aes_desk.exchange.systems.canvas import Canvas
from aes_desk.exchange.systems.folders import Sakai, Schoology, Teams
from aes_desk.exchange.systems.forms import GoogleForms, MicrosoftForms
from aes_desk.exchange.systems.moodle import Moodle
from aes_desk.exchange.systems.system import Layout, Parts, Submission, System
from aes_desk.exchange.tables.table import Table
from aes_desk.values.essays import Provenance

# The first to know a file or a table has it, so those with the loosest patterns come last.
SYSTEMS: tuple[System, ...] = (
    Sakai(),
    Moodle(),
    Blackboard(),
    Brightspace(),
    Schoology(),
    Teams(),
    Canvas(),
    MicrosoftForms(),
    GoogleForms(),
)

_SPAN = r"(?:course|category|term|semester|quarter|year|cumulative|running)"
_SUM = r"(?:total|average|grade|score|mark)"
_COURSE_TOTAL = re.compile(
    rf"(?:\w+ )?{_SPAN}(?: \d)? {_SUM}\b(?! ?level).*|{_SUM} (?:for|of) (?:the )?{_SPAN}", re.IGNORECASE
)


def origins(paths: Sequence[Parts]) -> list[Submission | None]:
    """For each path, None where it follows no system's layout."""
    found: list[Submission | None] = [None] * len(paths)
    for system in SYSTEMS:
        left = [at for at, origin in enumerate(found) if origin is None]
        for at, origin in zip(left, system.submissions([paths[at] for at in left]), strict=True):
            found[at] = origin
    return found


def layout_of(table: Table) -> Layout:
    """A table that no system wrote has an empty layout, but for any course totals that its headers name."""
    for system in SYSTEMS:
        if layout := system.layout(table):
            return replace(layout, system=system.name)
    totals = (at for at, label in enumerate(table.labels) if _COURSE_TOTAL.fullmatch(label[:200].replace("_", " ")))
    return Layout(totals=frozenset(totals))


def returned_name(provenance: Provenance | None, name: str) -> str | None:
    """Where a file called `name` must lie in a zip for the essay's system to hand it to the student, if it can."""
    for system in SYSTEMS:
        if provenance and system.name == provenance.system:
            return system.returned_name(provenance.file, name)
    return None
