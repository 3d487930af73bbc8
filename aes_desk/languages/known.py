"""The list of languages, and what is asked of them all together."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.general import GeneralLanguage
from aes_desk.languages.identifying import NAMES, identify
from aes_desk.languages.language import Language
from aes_desk.languages.templates import Aspect
from aes_desk.languages.vocabulary import can_be_identified
from aes_desk.support.errors import InputError
from aes_desk.text.tokens import fingerprint, fold, words
from aes_desk.values.rubric import OVERALL, Criterion

LANGUAGES: list[Language] = [ENGLISH]
"""Those with rules of their own. Any other that can be identified is a `GeneralLanguage`."""

CONVENTIONS = [language.conventions for language in LANGUAGES]
TEMPLATES = {name: template for language in LANGUAGES for name, template in language.templates.all.items()}
"""By the topic under which a remark is stored."""

WHOLE_ESSAY = "whole"
"""As a criterion's `evidence`: no one side of writing."""

_SAMPLE, _TELLTALE_SHARE, _NAMES_SHARE = 30, 0.15, 2 / 3
_AND = re.compile(r"[,;/&+]|\band\b", re.IGNORECASE)
_BROAD = frozenset({Aspect.MEANING, Aspect.LANGUAGE})
_MOST_DESCRIBED = 3
"""Descriptors that dwell on more sides of writing than this describe the essay as a whole."""


def language_of(texts: Sequence[str], code: str = "") -> Language:
    """The one with this code. Without one it is the first of the list, unless most plainly wrote in another."""
    if code:
        return language_coded(code)
    usual, sample = LANGUAGES[0], _sample(texts)
    if not (foreign := _foreign_majority(sample, usual)):
        return usual
    code = identify(" ".join(word for text in foreign for word in text))
    return language_coded(code) if code and GeneralLanguage(code, NAMES[code]).is_shown_by(foreign) else usual


def are_foreign(texts: Sequence[str], language: Language) -> bool:
    """Whether most of them are in another language."""
    return bool(_foreign_majority(_sample(texts), language))


def language_coded(code: str) -> Language:
    return next((each for each in LANGUAGES if each.code == code), None) or GeneralLanguage(code, NAMES[code])


def language_named(name: str) -> Language:
    """By its English name or its code, such as "German", "de" or "de-AT"."""
    wanted = re.split("[-_]", name.strip().casefold())[0]
    if code := next((code for code, own in NAMES.items() if wanted in (code, own.casefold())), ""):
        return language_coded(code)
    raise InputError(f"There is no language “{name}”. Choose one of: {', '.join(NAMES.values())}.")


def _sample(texts: Sequence[str]) -> list[Sequence[str]]:
    """A text that is mostly names, such as "Rio de Janeiro", is given no words."""
    chosen = map(fold, sorted(filter(None, texts), key=fingerprint)[:_SAMPLE])
    return [
        () if sum(map(str.istitle, text.split())) > _NAMES_SHARE * len(words(text)) else words(text) for text in chosen
    ]


def _foreign_majority(sample: Sequence[Sequence[str]], language: Language) -> list[Sequence[str]]:
    """The texts in other languages, if they are most of those long enough to tell, and a quarter of all."""
    telltale, judged = set(language.lists.telltale.split()), list(filter(can_be_identified, sample))
    doubtful = [text for text in judged if sum(word in telltale for word in text) < _TELLTALE_SHARE * len(text)]
    needed = max(len(judged) / 2, len(sample) / 4)
    foreign = list(filter(language.is_foreign, doubtful)) if len(doubtful) > needed else []
    return foreign if len(foreign) > needed else []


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
    return tuple(_mentions(words))


def _mentions(words: str) -> dict[Aspect, int]:
    plain = words.casefold().replace("_", " ")
    patterns = (pair for each in CONVENTIONS for pair in each.aspects.items())
    return {aspect: found.start() for aspect, pattern in patterns if (found := re.search(rf"\b(?:{pattern})", plain))}


def _subjects(descriptor: str) -> list[Aspect]:
    """What each of its clauses speaks of first: "Evidence supports the claim" is about evidence."""
    clauses = filter(None, map(_mentions, _AND.split(descriptor)))
    return list(dict.fromkeys(min(each, key=lambda aspect: (aspect in _BROAD, each[aspect])) for each in clauses))


@lru_cache(maxsize=1024)
def aspects_of(criterion: Criterion | str) -> tuple[Aspect, ...]:
    """What a criterion, or a bare name, is about, the chief thing first. Nothing for the essay as a whole.

    The teacher's choice stands. Each part of a name such as "Claim and Evidence" gives one. Descriptors mention much
    in passing, so they count only by what at least half of them speak of, and only where the name says little, or does
    not say where evidence is to come from.
    """
    if isinstance(criterion, str):
        return tuple(dict.fromkeys(aspect for part in _AND.split(criterion) for aspect in aspects_in(part)[:1]))
    if criterion.evidence:
        return tuple(aspect for aspect in Aspect if aspect.name.lower() == criterion.evidence)
    named = aspects_of(criterion.name)[:_MOST_DESCRIBED]
    texts = [band.description for band in criterion.bands()]
    if Aspect.SUPPORT in named and 2 * sum(Aspect.SOURCES in aspects_in(text) for text in texts) >= len(texts) > 0:
        return tuple(dict.fromkeys([Aspect.SOURCES, *named]))
    if criterion.name == OVERALL or not _BROAD.issuperset(named):
        return named
    mentions = Counter(aspect for text in texts for aspect in _subjects(text))
    described = [*_subjects(criterion.summary), *(a for a, n in mentions.most_common() if 2 * n >= len(texts))]
    found = tuple(dict.fromkeys([*named, *described]))
    return found if len(found) <= _MOST_DESCRIBED else named
