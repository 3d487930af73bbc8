"""`aes-desk annotate`: the machine's marks and draft feedback for each essay."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from aes_desk.annotating.batch import AnnotatedEssay, annotate_class
from aes_desk.annotating.comments.drafting import feedback_json
from aes_desk.annotating.language.labels import repeats
from aes_desk.assignment.intake.importing import is_project
from aes_desk.cli import reading
from aes_desk.cli.progress import tell, terminal_progress
from aes_desk.encoder.loading import encoder_name
from aes_desk.exchange.importing.loading import load_text
from aes_desk.storage.database import read_state
from aes_desk.support.phrases import counted
from aes_desk.values.essays import Essay, EssayBatch, Prompt, prompt_of
from aes_desk.values.marks import Mark, MarkKind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", type=Path, help="a table, a document, a folder, a zip or a project")
    parser.add_argument("--task", metavar="FILE", type=Path, help="the task, whose words are then no errors")
    parser.add_argument("--passage", metavar="FILE", type=Path, help="the reading passage, likewise")
    parser.add_argument("--cache", metavar="DIR", type=Path, help="keep the encoder's readings here for the next run")
    parser.add_argument("--no-encoder", action="store_true", help="make only the marks that rules can find")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    reading.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with terminal_progress() as progress:
        batch = reading.read(args.path, args, progress=progress)
        found = annotate_class(_prompt(batch, args), not args.no_encoder, args.cache, progress)
    for note in reading.notes(batch):
        tell(note)
    if not args.no_encoder and not encoder_name():
        tell("Note: these are only the marks that rules can find. For the rest, run “aes-desk models install”.")
    pairs = list(zip(batch.essays, found, strict=True))
    if args.json:
        print(json.dumps({"essays": [_as_json(*pair) for pair in pairs]}, indent=1))
    else:
        print(*(line for pair in pairs for line in _as_lines(*pair)), f"{counted(len(pairs), 'essay')}.", sep="\n")
    return 0


def _prompt(batch: EssayBatch, args: argparse.Namespace) -> Prompt:
    prompt = prompt_of(batch.essays)
    if is_project(args.path):
        setup = read_state(args.path).setup
        prompt = replace(prompt, task=setup.task, passage=setup.passage)
    return replace(
        prompt,
        task=load_text(args.task) if args.task else prompt.task,
        passage=load_text(args.passage) if args.passage else prompt.passage,
    )


def _as_json(essay: Essay, found: AnnotatedEssay) -> dict[str, object]:
    marks = [_mark_json(mark) for mark in found.annotation.marks]
    feedback = feedback_json(found.remarks)
    return {"id": essay.id, "name": essay.name, "text": essay.text, "marks": marks, "feedback": feedback}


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


def _as_lines(essay: Essay, found: AnnotatedEssay) -> Iterator[str]:
    marks = found.annotation.marks
    yield f"{essay.id}  {essay.name}".strip()
    for mark in marks:
        if mark.kind is MarkKind.CONCERN:
            yield f"  CONCERN ({mark.label}): “{essay.text[mark.start : mark.end]}”"
    parts = {
        "Not an essay": found.not_an_essay,
        "Set aside": ", ".join(dict.fromkeys(mark.label for mark in marks if mark.kind is MarkKind.SET_ASIDE)),
        "Argument": str(found.annotation.outline or ""),
        "Language": "; ".join(map(str, repeats(essay.text, marks))),
    }
    yield from (f"  {title}: {said}" for title, said in parts.items() if said)
    yield from (f"  {'Strength' if remark.is_strength else 'Next step'}: {remark.text}" for remark in found.remarks)
    yield ""
