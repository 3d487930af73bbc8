from dataclasses import replace

import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.grouping import answer_groups
from aes_desk.languages.citing import IN_PASSAGE
from aes_desk.scoring.heads import measures
from aes_desk.text.annotation import PointStatus
from aes_desk.text.tokens import QUOTATION
from aes_desk.values.essays import KeyPoint, Prompt, Task
from tests.languages.classes import CHINESE, GERMAN, GERMAN_SENTENCES
from tests.scoring.classes import CLASS

GERMAN_CLASS = Prompt(GERMAN[:10], language="de")
VOLCANO = (
    "Ein Vulkan entsteht tief unter der Erde, wo das Gestein zu Magma schmilzt. Das Magma steigt durch Spalten nach "
    "oben, bis der Berg ausbricht und Lava ins Tal fließt. Die Asche eines Ausbruchs kann den Himmel tagelang "
    "verdunkeln. Trotzdem leben Bauern gern in der Nähe, weil aus alter Asche fruchtbarer Ackerboden wird."
)


def with_essays(*texts, **fields):
    return ClassAnalysis.of(replace(GERMAN_CLASS, texts=(*texts, *GERMAN_CLASS.texts), **fields)).essays


@pytest.mark.parametrize("marks", ["„“", "»«", "«»", ("« ", " »"), '""'])
def test_a_quotation_is_found_in_any_marks_and_never_called_invented(marks):
    true, invented = "bis der Berg ausbricht und Lava ins Tal fließt", "dass alle Vulkane im Winter ganz ruhig schlafen"
    text = f"Im Text steht {true.join(marks)}. Der Autor sagt auch, {invented.join(marks)}."
    [mark] = with_essays(text, task=Task(passage=VOLCANO))[0].quotations
    assert (mark.label, text[mark.start : mark.end].strip()) == (IN_PASSAGE, true)
    assert QUOTATION.findall(text) == [true.join(marks), invented.join(marks)]


def test_a_shared_passage_is_found():
    essays = with_essays(f"{GERMAN[11]} {VOLCANO}", f"{VOLCANO} {GERMAN[13]}")
    assert [at for at, essay in enumerate(essays) if essay.shared] == [0, 1]


def test_an_essay_on_another_topic_is_found():
    assert [at for at, essay in enumerate(with_essays(VOLCANO)) if essay.is_off_topic] == [0]


def test_a_key_point_is_found_by_its_words():
    task = Task(key_points=(KeyPoint("Die Schule spart Geld für Bücher und Ausflüge."),))
    made, missed = with_essays(GERMAN_SENTENCES[5], GERMAN_SENTENCES[12], task=task)[:2]
    assert (made.points[0].status, missed.points[0].status) == (PointStatus.MADE, PointStatus.MISSING)


def test_a_negation_that_the_question_has_still_parts_two_answers():
    answers = ["Rauchen ist dort erlaubt", "Rauchen ist dort nicht erlaubt", "Rauchen ist dort erlaubt."]
    assert answer_groups(answers, "Ist das erlaubt oder nicht erlaubt?", "de") == [[0, 2], [1]]


def test_growth_measures_only_what_is_in_the_language_and_has_spaces():
    english, weak, strong = measures(ClassAnalysis.of(Prompt((CLASS.texts[0], *GERMAN[:2]), language="de")))
    assert english is None and weak.value < strong.value
    assert measures(ClassAnalysis.of(Prompt((CHINESE,)))) == [None]
