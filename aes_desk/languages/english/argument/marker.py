"""From the networks' chances to a mark for each sentence, and the outline."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from aes_desk.languages.english.argument import network
from aes_desk.languages.english.argument.network import sentence_features
from aes_desk.languages.markers import EssayInContext, Marker
from aes_desk.models.cache import Arrays
from aes_desk.models.roberta import TokenVectors
from aes_desk.models.weights import Weights, shipped_weights
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.annotation import ELEMENTS, Annotation, Genre, Outline, argument_runs
from aes_desk.values.marks import Mark, MarkKind

_FEWEST_SENTENCES, _MOST_SENTENCES = 3, 1000
_LIKELY = 0.5
_CONCEDES = re.compile(
    r"\b(?:although|however|though|on the other hand|then again|granted|admittedly|despite|it is true|yes"
    r"|argue|disagree|some (?:people |students )?(?:may |might |would |will |could )?(?:say|think|believe)"
    r"|opponents|critics|downsides?|disadvantages?|cons|(?:may|might|sure|understand|know)\b[^.]{0,300}\bbut)\b"
    r"|\. but\b",
    re.IGNORECASE,
)
_NOTES = {
    "lead": "Draws the reader in, before the position.",
    "position": "The writer's answer to the question.",
    "claim": "A reason for the position.",
    "evidence": "An example, fact or explanation that supports a claim.",
    "counterclaim": "What the other side would say.",
    "rebuttal": "The writer's reply to the other side.",
    "conclusion": "Draws the argument together.",
}


def argument(text: str, sentences: Sequence[Extent], chances: network.ArgumentChances, limits: Weights) -> Annotation:
    """A rare element is favoured a little, or it would hardly ever win. A mark's confidence is its plain chance."""
    chosen = (chances.sentences * limits["favour"]).argmax(axis=1)
    marks = tuple(
        Mark(MarkKind.ARGUMENT, ELEMENTS[element], *sentence, float(row[element]), _NOTES[ELEMENTS[element]])
        for sentence, row, element in zip(sentences, chances.sentences, chosen, strict=True)
        if element < len(ELEMENTS)
    )
    likely = Counter(
        run[0].label for run in argument_runs(text, marks) if max(mark.confidence for mark in run) >= _LIKELY
    )
    is_low = presence(" ".join(text[start:end] for start, end in sentences), chances) < limits["absent"]
    absent = (element for element, low in zip(ELEMENTS, is_low, strict=True) if low)
    marked = {mark.label for mark in marks}
    lacks, words = tuple(each for each in absent if each not in marked), [len(text[a:b].split()) for a, b in sentences]
    expected = dict(zip(ELEMENTS, (words @ chances.sentences).tolist(), strict=False))
    return Annotation(marks, Outline(dict(likely), lacks, expected))


def presence(text: str, chances: network.ArgumentChances) -> np.ndarray:
    """The chance of each element. The networks miss many counterclaims, so any word of concession may be one."""
    return np.maximum(chances.has, np.isin(ELEMENTS, ("counterclaim", "rebuttal")) * bool(_CONCEDES.search(text)))


def calibration() -> Weights:
    return shipped_weights("marks/argument-calibration")


def _keep(text: AnalysedText, tokens: TokenVectors) -> Arrays:
    return {"sentences": tokens.span_means(text.sentences).astype(np.float16)}


def _find(essay: EssayInContext) -> Annotation:
    text, own = essay.text, essay.own_sentences
    sentences = list(own.values())
    if (
        essay.encoded is None
        or essay.genre is not Genre.ARGUMENT
        or not _FEWEST_SENTENCES <= len(own) <= _MOST_SENTENCES
    ):
        return Annotation()
    features = sentence_features(text, sentences, essay.encoded["sentences"][list(own)])
    return argument(text.text, sentences, network.read(features, network.members()), calibration())


ARGUMENT = Marker(_find, _keep)
