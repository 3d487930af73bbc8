import csv
import datetime
from pathlib import Path

import pytest

from aes_desk.exchange.importing.loading import load_pasted
from aes_desk.exchange.importing.preview import preview
from aes_desk.support.errors import InputError
from aes_desk.values.scales import Scale
from tests.exchange.samples import (
    BIKES,
    CHESS,
    READING,
    RIVER,
    ROWS,
    as_ods,
    as_xlsx,
    put,
    read,
    reading,
    scores,
    text_of,
)

HEADER, *BODY = ROWS
RESAVED = {
    "plain.csv": ROWS,
    "marked.csv": text_of(ROWS).encode("utf-8-sig"),
    "windows.csv": text_of(ROWS, delimiter=";").replace("2.5", "2,5").encode("cp1252"),
    "unicode.txt": text_of(ROWS, delimiter="\t").encode("utf-16"),
    "tabs.xls": text_of(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL),
    "escaped.csv": text_of(ROWS).replace("\n\n", "_x000D_\n"),
    "mac-accents.csv": text_of(ROWS).replace("É", "E\u0301"),
    "bars.csv": text_of(ROWS, delimiter="|", lineterminator="\n"),
    "old-mac.csv": text_of(ROWS).replace("\r\n", "\r").replace("\n", "\r"),
    "hint.csv": "sep=;\r\n" + text_of(ROWS, delimiter=";"),
    "spaced.csv": text_of(ROWS, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "qualtrics.csv": [HEADER, [f"About {name}" for name in HEADER], ['{"ImportId":"QID1"}'] * len(HEADER), *BODY],
    "titled.csv": [["Class", "English 9"], ["Essay"], [], *ROWS],
    "form-title.csv": [["Name:", "Teacher", "Date:", "May"], ["Candidate ID", "Pupil name", "Essay", "Mark /6"], *BODY],
    "shouting.csv": [[" STUDENT_ID ", "full name", "ESSAY TEXT", "Mark"], *BODY],
    "german.csv": [["Kennung", "Name", "Aufsatz", "Note"], *BODY],
    "repeated.csv": [
        HEADER,
        BODY[0],
        ["", "", "", ""],
        HEADER,
        *BODY[1:],
        ["Average", "", "", "3.25"],
        ["-----"],
        ["", "", "", "(points)"],
    ],
    "shifted.csv": [["", *row[::-1], ""] for row in ROWS],
    "no-header.csv": BODY,
    "with-notes.csv": [[*HEADER, "Feedback", "Task"], *([*row, RIVER + row[0], RIVER * 3] for row in BODY)],
    "workbook.csv": as_xlsx(Essays=ROWS),
    "book.xlsx": as_xlsx(
        Notes=[["Marked in May"]], Essays=[["Title"], [], HEADER, BODY[0], [8, *BODY[1][1:3], 2.5], BODY[2]]
    ),
    "book.xls": Path(__file__).with_name("rows.xls").read_bytes(),  # ROWS, in the format of Excel 97.
    "book.ods": as_ods(ROWS),
    "page.xls": "<table>" + "".join("<tr><td>" + "<td>".join(row).replace("\n", "<br>") for row in ROWS),
}


@pytest.mark.parametrize("name", RESAVED)
def test_a_resaved_table_reads_as_the_clean_one(tmp_path, name):
    assert reading(read(put(tmp_path, name, RESAVED[name]))) == READING


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (",,\n,,\n", "is empty"),
        ("id,essay\n", "a header and no essays"),
        ("id,score\n1,4\n", "no column of essays"),
        (f'id,essay,score\n1,"{CHESS},4\n2,Bikes,3\n', "row 2.*quotation mark is not closed"),
        ('id,essay,score\n1,"Rivers flood,4\n2,Bikes rust,3\n3,So he said",2\n', "row 2.*joins it to the rows below"),
        (f"id,essay,score\n1,Rivers flood,4\n2,{CHESS},3\n", "row 3 has more cells"),
        (f"id,essay,score\n1,Rivers flood\n{CHESS.replace(',', '')},4\n", "row 3.*is not an id"),
        ([HEADER, BODY[0], ["007", *BODY[1][1:]]], "rows 2 and 3 have the same id"),
        ([["id", "essay"], ["1.2E+11", RIVER], ["1.2E+11", CHESS]], "shortened long ids"),
        ([["id", "Essay", "Essay"], ["1", BIKES, CHESS]], r"could be in any of “Essay \(B\)”, “Essay \(C\)”"),
        ([["id", "essay", "Grade 1", "Grade 2"], ["1", BIKES, "3", "4"]], "grades could be in any of"),
        ([["id", "essay", "score"], ["1", BIKES, "7"]], "row 2: the grade “7” is not on the scale 1-6"),
        ([["id", "essay", "score"], ["1", BIKES, "4-Jun"]], "row 2.*is a date"),
        (as_xlsx(One=[["id", "essay", "score"], [1, BIKES, datetime.date(2026, 4, 6)]]), "row 2.*is a date"),
        (as_xlsx(One=ROWS)[:900], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_what_cannot_be_read_safely_is_refused_by_file_and_row(tmp_path, content, message):
    with pytest.raises(InputError, match=f"class.csv.*{message}"):
        read(put(tmp_path, "class.csv", content), scale="1-6")


def test_choices_override_guesses_by_header_or_letter(tmp_path):
    path = put(tmp_path, "class.csv", [["id", "Essay", "Essay", "Grade 1", "Grade 2"], ["a", BIKES, CHESS, "3", "4"]])
    batch = read(path, essay_column="C", score_column="grade 2", id_column="", name_column="id")
    assert (reading(batch), batch.has_own_ids) == ([("essay-1", "a", CHESS, 4)], False)


def test_a_blank_essay_is_kept_and_pointed_out(tmp_path):
    batch = read(put(tmp_path, "class.csv", [HEADER, ["1", "Student 01", "", ""], ["2", "Student 02", "None", "0"]]))
    assert reading(batch) == [("1", "Student 01", "", None), ("2", "Student 02", "None", 0)]
    assert "1 blank essay" in batch.warnings[-2] and "Student 02: not an essay" in batch.warnings[-1]


def test_one_column_of_unquoted_essays_keeps_its_commas(tmp_path):
    assert [essay.text for essay in read(put(tmp_path, "class.csv", f"Essay\n{CHESS}\n{BIKES}\n")).essays] == [
        CHESS,
        BIKES,
    ]


def test_unquoted_tab_separated_essays_may_start_with_a_quotation(tmp_path):
    assert read(put(tmp_path, "class.tsv", 'id\tessay\n1\t"Stop," he said.\n')).essays[0].text == '"Stop," he said.'


def test_the_second_of_two_likely_score_columns_is_named(tmp_path):
    batch = read(put(tmp_path, "class.csv", [["id", "Grade", "essay", "Score"], ["1", "9", BIKES, "4"]]))
    assert scores(batch) == [4]
    assert "not “Grade”" in batch.warnings[0]


def test_a_grade_that_may_be_the_school_year_is_pointed_out(tmp_path):
    rows = [["School name", "Grade", "Essay"], ["Hill", "9", BIKES], ["Hill", "9", CHESS]]
    batch = read(put(tmp_path, "class.csv", rows))
    assert "school year" in batch.warnings[0]
    assert batch.essays[0].name == ""


def test_other_sheets_of_essays_are_listed_and_can_be_chosen(tmp_path):
    path = put(tmp_path, "classes.xlsx", as_xlsx(Monday=ROWS[:2], Friday=[HEADER, BODY[1]]))
    assert [skip.where for skip in read(path).skipped] == ["classes.xlsx, sheet “Friday”"]
    assert reading(read(path, sheet="friday")) == READING[1:2]


def test_several_prompts_are_pointed_out_and_can_be_split(tmp_path):
    path = put(tmp_path, "all.csv", [["essay_set", *HEADER], ["1", *BODY[0]], ["2", *BODY[1]], ["2", *BODY[2]]])
    assert "several prompts" in read(path).warnings[0]
    assert reading(read(path, where=("essay_set", "2"))) == READING[1:]


def test_criteria_follow_the_overall_score_each_on_its_scale(tmp_path):
    path = put(
        tmp_path, "class.csv", [["id", "essay", "score", "trait_word_choice", "Voice"], ["1", BIKES, "9", "3", "B"]]
    )
    batch = read(path, scale="2-12", criteria={"trait_word_choice": Scale(1, 6), "voice": None})
    assert [(column.criterion, str(column.scale), column.grades) for column in batch.columns] == [
        ("Overall", "2-12", {"1": 9}),
        ("Word choice", "1-6", {"1": 3}),
        ("Voice", "F,D,C,B,A", {"1": 3}),
    ]


def test_a_class_without_grades_takes_the_stated_scale(tmp_path):
    (column,) = read(put(tmp_path, "class.csv", [row[:3] for row in ROWS]), scale="1-4").columns
    assert (column.scale, column.grades) == (Scale(1, 4), {})


QUESTION = "Name one thing that our town should change, and say why."
EXPORTS = {
    "google": [
        ["Timestamp", "Username", "Total score", QUESTION, f"{QUESTION} [Score]", f"{QUESTION} [Feedback]"],
        ["2026/05/04 1:05:00 PM EST", "a1@example.org", "9.00 / 11", CHESS, "4.00 / 6", RIVER],
        ["2026/05/04 9:05:00 AM EST", "a1@example.org", "2.00 / 11", "A first try.", "1.00 / 6", ""],
        ["2026/05/04 2:05:00 PM EST", "b2@example.org", "5.00 / 11", BIKES, "-- / 6", ""],
    ],
    "microsoft": [
        [
            "ID",
            "Start time",
            "Completion time",
            "Email",
            "Total points",
            QUESTION,
            f"Points - {QUESTION}",
            f"Feedback - {QUESTION}",
        ],
        ["1", "5/4/26 9:00", "5/4/26 9:30", "a1@example.org", "9", CHESS, "4", RIVER],
        ["2", "5/4/26 9:00", "5/4/26 9:40", "b2@example.org", "5", BIKES, "", ""],
    ],
    "canvas": [
        ["name", "id", "section_id", "attempt", "70: Pick one", "6.0", f"71: {QUESTION}", "6.0", "n correct", "score"],
        ["Student A", "a1", "3", "2", "Red", "6.0", f"<p>{CHESS}</p>", "4.0", "2", "10.0"],
        ["Student A", "a1", "3", "1", "Red", "6.0", "A first try.", "1.0", "2", "7.0"],
        ["Student B", "b2", "3", "1", "Blue", "0.0", BIKES, "", "0", "0.0"],
    ],
    "moodle": [
        ["Last name", "First name", "Email address", "State", "Grade/6.00", "Question 1", "Response 1"],
        ["A", "Student", "a1@example.org", "Finished", "4.00", QUESTION, CHESS],
        ["B", "Student", "b2@example.org", "Finished", "Not yet graded", QUESTION, BIKES],
        ["Overall average", "", "", "", "4.00", "", ""],
    ],
}


@pytest.mark.parametrize("system", EXPORTS)
def test_a_quiz_gives_the_latest_answer_and_its_own_points(tmp_path, system):
    batch = read(put(tmp_path, "quiz.csv", EXPORTS[system]))
    assert [(key[:2], text, score) for key, _, text, score in reading(batch)] == [("a1", CHESS, 4), ("b2", BIKES, None)]
    # Microsoft Forms states no maximum, so its scale ends at the highest grade.
    assert batch.columns[0].scale.high == (4 if system == "microsoft" else 6)


def test_moodle_paragraphs_are_three_spaces(tmp_path):
    rows = [["Surname", "First name", "Response 1"], ["A", "Student", RIVER.replace("\n\n", "   ")]]
    assert reading(read(put(tmp_path, "quiz.csv", rows))) == [("essay-1", "Student A", RIVER, None)]


@pytest.mark.parametrize("rows", [ROWS, BODY])
def test_pasted_cells_are_a_table(rows):
    assert reading(preview(load_pasted(text_of(rows, delimiter="\t"))).batch()) == READING


@pytest.mark.parametrize("start", ["", "\t", "Name, class, date\n", 'Essay\n"Stop\n'])
def test_pasted_prose_is_one_essay(start):
    (essay,) = preview(load_pasted(start + RIVER.replace("\n\n", "\n\t"))).batch().essays
    assert essay.text.endswith(RIVER)


@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_a_table_named_txt_with_an_unknown_header_is_not_one_essay(tmp_path, delimiter):
    rows = [["id", "content"], ["1", BIKES], ["2", CHESS]]
    batch = read(put(tmp_path, "class.txt", text_of(rows, delimiter=delimiter)))
    assert [essay.text for essay in batch.essays] == [BIKES, CHESS]


def test_an_essay_typed_into_a_form_with_tabs_is_one_essay():
    assert len(preview(load_pasted(f"Name:\tStudent A\nClass:\t9B\nEssay:\t{CHESS}")).batch().essays) == 1


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("It needs <strong>more room</strong>.<br><br/>Much&nbsp;more.", "It needs more room.\n\nMuch more."),
        ('<span style="color: red">Fish &amp; chips</span> cost less.', "Fish & chips cost less."),
        ("<P class=MsoNormal>One.<o:p></o:p><!-- x --><P>Two.", "One.\n\nTwo."),
        ("<p>One.<p>Two", "One.\n\nTwo"),
        ("A <i>first</i> part.\nA second.", "A first part.\n\nA second."),
        ("<p>If x<y and y>z, cut&copy it.</p>", "If x<y and y>z, cut&copy it."),
        ("&lt;p&gt;It&amp;#39;s escaped twice.&lt;/p&gt;", "It's escaped twice."),
        ("The caf&eacute; isn&#039;t &quot;new&#x22;.", 'The café isn\'t "new".'),
        ("<p><br></p>", ""),
        *(
            (own, own)
            for own in (
                "If a<b and c>d, then < 20 beats > 30.",
                "We had Q&A; R&D; and pens&notes; see ?a=1&copy=2.",
                "Start with a <p> tag, and use <br> to break a line <sigh>.",
            )
        ),
    ],
)
def test_a_cell_is_read_as_its_markup_shows(tmp_path, cell, shown):
    batch = read(put(tmp_path, "class.csv", [["Name", "Essay"], ["<b>Pat</b> O&#39;Dea", cell], ["Student B", BIKES]]))
    assert (batch.essays[0].name, batch.essays[0].text) == ("Pat O'Dea", shown)


@pytest.mark.parametrize("later", ["<p><br></p>", '<p><a href="https://example.org/a">https://example.org/a</a></p>'])
def test_markup_round_no_essay_takes_nothing_back(tmp_path, later):
    rows = [["ID", "Attempt", "Essay"], ["a1", "1", CHESS], ["a1", "2", later], ["b2", "1", BIKES]]
    assert [essay.text for essay in read(put(tmp_path, "class.csv", rows)).essays] == [CHESS, BIKES]


@pytest.mark.parametrize("guard", ["'{}'", "'{}", "{}'", '"{}"', "‘{}’", '="{}"', "`{}"])
def test_an_id_loses_the_marks_that_keep_its_zeros(tmp_path, guard):
    rows = [["ID", "Essay"], [guard.format("0071"), CHESS], [guard.format("0072"), BIKES], ["'t Hart", RIVER]]
    assert [essay.id for essay in read(put(tmp_path, "class.csv", rows)).essays] == ["0071", "0072", "'t Hart"]
