"""How near each sentence of an answer comes to a key point, in meaning and in words."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby, takewhile
from typing import NamedTuple

import numpy as np

from aes_desk.analysis.aside.topics.evidence import sentence_pieces
from aes_desk.analysis.aside.topics.spaces import unit
from aes_desk.analysis.embedding import sentence_vectors
from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.languages.vocabulary import Vocabulary, Word
from aes_desk.models.cache import Cache
from aes_desk.models.catalogue import MINILM
from aes_desk.models.loading import Models
from aes_desk.text.analysed import AnalysedText, Extent, blanked
from aes_desk.text.tokens import WORD, fold

FEATURES = (
    *("cosine", "cosine beyond the task", "cosine with a neighbour"),
    *("words", "letters", "new words", "precision"),
    *("reversed", "other numbers", "too short"),
)

_WORD_OR_PAUSE = re.compile(rf"{WORD.pattern}|[,;:]")
_GIVEN_WEIGHT = 0.3
"""Of a word that is in the task, which anyone can repeat."""
_AUXILIARY = 2.1
_ALIGNED, _RESTATED = 0.5, 0.75


class _Clause(NamedTuple):
    stems: frozenset[str]
    poles: frozenset[tuple[int, int]]
    """For each word that has an opposite, its entry in the language's list and its side."""
    is_negated: bool
    subject: frozenset[str]
    """The stems of what the first word that has an opposite is said of."""
    is_placing: bool
    """Whether that word gives the subject a place, so that the other stems are only landmarks."""


@dataclass(frozen=True, eq=False)
class Statement:
    """A sentence or a key point."""

    words: tuple[str, ...]
    stems: frozenset[str]
    letters: frozenset[str]
    """Runs of four, within its content words. They survive misspelling and compounding."""
    clauses: tuple[_Clause, ...]


@dataclass(frozen=True, eq=False)
class Answer:
    places: Sequence[Extent]
    statements: Sequence[Statement]
    vectors: np.ndarray
    """A row for each sentence; without the encoder, of one zero."""

    @staticmethod
    def of(essay: EssayAnalysis) -> "Answer":
        """What is set aside is no part of it."""
        text = blanked(essay.text, essay.set_aside) if essay.own else ""
        return _answer(text, essay.language, essay.models, essay.cache)

    @cached_property
    def vector(self) -> np.ndarray:
        """Of the whole answer."""
        return unit(np.sqrt([len(each.words) for each in self.statements]) @ self.vectors)


# What is remembered here and below makes a change to one point, or a correction, quick.
@lru_cache(maxsize=1000)
def _answer(own: str, language: Vocabulary, models: Models, cache: Cache) -> Answer:
    places = list(sentence_pieces(text := AnalysedText(own)))
    sentences = [fold(text[place]) for place in places]
    return Answer(places, [statement(each, language) for each in sentences], _vectors(sentences, models, cache))


def _vectors(sentences: Sequence[str], models: Models, cache: Cache) -> np.ndarray:
    if MINILM not in models or not sentences:
        return np.zeros((len(sentences), 1), dtype=np.float32)
    return sentence_vectors(sentences, cache)


@lru_cache(maxsize=20_000)
def statement(folded: str, language: Vocabulary) -> Statement:
    tokens = _WORD_OR_PAUSE.findall(folded.lower())
    words = tuple(token for token in tokens if token not in ",;:")
    negations, openers, poles = _lists(language)
    stem = {word: language.look_up(word).stem for word in words}
    telling = {word for word in words if _tells(language.look_up(word)) or word.isdigit() or word in poles}

    def stems_of(part: Iterable[str]) -> frozenset[str]:
        return frozenset(stem[word] for word in part if word in telling and word not in poles and word not in negations)

    def clause_of(part: list[str]) -> _Clause:
        subject, is_placing = _subject(part, poles, language)
        sides, denials = frozenset(poles[word] for word in part if word in poles), sum(w in negations for w in part)
        return _Clause(stems_of(part), sides, denials % 2 == 1, stems_of(subject), is_placing)

    clauses = tuple(map(clause_of, _clauses(tokens, openers, poles)))
    letters = frozenset(f" {word} "[at : at + 4] for word in telling for at in range(max(len(word) - 1, 1)))
    return Statement(words, frozenset(stem[word] for word in telling), letters, clauses)


@dataclass(frozen=True, eq=False)
class Sought:
    """A key point, beside what the task gives away."""

    point: Statement
    vector: np.ndarray
    task: Statement
    task_vector: np.ndarray


@lru_cache(maxsize=1000)
def sought(point: str, task: str, common: str, language: Vocabulary, models: Models, cache: Cache) -> Sought:
    """The `common` words count as the task's."""
    [vector], [task_vector] = _vectors([point], models, cache), _vectors([task], models, cache) * bool(task)
    return Sought(statement(point, language), vector, statement(f"{task} {common}", language), task_vector)


