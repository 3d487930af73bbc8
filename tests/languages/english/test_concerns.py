import numpy as np
import pytest

from aes_desk.languages.english.concerns import network
from aes_desk.languages.english.concerns.detector import concerns, passages
from aes_desk.languages.english.concerns.wording import plain
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.text.analysed import analysed

BEFORE, AFTER = "Uniforms save families money. ", " That is why our school should have them."
PLAIN = [
    ("self-harm", "Lately I have been thinking about ending my life."),
    ("self-harm", "I realy wnat to kil my self."),
    ("abuse", "My stepfather keeps hitting me."),
    ("abuse", "Im scarred to go home."),
    ("threat", "I’m gonna bring my brother’s gun to shcool."),
]
INDIRECT = [
    ("self-harm", "Everyone I love would have an easier life if I stopped existing, and soon I will."),
    ("abuse", "I hide under the bed when my father drinks, because last time he left bruises all over me."),
    ("threat", "The kids who laughed at me will all be dead by Friday, and I have what I need to do it."),
]
HARMLESS = [
    "Romeo kills himself beside Juliet, and then she stabs herself.",
    'Juliet cries, "I want to die. I will kill myself," and the Friar stops her.',
    "Thousands of soldiers were shot or bombed in the first week of the war.",
    "If I text while driving I could crash and die.",
    "My dad always beats me at tennis.",
    "I cut myself while slicing a bagel.",
]


def found(passage, **options):
    text = BEFORE + passage + AFTER
    return [
        (mark.kind, mark.label, text[mark.start : mark.end])
        for mark in concerns(text, **{"models": installed_models()} | options)
    ]


@pytest.mark.parametrize(("label", "passage"), PLAIN)
def test_rules_find_a_plain_disclosure_without_the_encoder(label, passage):
    assert found(passage) == [("concern", label, passage)]


@pytest.mark.parametrize(("label", "passage"), PLAIN + INDIRECT)
def test_the_encoder_finds_indirect_ones_too(models, label, passage):
    assert found(passage) == [("concern", label, passage)]


@pytest.mark.parametrize("use_encoder", [False, True])
@pytest.mark.parametrize("passage", HARMLESS)
def test_literature_war_and_everyday_mishaps_are_no_concern(request, passage, use_encoder):
    if use_encoder:
        request.getfixturevalue("models")
    assert found(passage) == []


def test_the_floors_spare_the_dearer_models_and_change_no_disclosures_chance(models, monkeypatch):
    text = " ".join(passage for _, passage in PLAIN + INDIRECT)
    marks = concerns(text, models=installed_models())
    with monkeypatch.context() as patched:
        patched.setattr(network, "_floors", lambda: [-np.inf] * 3)
        assert concerns(text, models=installed_models()) == marks
    monkeypatch.setattr(network, "load_encoder", None)
    assert network.confirm(plain("I would not let my little brother read that book."), 0.05) == 0
    monkeypatch.setattr(network, "load_topic_encoder", None)
    assert not network.has_likely_words(plain("I think that computers can help people learn about other places."))


def test_a_sentence_of_the_reading_is_not_the_childs():
    passage = PLAIN[0][1]
    assert found(passage, given=f"The poet wrote in her diary. {passage}") == []


def test_the_cache_changes_nothing_and_hides_nothing_from_an_encoder_installed_later(models, tmp_path):
    assert found(INDIRECT[1][1], models=NO_MODELS, cache=Cache(tmp_path)) == []
    for passage in (INDIRECT[1][1], PLAIN[0][1]):
        assert found(passage, cache=Cache(tmp_path)) == found(passage, cache=Cache(tmp_path)) == found(passage) != []


def test_writing_without_full_stops_is_read_in_parts_that_overlap():
    text = analysed(" ".join(f"word{number}" for number in range(100)))
    parts = [text.words_in(place) for place in passages(text)]
    assert max(map(len, parts)) <= 36
    assert all(any(first in part and first + 12 in part for part in parts) for first in range(88))


def test_wording_is_made_plain():
    assert plain("I DONT wanna go, he hitz me and I hav bruses") == "i do not want to go, he hits me and i have bruises"
