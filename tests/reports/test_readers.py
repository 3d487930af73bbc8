"""Nothing of one student's is in a file for another, whatever the teacher has done to the class."""

import random
import re
import zipfile

import pytest

from aes_desk.assignment.intake.comparing import Verdict
from aes_desk.exchange.exporting.scores import clipboard_text, write_scores
from aes_desk.library.growth.outputs import growth_csv, save_pages
from aes_desk.library.growth.trend import trends
from aes_desk.library.growth.year import Growth
from aes_desk.reports.class_report import class_report, report_pdf
from aes_desk.reports.typesetting import PaperSize
from aes_desk.values.identity import Identity
from aes_desk.values.results import Advice, Assessment, Flag, FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import snapshot
from tests.exchange.exporting.books import after, planned
from tests.exchange.samples import as_docx, as_pdf
from tests.library.school import School
from tests.reports.pdfs import pages, text_of
from tests.reports.sheets.returning import download, returned, save

NAMES = dict(
    zip(
        map(str, range(201, 208)),
        (
            "Ysolde Varga",
            "Tiberio Quon",
            "Nkechi Abara",
            "Ravindu Peiris",
            "Sunniva Holm",
            "Sunniva Holm",
            "Eilif Brodt",
        ),
        strict=True,
    )
)
"""By id. Two are namesakes, and the last hands nothing in."""
SPELLINGS = ("{0} {1}".format, "{1}, {0}".format, lambda *name: " ".join(name).upper(), "{0}".format)
FORMATS = {"docx": as_docx, "pdf": as_pdf, "txt": str}


class Term:
    """A class to which things are done at random, with its own account of who has which essay and who sees what."""

    def __init__(self, assignment, folder, seed):
        self.assignment, self.folder, self.random = assignment, folder, random.Random(seed)
        self.is_canvas, self.attachment = seed % 2 == 0, 9000
        first, second, *others = self.random.sample(list(NAMES)[:-1], 6)
        self.groups = {id: [id] for id in others} | {id: [first, second] for id in (first, second)}
        files = {}
        for id in (first, *others):
            files |= self._upload(id, f"The town of {self._word()} should build a wall before the next flood comes.")
        download(assignment, folder, files)
        self.writers = {key: self._stored_ids(key) for key in assignment.essays.all()}

    def _word(self):
        return "".join(self.random.choices("bcdfgklmnpstvz", k=9))

    def _stored_ids(self, key):
        return [
            self.assignment.essays[key].id,
            *(each.keys[0] for each in self.assignment.students.authorship(key).members),
        ]

    def _upload(self, id, text):
        self.attachment += 1
        ending, content = self.random.choice([(name, make(text)) for name, make in FORMATS.items()])
        if self.is_canvas:
            whose = (f"{''.join(NAMES[each].lower().split()[::-1])}_{each}" for each in self.groups[id])
            return {f"{each}_{self.attachment}_essay.{ending}": content for each in whose}
        team = "Team Owls-" * (len(self.groups[id]) > 1)
        return {f"{team}{NAMES[each]}_{each}_assignsubmission_file/a.{ending}": content for each in self.groups[id]}

    def act(self):
        key = self.random.choice(list(self.writers))
        own, free = self.writers[key], [id for id in NAMES if all(id not in ids for ids in self.writers.values())]
        other = self.random.sample(free, min(len(free), 1))
        if self.random.random() < 0.25 and self.groups.get(own[0]) == own:
            text = f"{self.assignment.essays[key].text} It must be high."
            held = set(download(self.assignment, self.folder, self._upload(own[0], text), Verdict.REVISE))
            self.writers = {each: self.writers.get(each) or self._stored_ids(each) for each in held}
        elif now := self.random.choice([other, own + other, own[1:], own[:1] + other, own]):
            self.writers[key] = now
            writer, *members = (Identity(NAMES[id], (id,)) for id in now)
            self.assignment.students.correct(key, writer, members)

    def plant(self):
        """Each essay gets a grade, a comment, a note and a concern of its own, and the teacher names a classmate."""
        self.assignment.rubric.edit([(0, Criterion("Overall", Scale(0, 1000)))])
        self.secrets, flags = {}, {}
        for at, key in enumerate(self.writers):
            grade, comment, note = 611 + 7 * at, self._word(), self._word()
            named = [
                self.random.choice(SPELLINGS)(*name.split()) for name in self.random.sample(list(NAMES.values()), 2)
            ]
            self.assignment.grading.grade(key, grade)
            self.assignment.feedback.set_comment(key, f"{comment} is what {named[0]} wrote too.")
            self.assignment.feedback.highlight(key, 0, 3, f"{note}, as {named[1]} says.")
            flags[key] = (Flag(FlagKind.CONCERN, f"worrying{self._word()}"),)
            self.secrets[key] = (str(grade), comment, note)
        self.assignment.scores.keep(snapshot(self.assignment, dict.fromkeys(self.writers, 500), flags))

    def check(self, text, reader, with_group=True):
        key = next((key for key, ids in self.writers.items() if reader in ids), None)
        own = self.writers[key] if key is not None and with_group else [reader]
        names = {word for id in NAMES for word in NAMES[id].split()} - {w for id in own for w in NAMES[id].split()}
        secrets = (secret for other, each in self.secrets.items() if other != key for secret in each)
        assert [each for each in (*names, *secrets, "worrying", "concern") if each.lower() in text.lower()] == []
        return key


