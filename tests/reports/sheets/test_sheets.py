import zipfile
from dataclasses import replace

import pypdfium2
import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.exporting.ownership import Owner
from aes_desk.reports import fonts
from aes_desk.reports.sheets.contents import sheet_for
from aes_desk.reports.sheets.families import Families
from aes_desk.reports.sheets.saving import SheetOrder, save_sheets
from aes_desk.support.errors import ExportError
from aes_desk.values.essays import Essay, Task
from aes_desk.values.identity import Identity
from aes_desk.values.marks import MarkKind, MarkStatus
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty
from tests.assignment.helpers import SIX, batch, snapshot
from tests.feedback.marked import AGREEMENT, ANNOTATION, ARGUMENT, CONCERN, ESSAY, SPELLING, mark
from tests.reports.pdfs import pages, text_of
from tests.reports.sheets.returning import save

AWKWARD = '<b>$5 & #panic("x") *a* _b_ @c \\ // d'
NAMES = [
    "عائشة حسن",
    "שרה כהן",
    "王小明",
    "髙橋さくら",
    "김민준",
    "श्रेया शर्मा",
    "สมชาย ใจดี",
    "Nguyễn Ánh",
    "ሰላም",
    "தமிழ்",
]


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system_fonts", tuple)


def add(assignment, *essays):
    assignment.essays.add(batch([Essay(f"s{n}", name, text) for n, (name, text) in enumerate(essays)]))
    return list(assignment.essays.all())


def contents(assignment, key):
    return sheet_for(assignment.state, key, "Essay 2", Families(assignment.state).of(key))


def test_a_sheet_says_who_gave_the_score(assignment, keys):
    assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys[:3], 3)))
    assignment.grading.grade(keys[0], 5)
    assignment.scores.accept(keys[1])
    lines = [contents(assignment, key).scores[0] for key in keys[:4]]
    assert [(line.score + line.out_of, line.given_by) for line in lines] == [
        ("5 out of 6", "Graded by your teacher"),
        ("3 out of 6", "Scored by software, checked by your teacher"),
        ("3 out of 6", "Scored by software, not checked by your teacher"),
        ("–", "Not scored yet"),
    ]


def test_a_rubric_shows_descriptions_the_total_and_each_remarks_criterion(empty, tmp_path):
    [key] = add(empty, ("Ann", ESSAY))
    style = Criterion("Style", Scale.parse("Low,High"), 1, ("Flat", "Vivid"))
    empty.rubric.edit([(None, Criterion("Ideas", SIX, 2)), (None, style)])
    empty.grading.grade(key, 4)
    empty.grading.grade(key, 1, criterion=1)
    empty.remarks.approve_drafts({key: ANNOTATION})
    save(empty, tmp_path / "a.pdf")
    printed = text_of(tmp_path / "a.pdf")
    assert all(
        words in printed
        for words in ("Style Vivid High", "Weighted sum of the criteria 9 out of 13", "Ideas: You support your point")
    )


def test_a_sheet_shows_the_next_level_but_describes_no_penalty(empty):
    [key] = add(empty, ("Ann", ESSAY))
    empty.rubric.edit([(None, Criterion("Ideas", Scale(0, 3), 1, ("None", "Thin", "Full", "Full"), "What you say"))])
    shown = []
    for level, is_penalty in ((1, False), (2, False), (0, True)):
        empty.grading.grade(key, level)
        empty.grading.penalise(key, Penalty.LOWERED if is_penalty else None)
        shown += [(line.meaning, line.next_level) for line in contents(empty, key).scores]
    assert shown == [("Thin", "Next level (2–3): Full"), ("Full", ""), ("What you say", "")]


def test_only_what_is_approved_and_meant_for_the_student_is_printed(empty, tmp_path):
    key, other = add(empty, ("Ann Lee", ESSAY), ("Bo Chan", "Another child wrote this."))
    empty.scores.keep(snapshot(empty, {key: 4}, {key: (Flag(FlagKind.NEAR_DUPLICATE, "Like Bo Chan's.", other),)}))
    save(empty, tmp_path / "bare.pdf", [key])
    bare = text_of(tmp_path / "bare.pdf")
    assert bare == (
        "Ann Lee Essay 2 Overall 4 out of 6 Scored by software, not checked by your teacher Your writing "
        f"{' '.join(ESSAY.split())} Ann Lee · page 1 of 1"
    )
    empty.marks.decide({key: [CONCERN, mark(MarkKind.SET_ASIDE, "task", "I believe")]}, MarkStatus.ACCEPTED)
    empty.marks.decide({key: [SPELLING]}, MarkStatus.REJECTED)
    [note] = save(empty, tmp_path / "same.pdf", [key], concerns=frozenset([key]))
    assert text_of(tmp_path / "same.pdf") == bare and "Ann Lee" in note
    empty.marks.decide({key: [AGREEMENT, ARGUMENT[0]]}, MarkStatus.ACCEPTED)
    save(empty, tmp_path / "marked.pdf", [key])
    marked = text_of(tmp_path / "marked.pdf")
    assert "is → are Match the verb." in marked and "Your position" in marked and "their" not in marked


