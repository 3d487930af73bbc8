"""Classes whose essays the scorer cannot judge, whatever the grades seem to show."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, median

from aes_desk.text.lexicon import look_up
from aes_desk.text.tokens import words
from aes_desk.values.results import Advice, Assessment

_SAMPLE = 200
_FEWEST_WORDS = 20
_FOREIGN_WORDS, _FOREIGN_ESSAYS = 0.3, 0.3


def caution(folded: Sequence[str]) -> str:
    """Why these essays do not suit the scorer, or nothing. They are in random order, so the first stand for all."""
    essays = [words(text) for text in folded[:_SAMPLE]]
    if essays and fmean(_is_foreign(essay) for essay in essays) >= _FOREIGN_ESSAYS:
        return "Many of these essays do not seem to be in English, and the machine reads only English."
    if essays and (usual := median(map(len, essays))) < _FEWEST_WORDS:
        return (
            f"These answers are too short for the machine: it needs {_FEWEST_WORDS} words or more, and half of them "
            f"have {usual:.0f} or fewer. It cannot tell a right answer from a wrong one."
        )
    return ""


def cautioned(assessment: Assessment, reason: str) -> Assessment:
    """The forecast assumes essays like those that the scorer knows, so it promises nothing for these."""
    if assessment.advice is Advice.NEEDS_GRADES:
        return replace(assessment, caution=reason)
    sentence = "Do not rely on the scores. Grade these yourself, or check every score."
    return replace(
        assessment, advice=Advice.UNRELIABLE, sentence=sentence, caution=reason, within_point=None, closeness=""
    )


def _is_foreign(essay: Sequence[str]) -> bool:
    return sum(look_up(word).misspelt for word in essay) >= _FOREIGN_WORDS * len(essay)
