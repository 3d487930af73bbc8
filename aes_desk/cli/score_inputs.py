"""From the options of `aes-desk score` to the state that the window would score."""

import argparse
from dataclasses import replace

from aes_desk.analysis.not_essays import not_an_essay_note
from aes_desk.assignment.cascade import not_essays_of
from aes_desk.assignment.essays import Essays
from aes_desk.assignment.intake.importing import is_project, project_essays
from aes_desk.assignment.scoring.concerns import unread_concerns
from aes_desk.assignment.session import Session
from aes_desk.assignment.sources import described, with_source
from aes_desk.cli.options import import_notes, read_batch, with_files
from aes_desk.storage.database import read_state
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Progress, counted

_PAIRED = ("source_scale", "source_task", "source_passage", "source_grades")
"""The options that go with the sources in order. One scale serves them all."""


def read_inputs(args: argparse.Namespace, progress: Progress) -> tuple[Session, list[str]]:
    """A session that saves nothing, and notes on what was read."""
    each_source = _options_by_source(args)
    state, notes = _read_class(args, progress)
    # The task can show more than the import did.
    for key, cause in not_essays_of(state).items():
        note = f"Note: {not_an_essay_note(state.essays[key].name or state.essays[key].id, cause)}"
        notes += [note] if note not in notes else []
    if each_source:
        state = replace(state, sources={})
    for options in each_source:
        path = options.source
        batch = read_batch(path, options, "source-", progress)
        source = described([path])
        source = replace(source, task=with_files(source.task, options.source_task, options.source_passage))
        try:
            state, _ = with_source(state, source, batch)
        except InputError as error:
            raise InputError(f"{path.name}: {error}") from error
        notes += import_notes(batch)
    return Session(state), notes


def _read_class(args: argparse.Namespace, progress: Progress) -> tuple[ProjectState, list[str]]:
    path = args.essays
    batch = read_batch(path, args, "", progress)
    notes = import_notes(batch)
    stored = read_state(path) if is_project(path) else ProjectState()
    task = with_files(stored.setup.task, args.task, args.passage)
    setup = replace(stored.setup, method=args.method, vectors=args.vectors, task=task)
    if is_project(path):
        if stored.setup.method != args.method:
            notes.append(f"Note: in the window this project uses the method {stored.setup.method}. See --method.")
        # Other grades, from --grades or --criterion, make it another assignment with the same essays.
        if batch.columns == project_essays(path).columns:
            return replace(stored, setup=setup), notes
    session = Session(ProjectState(setup=setup, last_key=stored.last_key, sources=stored.sources))
    try:
        Essays(session).add(batch)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error
    # Other grades do not make a project's concerns read.
    unread = tuple(replace(concern, essay=None) for concern in unread_concerns(stored))
    return replace(session.state, concerns=unread), notes


def _options_by_source(args: argparse.Namespace) -> list[argparse.Namespace]:
    paths = args.source or []
    options = [argparse.Namespace(**vars(args) | {"source": path}) for path in paths]
    for name in _PAIRED:
        given = getattr(args, name) or [None]
        if len(paths) <= 1 or given == [None] or (name == "source_scale" and len(given) == 1):
            given = given[-1:] * len(paths)
        if len(given) != len(paths):
            raise InputError(
                f"--{name.replace('_', '-')} is given {counted(len(given), 'time')} for {len(paths)} sources. "
                "Give it once for each, in the same order."
            )
        for own, value in zip(options, given, strict=True):
            setattr(own, name, value)
    return options