@lru_cache(maxsize=10_000)
def point_features(wanted: Sought, answer: Answer) -> np.ndarray:
    """A row for each of the answer's sentences, with the columns of `FEATURES`."""
    point, vector, task, task_vector = wanted.point, wanted.vector, wanted.task, wanted.task_vector
    vectors, statements = answer.vectors, answer.statements
    if not statements:
        return np.zeros((0, len(FEATURES)))
    padded = np.pad(vectors, ((1, 1), (0, 0)))
    with_neighbour = np.maximum(unit(vectors + padded[:-2]) @ vector, unit(vectors + padded[2:]) @ vector)
    apart = unit(np.vstack([vector, vectors]) - np.outer(np.vstack([vector, vectors]) @ task_vector, task_vector))
    weights = {stem: _GIVEN_WEIGHT if stem in task.stems else 1.0 for stem in point.stems}
    total = sum(weights.values()) + 0.5
    new_letters, new_stems = point.letters - task.letters or point.letters, point.stems - task.stems
    numbers = {stem for stem in point.stems if stem.isdigit()}
    length = np.log(sum(len(each.words) for each in statements) / (len(point.words) + 3))

    def in_words(own: Statement) -> tuple[float, ...]:
        own_numbers = {stem for stem in own.stems if stem.isdigit()}
        return (
            recall := sum(weights[stem] for stem in point.stems & own.stems) / total,
            len(new_letters & own.letters) / (len(new_letters) + 2),
            (len(new_stems & own.stems) + 0.5 * recall) / (len(new_stems) + 0.5),
            recall**0.5 * len(own.stems & (point.stems | task.stems)) / (len(own.stems) + 1),
            _reverses(own, point),
            bool(numbers - own_numbers and own_numbers - numbers),
            min(length, 0.0),
        )

    return np.column_stack([vectors @ vector, apart[1:] @ apart[0], with_neighbour, list(map(in_words, statements))])


def _tells(word: Word) -> bool:
    """The commonest verbs, such as "were", are in any sentence."""
    return word.is_content and not (word.tag.startswith("VB") and (word.rarity or 9) < _AUXILIARY)


def _clauses(tokens: list[str], openers: frozenset[str], poles: Mapping[str, tuple[int, int]]) -> Iterator[list[str]]:
    """One that holds both of two opposites is parted between them: "kings at the top and slaves at the bottom"."""
    for is_opener, group in groupby(tokens, openers.__contains__):
        clause = list(group)
        seen: dict[tuple[int, int], int] = {}
        for at, word in enumerate(() if is_opener else clause):
            entry, side = poles.get(word, (-1, 0))
            if (first := seen.get((entry, 1 - side))) is not None:
                # The cut lies as far before the second as the first lies from the start.
                cut = max(at - first, first + 1)
                yield clause[:cut]
                clause = clause[cut:]
                break
            seen[entry, side] = at
        if not is_opener:
            yield clause


def _subject(clause: list[str], poles: Container[str], language: Vocabulary) -> tuple[list[str], bool]:
    """And whether it is given a place: "kings were above slaves", or "at the top of the heap were the kings"."""
    before = list(takewhile(lambda word: word not in poles, clause))
    tags = [language.look_up(word).tag for word in clause]
    verb = next((at for at, tag in enumerate(tags) if tag.startswith("VB")), 0)
    if verb > len(before) and "IN" in tags[: len(before) + 1]:
        return before + clause[verb + 1 :], True
    return before, tags[len(before) : len(before) + 1] == ["IN"]


def _reverses(sentence: Statement, point: Statement) -> bool:
    """Whether a clause of the point comes back with an opposite word, or the same but for a negation."""

    def is_reversed(own: _Clause, clause: _Clause) -> bool:
        turned = {(entry, 1 - side) for entry, side in clause.poles - own.poles}
        if not turned.isdisjoint(own.poles - clause.poles):
            # "Kings are above slaves" is no reversal of "slaves are below kings".
            is_converse = own.subject & clause.stems and not own.subject & clause.subject
            is_of_another = clause.subject and not clause.subject & (own.subject if own.is_placing else own.stems)
            return own.is_negated == clause.is_negated and not (clause.subject and is_converse) and not is_of_another
        is_restated = len(own.stems & clause.stems) >= _RESTATED * max(len(clause.stems), len(own.stems) - 1, 2)
        adds_nothing = own.poles == clause.poles or (not own.poles and own.stems <= clause.stems)
        return is_restated and adds_nothing and own.is_negated != clause.is_negated

    for clause in point.clauses:
        shares = [
            len(clause.stems & own.stems) / max(min(len(clause.stems), len(own.stems)), 1) for own in sentence.clauses
        ]
        aligned = [own for own, share in zip(sentence.clauses, shares, strict=True) if share == max(shares) >= _ALIGNED]
        aligned = aligned or [own for own in sentence.clauses if own.is_placing and own.subject & clause.subject]
        # A point may name both opposites, as in "from good to bad", so a clause must disagree with all that it is like.
        alike = (
            (own, other) for own in aligned for other in point.clauses if other is clause or own.stems & other.stems
        )
        if aligned and all(
            is_reversed(own, other) or not (other is clause or own.poles & other.poles) for own, other in alike
        ):
            return True
    return False


@cache
def _lists(language: Vocabulary) -> tuple[frozenset[str], frozenset[str], dict[str, tuple[int, int]]]:
    lists = language.lists
    poles = {
        word: (entry, side)
        for entry, pair in enumerate(lists.opposites.split())
        for side, words in enumerate(pair.split("/"))
        for word in words.split(",")
    }
    return frozenset(lists.negations.split()), frozenset([*lists.clause_openers.split(), *",;:"]), poles
