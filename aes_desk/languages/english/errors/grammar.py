"""From the grammar network's chances to marks."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import pairwise

import numpy as np

from aes_desk.languages.english.dictionary import is_word
from aes_desk.languages.english.errors import network
from aes_desk.languages.english.errors.edits import EDITS, OUTPUTS, Action, WordEdit, outputs_of
from aes_desk.languages.english.errors.second_opinion import reconsidered
from aes_desk.languages.english.errors.spared import has_collective_subject
from aes_desk.languages.english.errors.spelling import fit, neighbours
from aes_desk.languages.english.lexicon import look_up, pair_count
from aes_desk.languages.markers import EssayInContext
from aes_desk.models.cache import Arrays
from aes_desk.models.roberta import TokenVectors
from aes_desk.models.weights import shipped_weights
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.annotation import capitalised, slip
from aes_desk.values.marks import Mark

FRAGMENT = "fragment"

_CLEAR_SHARE = 0.7
"""How much of an edit's chance one wording must have, to be suggested."""
_CLEAR_FIT = 2
"""In powers of ten, how much better another wording must suit the words beside it, to be suggested instead."""
_NEIGHBOURS = 2
_SUPPOSING = frozenset(["if", "wish", "wished", "though", "suppose", "imagine", "given"])
"""After these, "it were" is the subjunctive."""
_FEWEST_FRAGMENT_WORDS = 4


def keep(text: AnalysedText, tokens: TokenVectors) -> Arrays:
    if not text.words:
        return {"edits": np.empty((0, len(OUTPUTS) + 1), np.float16)}
    chances = network.chances(network.grammar_head(), network.word_vectors(text, tokens), network.word_shapes(text))
    return {"edits": reconsidered(text, tokens, chances, network.opinion_head()["weights"]).astype(np.float16)}


def grammar(essay: EssayInContext) -> Iterator[Mark]:
    if essay.encoded is not None:
        yield from (mark for _, mark in named_marks(essay, thresholds()))


def named_marks(essay: EssayInContext, least: Mapping[str, float]) -> Iterator[tuple[str, Mark]]:
    """Each with the name of its edit. Of two close together only the surer stands, as one mends the other."""
    assert essay.encoded is not None
    text, chances = essay.text, essay.encoded["edits"].astype(np.float32)
    suspects = np.flatnonzero(1 - chances[:, 0] >= min(least.values())).tolist()
    marked: list[int] = []
    for number in sorted(suspects, key=lambda number: chances[number, 0]):
        edit, wordings = max(
            ((edit, _wordings(edit, text.words[number], chances[number])) for edit in EDITS),
            key=lambda pair: sum(pair[1].values()),
        )
        chance = min(sum(wordings.values()), 1.0)
        if chance >= least[edit.name] and all(abs(number - other) > _NEIGHBOURS for other in marked):
            best = max(wordings, key=wordings.__getitem__)
            best = best if wordings[best] >= _CLEAR_SHARE * chance else ""
            if edit.name == "homophone" and best:
                best = _suiting(best, wordings, neighbours(text, number))
            if mark := _mark(essay, number, edit, chance, best):
                marked.append(number)
                yield edit.name, mark
    # The first hangs on the question, as "Because it vibrates" does.
    for sentence in (text.sentences[number] for number in list(essay.own_sentences)[1:]):
        words = text.words_in(sentence)
        chance = float(chances[words[0], -1])  # The first word shows best what a sentence hangs on.
        if chance >= least[FRAGMENT] and len(words) >= _FEWEST_FRAGMENT_WORDS and text[sentence].endswith("."):
            note = "This is only part of a sentence. Join it to the one before or after."
            yield FRAGMENT, slip(text, FRAGMENT, sentence, chance, note)


@cache
def thresholds() -> dict[str, float]:
    return {name: float(value) for name, value in shipped_weights("marks/grammar-calibration").weights.items()}


def _wordings(edit: WordEdit, word: str, chances: np.ndarray) -> dict[str, float]:
    found: dict[str, float] = {}
    for output, option in zip(outputs_of(edit), edit.options(word), strict=False):
        if option and (option != word or edit.action is not Action.REPLACE):
            found[option] = found.get(option, 0) + float(chances[output])
    return found


def _suiting(best: str, options: Iterable[str], beside: tuple[str, str]) -> str:
    """The network knows the commonest mix-ups best, and would turn "they we're" into "they where"."""
    rival = max(options, key=lambda option: fit(option, beside))
    is_clear = best.isalpha() and fit(rival, beside) - fit(best, beside) >= _CLEAR_FIT
    return rival if is_clear and all(pair_count(*pair) for pair in pairwise([beside[0], rival, beside[1]])) else best


def _mark(essay: EssayInContext, number: int, edit: WordEdit, chance: float, wording: str) -> Mark | None:
    text, word, place = essay.text, essay.text.words[number], essay.text.word_places[number]
    written, is_first = text[place], number in essay.openings
    is_name = written[0].isupper() and not is_first and word.partition("'")[0] != "i"
    if edit.action is not Action.PUNCTUATE_BEFORE and (
        is_name or (not is_word(word.partition("'")[0]) and not is_word(word))
    ):
        return None
    if word == "were" and wording == "was" and _SUPPOSING.intersection(text.words[max(number - 4, 0) : number]):
        return None
    is_plural = not word.removesuffix("n't").endswith("s")
    if edit.name == "agreement" and is_plural and has_collective_subject(text.words[:number]):
        return None
    if edit.action is Action.INSERT_BEFORE:
        if not wording and edit.label != "article":
            return None
        wording = wording and f"{wording} {word if is_first and word != 'i' else written}"
    elif edit.action is Action.DELETE:
        following = text.word_places[min(number + 1, len(text.words) - 1)]
        # Before a verb, "the" is likelier a slip for "they".
        is_they = word == "the" and look_up(text[following].lower()).tag in ("VB", "VBP", "VBD", "MD")
        if is_they or text.text[place.end : following.start] != " ":
            return None
        place, wording = Extent(place.start, following.end), text[following]
    elif edit.action is Action.PUNCTUATE_BEFORE:
        before = text.word_places[number - 1]
        if is_first or text.text[before.end : place.start].strip(" ") not in ("", "," * (wording == ".")):
            return None
        place = Extent(before.start, place.end)
        wording = f"{text[before]}{wording} {capitalised(written) if wording == '.' else written}"
    return slip(text, edit.label, place, chance, edit.note, wording)
