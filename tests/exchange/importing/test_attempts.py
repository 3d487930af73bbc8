from itertools import permutations

import pytest

from aes_desk.exchange.tables.timestamps import DateOrder
from tests.exchange.samples import BIKES, CHESS, RIVER, put, read, zipped

ROSA, OMAR = "rvega@school.example", "ohaddad@school.example"


@pytest.fixture
def form(tmp_path):
    return lambda header, *rows, **choices: read(put(tmp_path, "form.csv", [header.split(","), *rows]), **choices)


def texts(batch):
    return {essay.id: essay.text for essay in batch.essays}


@pytest.mark.parametrize(
    ("header", "earlier", "later"),
    [
        ("Timestamp", "9/30/2026 16:40:00", "10/2/2026 9:15:00"),
        ("Timestamp", "30/09/2026 16:40", "02/10/2026 09:15"),
        ("Completion time", "10/2/26 11:15 AM", "10/2/26 1:05 PM"),
        ("Submitted at", "Dec 30, 2026", "Jan 4, 2027"),
        ("Date", "30. September 2026, 16:40", "2. Oktober 2026, 09:15"),
        ("Tijdstempel", "2026-10-02 09:15", "2026-10-02 10:00"),
        ("Attempt", "9", "10"),
    ],
)
def test_the_latest_response_wins_wherever_it_stands(form, header, earlier, later):
    for rows in permutations([[earlier, ROSA, BIKES], [later, ROSA, CHESS], [earlier, OMAR, RIVER]]):
        batch = form(f"{header},Email,Essay", *rows)
        assert texts(batch) == {ROSA: CHESS, OMAR: RIVER}
        assert (len(batch.skipped), batch.warnings) == (1, ())


def test_an_order_of_day_and_month_that_decides_the_latest_is_never_guessed_silently(form):
    rows = [["2/10/2026", ROSA, CHESS], ["10/9/2026", ROSA, BIKES]]
    batch = form("Timestamp,Email,Essay", *rows)
    assert texts(batch) == {ROSA: CHESS}
    assert "ambiguous" in batch.warnings[0] and ROSA in batch.warnings[0]
    chosen = form("Timestamp,Email,Essay", *rows, date_order=DateOrder.MONTH_FIRST)
    assert (texts(chosen), chosen.warnings) == ({ROSA: BIKES}, ())


def test_dates_that_say_nothing_leave_the_lower_row_and_a_warning(form):
    batch = form("Timestamp,Email,Essay", ["10/2/2026", ROSA, BIKES], ["", ROSA, CHESS])
    assert texts(batch) == {ROSA: CHESS}
    assert "The lower row was read" in batch.warnings[0]


def test_a_later_empty_response_takes_nothing_back(form):
    batch = form("Timestamp,Email,Essay", ["2026-10-01", ROSA, BIKES], ["2026-10-02", ROSA, ""])
    assert texts(batch) == {ROSA: BIKES}


def test_one_student_is_known_under_two_spellings(form):
    rows = [["2026-10-03", "RVega@School.example", "vega, rosa", CHESS], ["2026-10-02", ROSA, "Rosa Vega", BIKES]]
    assert list(texts(form("Timestamp,Email,Name,Essay", *rows)).values()) == [CHESS]


def test_an_address_ties_a_mistyped_id_to_its_correction_but_not_one_sibling_to_another(form):
    batch = form(
        "Timestamp,ID,Email,Name,Essay",
        ["2026-10-01", "110", "home@mail.example", "Dan Costa", BIKES],
        ["2026-10-02", "101", "home@mail.example", "Dan Costa", CHESS],
        ["2026-10-03", "102", "home@mail.example", "Daniela Costa", RIVER],
    )
    assert texts(batch) == {"101": CHESS, "102": RIVER}


def test_an_id_typed_by_two_students_costs_neither_their_essay(form):
    rows = [["2026-10-01", "102", "Daniela", "Costa", CHESS], ["2026-10-02", "102", "Dan", "Costa", BIKES]]
    batch = form("Timestamp,ID,First name,Last name,Essay", *rows)
    assert texts(batch) == {"102": CHESS, "102 (2)": BIKES}
    assert "Both were kept" in batch.warnings[0]


def test_by_name_alone_only_a_revision_is_a_resubmission(form):
    rows = [["2026-10-03", "Sam Lee", f"{CHESS} The end."], ["2026-10-01", "Sam Lee", CHESS]]
    batch = form("Timestamp,Name,Essay", *rows, ["2026-10-02", "Sam Lee", BIKES])
    assert list(texts(batch).values()) == [f"{CHESS} The end.", BIKES]
    assert "More than one essay has the name “Sam Lee”" in batch.warnings[0]


def test_of_numbered_drafts_the_last_is_read_unless_another_is_chosen(form):
    rows = [["7", "2", CHESS], ["7", "1", BIKES], ["8", "1", RIVER]]
    assert [essay.text for essay in form("Student,Draft,Essay", *rows).essays] == [CHESS, RIVER]
    assert [essay.text for essay in form("Student,Draft,Essay", *rows, where=("Draft", "1")).essays] == [BIKES, RIVER]


def test_a_column_of_essays_headed_draft_numbers_nothing(form):
    rows = [["2026-10-01", ROSA, f"In 2020 {BIKES}"], ["2026-10-02", ROSA, f"In 1999 {CHESS}"]]
    assert texts(form("Timestamp,Email,Draft", *rows)) == {ROSA: f"In 1999 {CHESS}"}


def test_a_group_is_one_whose_rows_all_hold_one_text(form):
    rows = [["1", "A", CHESS], ["2", "A", CHESS], ["3", "9B", BIKES], ["4", "9B", BIKES], ["5", "9B", RIVER]]
    assert [essay.group for essay in form("ID,Group,Essay", *rows).essays] == ["A", "A", "", "", ""]


@pytest.mark.parametrize(
    ("second", "text", "expected"),
    [
        ("essay.md", BIKES, f"{CHESS}\n\n{BIKES}"),
        ("essay.txt", BIKES, f"{CHESS}\n\n{BIKES}"),
        ("essay.md", CHESS, CHESS),
        ("essay.md", f"{CHESS} The end.", f"{CHESS} The end."),
        ("essay-1.txt", BIKES, BIKES),
    ],
)
def test_files_with_one_stem_are_both_kept_unless_one_is_a_version_of_the_other(tmp_path, second, text, expected):
    download = zipped({"vegarosa_202_9001_essay.txt": CHESS, f"vegarosa_202_9002_{second}": text})
    assert texts(read(put(tmp_path, "submissions.zip", download))) == {"202": expected}
