"""The options that several commands share: how essays are imported, and how the encoder is used."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from aes_desk.assignment.intake.importing import is_project, load_essays
from aes_desk.assignment.key_points import require_sum_to_fit, task_of, with_task
from aes_desk.assignment.rubrics import Rubric
from aes_desk.assignment.session import Session
from aes_desk.cli.terminal import tell
from aes_desk.exchange.grades.points import parse_table
from aes_desk.exchange.importing.loading import load_grade_sheet, load_lines, load_text
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.rubrics.parsing import read_rubric, rubrics_among
from aes_desk.exchange.rubrics.sources import rubrics_in_file
from aes_desk.exchange.tables.choices import ChoiceNeeded, Choices
from aes_desk.exchange.tables.timestamps import DateOrder
from aes_desk.languages.known import language_named, language_of
from aes_desk.languages.language import Language
from aes_desk.models.cache import Cache
from aes_desk.models.catalogue import DOWNLOAD_MEGABYTES
from aes_desk.models.loading import NO_MODELS, Models, all_installed, installed_models
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import InputError, blaming
from aes_desk.support.messages import Progress, quoted, silent
from aes_desk.text.key_points import distinct, listed_points, points_of
from aes_desk.text.quiz import by_question, without_headings
from aes_desk.values.essays import EssayBatch, Task
from aes_desk.values.gradebook import PointsTable
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale

_NO_SCALE = "The class's scale is missing. Give it as --scale 1-6, --scale 1-5/0.5 or --scale F,D,C,B,A."
_NO_QUIZ_SCALE = "The file does not say what each question is worth. Add --quiz --scale 0-2, or --question COLUMN=0-2."
_NAMED_CHOICES = {
    "sheet": ("NAME", "the sheet that holds the essays"),
    "id_column": ("COLUMN", 'the ids; "" for none'),
    "name_column": ("COLUMN", 'the students\' names; "" for none'),
    "essay_column": ("COLUMN", "the essays"),
    "score_column": ("COLUMN", 'the grades, in the grade sheet if there is one; "" for none'),
    "grades_sheet": ("NAME", "the sheet of the grades file to use"),
    "grades_key": ("COLUMN", "the grade sheet's column of ids or names"),
}


def add_import_arguments(parser: argparse.ArgumentParser, prefix: str = "") -> None:
    group = parser.add_argument_group(
        f"reading the {prefix.rstrip('-') or 'essays'}",
        "Whatever is not given is guessed. COLUMN is a header or a letter.",
    )
    action = "append" if prefix else "store"
    group.add_argument(
        f"--{prefix}scale", metavar="SCALE", action=action, help="1-6, 1-5/0.5, or labels from low to high: F,D,C,B,A"
    )
    group.add_argument(
        f"--{prefix}grades", metavar="FILE", type=Path, action=action, help="a grade sheet, joined on id or name"
    )
    for choice, (metavar, meaning) in _NAMED_CHOICES.items():
        group.add_argument(_option(prefix, choice), metavar=metavar, help=meaning)
    group.add_argument(f"--{prefix}where", metavar="COLUMN=VALUE", help="read only these rows, such as one prompt's")
    group.add_argument(
        f"--{prefix}date-order", type=DateOrder, choices=list(DateOrder), help="how to read a date such as 3/4/2026"
    )
    group.add_argument(
        f"--{prefix}points-table", metavar="TABLE", help="what scores are worth in a gradebook: 3=75,4=85,5=92/100"
    )
    group.add_argument(
        f"--{prefix}criterion",
        metavar="COLUMN[=SCALE]",
        action="append",
        help=f"a rubric criterion, on --{prefix}scale unless it has its own; repeat it for each",
    )
    if not prefix:
        group.add_argument("--quiz", action="store_true", help="read every question of the table, as one assignment")
        group.add_argument(
            "--question",
            metavar="COLUMN[=SCALE]",
            action="append",
            help="a quiz's question, to read only some; repeat it",
        )


def read_batch(
    path: Path, args: argparse.Namespace, prefix: str = "", progress: Progress = silent, needs_scale: bool = False
) -> EssayBatch:
    """With `needs_scale`, a scale is never guessed."""
    start = prefix.replace("-", "_")
    given = {name.removeprefix(start): value for name, value in vars(args).items() if name.startswith(start)}
    scale = _scale(given["scale"], f"--{prefix}scale") if given["scale"] is not None else None
    criteria = {}
    for criterion in given["criterion"] or ():
        column, _, own_scale = criterion.partition("=")
        criteria[column] = _scale(own_scale, f"--{prefix}criterion") if own_scale else scale
    where = None
    if given["where"] is not None:
        column, equals, value = given["where"].partition("=")
        if not equals:
            raise InputError(f"Write --{prefix}where as COLUMN=VALUE, such as prompt=2.")
        where = (column, value)
    points = None
    if given["points_table"] is not None and not (criteria or (is_project(path) and not given["grades"])):
        if scale is None:
            raise InputError(f"--{prefix}points-table needs --{prefix}scale, to say which scores there are.")
        points = points_table(given["points_table"], [Criterion(OVERALL, scale)], prefix)
        points = replace(points, maximum=points.maximum or given.get("gradebook_points"))
    named = {name: given[name] for name in (*_NAMED_CHOICES, "date_order")}
    choices = Choices(scale=scale, criteria=criteria, where=where, points_table=points, **named)
    choices = replace(choices, quiz=False) if prefix else _with_questions(choices, args, needs_scale)
    grade_sheet = load_grade_sheet(given["grades"]) if given["grades"] else ()
    result = preview(load_essays([path], progress), choices, grade_sheet)
    is_quiz = result.questions or (isinstance(result.problem, ChoiceNeeded) and result.problem.choice == "question")
    if needs_scale and (result.scale_guessed or not is_quiz):
        raise InputError(_NO_QUIZ_SCALE if is_quiz else _NO_SCALE)
    if isinstance(result.problem, ChoiceNeeded):
        quiz = " For a quiz, see --quiz." * (result.problem.choice == "essay_column" and not prefix)
        raise InputError(f"{result.problem} (See {_option(prefix, result.problem.choice)}.{quiz})")
    if result.scale_guessed and is_quiz:
        result.warnings.append(f"{path.name}: a question's scale is a guess. State it with --scale or --question.")
    elif result.scale_guessed:
        result.warnings.append(f"{path.name}: the scale {result.used.scale} is a guess. State it with --{prefix}scale.")
    return result.batch()


def _with_questions(choices: Choices, args: argparse.Namespace, prefers_quiz: bool) -> Choices:
    questions: dict[str, Scale | None] = {}
    for question in args.question or ():
        column, _, scale = question.partition("=")
        questions[column] = _scale(scale, "--question") if scale else None
    if (args.quiz or questions) and (choices.essay_column or choices.score_column or choices.criteria):
        raise InputError("A quiz has no use for --essay-column, --score-column or --criterion. Leave that out.")
    quiz = bool(args.quiz or questions) or None
    return replace(choices, quiz=quiz, questions=questions, question_scale=choices.scale, prefers_quiz=prefers_quiz)


def import_notes(batch: EssayBatch) -> list[str]:
    """What a user should know of an import, a line for each thing."""
    skipped = [f"Not read: {skip.where}: {skip.reason} {skip.remedy}" for skip in batch.skipped]
    return skipped + [f"Note: {warning}" for warning in batch.warnings]


def points_table(text: str, criteria: Sequence[Criterion], prefix: str = "") -> PointsTable:
    with blaming(f"--{prefix}points-table"):
        return parse_table(text, criteria)


def _scale(text: str, option: str) -> Scale:
    with blaming(option):
        return Scale.parse(text)


def _option(prefix: str, choice: str) -> str:
    return f"--{prefix}{choice.replace('_', '-')}"


def with_rubric(args: argparse.Namespace) -> tuple[ProjectState, argparse.Namespace, list[str]]:
    """An empty assignment with the rubric of --rubric, the options that then read its grades, and notes."""
    if not args.rubric:
        return ProjectState(), args, []
    if is_project(args.essays) or args.quiz or args.question:
        raise InputError("A project or a quiz has criteria of its own. Leave out --rubric.")
    [sheet, *others] = rubrics_among(rubrics_in_file(args.rubric))
    parsed, rubric = read_rubric(sheet), Rubric(session := Session(ProjectState()))
    if parsed.problem:
        raise InputError(f"--rubric: {parsed.problem}") from parsed.problem
    rubric.edit(rubric.succeeding(parsed.criteria))
    notes = [*parsed.notes, *[f"There is more than one rubric in the file. This is {sheet.title}."] * bool(others)]
    given: dict[str, object] = {"scale": args.scale or str(parsed.criteria[0].scale)}
    if len(parsed.criteria) > 1:
        columns = args.criterion or [criterion.name for criterion in parsed.criteria]
        scales = {column: "=" not in column and rubric.scale_named(column) for column in columns}
        if unknown := [column for column, scale in scales.items() if scale is None]:
            raise InputError(
                f"{sheet.title} has no criterion {quoted(unknown[0])}. Name each column as the rubric does."
            )
        given = {"criterion": [f"{column}={scale}" if scale else column for column, scale in scales.items()]}
    return session.state, argparse.Namespace(**vars(args) | given), [f"Note: {note}" for note in notes]


def with_files(task: Task, text: Path | None, passage: Path | None) -> Task:
    """Each file that is given takes the place of that part."""
    task = replace(task, text=load_text(text)) if text else task
    return replace(task, passage=load_text(passage)) if passage else task


def add_points_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--key-points", metavar="FILE", type=Path, help="what a good answer says, one point a line")
    parser.add_argument("--model-answer", metavar="FILE", type=Path, help="a good answer, to be split into key points")


def with_points(task: Task, args: argparse.Namespace) -> Task:
    """The points of the files that are given take the place of a project's."""
    listed = listed_points(load_lines(args.key_points)) if args.key_points else ()
    split = points_of(load_text(args.model_answer)) if args.model_answer else ()
    for path, points in ((args.key_points, listed), (args.model_answer, split)):
        if path and not points:
            raise InputError(f"{path.name} has no key point. Write in it what a good answer says.")
    # A point that is in both keeps the list's place and marks.
    return replace(task, key_points=distinct([*listed, *split, *listed])) if listed or split else task


