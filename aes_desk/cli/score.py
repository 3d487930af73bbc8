"""`aes-desk score`: the whole job without the window, and without a project file."""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from aes_desk.analysis.not_essays import not_an_essay_note
from aes_desk.assignment.cascade import not_essays_of
from aes_desk.assignment.essays import Essays
from aes_desk.assignment.intake.earlier import with_earlier_drafts
from aes_desk.assignment.intake.importing import is_project, merged, project_essays
from aes_desk.assignment.key_points import require_sum_to_fit
from aes_desk.assignment.quiz import Quiz
from aes_desk.assignment.rubrics import Rubric, awaited
from aes_desk.assignment.scoring.analysis import Curve, ScoringInput, teaching
from aes_desk.assignment.scoring.concerns import unread_concerns
from aes_desk.assignment.scoring.redrafts import analysis_of
from aes_desk.assignment.scoring.scores import Scores, tally
from aes_desk.assignment.session import Session
from aes_desk.assignment.sources import described, with_source
from aes_desk.cli import score_outputs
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
    with_rubric,
)
from aes_desk.cli.terminal import tell, terminal_progress
from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.loading import NO_MODELS
from aes_desk.scoring.criteria import scored_from
from aes_desk.scoring.methods import DEFAULT_METHOD, METHODS
from aes_desk.storage.database import read_state
from aes_desk.storage.state import ProjectState, in_use
from aes_desk.support.errors import InputError, ScoringError, blaming
from aes_desk.support.messages import Progress, counted, quoted
from aes_desk.values.concerns import Concern
from aes_desk.values.results import Advice, Assessment, Estimate
from aes_desk.values.rubric import Criterion
from aes_desk.values.score_sheet import Counting, ScoreSheet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("essays", metavar="CLASS", type=Path, help="a table, a folder, a zip or a project")
    add = parser.add_argument
    add("--source", metavar="PATH", type=Path, action="append", help="graded essays on an earlier prompt; repeatable")
    for prefix, whose, action in (("", "the class's", "store"), ("source-", "an earlier prompt's", "append")):
        add(f"--{prefix}task", metavar="FILE", type=Path, action=action, help=f"{whose} task")
        add(f"--{prefix}passage", metavar="FILE", type=Path, action=action, help=f"{whose} reading passage")
    add_language_argument(parser)
    add("--earlier-draft", metavar="PATH", type=Path, help="the class's earlier drafts, with their grades")
    add("--earlier-draft-grades", metavar="FILE", type=Path, help="a grade sheet for them")
    add("--counts", type=Counting, choices=list(Counting), help="which draft's grade goes out (default: latest)")
    add("--rubric", metavar="FILE", type=Path, help="the criteria, with their scales, weights and descriptors")
    add("--keep", metavar="CRITERION", action="append", help="a criterion that is left to you; repeatable")
    add_points_arguments(parser)
    add("--sum-points", action=argparse.BooleanOptionalAction, help="score by adding up the marks of the points made")
    add("--zero-unanswered", action="store_true", help="give the lowest grade to each blank and “I do not know”")
    parser.add_argument("--method", metavar="NAME", choices=METHODS, default=DEFAULT_METHOD, help=", ".join(METHODS))
    parser.add_argument("--vectors", metavar="FILE", type=Path, help="word2vec or GloVe vectors for the BOSWE methods")
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    add_encoder_arguments(parser)
    score_outputs.add_arguments(parser)
    add_import_arguments(parser)
    add_import_arguments(parser, "source-")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    outputs = score_outputs.Outputs(args)
    with terminal_progress() as progress:
        state, notes = _read_inputs(args, progress)
    for note in notes:
        tell(note)
    language = chosen_language(args, [essay.text for essay in state.essays.values()], state.setup.language)
    session = Session(replace(state, setup=replace(state.setup, language=language.code)))
    if args.zero_unanswered:
        Quiz(session).zero_unanswered()
    scores, curves = Scores(session), defaultdict[int, Curve](Curve)
    outputs.check(session)
    cache, models = chosen_cache(args), chosen_models(args) if language.models else NO_MODELS
    with terminal_progress() as progress:
        model = ScoringInput.of(session.state).analyse(cache, progress, models)
        try:
            scores.keep(analysis_of(session.state, model).score(progress))
        except ScoringError as error:
            raise ScoringError(f"{args.essays.name}: {error}") from error
        analysis = analysis_of(session.state, model)
        assessments = [curves[criterion].latest(analysis, criterion, progress) for criterion in analysis.criteria]
    sheet, sources = scores.sheet(), [source.title for source in teaching(session.state)]
    try:
        outputs.write(session, analysis, curves)
    finally:
        for line in _concern_lines(unread_concerns(session.state)):
            tell(line)
    if args.json:
        encoder = ROBERTA.name if ROBERTA in models else None
        print(
            json.dumps(
                _as_json(args.method, sheet, assessments, sources) | {"encoder": encoder, "language": language.code}
            )
        )
    for line in _as_lines(sheet, assessments, sources, bool(state.setup.questions)):
        (tell if args.json else print)(line)
    return 0


