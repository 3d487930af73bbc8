import re
from dataclasses import replace
from random import Random

import pytest

from aes_desk.feedback import drafting
from aes_desk.feedback.drafting import feedback_json
from aes_desk.feedback.similar import Profile, suggested
from aes_desk.feedback.wording import criterion_for
from aes_desk.languages.known import TEMPLATES
from aes_desk.languages.templates import BLANK
from aes_desk.text.analysed import analysed
from aes_desk.text.annotation import ELEMENTS, TITLES, Annotation, Genre, Outline
from aes_desk.values.essays import NO_TASK, Task
from aes_desk.values.marks import Mark, MarkKind, MarkStatus
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.analysis.helpers import with_genre
from tests.assignment.helpers import sample_rows
from tests.feedback.marked import AGREEMENT, ARGUMENT, ESSAY, EVIDENCE, OUTLINE, POSITION, SPELLING, mark
from tests.feedback.test_topics import STORY


def draft(text, annotation, task=NO_TASK, **options):
    read = replace(annotation, genre=Genre.ARGUMENT) if annotation.outline else with_genre(text, annotation, task)
    return drafting.draft(text, read, task=task, **options)


def topics(marks, outline=OUTLINE, **options):
    return [remark.topic for remark in draft(ESSAY, Annotation(tuple(marks), outline), **options)]


def test_two_strengths_and_two_next_steps_quote_the_essay():
    remarks = draft(ESSAY, Annotation((*ARGUMENT, SPELLING), OUTLINE))
    assert [remark.topic for remark in remarks] == ["evidence", "position", "say-more", "check-spelling"]
    said = feedback_json(remarks)
    assert said["strengths"][0].endswith(f": “{EVIDENCE}”")
    assert said["next_steps"][1].endswith("Start here: “thier” → their.")
    for remark in remarks:
        assert re.findall("“(.*?)”", remark.text) == [ESSAY[start:end] for start, end in remark.places]


def test_a_slip_of_grammar_is_shown_among_its_neighbours():
    start = ESSAY.index("is slow")
    slip = Mark(MarkKind.LANGUAGE, "agreement", start, start + 2, suggestion="are")
    step = draft(ESSAY, Annotation((slip,)))[-1]
    assert step.quote == "“Tired students is slow to” → Tired students are slow to." and step.rests_on(slip)


def test_nothing_is_said_of_an_element_in_doubt_or_a_rejected_mark():
    doubtful = [replace(each, confidence=0.45) for each in ARGUMENT]
    rejected = [replace(each, status=MarkStatus.REJECTED) for each in (*ARGUMENT, SPELLING)]
    assert topics(doubtful) == topics(rejected) == topics([], None) == ["view", "example", "say-more"]


def test_a_set_aside_passage_is_not_quoted_until_it_is_counted():
    aside = mark(MarkKind.SET_ASIDE, "task", POSITION)
    assert "position" not in topics([*ARGUMENT, aside])
    assert "position" in topics([*ARGUMENT, replace(aside, status=MarkStatus.REJECTED)])


def test_a_concern_gets_no_stock_phrases_and_is_never_quoted():
    concern = mark(MarkKind.CONCERN, "abuse", EVIDENCE)
    assert topics([*ARGUMENT, concern]) == []
    remarks = draft(ESSAY, Annotation((*ARGUMENT, replace(concern, status=MarkStatus.REJECTED)), OUTLINE))
    assert remarks and not any("brother" in remark.text for remark in remarks)


@pytest.mark.parametrize("text", ["", "I don't know.", "asdf qwer zxcv uiop hjkl vbnm.", "go go go go go go go"])
def test_what_is_no_answer_gets_no_remark(text):
    assert draft(text, Annotation()) == ()


def test_a_long_sentence_is_quoted_by_its_opening():
    text = "We walked to the shop and " + " and ".join(f"we bought {n} green apples" for n in range(12)) + "."
    step = draft(text, Annotation())[-1]
    assert step.topic == "split-sentence"
    assert step.quote == "“We walked to the shop and we bought 0 green apples and we bought 1 green apples and”…"


