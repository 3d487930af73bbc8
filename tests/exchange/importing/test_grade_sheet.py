import pytest

from aes_desk.support.errors import InputError
from tests.exchange.samples import CANVAS_GRADEBOOK, CHESS, as_xlsx, put, read, scores, zipped


@pytest.fixture
def joined(tmp_path):
    """Essays and grades as "id,name" and "id,name,grade" lines."""

    def join(essays, grades, **choices):
        essay_rows = [["ID", "Name", "Essay"], *([*line.split(",", 1), CHESS] for line in essays)]
        sheet = put(tmp_path, "grades.csv", "\n".join(["ID,Name,Grade", *grades]))
        return read(put(tmp_path, "class.csv", essay_rows), grades=sheet, scale="1-6", **choices)

    return join


@pytest.mark.parametrize(
    ("essays", "grades", "expected"),
    [
        (["1,", "2,"], ["2,,5", "1,,3"], [3, 5]),
        (["007,", "7,"], ["7,,5", "007,,3"], [3, 5]),
        (["0041,"], ["41,,5"], [5]),
        (["SA@example.org,"], ["sa,,5"], [5]),
        ([",Élève Alpha"], [',"ALPHA, Eleve",5'], [5]),
        ([",Floods by student_alpha final"], [",Student Alpha,5", ",Student Beta,2"], [5]),
        (["1,Student Beta", "2,Student Beta"], ["2,Student Beta,5", "1,Student Beta,3"], [3, 5]),
        ([",s101", ",s102"], ["s102,,5", "s101,,3"], [3, 5]),
        (["101,", "102,"], [",102,5", ",101,3"], [3, 5]),
        (["e1,"], ["e1.docx,,5"], [5]),
        (["1,S. Alpha"], ["1,Student J. Alpha,5"], [5]),
    ],
)
def test_sure_matches(joined, essays, grades, expected):
    assert scores(joined(essays, grades)) == expected


@pytest.mark.parametrize(
    ("essays", "grades"),
    [
        ([",Student Beta"], [",Student Beta,3", ",Student Beta,5"]),
        ([",Student Beta", ",Student Beta"], [",Student Beta,3"]),
        ([",Student Alpah"], [",Student Alpha,3"]),
        ([",Alpha"], [",Student Alpha,3", ",Pupil Alpha,5"]),
        (["1,Student Alpha"], ["1,Student Beta,3"]),
        (["1,Stu Alpha"], ["1,Student J. Alpha,5"]),
        (["1,"], ["1,,3", "1,,5"]),
        (["101_essay,"], ["101,Student Alpha,3"]),
        (["007,", "07,"], ["7,,3"]),
        (["1,Student Beta", "2,Pupil Alpha"], ["9,Student Beta,3", "2,Pupil Alpha,"]),
    ],
)
def test_a_doubtful_match_gives_no_grade_and_says_so(joined, essays, grades):
    batch = joined(essays, grades)
    assert set(scores(batch)) == {None}
    assert any("was not matched" in warning for warning in batch.warnings)


@pytest.mark.parametrize("sheet", ["Ref,Grade\nC02,5\nC01,3", "Ref,Name,Grade\nC02,Omar Haddad,5\nC01,Rosa Vega,3"])
def test_a_chosen_column_of_ids_is_not_taken_for_names(tmp_path, sheet):
    rows = [["ID", "Name", "Essay"], ["C01", "Rosa Vega", CHESS], ["C02", "Omar Haddad", CHESS]]
    batch = read(put(tmp_path, "class.csv", rows), grades=put(tmp_path, "grades.csv", sheet), grades_key="Ref")
    assert scores(batch) == [3, 5]


def test_a_chosen_column_of_names_is_matched_by_name(tmp_path):
    rows = [["ID", "Name", "Essay"], ["1", "Rosa Vega", CHESS], ["2", "Omar Haddad", CHESS]]
    sheet = put(tmp_path, "grades.csv", 'ID,Who,Grade\n1,"Haddad, Omar",5\n2,"Vega, Rosa",3')
    assert scores(read(put(tmp_path, "class.csv", rows), grades=sheet, grades_key="Who")) == [3, 5]


def test_nobody_on_either_side_disappears(joined):
    batch = joined(["1,Student Alpha", "2,Pupil Beta"], ["1,Student Alpha,3", "3,Learner Gamma,4"])
    assert [skip.where for skip in batch.skipped] == ["Learner Gamma (3) in grades.csv, row 3"]
    assert batch.warnings == ("grades.csv has no row for 1 essay: “Pupil Beta”.",)


def test_rows_without_ids_are_not_joined_by_position(tmp_path):
    batch = read(put(tmp_path, "class.csv", [["Essay"], [CHESS]]), grades=put(tmp_path, "grades.csv", "ID,Grade\n1,4"))
    assert batch.columns == ()


def test_of_several_assignments_the_teacher_chooses(tmp_path):
    essays = put(tmp_path, "class.csv", [["Login", "Essay"], ["sa", CHESS]])
    grades = put(tmp_path, "gradebook.csv", CANVAS_GRADEBOOK)
    with pytest.raises(InputError, match=r"any of “Quiz \(11\)”, “Floods \(12\)”\."):
        read(essays, grades=grades)
    assert scores(read(essays, grades=grades, score_column="floods")) == [15]


def test_the_sheet_that_lists_the_class_is_used(tmp_path):
    book = as_xlsx(Monday=[["Name", "Mark"], ["Pupil Beta", 2]], Friday=[["Name", "Mark"], ["Student Alpha", 5]])
    assert scores(read(put(tmp_path, "student-alpha.txt", CHESS), grades=put(tmp_path, "marks.xlsx", book))) == [5]


def test_machine_scores_in_our_own_export_are_not_taken_for_grades(tmp_path):
    essays = put(tmp_path, "class.csv", [["ID", "Essay"], ["1", CHESS], ["2", CHESS]])
    export = put(tmp_path, "scores.csv", "id,name,score,scored_by,low,high\n1,,4,teacher,,\n2,,3,model,2,4\n")
    assert scores(read(essays, grades=export)) == [4, None]


def test_a_canvas_group_has_the_grade_of_the_member_whose_id_its_file_bears(tmp_path):
    download = put(tmp_path, "download.zip", zipped({"group1_201_9001_essay.txt": CHESS}))
    book = 'Student,ID,SIS Login ID,Section,Essay 2 (456)\n"Day, Jo",201,jday,A,3\n"Ray, Al",202,aray,A,5\n'
    batch = read(download, grades=put(tmp_path, "book.csv", book), scale="1-6")
    assert ([essay.name for essay in batch.essays], scores(batch)) == (["group1"], [3])


def test_a_moodle_groups_number_is_no_participants(tmp_path):
    download = put(tmp_path, "download.zip", zipped({"Team A_45_assignsubmission_file/essay.txt": CHESS}))
    blind = "Identifier,Status,Grade,Maximum Grade\nParticipant 45,Submitted,3.00,6.00\n"
    assert scores(read(download, grades=put(tmp_path, "worksheet.csv", blind), scale="1-6")) == [None]