def test_overlapping_highlights_leave_the_essay_whole(empty):
    [key] = add(empty, ("", "One 🙂 two three.\n\nFour five.\n\n1. שלום עולם"))
    for highlight in ((4, 9, "First"), (6, 22, "Second"), (23, 27)):
        empty.feedback.highlight(key, *highlight)
    first, second, third = contents(empty, key).paragraphs
    assert "".join(piece.text for piece in first.pieces) == "One 🙂 two three."
    assert (
        "".join(p.text for each in (first, second) for p in each.pieces if p.is_highlighted) == "🙂 two three.Fourfive"
    )
    assert [note.text for note in first.notes] == ["First", "Second"] and second.notes == []
    assert (first.is_rtl, third.is_rtl) == (False, True)


def test_users_text_stays_text(empty, tmp_path):
    [key] = add(empty, (AWKWARD, AWKWARD))
    empty.rubric.edit([(0, Criterion(AWKWARD, SIX, 1, (AWKWARD,) * 6))])
    empty.grading.grade(key, 1)
    empty.feedback.set_comment(key, AWKWARD + "\x00")
    empty.feedback.highlight(key, 0, 3, AWKWARD)
    save(empty, tmp_path / "a.pdf")
    assert text_of(tmp_path / "a.pdf").replace(" ", "").count(AWKWARD.replace(" ", "")) == 7


def test_every_alphabet_prints_without_a_system_font(empty, tmp_path):
    add(empty, *((name, f"Essay {n}.") for n, name in enumerate(NAMES)))
    assert save(empty, tmp_path / "all.pdf") == []
    for name, page in zip(NAMES, pages(tmp_path / "all.pdf"), strict=True):
        assert set(name) <= set(page)


def test_a_hebrew_name_starts_on_the_right(empty, tmp_path):
    add(empty, ("שרה", "Text."))
    save(empty, tmp_path / "a.pdf")
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as document:
        page = document[0].get_textpage()
        lefts = {page.get_text_range(at, 1): page.get_charbox(at)[0] for at in range(3)}
    assert lefts["ש"] > lefts["ר"] > lefts["ה"]


def test_a_character_without_a_font_is_named_on_the_sheet_and_to_the_teacher(empty, tmp_path):
    add(empty, ("𠮷田", "Think 🧠"))
    [note] = save(empty, tmp_path / "a.pdf")
    assert all(words in said for words in ("[brain]", "[U+20BB7]") for said in (note, text_of(tmp_path / "a.pdf")))


def test_fancy_letters_flags_and_skin_tones_stay_readable_without_a_font(empty, tmp_path):
    add(empty, ("𝓐𝓷𝓷", "We won 🇺🇸 👍🏽 today."))
    save(empty, tmp_path / "a.pdf")
    assert all(words in text_of(tmp_path / "a.pdf") for words in ("Ann", "We won US [thumbs up sign] today."))


def test_a_reused_comment_does_not_carry_a_classmates_name(empty, tmp_path):
    ann, bo, _ = add(empty, ("Ann Lee", "One."), ("Bo Chan", "Two."), ("Young, Will", "Three."))
    empty.feedback.set_comment(ann, "Ann Lee, read what Bo Chan and Will Young wrote.")
    empty.feedback.set_comment(bo, "Will you ask Ann?")
    replaced, _, doubted = save(empty, tmp_path / "all.pdf")
    first, second, _ = pages(tmp_path / "all.pdf")
    assert "Ann Lee, read what a classmate and a classmate wrote." in first and "Will you ask a classmate?" in second
    assert replaced.startswith("Ann Lee:") and doubted == "Bo Chan: your words may name another student: “Will”."


@pytest.mark.parametrize("listed", ["HADDAD, OMAR", "omar haddad", "haddadomar", "Haddad, Omar J.", "Omar_Haddad"])
def test_a_classmate_is_hidden_however_the_list_spells_them(empty, listed):
    rosa, omar = add(empty, ("vegarosa", "Omar Haddad\n\nRivers flood."), (listed, "Rivers flood."))
    for key in (rosa, omar):
        empty.feedback.set_comment(key, "Rosa Vega copied from Omar Haddad.")
    assert [contents(empty, key).comment[0].text for key in (rosa, omar)] == [
        "Rosa Vega copied from a classmate.",
        "A classmate copied from Omar Haddad.",
    ]


def test_the_students_own_words_and_the_tasks_characters_keep_their_names(empty):
    key, *_ = add(empty, ("Ann Lee", "I met Bo Chan today."), ("Bo Chan", "Two."), ("Juliet Ruiz", "Three."))
    empty.change_setup(task=Task("Is Juliet’s choice wise?"))
    empty.feedback.set_comment(key, "You wrote “I met Bo Chan”, but nothing of Juliet. Ask Juliet Ruiz.")
    assert contents(empty, key).comment[0].text == "You wrote “I met Bo Chan”, but nothing of Juliet. Ask a classmate."


