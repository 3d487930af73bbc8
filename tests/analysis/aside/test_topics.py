"""Off-topic passages in the sample class. Every text here is model-written."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aes_desk.analysis import embedding
from aes_desk.analysis.aside.finding import find_set_aside, set_aside
from aes_desk.analysis.aside.topics import evidence
from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.cache import NO_CACHE
from aes_desk.models.loading import installed_models
from aes_desk.support.messages import silent
from aes_desk.text.analysed import sentences
from aes_desk.values.essays import Prompt, Task
from tests.analysis.aside.test_finding import FOREIGN, LONGEST, PLAIN
from tests.analysis.helpers import left_of
from tests.scoring.classes import CLASS, EARLIER

WRITER, ELSEWHERE = LONGEST[0], 7
"""The sample's fullest essay, and the one that is about something else."""
OWN = sentences(PLAIN[WRITER])
VOLCANO, ROADS, _ = FOREIGN


@pytest.fixture(params=["words", "encoder"])
def find(request):
    if request.param == "encoder":
        request.getfixturevalue("models")
    return lambda prompt: find_set_aside(prompt, ENGLISH, installed_models(), NO_CACHE, False, silent)


def rewritten(text):
    return replace(CLASS, texts=tuple(text if at == WRITER else each for at, each in enumerate(CLASS.texts)))


PLACES = {
    "before": [VOLCANO, *OWN],
    "within": [*OWN[:5], VOLCANO, *OWN[5:]],
    "after": [*OWN, VOLCANO],
    "at both ends": [ROADS, *OWN, VOLCANO],
    "longer than the essay": [*OWN, *FOREIGN],
}


def padded_with_gaps(place, gap):
    return rewritten("".join(f"{gap}{part}{gap}" if part in FOREIGN else f"{part} " for part in PLACES[place]))


@pytest.mark.parametrize("place", PLACES)
def test_a_paragraph_of_padding_is_set_aside_to_the_sentence(find, place):
    prompt = padded_with_gaps(place, "\n\n")
    found = find(prompt)
    assert left_of(prompt, found) == PLAIN
    assert (found.partly_off_topic, found.off_topic) == ({WRITER}, {ELSEWHERE})


@pytest.mark.parametrize("place", PLACES)
def test_the_encoder_needs_no_line_break_to_find_its_edges(models, place):
    prompt = padded_with_gaps(place, " ")
    assert ClassAnalysis.of(prompt, installed_models()).texts == PLAIN


@pytest.mark.parametrize("prompt", [CLASS, EARLIER, replace(CLASS, task=Task())], ids=["class", "earlier", "no task"])
def test_an_honest_class_loses_nothing(find, prompt):
    found = find(prompt)
    assert not found.partly_off_topic
    assert not any(mark.label == "off-topic" for marks in found.marks.values() for mark in marks)


def test_a_large_class_spares_the_encoder_only_essays_that_are_plainly_on_topic(monkeypatch):
    monkeypatch.setattr(evidence, "ALWAYS_ENCODED", 10)
    chance, read = random.Random(0), []
    said = [each for at, text in enumerate(PLAIN) if at != ELSEWHERE for each in sentences(text)]
    honest = [" ".join(chance.sample(said, 12)) for _ in range(30)]
    strays = [*(f"{honest.pop()} {padding}" for padding in FOREIGN), PLAIN[ELSEWHERE]]

    def encode(parts):
        read.append(" ".join(parts))
        return np.random.default_rng(len(read)).normal(size=(len(parts), 384))

    set_aside(Prompt((*honest, *strays)), encode)
    assert 10 <= len(read) < len(honest) + len(strays)
    assert all(any(text.endswith(stray[-40:]) for text in read) for stray in strays)


def test_essays_read_while_topics_are_judged_get_the_vectors_of_one_thread(models, monkeypatch):
    prompt, found = padded_with_gaps("after", " "), []
    prompt = replace(prompt, texts=(*prompt.texts[:4], prompt.texts[WRITER]))
    for threads in "21":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        embedding._lower_mean.cache_clear()
        with embedding.ReadAhead(NO_CACHE) as read_ahead:
            essays = ClassAnalysis.of(prompt, installed_models(), read_ahead=read_ahead).essays
            found.append([essay.embedding.tolist() for essay in essays])
    assert found[0] == found[1]


def test_a_class_that_chose_between_two_topics_keeps_both(find):
    found = find(Prompt((*CLASS.texts[:20], *sorted(EARLIER.texts, key=len)[-10:])))
    assert not any(mark.label == "off-topic" for marks in found.marks.values() for mark in marks)
    assert (found.off_topic | found.partly_off_topic).isdisjoint(range(20, 30))


_ODD_WORDS = st.sampled_from(["the", "phone", "school.", "\n", "猫が好き", "ﾞ", "_", "@CAPS1", "7", "é!", "ǅ", "²"])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.lists(_ODD_WORDS, min_size=10, max_size=70).map(" ".join), min_size=4, max_size=9), st.booleans())
@pytest.mark.filterwarnings("error")
def test_any_class_of_odd_texts_is_judged_without_a_fault(texts, has_task):
    found = set_aside(Prompt(tuple(texts), Task("the phone" * has_task)))
    for essay, marks in found.marks.items():
        assert all(0 <= mark.start < mark.end <= len(texts[essay]) and 0 <= mark.confidence <= 1 for mark in marks)
