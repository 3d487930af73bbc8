"""Any input gives a sound batch or one of our own errors."""

import csv
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.exchange.exporting.gradebook import Gradebook, plan_fill
from aes_desk.exchange.importing.loading import load_pasted
from aes_desk.exchange.importing.preview import preview
from aes_desk.support.errors import DeskError
from aes_desk.text.normalise import tidy
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import CriterionScore, ScoreRow, ScoreSheet
from tests.exchange import samples
from tests.exchange.samples import CHESS, RIVER, ROWS, put, read, reading, text_of

WHOLE = {
    "a.csv": text_of(ROWS).encode(),
    "a.xlsx": samples.as_xlsx(One=ROWS),
    "a.ods": samples.as_ods(ROWS),
    "a.docx": samples.as_docx(RIVER),
    "a.odt": samples.as_odt(RIVER),
    "a.pdf": samples.as_pdf(RIVER),
    "a.rtf": samples.as_rtf(RIVER).encode(),
    "a.html": samples.as_html(RIVER).encode(),
    "a.md": RIVER.encode(),
    "a.zip": samples.zipped({"alpha_501_7001_essay.txt": RIVER, "beta_502_text.html": samples.as_html(CHESS)}),
}
CELLS = st.text(max_size=6) | st.sampled_from(
    [
        *("ID", "Name", "Essay", "Score", "Prompt", "Attempt", "Maximum Grade", "Response 1", "Grade/0", "scored_by"),
        *("Floods (12)", "Points Possible", "7: Why?", "F [Total Pts: 6 Score] |1", "Participant 1", "Student Alpha"),
        *("", "1", "2", "0", "-3", "2,5", "6.00", "17/20", "85%", "999999999", "B+", "EX", "-- / 6", "²", CHESS, RIVER),
    ]
)
GRIDS = st.integers(1, 8).flatmap(lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width), max_size=5))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("inputs")


def assert_sound(attempt):
    with suppress(DeskError):
        batch = attempt()
        ids = {essay.id for essay in batch.essays}
        assert len(ids) == len(batch.essays) > 0
        assert all(essay.id and essay.text == tidy(essay.text) for essay in batch.essays)
        for column in batch.columns:
            assert column.grades.keys() <= ids
            assert all(map(column.scale.holds, column.grades.values()))


@pytest.mark.parametrize("name", WHOLE)
@given(where=st.floats(0, 1), removed=st.sampled_from([0, 1, 20, 10**6]), added=st.binary(max_size=12))
def test_a_damaged_file(folder, name, where, removed, added):
    at = int(where * len(WHOLE[name]))
    assert_sound(lambda: read(put(folder, name, WHOLE[name][:at] + added + WHOLE[name][at + removed :])))


@given(rows=GRIDS, grades=st.none() | GRIDS, scale=st.sampled_from([None, "1-6", "0-100", "C,B,B+"]))
def test_any_table_with_any_grade_sheet(folder, rows, grades, scale):
    assert_sound(lambda: read(put(folder, "a.csv", rows), grades and put(folder, "b.csv", grades), scale))


@given(st.text() | st.text('a1 ",;\t\n<>') | GRIDS.map(lambda rows: text_of(rows, delimiter="\t")))
def test_any_pasted_text(text):
    assert_sound(lambda: preview(load_pasted(text)).batch())


@given(GRIDS)
def test_filling_any_table_keeps_its_rows(folder, rows):
    sheet = ScoreSheet((Criterion(OVERALL, Scale(1, 6)),), (ScoreRow("1", "", (CriterionScore(3, "teacher"),)),))
    with suppress(DeskError):
        book = Gradebook.open(put(folder, "b.csv", rows))
        plan_fill(book, sheet).write(folder / "filled.csv")
        assert len(Gradebook.open(folder / "filled.csv").table.rows) == len(book.table.rows)


@given(
    essays=st.lists(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")), min_size=1, max_size=4),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_essays_survive_any_way_of_saving(folder, essays, delimiter, quoting, encoding):
    rows = [[f"s{number}", essay, number] for number, essay in enumerate(essays)]
    text = text_of([["id", "essay", "score"], *rows], delimiter=delimiter, quoting=quoting)
    assert reading(read(put(folder, "a.csv", text.encode(encoding)), essay_column="B")) == [
        (key, "", tidy(e), n) for key, e, n in rows
    ]


NAME_PARTS = st.sampled_from(["a", "B b", "_", "1", "_501_7001_", " - ", "/", "/Revision 2/", "_LATE", "(1)", "-1"])


@given(st.sets(st.lists(NAME_PARTS, max_size=5).map(lambda parts: f"x{''.join(parts)}y.txt"), min_size=1, max_size=5))
def test_every_file_is_read_or_accounted_for(folder, names):
    batch = read(put(folder, "a.zip", samples.zipped({name: f"Essay {at}." for at, name in enumerate(sorted(names))})))
    earlier = sum(int(warning.split()[0]) for warning in batch.warnings if "later submission" in warning)
    assert len(batch.essays) + len(batch.skipped) + earlier == len(names)
