from dataclasses import replace
from datetime import UTC, datetime

import pytest

from aes_desk.feedback.revision.following import follow_up
from aes_desk.feedback.revision.uptake import Uptake
from aes_desk.feedback.wording import worded
from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.known import TEMPLATES
from aes_desk.text.annotation import Annotation, Genre, Outline
from aes_desk.text.changes import Changes
from aes_desk.values.essays import Draft
from aes_desk.values.marks import Mark, MarkKind, MarkStatus, Remark, highlight
from tests.feedback.marked import AGREEMENT, CLAIM, ESSAY, EVIDENCE, POSITION, SLIPPED, SPELLING, SPELLING_AGAIN

TAKEN, PARTLY, NOT_TAKEN, UNCLEAR = Uptake
OBJECTION = "Some parents say that buses could never run so late."
SLIPS = [replace(mark, status=MarkStatus.ACCEPTED) for mark in (SPELLING, SPELLING_AGAIN, AGREEMENT)]


def step(topic, label, *places):
    return Remark(topic, False, worded(topic, "“…”", {}), places, "“…”", label)


def at(text, words):
    return text.index(words), text.index(words) + len(words)


def followed(remarks, new, marks=(), old=ESSAY, kept=(), lacks=()):
    found = tuple(Mark(kind, label, *at(new, words), *rest) for kind, label, words, *rest in marks)
    draft = Draft(old, datetime.now(UTC), marks=tuple(kept), remarks=tuple(remarks))
    return follow_up(draft, Changes(old, new), Annotation(found, Outline({}, lacks), Genre.ARGUMENT))


def uptake(remark, new, *arguments, **options):
    return followed([remark], new, *arguments, **options)[0].sign.uptake


@pytest.mark.parametrize(
    ("new", "marks", "lacks", "expected"),
    [
        (f"{ESSAY} {OBJECTION}", [(MarkKind.ARGUMENT, "counterclaim", OBJECTION)], (), TAKEN),
        (f"{ESSAY} {OBJECTION}", [(MarkKind.ARGUMENT, "counterclaim", OBJECTION, 0.5)], (), UNCLEAR),
        (f"{ESSAY} {OBJECTION}", [(MarkKind.ARGUMENT, "counterclaim", CLAIM)], (), UNCLEAR),
        (
            f"{ESSAY} {OBJECTION}",
            [(MarkKind.ARGUMENT, "counterclaim", OBJECTION), (MarkKind.SET_ASIDE, "task", OBJECTION)],
            (),
            UNCLEAR,
        ),
        (f"{ESSAY} {OBJECTION}", [], (), UNCLEAR),
        (f"{ESSAY} {OBJECTION}", [], ("counterclaim",), NOT_TAKEN),
        (ESSAY.replace("thier", "their"), [(MarkKind.ARGUMENT, "counterclaim", CLAIM)], (), NOT_TAKEN),
    ],
)
def test_an_element_counts_only_as_a_new_sentence_of_the_students_own_that_is_surely_marked(
    new, marks, lacks, expected
):
    assert uptake(step("add-counterclaim", "counterclaim", at(ESSAY, POSITION)), new, marks, lacks=lacks) is expected


@pytest.mark.parametrize(
    ("new", "marked", "expected"),
    [
        (ESSAY.replace("thier", "their"), [], TAKEN),
        (ESSAY.replace("thier", "their").replace("patience", "pashence"), ["pashence"], PARTLY),
        (ESSAY.replace("thier", "their", 1), ["thier"], PARTLY),
        (ESSAY.replace("thier", "thear"), ["thear books", "thear teachers"], NOT_TAKEN),
        (ESSAY.replace("They forget", "Most lose"), [], NOT_TAKEN),
        (ESSAY[: ESSAY.index("They forget")], [], UNCLEAR),
        (ESSAY[: ESSAY.index("They forget")] + "Nobody can consentrate before nine.", ["consentrate"], UNCLEAR),
    ],
)
def test_slips(new, marked, expected):
    spelling = step("check-spelling", "spelling", *((mark.start, mark.end) for mark in SLIPS[:2]))
    marks = [(MarkKind.LANGUAGE, "spelling", words) for words in marked]
    assert uptake(spelling, new, marks, kept=SLIPS) is expected