def _check_options(args: argparse.Namespace) -> None:
    for name, value in vars(args).items():
        needed = next((each for each in ("source", "gradebook", "earlier_draft") if name.startswith(each)), name)
        if value is not None and getattr(args, needed) is None:
            raise InputError(f"--{name} has no use without --{needed}. Add that, or leave it out.".replace("_", "-"))
    if args.vectors and not METHODS[args.method].uses_vectors:
        raise InputError(f"The method {args.method} uses no word vectors. Leave out --vectors, or add --method boswe.")


_ADVICE = {
    Advice.UNRELIABLE: "do-not-rely",
    Advice.NEEDS_GRADES: "keep-grading",
    Advice.KEEP_GRADING: "keep-grading",
    Advice.CHECK_EACH: "keep-grading",
    Advice.READY: "ready",
}
"""The gravest first."""


def _as_json(
    method: str, sheet: ScoreSheet, assessments: Sequence[Assessment], sources: Sequence[str]
) -> dict[str, object]:
    """Under a rubric the figures are those of each criterion. The total has none, and the gravest advice."""
    counts = tally(sheet)
    summary: dict[str, object] = {"method": method, "graded": counts.graded, "scored": counts.scored}
    gravest = min(assessments, key=lambda each: list(_ADVICE).index(each.advice))
    if len(assessments) == 1:
        return summary | _figures(gravest, sources)
    pairs = zip(sheet.criteria, assessments, strict=True)
    criteria = {criterion.name: _criterion_json(criterion, each, sources) for criterion, each in pairs}
    total = Assessment(counts.graded, gravest.advice, "", caution=gravest.caution)
    return summary | _figures(total, sources) | {"criteria": criteria}


def _criterion_json(criterion: Criterion, assessment: Assessment, sources: Sequence[str]) -> dict[str, object]:
    own = {"kept": criterion.is_kept, "scored_from": scored_from(criterion), "like_overall": assessment.is_like_overall}
    unscored = dict.fromkeys(("advice", "scored_from") if criterion.is_kept else ())
    return {"graded": assessment.graded, **_figures(assessment, sources), **own, **unscored}


def _as_lines(sheet: ScoreSheet, assessments: Sequence[Assessment], sources: Sequence[str], is_quiz: bool) -> list[str]:
    counts = tally(sheet)
    lines = [
        f"{counted(len(sheet.rows), 'essay')}: {counts.graded:,} graded by you, {counts.scored:,} scored by the model, "
        f"{sheet.unreviewed_flagged:,} flagged for you to look at."
    ]
    is_rubric = len(sheet.criteria) > 1 and not is_quiz
    lines += [awaited(name, count) for name, count in sheet.awaiting().items()]
    lines += dict.fromkeys(each.caution for each in assessments if each.caution)
    for criterion, each in zip(sheet.criteria, assessments, strict=True):
        named = [("Forecast QWK", each.expected_qwk), ("Cross-validated QWK", each.cv_qwk)]
        if each.rho_is_known:
            named += (
                [("ρ", each.rho)] if len(sources) < 2 else [(f"ρ, {name}", rho) for name, rho in _rhos(each, sources)]
            )
        lines += ["", f"{criterion.name}, from {counted(each.graded, 'grade')}"]
        lines += [f"  Scored from {scored_from(criterion)}."] * (
            is_rubric and not (criterion.is_kept or each.is_like_overall)
        )
        lines += [f"  {each.closeness}"] if each.closeness else []
        lines += [f"  {name:19} {e.value:5.2f}  (80% interval {e.low:.2f} to {e.high:.2f})" for name, e in named if e]
        lines += [] if each.rho_is_known or not each.rho else [f"  {each.rho_note}"]
        lines.append(f"  {each.sentence}" + " See --keep." * each.is_like_overall)
    return lines


def _concern_lines(concerns: Iterable[Concern]) -> list[str]:
    """For the teacher alone. No file says it, so every student is named, however many there are."""
    whose = list({(each.id, each.name): quoted(each.writer) for each in concerns}.values())
    concern = f"Read first: a concern in {counted(len(whose), 'essay')} may tell of a child who needs help"
    advice = "“aes-desk annotate” shows the passages. This check misses some."
    return [f"{concern} ({', '.join(whose)}). {advice}"] if whose else []


def _figures(assessment: Assessment, sources: Sequence[str]) -> dict[str, object]:
    return {
        **_estimate("rho", assessment.rho),
        **_estimate("cv_qwk", assessment.cv_qwk),
        **_estimate("expected_qwk", assessment.expected_qwk),
        "advice": _ADVICE[assessment.advice],
        "needs_grades": assessment.advice in (Advice.NEEDS_GRADES, Advice.KEEP_GRADING),
        "caution": assessment.caution or None,
        "rho_is_known": assessment.rho is not None and assessment.rho_is_known,
        "sources": [{"name": name, **_estimate("rho", rho)} for name, rho in _rhos(assessment, sources)],
    }


