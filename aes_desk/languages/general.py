"""A language with no rules of its own: what word frequencies tell of it, where wordfreq has them."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.language import Language
from aes_desk.languages.vocabulary import Word
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, Models
from aes_desk.text.tokens import is_lettered
from aes_desk.values.essays import Task
from aes_desk.values.marks import Mark

_FUNCTION_WORDS, _STEM_LETTERS, _LONGEST_FUNCTION_WORD = 100, 5, 3
_WITHOUT_SPACES = frozenset(["dz", "ja", "km", "lo", "my", "th", "zh"])
_TABLES = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb", "tl": "fil", "en-x-general": "en"}
"""Where wordfreq has another code."""
_FEWEST_FUNCTION_WORDS, _PROSE_WORDS = 0.1, 20


@dataclass(frozen=True)
class GeneralLanguage(Language):
    most_unfamiliar = 0.2  # Its table holds the commonest English words too.

    @property
    def limits(self) -> str:
        unscored = " Nor can it score a language that is written without spaces." * (not self.has_spaces)
        return (
            f"AES Desk cannot look for concerns in {self.name}, so read each essay yourself for signs that a child "
            f"needs help. It marks no errors or arguments, and drafts no remarks.{unscored}"
        )

    @property
    def unmarked(self) -> str:
        return f"Errors and arguments are not marked in {self.name}."

    @property
    def has_spaces(self) -> bool:
        return self.code not in _WITHOUT_SPACES

    def look_up(self, word: str) -> Word:
        return _look_up(word, self.code)

    def is_misspelt(self, word: str) -> bool:
        """Or else so rare that the table lacks it."""
        return is_lettered(word.replace("'", "")) and not self.look_up(word).is_known

    def stem_shares(self) -> Mapping[str, float]:
        return _stem_shares(self.code)

    def is_familiar(self, words: Sequence[str]) -> bool:
        return bool(_ranks(self.code)) and super().is_familiar(words)

    def is_shown_by(self, texts: Sequence[Sequence[str]]) -> bool:
        """Whether texts that look like it are more than lists of terms or names, which any class may write."""
        words = [word for text in texts for word in text if is_lettered(word)]
        if 2 * sum(not word.isascii() for word in words) > len(words):
            return True
        if not _ranks(self.code):
            return len(words) >= _PROSE_WORDS * len(texts)
        small = [word for word in words if len(word) > 1 and not self.look_up(word).is_content]
        return len(small) >= _FEWEST_FUNCTION_WORDS * len(words) and len(set(small)) > 2

    def concerns(self, text: str, task: Task, models: Models, cache: Cache) -> tuple[Mark, ...]:
        """A child who is learning it may still ask for help in English."""
        return ENGLISH.concerns(text, task, NO_MODELS, cache)


ENGLISH_AS_ANY = GeneralLanguage("en-x-general", "English")
"""English read as any other language is, so that its corpora can train the heads that serve them all."""


@lru_cache(maxsize=200_000)
def _look_up(word: str, code: str) -> Word:
    """There is no part of speech, so a content word's ending stands for it, and a function word for itself."""
    from wordfreq.preprocess import preprocess_text

    if word[0] == "@" or "_" in word or any(map(str.isdigit, word)):
        return Word(None, "CD", False, word)
    # Of an elision such as "l'école", the table has each part.
    parts = preprocess_text(word, code).split("'")  # type: ignore[arg-type]  # Its docs allow a code.
    ranks, base = _ranks(code), max(parts, key=len)
    if not ranks:
        # Rarer words are longer in every language (Zipf 1935).
        rarity, is_content = min(0.5 * len(base), 4.5), len(base) > _LONGEST_FUNCTION_WORD
    elif base in ranks:
        rarity, is_content = math.log10(ranks[base]), ranks[base] > _FUNCTION_WORDS
    else:
        return Word(None, "UNK", True, base[:_STEM_LETTERS])
    return Word(rarity, base[-2:] if is_content else base, is_content, base[:_STEM_LETTERS])


def _frequencies(code: str) -> Mapping[str, float]:
    """The commonest first. wordfreq's large tables know more misspellings, and score no better."""
    import wordfreq

    # It would answer for a language that it lacks with the nearest that it has.
    table = _TABLES.get(code, code)
    return wordfreq.get_frequency_dict(table, "small") if table in wordfreq.available_languages("small") else {}


@cache
def _ranks(code: str) -> dict[str, int]:
    return {word: rank for rank, word in enumerate(_frequencies(code), start=1)}


@cache
def _stem_shares(code: str) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for word, share in _frequencies(code).items():
        shares[word[:_STEM_LETTERS]] += share
    return dict(shares)
