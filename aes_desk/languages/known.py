"""The list of languages, and what is asked of them all together."""

import re
from collections.abc import Sequence
from functools import lru_cache

from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.language import Language
from aes_desk.languages.templates import Aspect
from aes_desk.text.tokens import fingerprint, fold, words

LANGUAGES: list[Language] = [ENGLISH]

CONVENTIONS = [language.conventions for language in LANGUAGES]
TEMPLATES = {name: template for language in LANGUAGES for name, template in language.templates.all.items()}
"""By the topic under which a remark is stored."""

_SAMPLE = 20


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
