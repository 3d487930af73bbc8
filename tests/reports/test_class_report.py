import pypdfium2
import pytest
from scipy.stats import ttest_rel

from aes_desk.assignment.people.sections import with_roster
from aes_desk.jobs.requests import Jobs
from aes_desk.reports.class_report import class_report, report_pdf
from aes_desk.reports.plots import confusion_matrix
from aes_desk.reports.typesetting import PaperSize
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.results import Advice, Assessment, Estimate, Flag, FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import SIX, sample_batch, snapshot


def pages(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def test_the_figures_come_from_withheld_grades(assignment, keys):
    teacher, machine = [1, 3, 4, 6], [2, 3, 6, 6]
    for key, grade in zip(keys, teacher, strict=False):
        assignment.grading.grade(key, grade)
    repeated = (Flag(FlagKind.REPEATED, "Twice."),)
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys[:7], 2), dict.fromkeys(keys[4:6], repeated)))
    assignment.scores.accept(keys[4])
    held_out = dict(zip(keys, machine, strict=False))
    latest = Assessment(4, Advice.READY, "Ready.", cv_qwk=Estimate(0.81, 0.52, 0.93), held_out=held_out)
    report = class_report(assignment.state, [[latest]], "Year 9")
    [part] = report.criteria
    spread = (13 / 3) ** 0.5
    low, high = ttest_rel(machine, teacher).confidence_interval(0.8)
    assert (part.exact.value, part.adjacent.value, part.machine_scores) == (0.5, 0.75, [2, 2, 2])
    assert list(vars(part.mean_difference).values()) == pytest.approx([0.75 / spread, low / spread, high / spread])
    assert report.flags == [("Repeated", 2, 1)]
    first, second = pages(report_pdf(report))
    assert "8 essays: 4 graded by the teacher, 3 scored by the machine (1 reviewed), 1 without a score" in first
    assert "0.81 0.52 to 0.93" in first and "Method and limits" in second
    assignment.grading.grade(keys[5], 3)
    assert "Your grades have changed" in class_report(assignment.state, [[latest]], "Year 9").warning


def test_a_rubric_with_awkward_names_and_no_grades(assignment):
    labels = Scale.parse(r"$\bad$,<i>,שלום,文")
    assignment.rubric.edit([(None, Criterion("$5 or $6 <b>", labels)), (None, Criterion("W" * 200, Scale(0, 1000)))])
    waiting = Assessment(0, Advice.NEEDS_GRADES, "Grade some.")
    overview, *_, first, last = pages(report_pdf(class_report(assignment.state, [[waiting]] * 2, r"$\frac$ 🙂")))
    assert r"$\frac$" in overview and "$5 or $6 <b>" in first and r"$\bad$" in first
    assert last.count("W") >= 200 and "nan" not in last.split()


def test_the_job_writes_a_report_that_names_no_student(empty, main_thread, tmp_path):
    empty.essays.add(sample_batch("class", graded=8))
    jobs = Jobs(empty, main_thread.post)
    for target in (empty.path, tmp_path / "report.pdf"):
        jobs.report(target, main_thread.reply)
        main_thread.finish(jobs)
    jobs.close()
    text = " ".join(pages(*main_thread.results))
    assert "would be lost" in main_thread.failures[0].message
    assert "Year 9" in text and "Learning curve" in text and "Student" not in text


def test_the_report_is_of_the_chosen_section_on_the_chosen_paper(empty, main_thread, tmp_path):
    empty.essays.add(sample_batch("class", graded=8))
    essays = list(empty.essays.all().values())
    roster = [Enrolment(e.id, Identity(e.name, (e.id,)), "9A" if 5 <= at < 12 else "9B") for at, e in enumerate(essays)]
    empty.start_from(with_roster(empty.state, roster))
    empty.sections.choose("9A")
    jobs = Jobs(empty, main_thread.post)
    jobs.report(tmp_path / "report.pdf", main_thread.reply, PaperSize.LETTER)
    main_thread.finish(jobs)
    jobs.close()
    first, _ = pages(*main_thread.results)
    assert "· 9A" in first and "7 essays: 3 graded by the teacher, 4 without a score" in first and "n = 8" in first
    with pypdfium2.PdfDocument(tmp_path / "report.pdf") as document:
        assert document.get_page_size(0) == (612, 792)


def test_the_confusion_matrix_keeps_unused_levels_and_groups_a_long_scale():
    labels, counts = confusion_matrix(SIX, [(1, 2), (1, 2), (6, 6)])
    assert (labels, counts[0], counts[5][5]) == (list("123456"), [0, 2, 0, 0, 0, 0], 1)
    labels, counts = confusion_matrix(Scale(0, 60), [(5, 6), (60, 60)])
    assert (labels[:2], counts[0][1], counts[-1][-1]) == (["0–5", "6–11"], 1, 1)