@pytest.mark.parametrize("seed", range(8))
def test_no_file_holds_what_its_reader_may_not_see(tmp_path, seed):
    school = School(tmp_path / "school")
    school.enrol([(name, id, f"Period {int(id) % 2 + 1}") for id, name in NAMES.items()])
    school.set("Floods", [])
    with school.open("Floods") as assignment:
        term = Term(assignment, tmp_path, seed)
        for _ in range(seed):
            term.act()
        term.plant()
        assignment.sections.choose(term.random.choice(["", "", "Period 1", "Period 2"]))
        keys = assignment.sections.narrowed(assignment.essays.all())

        files, _, told = returned(assignment, tmp_path, keys)
        reached = set()
        for name, text in files.items():
            account = re.search(r"_(\d+)_", name)[1]
            for reader in term.groups[account] if term.is_canvas else [account]:
                assert term.secrets[term.check(text, reader)][1] in text
                reached.add(reader)
        assert all(id in reached or f"({id})" in told for key in keys for id in term.writers[key])

        save(assignment, tmp_path / "all.pdf", keys)
        readers = [id for key in keys for id in term.writers[key]]
        for text, reader in zip(pages(tmp_path / "all.pdf"), readers, strict=True):
            assert term.secrets[term.check(text, reader)][1] in text

        sheet = assignment.scores.sheet(keys)
        book = [["ID", "Name", "Grade"], *([id, name, ""] for id, name in NAMES.items())]
        for reader, cell in zip(NAMES, after(planned(tmp_path, book, sheet, maximum=1000)), strict=True):
            assert bool(cell) == (reader in readers)
            term.check(cell, reader)
        for name in ("scores.csv", "scores.xlsx"):
            write_scores(sheet, tmp_path / name)
        workbook = zipfile.ZipFile(tmp_path / "scores.xlsx").read("xl/sharedStrings.xml").decode()
        for_staff = [clipboard_text(sheet), (tmp_path / "scores.csv").read_text("utf-8"), workbook]
        if seed < 2:
            report = text_of(report_pdf(class_report(assignment.state, [[Assessment(0, Advice.READY, "")]], "Floods")))
            assert not re.search("|".join(["[Cc]oncern", *" ".join(NAMES.values()).split()]), report)

    year = school.year
    series = {student.id: {} for student in year.students}
    growth = Growth(series, trends(series))
    assert not any(
        re.search("concern|worrying", text) for text in (*for_staff, growth_csv(year, growth, year.students))
    )
    save_pages(year, growth, year.students, PaperSize.A4, tmp_path / "parents.pdf")
    for student, text in zip(year.students, pages(tmp_path / "parents.pdf")[::2], strict=True):
        key = term.check(text, student.school_id, with_group=False)
        assert key is None or term.secrets[key][1] in text
