import re
from dataclasses import replace

import pytest

from aes_desk.annotating.comments.drafting import draft, feedback_json
from aes_desk.annotating.comments.similar import Profile, suggested
from aes_desk.annotating.comments.topics import BLANK, TOPICS, criterion_for
from aes_desk.annotating.results import Annotation, Outline
from aes_desk.values.marks import Mark, MarkKind, MarkStatus
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.annotating.marked import ARGUMENT, ESSAY, EVIDENCE, OUTLINE, POSITION, SPELLING, mark


def topics(marks, outline=OUTLINE, **options):
    return [remark.topic for remark in draft(ESSAY, Annotation(tuple(marks), outline), **options)]


def test_two_strengths_and_two_next_steps_quote_the_essay():
    remarks = draft(ESSAY, Annotation((*ARGUMENT, SPELLING), OUTLINE))
    assert [remark.topic for remark in remarks] == ["evidence", "position", "add-counterclaim", "check-spelling"]
    said = feedback_json(remarks)
    assert said["strengths"][0] == f"You support your point with a fact or an example: “{EVIDENCE}”"
    assert said["next_steps"][1].endswith("Start here: “thier” → their.")
    for remark in remarks:
        assert re.findall("“(.*?)”", remark.text) == [ESSAY[start:end] for start, end in remark.places]


def test_a_slip_of_grammar_is_shown_among_its_neighbours():
    start = ESSAY.index("is slow")
    slip = Mark(MarkKind.LANGUAGE, "agreement", start, start + 2, suggestion="are")
    step = draft(ESSAY, Annotation((slip,)))[-1]
    assert step.quote == "“Tired students is slow to” → Tired students are slow to." and step.rests_on(slip)


def test_nothing_is_said_of_an_element_in_doubt_or_a_rejected_mark():
    doubtful = [replace(each, confidence=0.5) for each in ARGUMENT]
    rejected = [replace(each, status=MarkStatus.REJECTED) for each in (*ARGUMENT, SPELLING)]
    assert topics(doubtful) == topics(rejected) == topics([], None) == ["linking", "say-more"]
    assert "add-counterclaim" not in topics(ARGUMENT, Outline(OUTLINE.has, ()))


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


def test_a_story_is_praised_as_a_story():
    story = (
        'The storm came over the hill just after dark. "Get the horses into the barn!" shouted my aunt. '
        "The wind sounded like a train in the trees. We ran across the wet field with a rope and a lamp, and the "
        "grey mare followed us home. Nobody slept much that night."
    )
    assert [(remark.topic, remark.quote) for remark in draft(story, Annotation())] == [
        ("dialogue", "“Get the horses into the barn!”")
    ]


def test_a_long_sentence_is_quoted_by_its_opening():
    text = "We walked to the shop and " + " and ".join(f"we bought {n} green apples" for n in range(12)) + "."
    [step] = draft(text, Annotation())
    assert step.topic == "split-sentence"
    assert step.quote == "“We walked to the shop and we bought 0 green apples and we bought”…"


def test_the_rubric_chooses_and_names_what_is_said():
    rubric = [Criterion(name, Scale(1, 4)) for name in ("Thesis", "Mechanics")]
    assert topics([*ARGUMENT, SPELLING], criteria=rubric)[::2] == ["position", "check-spelling"]
    assert [criterion_for(topic, rubric) for topic in ("position", "check-plural", "lead")] == [
        "Thesis",
        "Mechanics",
        "",
    ]


def test_the_teachers_wording_is_plain_text():
    assert all(topic.wording.count(BLANK) == 1 for topic in TOPICS.values())
    remarks = draft(ESSAY, Annotation(ARGUMENT, OUTLINE), wordings={"evidence": "{0} {quote} {nice}"})
    assert remarks[0].text == f"{{0}} “{EVIDENCE}” {{nice}}"


def test_a_comment_is_suggested_only_from_a_similar_essay():
    weak, strong = Profile(90, frozenset({"no evidence"}), 0.2), Profile(600, frozenset({"evidence"}), 1)
    given = {"Superb.": [strong], "Add evidence.": [strong, weak], "Unused.": []}
    assert suggested(Profile(110, frozenset({"no evidence"}), None), given) == ["Add evidence."]