def test_a_groups_sheet_names_them_all_and_is_printed_for_each(empty, tmp_path):
    team, alone = add(empty, ("Ann Lee", ESSAY), ("Cy Diaz", "Buses are late."))
    empty.students.correct(team, Identity("Ann Lee", ("s0",)), [Identity("Bo Chan", ("s9",))])
    for key in (team, alone):
        empty.feedback.set_comment(key, "Bo Chan spoke well.")
    save(empty, tmp_path / "a.pdf")
    first, second, third = pages(tmp_path / "a.pdf")
    assert first == second and "Ann Lee · Bo Chan" in first and "Bo Chan spoke well." in first
    assert "A classmate spoke well." in third


def test_fonts_are_found_through_links(empty, tmp_path, monkeypatch):
    links = [tmp_path / font.name for font in fonts.bundled_fonts()]
    try:
        for link, font in zip(links, fonts.bundled_fonts(), strict=True):
            link.symlink_to(font)
            link.lstat()  # Wine reports success, and makes no link.
    except OSError:
        pytest.skip("this account may not make links")
    monkeypatch.setattr(fonts, "bundled_fonts", lambda: links)
    add(empty, ("Ann", ESSAY))
    save(empty, tmp_path / "a.pdf")
    assert b"NotoSans-Regular" in (tmp_path / "a.pdf").read_bytes()


def test_on_both_sides_no_student_is_on_anothers_back(empty, tmp_path):
    add(empty, ("Ann", "One."), ("Bo", "Two words.\n\n" * 35), ("Cy", "Three."))
    save(empty, tmp_path / "all.pdf", both_sides=True)
    assert [page.partition(" · page")[0][-3:].strip() for page in pages(tmp_path / "all.pdf")] == [
        *("Ann", "", "Bo", "Bo", "Cy")
    ]


def test_file_names_are_safe_and_unique(empty, tmp_path):
    names = ["../../etc/x", "Sam Lee", "sam lee", "CON", 'a:*?"<>|\u202e.', "é" * 300, "é" * 301, "..."]
    add(empty, *((name, f"Essay {n}.") for n, name in enumerate(names)))
    save(empty, tmp_path / "all.zip")
    files = zipfile.ZipFile(tmp_path / "all.zip").namelist()
    assert len({file.casefold() for file in files}) == len(names)
    assert all(
        len(file.encode()) < 255 and not set(file) & set('/\\:*?"<>|\u202e') and file[0] != "." for file in files
    )
    assert files[1:3] == ["Sam Lee (s1) - Essay 2 feedback.pdf", "sam lee (s2) - Essay 2 feedback.pdf"]


def test_a_second_export_leaves_no_stale_sheet_and_none_of_the_teachers_files_is_touched(empty, tmp_path):
    ann, bo, cy = add(empty, ("Ann", "One."), ("Bo", "Two."), ("Cy", "Three."))
    folder = tmp_path / "sheets"
    folder.mkdir()
    mine = folder / "Cy - Essay 2 feedback.pdf"
    mine.write_bytes(b"the teacher's own")
    save(empty, folder)
    state = empty.state
    swapped = {ann: replace(state.essays[ann], name="Bo"), cy: state.essays[cy]}
    save_sheets(SheetOrder(replace(state, essays=swapped), "Essay 2", [cy], owner=Owner.of_project(empty.id)), folder)
    assert sorted(file.name for file in folder.iterdir()) == ["Cy - Essay 2 feedback 2.pdf", mine.name]
    assert mine.read_bytes() == b"the teacher's own"
    assert save_sheets(SheetOrder(state, "Essay 3", [bo], owner=Owner("another")), folder) == [
        "The folder also holds 1 sheet of another assignment."
    ]


def test_two_classes_with_one_title_keep_each_others_files(empty, tmp_path):
    add(empty, ("Ann", "One."), ("Bo", "Two."))
    with Assignment.create(tmp_path / "Other") as other:
        add(other, ("Ann", "Three."), ("Cy", "Four."))
        for each in (empty, other, empty, other):
            save(each, tmp_path / "sheets")
        words = (text_of(file).partition("Your writing ")[2].split()[0] for file in (tmp_path / "sheets").iterdir())
        assert sorted(words) == ["Four.", "One.", "Three.", "Two."]
        for target in (tmp_path / "all.zip", tmp_path / "all.pdf"):
            save(empty, target)
            save(empty, target)
            first = target.read_bytes()
            with pytest.raises(ExportError, match="another assignment"):
                save(other, target)
            assert target.read_bytes() == first
            target.unlink()
            save(other, target)


def test_a_file_is_not_taken_for_a_folder(assignment):
    with pytest.raises(ExportError, match="is a file"):
        save(assignment, assignment.path)
