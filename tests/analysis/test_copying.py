import random
from dataclasses import replace

import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.copying import shared_words
from aes_desk.scoring.flags import text_flags
from aes_desk.support.messages import silent
from aes_desk.values.essays import Prompt, Task
from aes_desk.values.marks import MarkKind
from aes_desk.values.results import FlagKind
from tests.scoring.classes import CLASS

OWN = CLASS.texts[:20]
STORY = (
    "My uncle swept the floors of a bakery for eleven years before anyone asked him to bake. He told me that he "
    "learned more about bread from the flour under the tables than from any recipe, because it showed him which "
    "bakers were careless and which ones measured twice"
)
MORE = (
    "When the owner retired, she left him the ovens, the van and a notebook full of debts. He paid them within two "
    "winters and painted the door yellow, and to this day he will not let anybody else touch the broom."
)
COPIES = (FlagKind.NEAR_DUPLICATE, FlagKind.SHARED_TEXT)


def analysis_of(texts, task=CLASS.task, **fields):
    return ClassAnalysis.of(Prompt(tuple(texts), task, **fields), with_topics=False)


def flagged(texts, task=CLASS.task, **fields):
    flags = text_flags(analysis_of(texts, task, **fields), silent)
    return {at: flag for at, own in enumerate(flags) for flag in own if flag.kind in COPIES}


def added(passages, texts=OWN):
    return [f"{text}\n\n{passages[at]}" if at in passages else text for at, text in enumerate(texts)]


def reworded(text, seed=0):
    first = random.Random(seed).randrange(7)
    return " ".join(f"x{seed}y{at}" if at % 7 == first else word for at, word in enumerate(text.split()))


def test_a_shared_passage_is_marked_in_both_essays():
    texts = added({2: STORY, 9: STORY})
    assert {at: (flag.kind, flag.other_essay) for at, flag in flagged(texts).items()} == {
        2: (FlagKind.SHARED_TEXT, 9),
        9: (FlagKind.SHARED_TEXT, 2),
    }
    marks = [mark for mark in analysis_of(texts).essays[9].annotation.marks if mark.kind is MarkKind.SHARED]
    assert [(mark.label, texts[9][mark.start : mark.end]) for mark in marks] == [("classmate", STORY)]


@pytest.mark.parametrize(
    "disguised",
    [
        reworded(STORY),
        STORY.replace(" the ", " ").replace(" him ", " him really "),
        STORY.translate(str.maketrans("aeoM", "аеоМ")),
        STORY.translate(str.maketrans("ovl", "ονI")),
        STORY.translate(str.maketrans("ae", "ａé")),
        STORY.replace("e", "\u200de"),
        STORY.upper(),
    ],
    ids=["changed", "dropped and added", "Cyrillic", "Greek", "wide and accented", "joiners", "capitals"],
)
def test_a_disguise_hides_nothing(disguised):
    assert flagged(added({2: STORY, 9: disguised})).keys() == {2, 9}


@pytest.mark.parametrize("count", [2, 6, 7, 15, 40])
@pytest.mark.parametrize("changed", [reworded, lambda text, at: f"{text}\n\nThat is reason number {at}."])
def test_many_near_copies_are_flagged_as_few_are(count, changed):
    found = flagged([*OWN[:12], *(changed(f"{STORY}.\n\n{MORE}", at) for at in range(count))])
    assert {at: flag.kind for at, flag in found.items()} == dict.fromkeys(range(12, 12 + count), COPIES[0])


@pytest.mark.parametrize("count", [3, 7, 15])
def test_a_paragraph_that_many_pasted_is_flagged_and_still_counts(count):
    texts = added(dict.fromkeys(range(count), STORY))
    assert flagged(texts).keys() == set(range(count))
    assert STORY in analysis_of(texts).essays[0].own