def _rhos(assessment: Assessment, sources: Sequence[str]) -> list[tuple[str, Estimate | None]]:
    return list(zip_longest(sources, assessment.source_rhos))


def _estimate(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    parts = (("", "value"), ("_low", "low"), ("_high", "high"))
    return {name + ending: round(float(getattr(estimate, part)), 6) if estimate else None for ending, part in parts}


_PAIRED = ("source_scale", "source_task", "source_passage", "source_grades")
"""The options that go with the sources in order. One scale serves them all."""


def _read_inputs(args: argparse.Namespace, progress: Progress) -> tuple[ProjectState, list[str]]:
    """The assignment, and notes on what was read."""
    each_source = _options_by_source(args)
    start, args, read = with_rubric(args)
    state, notes = _read_class(args, start, progress)
    notes = read + notes
    if args.keep:
        Rubric(session := Session(state)).keep(args.keep)
        state = session.state
    state = with_question_files(state, args) if state.setup.questions else state
    require_sum_to_fit(state, state.setup.task)
    if state.setup.task.key_points and not state.setup.task.sums_points and args.method != DEFAULT_METHOD:
        notes.append(f"Note: the method {args.method} does not score by key points.")
    # The task can show more than the import did.
    for key, cause in not_essays_of(state).items():
        note = f"Note: {not_an_essay_note(state.essays[key].name or state.essays[key].id, cause)}"
        notes += [note] if note not in notes else []
    if args.earlier_draft:
        state, joining = _with_earlier_draft(state, args, progress)
        notes += joining
    if args.counts and not state.drafts:
        raise InputError("--counts has no use without earlier drafts. Add --earlier-draft, or leave it out.")
    state = replace(state, counting=args.counts or state.counting)
    if each_source:
        state = replace(state, sources={})
    for options in each_source:
        path = options.source
        batch = read_batch(path, options, "source-", progress)
        source = described([path])
        source = replace(source, task=with_files(source.task, options.source_task, options.source_passage))
        with blaming(path.name):
            state, _ = with_source(state, source, batch)
        notes += import_notes(batch)
    return state, notes


def _read_class(args: argparse.Namespace, start: ProjectState, progress: Progress) -> tuple[ProjectState, list[str]]:
    path = args.essays
    own_scales = args.criterion and all("=" in criterion for criterion in args.criterion)
    batch = read_batch(path, args, "", progress, args.scale is None and not own_scales and not is_project(path))
    is_quiz = any(column.question for column in batch.columns)
    if is_quiz and args.source:
        raise InputError("A quiz learns only from its own grades. Leave out --source.")
    notes = import_notes(batch)
    stored = read_state(path) if is_project(path) else start
    task = stored.setup.task if is_quiz else with_points(with_files(stored.setup.task, args.task, args.passage), args)
    if args.sum_points and not (task.key_points or is_quiz):
        raise InputError("--sum-points has no use without key points. Add --key-points or --model-answer.")
    task = task if args.sum_points is None or is_quiz else replace(task, sums_points=args.sum_points)
    setup = replace(stored.setup, method=args.method, vectors=args.vectors, task=task)
    if is_project(path):
        if stored.setup.method != args.method:
            notes.append(f"Note: in the window this project uses the method {stored.setup.method}. See --method.")
        # Other grades, from --grades or --criterion, make it another assignment with the same essays.
        if batch.columns == project_essays(path).columns:
            return replace(stored, setup=setup), notes
    session = Session(replace(start, setup=setup, last_key=stored.last_key, sources=stored.sources))
    with blaming(path.name):
        Essays(session).add(batch)
    # Other grades do not make a project's concerns read.
    unread = tuple(replace(concern, essay=None) for concern in unread_concerns(stored))
    return replace(session.state, concerns=unread), notes


def _with_earlier_draft(
    state: ProjectState, args: argparse.Namespace, progress: Progress
) -> tuple[ProjectState, list[str]]:
    """A project also gives its machine scores, and its own earlier drafts."""
    path, own, [first, *others] = args.earlier_draft, vars(args).copy(), in_use(state.criteria).values()
    if args.grades or args.earlier_draft_grades:
        # The class's grade sheet, and what names its parts, say nothing of another draft's.
        own |= dict.fromkeys(("score_column", "grades_sheet", "grades_key")) | {"grades": args.earlier_draft_grades}
    if is_project(args.essays) and not (args.scale or args.criterion or state.setup.questions):
        criteria = [f"{each.name}={each.scale}" for each in (first, *others)]
        own |= {"criterion": criteria} if others else {"scale": str(first.scale)}
    notes = []
    if is_project(path) and not own["grades"]:
        earlier = read_state(path)
    else:
        batch = read_batch(
            path, argparse.Namespace(**own), "", progress, bool(state.setup.questions) and not args.scale
        )
        earlier, notes = merged(ProjectState(), batch)[0], import_notes(batch)
    with blaming(path.name):
        state, joining = with_earlier_drafts(state, earlier)
    return state, notes + [f"Note: {note}" for note in joining]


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
