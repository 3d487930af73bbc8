import pickle

import numpy as np
import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.style import STYLE_VERSION, style_features
from aes_desk.feedback.drafting import draft
from aes_desk.languages import known
from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.language import Language
from aes_desk.text.tokens import words
from aes_desk.values.essays import Prompt
from aes_desk.values.marks import Mark, MarkKind
from tests.analysis.helpers import annotate
from tests.exchange.samples import RIVER
from tests.scoring.classes import CLASS


def test_nothing_is_marked_in_what_is_set_aside():
    text = "My freind\n\nYesterday i met a freind."
    heading = Mark(MarkKind.SET_ASIDE, "heading", 0, 9)
    found = annotate(text, set_aside=[heading])
    assert [(mark.label, mark.start, mark.suggestion) for mark in found.marks] == [
        ("heading", 0, ""),
        ("capital", 21, "I"),
        ("spelling", 29, "friend"),
    ]
    assert pickle.loads(pickle.dumps(found)) == found


def test_the_style_features_change_only_with_the_version():
    """Users' caches hold them. When this fails, raise STYLE_VERSION, train the heads, and renew both numbers here."""
    features = np.array(style_features(RIVER, ENGLISH))
    assert (STYLE_VERSION, features @ np.sqrt(np.arange(1, features.size + 1))) == (2, pytest.approx(432.8866))


def test_the_scorer_and_the_marks_agree_on_what_is_misspelt():
    text = "Cyberbullying and driverless cars worry my freind more than any podcast does."
    [essay] = ClassAnalysis.of(Prompt((text,))).essays
    marked = [text[mark.start : mark.end] for mark in essay.annotation.marks if mark.label == "spelling"]
    assert marked == list(filter(essay.language.is_misspelt, words(essay.own))) == ["freind"]


def test_a_language_needs_only_its_line_in_the_list(monkeypatch):
    texts = tuple(
        f"Die Kinder sollen in der Schule jeden Tag {count} Stunden lang lesen und schreiben." for count in "234"
    )
    assert ClassAnalysis.of(Prompt(texts)).language.limits
    monkeypatch.setattr(known, "LANGUAGES", [*known.LANGUAGES, german := Language("de", "German")])
    analysis = ClassAnalysis.of(Prompt(texts))
    assert analysis.language == german and ClassAnalysis.of(CLASS).language == ENGLISH
    for essay in analysis.essays:
        assert not (essay.is_foreign or essay.annotation.marks or draft(essay.text, essay.annotation))
        assert essay.style["words"] == pytest.approx(14**0.5)