def test_an_essay_that_two_classmates_added_to_is_no_template():
    texts = [*added({0: STORY, 1: STORY}, OWN[:6]), STORY]
    assert analysis_of(texts).essays[6].own == STORY
    assert flagged(texts).keys() == {0, 1, 6}


def test_sentences_in_another_order_are_a_near_duplicate():
    sentences = f"{STORY}. {MORE} ".split(". ")
    assert flagged([*OWN, ". ".join(sentences), ". ".join(reversed(sentences))])[20].kind is FlagKind.NEAR_DUPLICATE


def test_passages_from_two_classmates_each_name_their_own():
    essay = analysis_of(added({0: f"{STORY}. {MORE}", 4: STORY, 7: MORE})).essays[0]
    assert [(each.other_essay, essay.text[each.mark.start :][:8]) for each in essay.shared] == [
        (4, "My uncle"),
        (7, "When the"),
    ]


def test_side_by_side_only_the_words_that_both_have_are_marked():
    texts = added({2: f"{STORY} “{MORE}”", 9: f"{STORY.replace('flour', 'dust')} “{MORE}”"})
    pair = analysis_of(texts).only((2, 9)).essays
    for essay, places in zip(pair, shared_words(*pair), strict=True):
        assert [essay.text[start:end].removesuffix(" “When the") for start, end in places] == STORY.split(" flour ")


def test_the_task_the_passage_and_quotations_are_not_shared():
    assert not flagged(added({2: STORY, 9: STORY}), replace(CLASS.task, passage=f"{STORY}. {MORE}"))
    assert not flagged(added({2: STORY, 9: STORY}), Task(f"{STORY}. {MORE} {CLASS.task.text}"))
    assert not flagged(added({2: f'Ives says, "{STORY}."', 9: f"As Ives writes, “{STORY}.”"}))


def test_quotation_marks_round_a_whole_essay_credit_nobody():
    assert flagged([*OWN, STORY, f'"{STORY}"']).keys() == {20, 21}


@pytest.mark.parametrize("size", [5, 20])
def test_a_frame_that_the_class_was_handed_is_not_shared(size):
    assert not flagged([f"{STORY}, and so {text}" for text in OWN[:size]])


def test_a_frame_with_blanks_is_not_shared_though_only_some_used_it():
    stems = [*STORY.split(". "), *MORE.split(". ")]

    def filled(words):
        return " ".join(
            f"{' '.join(stem.split()[:20])} {' '.join(words[12 * at :][:12])}." for at, stem in enumerate(stems)
        )

    assert not flagged([*(filled(text.split()[-48:]) for text in OWN[:8]), *OWN[8:]])


def test_short_answers_that_are_alike_and_one_shared_sentence_are_left_alone():
    assert not flagged(["The water evaporated in the sun and left the salt behind in the dish."] * 3 + ["It dried."])
    assert not flagged(added(dict.fromkeys((2, 9), MORE.split(". ")[1])))


def test_a_groups_members_share_nothing_but_with_others():
    assert not flagged([STORY, STORY, *OWN[:2]], groups=("Owls", "Owls", "", ""))
    assert flagged([STORY, STORY, STORY, OWN[0]], groups=("Owls", "Owls", "Foxes", ""))[0].other_essay == 2
    assert flagged(added({0: STORY, 1: STORY}, OWN[:4]), groups=("Group 1",) * 4).keys() == {0, 1}


def test_the_order_of_the_rows_changes_nothing():
    texts = added({at: reworded(STORY + MORE, at) for at in range(9)})
    forward, backward = (
        {rows[at]: rows[f.other_essay] for at, f in flagged(rows).items()} for rows in (texts, texts[::-1])
    )
    assert forward == backward and len(forward) == 9


def test_stray_quotation_marks_hide_no_shared_words():
    passage = f'It ends."(page 2) {STORY}". {MORE}'
    one, other = analysis_of(added({0: passage, 1: passage}, OWN[:2])).essays
    assert any(STORY in one.text[slice(*place)] for place in shared_words(one, other)[0])