def with_question_files(state: ProjectState, args: argparse.Namespace) -> ProjectState:
    """For a quiz, each file has a part for each question. All share the passage."""
    questions, parts = list(state.setup.questions), dict[str, dict[int, str]]()
    for name, load in (("task", load_text), ("key_points", load_lines), ("model_answer", load_text)):
        path = getattr(args, name)
        parts[name] = by_question(load(path), len(questions), path.name) if path else {}
    for at, question in enumerate(questions):
        task = with_files(task_of(state, question), None, args.passage)
        listed, split = listed_points(parts["key_points"].get(at, "")), points_of(parts["model_answer"].get(at, ""))
        points = distinct([*listed, *split, *listed]) or task.key_points
        sums = task.sums_points if getattr(args, "sum_points", None) is None else args.sum_points and bool(points)
        task = Task(parts["task"].get(at, task.text), task.passage, points, sums)
        require_sum_to_fit(state, task, question)
        state = with_task(state, question, task)
    return state


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", metavar="NAME", help="the essays' language, such as German or de, if not guessed")


def chosen_language(args: argparse.Namespace, texts: Sequence[str], code: str) -> Language:
    """`code` is a project's or an import's, if it has one. A note says what is not done in the language."""
    is_named = args.language is not None
    language = language_named(args.language) if is_named else language_of(list(map(without_headings, texts)), code)
    if language.limits:
        tell(f"Note: the essays are read as {language.name}{' (see --language)' * (not is_named)}. {language.limits}")
    return language


def add_encoder_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the encoder").add_argument
    add("--no-encoder", action="store_true", help="work without the encoder, even if it is installed")
    add("--cache", metavar="DIR", type=Path, help="keep what is worked out from each text here, for later runs")


def chosen_models(args: argparse.Namespace) -> Models:
    """If one is wanted and not installed, a note says so: nothing is ever downloaded unasked."""
    if not (args.no_encoder or installed_models()):
        tell(
            "Note: the encoder is not installed, so the default scorer is less accurate, and only half as many signs "
            "that a child may need help are found. "
            f"“aes-desk models install” downloads it, {DOWNLOAD_MEGABYTES} MB."
        )
    elif not (args.no_encoder or all_installed()):
        tell("Note: part of the encoder is missing, so results are less accurate. “aes-desk models install” adds it.")
    return NO_MODELS if args.no_encoder else installed_models()


def chosen_cache(args: argparse.Namespace) -> Cache:
    if args.cache:
        try:
            args.cache.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{args.cache} cannot be the cache ({error.strerror}). Give --cache a folder.") from error
    return Cache(args.cache)
