import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.not_essays import not_essays
from aes_desk.values.essays import Prompt, Task
from tests.exchange.samples import BIKES, CHESS, RIVER

TASK = "Our town floods every spring. Write a letter to the council that argues for or against building a wall."
PASSAGE = "The lower field was under water for nine days last April, and the café did not open again until June."
CAUSES = {
    "somewhere else": [
        "see attached",
        "Please see the attached file.",
        "ATTACHED",
        "I have attached my essay on school uniforms, sorry it is late.",
        "Hi Ms. Okafor,\n\nI emailed it to you yesterday. Thanks!\n\nStudent One",
        "Handed in on paper",
        "I will submit it tomorrow",
        "Name: Student One\n\nsee google doc",
        "Siehe Anhang",
        "Voir pièce jointe.",
        "Ver archivo adjunto",
        "It's in my Drive",
        "Pls see att.",
        "I gave you a paper copy",
        "I'll do it tonight",
        "My computer broke so I will bring it on Monday",
        "It is attached to my email",
    ],
    "no answer": ["N/A", "n.a.", "#N/A", "None", "[no response]", "TBD", "test", "idk", "Lorem ipsum dolor sit amet."],
    "only marks": ["I was absent.", "Sorry, I didn't finish it", "Sent from my iPhone", "I forgot", "Not done yet"],
    "there is no": ["0", "Sorry, I ran out of time", "I didn't do the essay", "I need an extension"],
    "link": ["https://docs.example/d/1", "Here is my essay: https://docs.example/d/1", "docs.example.com/d/1 thanks"],
    "name of a file": ["Essay 2 final (1).docx", r"C:\Users\me\floods.pdf"],
    "placeholder": ["Type your essay here.", "[Insert response here]", "Name: ____\n\nYour answer goes here"],
    "nothing written": ["<Insert essay>", "[Your essay]", "Your answer"],
    "only a heading": ["Name: Student One\n\nDate: 5 October"],
    "task's own": [TASK, f"Essay 2\n\nName: Student One\n\n{TASK.upper()}\n\nType here", f"{PASSAGE}\n\n{TASK}"],
}
ANSWERS = [
    "No.",
    "Yes",
    "42",
    "Dogs are better.",
    "None of them should go.",
    "The boy was attached to his dog.",
    "She sent him a letter.",
    "It is a test of character.",
    "I do not know why the council waits.",
    "Homework is attached to stress.",
    "Phones let you upload homework and email teachers.",
    "The figures at https://example.org/floods show that a wall would pay for itself.",
    "Email is the best way to hand in work.",
    "It is hard to work on paper.",
    "I am attached to my dog.",
    "He submitted the essay late and failed.",
    "I forgot my lunch on the first day.",
    "Nothing matters more than family.",
    "Student One",
    PASSAGE,
    f"{TASK}\n\nBuild it.",
    f"{TASK} No wall",
    f"See attached.\n\n{RIVER}",
]


def causes_of(*texts, **prompt):
    return not_essays(Prompt(texts, names=("Student One",) * len(texts), **prompt))


@pytest.mark.parametrize(("cause", "text"), [(cause, text) for cause, texts in CAUSES.items() for text in texts])
def test_what_is_no_essay_has_its_cause(cause, text):
    [(essay, found)] = causes_of(CHESS, text, task=Task(TASK, PASSAGE)).items()
    assert (essay, cause in found) == (1, True)


@pytest.mark.parametrize("text", ANSWERS)
def test_a_short_or_a_copied_answer_is_an_essay(text):
    assert causes_of(CHESS, text, task=Task(TASK, PASSAGE)) == {}


def test_a_template_is_known_from_classmates_without_the_task():
    sheet = "Floods in our town\n\nThe council meets in May."
    assert list(causes_of(f"{sheet}\n\n{RIVER}", sheet, f"{sheet}\n\n{CHESS}", BIKES)) == [1]
    assert list(causes_of(f"Name: A\n\n{TASK}", CHESS, f"Name: B\n\n{TASK}")) == [0, 2]


def test_a_groups_essay_is_no_template():
    assert causes_of(RIVER, RIVER, RIVER, f"{RIVER}\n\n{CHESS}", f"{RIVER}\n\n{BIKES}") == {}
    assert causes_of(*[f"{TASK}\n\n{RIVER}"] * 3, "Yes.", "Yes.", "Yes.") == {}


def test_a_blank_is_no_essay_only_if_its_file_could_not_be_read():
    assert causes_of("", "", CHESS, notices={1: "It is a photo.", 2: "Page 2 is a picture."}) == {1: "It is a photo."}


def test_the_teacher_has_the_last_word():
    assert ClassAnalysis.of(Prompt(("None", "None", CHESS), confirmed=frozenset({1}))).texts == ("", "None", CHESS)
