import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.analysis.aside.finding import by_rules
from aes_desk.text.tokens import fold
from aes_desk.values.essays import Prompt, Task
from tests.analysis.helpers import left_of
from tests.scoring.classes import CLASS, EARLIER

ESSAY = (
    "Our town should keep the library open late, because many students have nowhere quiet to work. My brother does his "
    "homework in the car while our mother finishes her shift.\n\n"
    "Some people say that it costs too much. According to Lopez (2019), the lights are on anyway, and one "
    "librarian can run the desk. That is a small price for better grades.\n\n"
    "In the end, an open library tells young people that the town believes in them."
)
TASK = (
    "The town council may close the public library at five o'clock to save money. Some residents say that nobody uses "
    "it in the evening. Write a letter to the council in which you argue for or against the plan. Support your "
    "position with reasons and examples."
)
PASSAGE = CLASS.texts[0]
MLA = (
    'Lopez, Maria. "Why Libraries Still Matter." The Atlantic, 4 May 2019, www.theatlantic.com/libraries.\n'
    "Smith, John A., and Priya Patel. Reading After Dark. Oxford University Press, 2015.\n"
    '"Public Library Hours." Pew Research Center, 2021. Accessed 3 Mar. 2024.'
)
APA = (
    "Lopez, M. (2019). Why libraries still matter to the people who use them. Journal of Reading, 12(3), 45-67.\n"
    "World Health Organization. (2020). Sleep and the growing brain. https://www.who.int/sleep\n"
    "Smith, J. A., & Patel, P. (2015). Reading after dark: What we know and why it is hard. Penguin."
)
HEADINGS = {
    "mla": "Ana Ruiz\nMs. Okafor\nEnglish 9\n12 March 2024\nKeep the Lights On",
    "apa": "Late Libraries and Student Success\nAna Ruiz\nDepartment of English, Lincoln High School\n"
    "ENG 101: Composition\nDr. Okafor\nMarch 12, 2024",
    "fields": "Name: Ana Ruiz\nDate: 3/12/24\nPeriod: 4",
    "page number": "Ruiz 1\nAna Ruiz\nMr. Lee\nAP Language and Composition, Period 3\nOctober 3rd, 2023",
    "title": "Why We Need a Late Library",
    "question": "Should the Library Stay Open?",
    "small title": "the library essay",
    "capitals": "KEEP THE LIBRARY OPEN",
    "one line": "Ana Ruiz - Period 4 - 3/12/24",
    "other name": "Annie R.\nMrs. Van der Berg\n3rd hour\n2024-03-12\nArgumentative Essay: Final Draft",
}
LISTS = {
    "mla": f"Works Cited\n{MLA}",
    "apa": f"References\n{APA}",
    "misspelt": f"Work Sited:\n{MLA}",
    "capitals": f"BIBLIOGRAPHY\n{APA}",
    "bare mla": MLA,
    "bare apa": APA,
    "links": "https://www.ala.org/hours\nhttps://en.wikipedia.org/wiki/Public_library",
    "one link": "Source: https://www.ala.org/hours",
    "informal": "Sources:\n- my history textbook\n- wikipedia\n- an interview with my aunt",
    "numbered": "[1] M. Lopez, “Why libraries matter,” J. Reading, vol. 12, no. 3, pp. 45-67, 2019.\n"
    "[2] J. Smith, Reading After Dark. Oxford Univ. Press, 2015.",
    "vancouver": "References\n1. Lopez M. Why libraries still matter to those who use them. J Read. 2019;12(3):45-67.",
    "titled links": "Sources\nLibrary hours - https://www.ala.org/hours\nWhy kids need books: www.read.org/why",
    "chicago": "Bibliography\nSmith, John. Reading After Dark. New York: Penguin, 2015.",
    "harvard": "Reference list\nLopez, M. (2019) Why libraries matter. Available at: ala.org (Accessed: 3 May 2024).",
    "titles only": 'Sources\nSource 1: "In German Suburb, Life Goes On Without Cars" by Elisabeth Rosenthal\n'
    'Source 2: "Paris bans driving due to smog" by Robert Duffer',
}


def left(text, name="Ana Ruiz", task=TASK, passage="", others=()):
    prompt = Prompt((text, *others), Task(task, passage), (name, *[""] * len(others)))
    found = by_rules(prompt)
    return left_of(prompt, found)[0], {mark.label for mark in found.marks.get(0, ())}


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("name", ["Ana Ruiz", ""])
@pytest.mark.parametrize("form", HEADINGS)
def test_a_heading(form, name, gap):
    assert left(f"{HEADINGS[form]}\n".replace("\n", gap) + ESSAY, name) == (fold(ESSAY), {"heading"})