def test_a_moved_slip_is_still_there():
    agreement = step("check-agreement", "agreement", (AGREEMENT.start, AGREEMENT.end))
    assert uptake(agreement, f"{SLIPPED} {ESSAY.replace(SLIPPED, '')}", kept=SLIPS) is NOT_TAKEN


def test_evidence_counts_only_after_the_reason_that_wanted_it():
    old = f"{POSITION}\n\n{CLAIM}\n\n{SLIPPED}"
    support, marks = step("support-claim", "claim", at(old, CLAIM)), [(MarkKind.ARGUMENT, "evidence", EVIDENCE)]
    beside = old.replace(CLAIM, f"{CLAIM} {EVIDENCE}")
    assert uptake(support, beside, marks, old) is TAKEN
    assert uptake(support, beside, [], old) is UNCLEAR
    assert uptake(support, f"{old} {EVIDENCE}", marks, old) is NOT_TAKEN


def test_splitting():
    halves = [" ".join(f"{word}{letter}" for letter in "abcdefghijklmnopqrstuvwxyzabcd") for word in ("Sun", "Rain")]
    old = f"{POSITION} {halves[0]} and {halves[1]}."
    split = step("split-sentence", "", (len(POSITION) + 1, len(old)))
    assert uptake(split, old.replace(" and ", ". "), old=old) is TAKEN
    assert uptake(split, old.replace(" and ", " but "), old=old) is NOT_TAKEN
    assert uptake(split, POSITION, old=old) is UNCLEAR
    assert (
        uptake(step("split-paragraph", "", at(ESSAY, CLAIM)), ESSAY.replace(f" {SLIPPED}", f"\n\n{SLIPPED}")) is TAKEN
    )


def test_speech_counts_only_if_it_is_new():
    speech = '"Please let me sleep for one more hour," my sister whispered to our mother.'
    dialogue = step("add-dialogue", "", at(ESSAY, CLAIM))
    assert uptake(dialogue, f"{ESSAY} {speech}") is TAKEN
    assert uptake(dialogue, f"{ESSAY} {speech} {OBJECTION}", old=f"{ESSAY} {speech}") is UNCLEAR


def test_saying_more():
    more = step("say-more", "", (0, len(POSITION)))
    assert uptake(more, f"{ESSAY} {OBJECTION}", old=POSITION) is TAKEN
    assert uptake(more, f"{POSITION} {CLAIM}", old=POSITION) is PARTLY
    assert uptake(more, f"{POSITION} {POSITION}", old=POSITION) is UNCLEAR


@pytest.mark.parametrize("topic", [topic for topic in TEMPLATES if topic not in ENGLISH.templates.strengths])
def test_a_change_elsewhere_takes_no_step(topic):
    remark = step(topic, topic.partition("-")[2], at(ESSAY, CLAIM))
    assert uptake(remark, ESSAY) is NOT_TAKEN
    assert uptake(remark, ESSAY.replace("believe", "think")) in (NOT_TAKEN, UNCLEAR)


def test_the_teachers_own_words_are_not_judged_and_nothing_unapproved_is_followed():
    own = replace(step("check-spelling", "spelling", (SPELLING.start, SPELLING.end)), text="Name your sources.")
    praise = replace(own, is_strength=True)
    kept = [SLIPS[0], AGREEMENT, highlight(*at(ESSAY, CLAIM), "Says who?"), highlight(0, 5)]
    found = followed([own, praise], ESSAY.replace("thier", "their"), kept=kept)
    assert [(each.asked, each.sign.uptake) for each in found] == [
        ("Name your sources.", UNCLEAR),
        ("Says who?", UNCLEAR),
    ]
    assert "as they were" in found[1].sign.reason
