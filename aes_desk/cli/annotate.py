"""`aes-desk annotate`: the machine's marks and draft feedback for each essay."""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from aes_desk.assignment.commenting.feedback import Remarks
from aes_desk.assignment.intake.importing import is_project, merged
from aes_desk.assignment.session import Session
from aes_desk.cli.options import (
    add_encoder_arguments,
    add_import_arguments,
    add_language_argument,
    add_points_arguments,
    chosen_cache,
    chosen_language,
    chosen_models,
    import_notes,
    read_batch,
    with_files,
    with_points,
    with_question_files,
)
from aes_desk.cli.terminal import tell, terminal_progress
from aes_desk.feedback.drafting import draft, feedback_json
from aes_desk.models.loading import NO_MODELS
from aes_desk.storage.database import read_state
from aes_desk.storage.state import ProjectState, class_prompt, class_prompts
from aes_desk.support.messages import Progress, counted
from aes_desk.text.annotation import repeats
from aes_desk.values.essays import Essay, EssayBatch, Prompt, prompt_of
from aes_desk.values.marks import Mark, MarkKind, Remark

if TYPE_CHECKING:
    from aes_desk.analysis.class_analysis import ClassAnalysis
    from aes_desk.analysis.quiz import Submission

_Analyse = Callable[[Prompt], "ClassAnalysis"]
_Marked = tuple[Essay, "Submission", Sequence[Remark]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", type=Path, help="a table, a document, a folder, a zip or a project")
    parser.add_argument("--task", metavar="FILE", type=Path, help="the task, whose words are then no errors")
    parser.add_argument("--passage", metavar="FILE", type=Path, help="the reading passage, likewise")
    add_language_argument(parser)
    add_points_arguments(parser)
    add_encoder_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_import_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from aes_desk.analysis.class_analysis import ClassAnalysis

    with terminal_progress() as progress:
        batch = read_batch(args.path, args, progress=progress)
    for note in import_notes(batch):
        tell(note)
    stored = read_state(args.path).setup.language if is_project(args.path) else ""
    language = chosen_language(args, [essay.text for essay in batch.essays], stored or batch.language)
    models, cache = chosen_models(args) if language.models else NO_MODELS, chosen_cache(args)
    with terminal_progress() as progress:
        is_quiz = any(column.question for column in batch.columns)
        read = _quizzes if is_quiz else _essays

        def analyse(prompt: Prompt) -> ClassAnalysis:
            return ClassAnalysis.of(replace(prompt, language=language.code), models, cache, progress)

        found = list(read(batch, args, analyse, progress))
    if args.json:
        print(json.dumps({"essays": [_as_json(*each) for each in found]}, indent=1))
    else:
        print(*(line for each in found for line in _as_lines(*each)), f"{counted(len(found), 'essay')}.", sep="\n")
    return 0


def _essays(batch: EssayBatch, args: argparse.Namespace, analyse: _Analyse, progress: Progress) -> Iterator[_Marked]:
    from aes_desk.analysis.quiz import annotations

    analysed = analyse(_prompt(batch, args)).essays
    for essay, each, marked in zip(batch.essays, analysed, annotations(analysed, progress), strict=True):
        yield essay, each, () if each.not_an_essay else draft(each.text, marked, task=each.task, names_points=True)


def _quizzes(batch: EssayBatch, args: argparse.Namespace, analyse: _Analyse, progress: Progress) -> Iterator[_Marked]:
    from aes_desk.analysis.quiz import annotations, submissions

    state = read_state(args.path) if is_project(args.path) else merged(ProjectState(), batch)[0]
    state = with_question_files(state, args)
    classes, remarks = list(map(analyse, class_prompts(state).values())), Remarks(Session(state))
    papers = submissions([essay.text for essay in state.essays.values()], classes, True)
    for (key, essay), each, marked in zip(state.essays.items(), papers, annotations(papers, progress), strict=True):
        yield Essay(essay.id, essay.name, essay.text), each, remarks.draft(key, marked)


def _prompt(batch: EssayBatch, args: argparse.Namespace) -> Prompt:
    """A project also gives its task, and what its teacher has counted and corrected."""
    stored = class_prompt(read_state(args.path)) if is_project(args.path) else Prompt(())
    prompt = prompt_of(batch.essays, with_points(with_files(stored.task, args.task, args.passage), args))
    if prompt.texts == stored.texts:
        return replace(prompt, decided=stored.decided, corrections=stored.corrections)
    return prompt


def _as_json(essay: Essay, found: "Submission", remarks: Sequence[Remark]) -> dict[str, object]:
    marks = [_mark_json(mark) for mark in found.annotation.marks]
    return {"id": essay.id, "name": essay.name, "text": essay.text, "marks": marks, "feedback": feedback_json(remarks)}


def _mark_json(mark: Mark) -> dict[str, object]:
    return {
        "kind": mark.kind.value,
        "label": mark.label,
        "start": mark.start,
        "end": mark.end,
        "confidence": round(mark.confidence, 3),
        "note": mark.note,
        "suggestion": mark.suggestion,
    }


def _as_lines(essay: Essay, found: "Submission", remarks: Sequence[Remark]) -> Iterator[str]:
    marks = found.annotation.marks
    yield f"{essay.id}  {essay.name}".strip()
    for mark in marks:
        if mark.kind is MarkKind.CONCERN:
            yield f"  CONCERN ({mark.label}): “{essay.text[mark.start : mark.end]}”"
    parts = {
        "Not an essay": found.answers[0].not_an_essay if len(found.answers) == 1 else "",
        "Set aside": ", ".join(dict.fromkeys(mark.label for mark in marks if mark.kind is MarkKind.SET_ASIDE)),
        "Key points": ", ".join(
            f"{f'Q{at}.' * (len(found.answers) > 1)}{number} {each.status}"
            for at, answer in enumerate(found.answers, 1)
            for number, each in enumerate(answer.points, 1)
        ),
        "Argument": str(found.annotation.outline or ""),
        "Language": "; ".join(map(str, repeats(essay.text, marks))),
    }
    yield from (f"  {title}: {said}" for title, said in parts.items() if said)
    yield from (f"  {'Strength' if remark.is_strength else 'Next step'}: {remark.text}" for remark in remarks)
    yield ""
