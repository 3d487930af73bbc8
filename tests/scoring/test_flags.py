from dataclasses import replace

import numpy as np
import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.flags import text_flags, with_doubts
from aes_desk.support.messages import silent
from aes_desk.values.results import FlagKind, ScoreParts
from tests.scoring.classes import CLASS, CLASS_SCORES, EARLIER

GOOD = CLASS.texts[int(np.argmax(CLASS_SCORES))]
OWN = int(np.argmax(CLASS_SCORES))
ELSEWHERE = (
    "A volcano begins deep under the ground, where rock melts into magma. The magma rises through cracks until the "
    "volcano erupts and lava pours down the mountain. Some lava is runny and travels for miles, while thick lava traps "
    "gas and explodes into ash. The ash from one eruption can darken the sky for days. Farmers still live near a "
    "volcano because old ash turns into rich soil, and scientists watch the mountain to warn them of an eruption."
)
SPANISH = (
    "Creo que los alumnos deben limpiar la escuela porque así aprenden a cuidar las cosas de todos. "
    "Cuando alguien recoge su propia basura, piensa dos veces antes de tirarla al suelo otra vez."
)


def flags_of(prompt, graded=(), score_parts=()):
    analysis = ClassAnalysis.of(prompt)
    return with_doubts(text_flags(analysis, silent), analysis, graded, score_parts)


def in_place_of_good(text):
    return replace(CLASS, texts=tuple(text if essay == OWN else own for essay, own in enumerate(CLASS.texts)))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("  ", FlagKind.EMPTY),
        ("It is a bad idea.", FlagKind.TOO_SHORT),
        (f"{GOOD}\n\n{GOOD}", FlagKind.REPEATED),
        (ELSEWHERE, FlagKind.OFF_TOPIC),
        (CLASS.task.text, FlagKind.COPIED),
        (" ".join(np.random.default_rng(0).permutation(GOOD.split())), FlagKind.WORD_ORDER),
        (SPANISH, FlagKind.NOT_ENGLISH),
        ("我认为学生应该打扫学校，因为这样可以学会负责。", FlagKind.NOT_ENGLISH),
    ],
    ids=lambda value: value[:12],
)
def test_each_kind_is_found(text, kind):
    assert kind in [flag.kind for flag in flags_of(in_place_of_good(text))[OWN]]


def test_padding_on_another_topic_is_usually_found():
    reasons = [flag.reason for text in EARLIER.texts[:10] for flag in padded(text) if flag.kind is FlagKind.OFF_TOPIC]
    assert sum(reason.startswith("A passage") for reason in reasons) >= 7


def padded(text):
    texts = tuple(f"{own}\n\n{ELSEWHERE}" if own == text else own for own in EARLIER.texts)
    return flags_of(replace(EARLIER, texts=texts))[EARLIER.texts.index(text)]


def test_ordinary_essays_are_left_alone():
    flags = flags_of(EARLIER, range(10))
    assert sum(map(bool, flags)) <= 1
    assert not flags_of(CLASS)[OWN]


@pytest.mark.parametrize("copy", [GOOD, "Here is what I think about it. " + GOOD.replace(" the ", " a ", 2)])
def test_a_copy_and_its_original_name_each_other(copy):
    flags = flags_of(replace(CLASS, texts=(*CLASS.texts, copy)))
    partners = {
        essay: flag.other_essay
        for essay, own in enumerate(flags)
        for flag in own
        if flag.kind is FlagKind.NEAR_DUPLICATE
    }
    assert partners == {OWN: 30, 30: OWN}


def test_quoting_the_same_passage_is_not_copying_a_classmate():
    quoting = tuple(f"{opening} {ELSEWHERE}" for opening in ("It says", "The author writes"))
    flags = flags_of(replace(CLASS, texts=(*CLASS.texts, *quoting), task=replace(CLASS.task, passage=ELSEWHERE)))[30]
    assert FlagKind.NEAR_DUPLICATE not in [flag.kind for flag in flags]


def test_an_essay_is_unusual_only_until_one_like_it_is_graded():
    prompt = in_place_of_good(GOOD.replace(".", ","))
    others = [essay for essay in range(12) if essay != OWN]
    assert [flag.reason for flag in flags_of(prompt, others)[OWN]] == [
        "It has much longer sentences than any essay you graded."
    ]
    assert not flags_of(prompt, [*others, OWN])[OWN]


def test_length_and_quality_disagree_only_across_the_middle_of_the_class():
    score_parts = [ScoreParts(level, level) for level in (2, 3, 4) * 8] + [
        ScoreParts(5, 2),
        ScoreParts(1.5, 5),
        ScoreParts(3.6, 6),
        ScoreParts(5, 2),
    ]
    flags = flags_of(EARLIER, [27], score_parts)
    reasons = {essay: flag.reason for essay, own in enumerate(flags) for flag in own if flag.kind is FlagKind.LENGTH}
    assert reasons.keys() == {24, 25} and "too low" in reasons[24] and "owes more to its length" in reasons[25]


def test_the_terms_of_a_subject_are_no_odd_order_of_words():
    text = "At the top were the pharaohs. The pharaohs led the scribes, and the scribes paid the pharaohs. "
    text += "The peasants feared the pharaohs and the scribes."
    prompt = replace(CLASS, texts=(text,), task=replace(CLASS.task, passage="The scribes served the pharaohs."))
    assert FlagKind.WORD_ORDER not in [flag.kind for flag in flags_of(prompt)[0]]
