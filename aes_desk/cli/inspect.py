"""`aes-desk inspect`: show how essays and grades are read, without scoring them."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from aes_desk.analysis.not_essays import not_essays
from aes_desk.cli.options import add_import_arguments, import_notes, read_batch
from aes_desk.cli.terminal import terminal_progress
from aes_desk.support.messages import counted, quoted
from aes_desk.text.quiz import answers_in, preview_of, without_headings
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn, prompt_of
from aes_desk.values.pages import extent
from aes_desk.values.rubric import OVERALL


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", type=Path, help="a table, a document, a folder, a zip or a project")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_import_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with terminal_progress() as progress:
        batch = read_batch(args.path, args, progress=progress)
    print(json.dumps(_as_json(batch), indent=1) if args.json else "\n".join(_as_lines(batch)))
    return 0


def _as_json(batch: EssayBatch) -> dict[str, object]:
    overall = next((column for column in batch.columns if column.criterion == OVERALL), None)
    criteria = [column for column in batch.columns if column is not overall]
    essays, causes = [], not_essays(prompt_of(batch.essays))
    for index, essay in enumerate(batch.essays):
        entry: dict[str, object] = {"id": essay.id, "name": essay.name, "text": essay.text}
        entry["score"] = _score(overall, essay)
        entry |= {key: said for key, said in (("not_an_essay", causes.get(index)), ("notice", essay.notice)) if said}
        if essay.pages:
            entry["pages"] = len(essay.pages)
        if answers := answers_in(essay.text):
            entry["answers"] = answers
        if criteria:
            entry["criteria"] = {column.criterion: _score(column, essay) for column in criteria}
        essays.append(entry)
    asked = [(each, each.question.task) for each in batch.columns if each.question]
    questions = [{"name": each.criterion, "text": task.text, "scale": str(each.scale)} for each, task in asked]
    found = {"essays": essays, "skipped": [asdict(skip) for skip in batch.skipped], "warnings": batch.warnings}
    return {**found, "questions": questions} if questions else {**found}


def _score(column: GradeColumn | None, essay: Essay) -> float | str | None:
    if column is None or (grade := column.grades.get(essay.id)) is None:
        return None
    return column.scale.format(grade) if column.scale.labels else int(grade) if grade == int(grade) else grade


def _as_lines(batch: EssayBatch) -> list[str]:
    rows = [["id", "name", *(column.criterion for column in batch.columns), "words", "begins"]]
    for essay in batch.essays:
        scores = ("-" if (score := _score(column, essay)) is None else str(score) for column in batch.columns)
        rows.append(
            [
                essay.id,
                essay.name,
                *scores,
                str(len(without_headings(essay.text).split())),
                extent("", essay.pages) if essay.pages else quoted(preview_of(essay.text)),
            ]
        )
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    graded = [f"{column.criterion}: {len(column.grades):,} graded on {column.scale}." for column in batch.columns]
    return [*table, "", " ".join([f"{counted(len(batch.essays), 'essay')}.", *graded]), *import_notes(batch)]