def test_the_rubric_chooses_and_names_what_is_said():
    rubric = [Criterion(name, Scale(1, 4)) for name in ("Thesis", "Mechanics")]
    assert topics([*ARGUMENT, SPELLING], criteria=rubric)[::2] == ["position", "check-spelling"]
    assert [criterion_for(topic, rubric) for topic in ("position", "check-plural", "lead")] == [
        "Thesis",
        "Mechanics",
        "",
    ]


def test_praise_goes_to_the_best_criterion_and_a_next_step_to_the_weakest():
    rubric = [Criterion(name, Scale(1, 4)) for name in ("Thesis", "Evidence", "Grammar", "Mechanics")]
    marks = [*ARGUMENT, AGREEMENT, SPELLING]
    one = topics(marks, criteria=rubric, standing={"Thesis": 1, "Evidence": 0.3, "Grammar": 0, "Mechanics": 1})
    other = topics(marks, criteria=rubric, standing={"Thesis": 0.3, "Evidence": 1, "Grammar": 1, "Mechanics": 0})
    assert (one[0], one[-1], other[0], other[-1]) == ("position", "check-agreement", "evidence", "check-spelling")
    assert "position" not in topics(marks, criteria=rubric, standing={"Thesis": 0})


def test_the_sample_essays_remarks_quote_them_and_differ():
    said = []
    for row in sample_rows("class"):
        remarks = draft(row["essay"], Annotation())
        assert len(remarks) <= 4
        for remark in remarks:
            assert all(row["essay"][start:end][:30] in remark.text for start, end in remark.places)
        said += [remark.text for remark in remarks]
    assert len(set(said)) == len(said) >= len(sample_rows("class"))


@pytest.mark.parametrize(
    "sentence",
    [
        "For example, my dad was in jail when I started at this school.",
        "For example, this stupid rule makes no sense to anyone at all.",
        "I don't know what to write because I did not read the book.",
    ],
)
def test_grief_and_rudeness_are_not_quoted_back(sentence):
    remarks = draft(f"{POSITION} {sentence}", Annotation())
    assert remarks and all(remark.places == ((0, len(POSITION)),) for remark in remarks)


def test_no_text_or_marks_break_the_drafting():
    random, labels = Random(4), [(MarkKind.ARGUMENT, each) for each in ELEMENTS] + [(MarkKind.SET_ASIDE, "task")]
    labels += [(MarkKind.LANGUAGE, each) for each in TITLES]
    pieces = [
        *ESSAY.split(),
        *STORY.split(),
        "\n\n",
        '"',
        "“",
        "”",
        "😀",
        "王",
        "?",
        "...",
        "@",
        "'",
        "-",
        "3",
        "\u0301",
    ]
    for _ in range(150):
        text = " ".join(random.choices(pieces, k=random.choice((1, 12, 80, 300))))
        places = [*analysed(text).sentences, *analysed(text).word_places[::9]]
        marks = tuple(Mark(*random.choice(labels), *place, suggestion=random.choice(("", "x"))) for place in places)
        outline = random.choice((None, Outline({}, tuple(random.sample(ELEMENTS, 2)))))
        for remark in draft(text, Annotation(marks, outline), Task("", random.choice(("", ESSAY)))):
            assert all(text[start:end][:10] in remark.text for start, end in remark.places)


def test_the_teachers_wording_is_plain_text():
    assert all(topic.wording(n).count(BLANK) == 1 for topic in TEMPLATES.values() for n in range(3))
    remarks = draft(ESSAY, Annotation(ARGUMENT, OUTLINE), wordings={"evidence": "{0} {quote} {nice}"})
    assert remarks[0].text == f"{{0}} “{EVIDENCE}” {{nice}}"


def test_a_comment_is_suggested_only_from_a_similar_essay():
    weak, strong = Profile(90, frozenset({"no evidence"}), 0.2), Profile(600, frozenset({"evidence"}), 1)
    given = {"Superb.": [strong], "Add evidence.": [strong, weak], "Unused.": []}
    assert suggested(Profile(110, frozenset({"no evidence"}), None), given) == ["Add evidence."]
