"""The list of languages, and what is asked of them all together."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.language import Language
from aes_desk.languages.templates import Aspect
from aes_desk.text.tokens import fingerprint, fold, words
from aes_desk.values.rubric import OVERALL, Criterion

LANGUAGES: list[Language] = [ENGLISH]

CONVENTIONS = [language.conventions for language in LANGUAGES]
TEMPLATES = {name: template for language in LANGUAGES for name, template in language.templates.all.items()}
"""By the topic under which a remark is stored."""

WHOLE_ESSAY = "whole"
"""As a criterion's `evidence`: no one side of writing."""

_SAMPLE = 20
_AND = re.compile(r"[,;/&+]|\band\b", re.IGNORECASE)
_BROAD = frozenset({Aspect.MEANING, Aspect.LANGUAGE})
_MOST_DESCRIBED = 3
"""Descriptors that dwell on more sides of writing than this describe the essay as a whole."""


def language_of(texts: Sequence[str]) -> Language:
    """The one that most of the class wrote in, or else the first."""
    sample = [words(fold(text)) for text in sorted(texts, key=fingerprint)[:_SAMPLE]]
    return min(LANGUAGES, key=lambda language: sum(map(language.is_foreign, sample)))


def language_coded(code: str) -> Language:
    return next(language for language in LANGUAGES if language.code == code)


def placeholder_cause(text: str, name: str = "") -> str:
    """Why this text is no essay, or "". However short, an answer in the student's own words is one."""
    return next(filter(None, (each.placeholder_cause(text, name) for each in CONVENTIONS)), "")


def is_no_answer(text: str) -> bool:
    """Whether a short answer is blank, or only says that its writer does not know."""
    said = fold(text).lower().strip(" .?!")
    return not said or any(each.no_answer.fullmatch(said) for each in CONVENTIONS)


@lru_cache(maxsize=1024)
def aspects_in(words: str) -> tuple[Aspect, ...]:
    """The sides of writing that a criterion's name or descriptors speak of."""
    plain = words.casefold().replace("_", " ")
    patterns = (pair for each in CONVENTIONS for pair in each.aspects.items())
    return tuple(aspect for aspect, pattern in patterns if re.search(rf"\b(?:{pattern})", plain))


@lru_cache(maxsize=1024)
def aspects_of(criterion: Criterion | str) -> tuple[Aspect, ...]:
    """What a criterion, or a bare name, is about, the chief thing first. Nothing for the essay as a whole.

    The teacher's choice stands. Each part of a name such as "Claim and Evidence" gives one. Descriptors mention much
    in passing, so they count only where the name says little, and only by what at least half of them speak of.
    """
    if isinstance(criterion, str):
        return tuple(dict.fromkeys(aspect for part in _AND.split(criterion) for aspect in aspects_in(part)[:1]))
    if criterion.evidence:
        return tuple(aspect for aspect in Aspect if aspect.name.lower() == criterion.evidence)
    named = aspects_of(criterion.name)
    if criterion.name == OVERALL or not _BROAD.issuperset(named):
        return named
    texts = [band.description for band in criterion.bands()]
    mentions = Counter(aspect for text in texts for aspect in aspects_of(text))
    described = [*aspects_of(criterion.summary), *(a for a, n in mentions.most_common() if 2 * n >= len(texts))]
    found = tuple(dict.fromkeys([*named, *described]))
    return found if len(found) <= _MOST_DESCRIBED else named
