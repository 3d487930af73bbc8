from aes_desk.exchange.students.matcher import match, members
from aes_desk.values.identity import Identity, essay_identity
from aes_desk.values.score_sheet import CriterionScore, ScoreRow, ScoreSheet

ROSTER = [Identity(name, (str(at),)) for at, name in enumerate(["Rosa Vega", "Omar Haddad", "Theo Brandt", "Li Na"])]


def row(key, name, group="", score=4, **more):
    return ScoreRow(key, name, (CriterionScore(score, "teacher"),), group=group, **more)


def found(rows, groups):
    return members(match(list(map(essay_identity, rows)), ROSTER), rows, groups)


def test_the_grade_goes_to_listed_members_who_have_no_essay_of_their_own():
    result = found([row("0", "Rosa Vega", "Team A"), row("2", "Theo Brandt")], ["Team A", "team a", "Team A", "Team B"])
    assert (result.writers, result.notes()) == ({1: 0}, [])


def test_a_section_in_the_group_column_shares_no_grade():
    assert found([row("0", "Rosa Vega")], ["9B"] * 4).writers == {}


def test_members_with_different_grades_pass_none_on():
    assert found([row("0", "Rosa Vega", "A"), row("1", "Omar Haddad", "A", 5)], ["A"] * 4).writers == {}


def test_members_who_cannot_be_known_are_reported():
    assert "“team3” are not known" in found([row("0", "team3", "team3")], [""] * 4).notes()[0]


def test_a_list_of_grades_has_a_row_for_each_member():
    sheet = ScoreSheet((), (row("0", "Rosa Vega", "A", members=(ROSTER[1],)),)).by_student()
    assert sheet.rows == (row("0", "Rosa Vega", "A"), row("1", "Omar Haddad", "A"))