@pytest.mark.parametrize("form", ["mla", "fields", "one line"])
def test_a_heading_whose_line_breaks_were_lost(form):
    assert left(fold(f"{HEADINGS[form]} {ESSAY}")) == (fold(ESSAY), {"heading"})


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("form", LISTS)
def test_references(form, gap):
    assert left(ESSAY + f"\n{LISTS[form]}".replace("\n", gap)) == (fold(ESSAY), {"references"})


@pytest.mark.parametrize("form", LISTS)
def test_references_whose_line_breaks_were_lost(form):
    assert left(fold(f"{ESSAY} {LISTS[form]}")) == (fold(ESSAY), {"references"})


@pytest.mark.parametrize("shape", ["{task}\n\n{essay}", "{essay}\n\n{task}", "{task} {essay}", "{essay} {task}"])
@pytest.mark.parametrize(
    "pasted",
    [
        TASK,
        f"Prompt: {TASK}",
        TASK.upper(),
        TASK.replace("public ", "").replace("residents", "people").replace("argue", "argu"),
        TASK.replace("The town", "Our town").replace("examples", "details"),
        TASK[TASK.index("Write") :],
        " ".join("so" if at % 4 == 0 and at > 4 and word.isalpha() else word for at, word in enumerate(TASK.split())),
    ],
    ids=["exact", "labelled", "capitals", "retyped", "ends changed", "instructions", "every fourth word"],
)
def test_the_task(pasted, shape):
    assert left(shape.format(task=pasted, essay=ESSAY)) == (fold(ESSAY), {"task"})


@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize("form", ["mla", "bare mla", "bare apa"])
@pytest.mark.parametrize(
    "close",
    [
        '"Libraries are the heart of a town," the mayor said in 2019.',
        "First, Paris and Bogota did it, as was shown by Lopez (2019).",
        "Lopez (2019) says that we should.",
    ],
)
def test_a_closing_citation_is_not_taken_with_the_list(close, form, gap):
    assert left(f"{ESSAY} {close}{gap}{LISTS[form]}")[0] == fold(f"{ESSAY} {close}")


def test_a_task_that_the_teacher_never_entered_is_known_from_classmates():
    others = [f"{TASK} {text}" for text in CLASS.texts[:3]] + list(CLASS.texts[3:])
    assert left(f"{TASK} {ESSAY}", task="", others=others) == (fold(ESSAY), {"task"})


def test_the_reading_passage():
    assert left(f"{PASSAGE}\n\n{ESSAY}", passage=PASSAGE) == (fold(ESSAY), {"task"})


@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize(
    "again", [ESSAY, f"{ESSAY} {ESSAY}", ESSAY.split("\n\n")[1], ESSAY.replace("town", "city")], ids=len
)
def test_a_repeat(again, gap):
    assert left(ESSAY + gap + again) == (fold(ESSAY), {"repeated"})


def test_everything_at_once():
    text = "\n\n".join([HEADINGS["mla"], TASK, ESSAY, ESSAY, LISTS["mla"], "Word count: 170"])
    assert left(text) == (fold(ESSAY), {"heading", "task", "repeated", "references"})


@pytest.mark.parametrize(
    "text",
    [
        ESSAY,
        f"Dear Mr. Okafor,\n\n{ESSAY}\n\nSincerely,\nA reader",
        f"Libraries matter.\n\n{ESSAY}",
        f"On March 12, 2020, Mr. Lee locked the doors.\n\n{ESSAY}",
        f"The town council may close the public library at five o'clock to save money, and I object. {ESSAY}",
        f"{ESSAY} Our town should keep the library open late, because many students have nowhere quiet to work.",
        f"{ESSAY}\n\nSources say that the council will vote in May 2024. You can see why at www.town.gov if you care.",
        f"{ESSAY}\n\nReferences to the past will not help us. We need to act now.",
        f'As the passage says, "{" ".join(PASSAGE.split()[10:45])}". {ESSAY}',
        "the moon is low\nover the stacks\nnobody reads\nthe dust comes back",
        "Yes",
        f"I will write a letter to the council in which you argue for or against the plan. {ESSAY}",
    ],
    ids=lambda text: text[:14] + text[-14:],
)
def test_the_students_own_words_stay(text):
    assert left(text, passage=PASSAGE) == (fold(text), set())


def test_an_ordinary_class_loses_at_most_titles():
    marks = [mark for each in by_rules(EARLIER).marks.values() for mark in each]
    assert [mark for mark in marks if mark.label != "heading" or mark.end - mark.start > 70] == []


@given(st.lists(st.sampled_from([ESSAY, TASK, MLA, *HEADINGS.values(), "", "😀", "...", "\n", '"']), max_size=5))
def test_marks_lie_in_the_text_and_never_overlap(parts):
    text = "\n".join(parts)
    marks = by_rules(Prompt((text,), Task(TASK))).marks.get(0, ())
    places = [0, *(place for mark in marks for place in (mark.start, mark.end)), len(text)]
    assert places == sorted(places)
    assert all(text[mark.start : mark.end].strip() for mark in marks)
