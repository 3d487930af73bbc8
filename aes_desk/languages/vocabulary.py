"""What is known of a language's words. A language with no tables still counts them, and tells them apart."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from aes_desk.languages.citing import Citing
from aes_desk.languages.identifying import are_alike, identify
from aes_desk.text.tokens import is_lettered

_FEWEST_JUDGED, _LONG_WORD = 4, 10
_FAMILIAR = 4.0
_FIRST_UNSPACED = "\u0e00"
"""Thai. The scripts before it in Unicode all have spaces."""


class Word(NamedTuple):
    rarity: float | None
    """log10 of the word's rank by frequency; None for names, numbers and unknown words."""
    tag: str
    """Its commonest Penn Treebank tag; in lower case, what stands for one; or UNK."""
    is_content: bool
    stem: str

    @property
    def is_known(self) -> bool:
        return self.tag != "UNK"


class PairEvidence(NamedTuple):
    usual: set[tuple[str, str]]
    """The neighbours that are among the commonest two-word sequences in print."""
    judged: int
    """How many neighbours are both common words."""
    odd: int
    """How many of those are not usual."""
    odd_ones: set[tuple[str, str]]


class WordLists(NamedTuple):
    """For the measures of style and the matching of key points. Each is parted by spaces."""

    telltale: str = ""
    """Very common words that other languages seldom have, by which a class is known without any table."""
    linking: str = ""
    plain_linking: str = ""
    vague: str = ""
    first_person: str = ""
    second_person: str = ""
    without_apostrophe: str = ""
    without_capital: str = ""
    abstract_endings: str = ""
    adverb_endings: str = ""
    negations: str = ""
    fillers: str = ""
    """Words that a short answer says the same without."""
    clause_openers: str = ""
    opposites: str = ""
    """Each entry is two sides, parted by a slash, and each side has words parted by commas."""


@dataclass(frozen=True)
class Vocabulary:
    """Its methods take words in lower case."""

    code: str
    """ISO 639, as py3langid gives it."""
    name: str
    lists: ClassVar[WordLists] = WordLists()
    citing: ClassVar[Citing] = Citing()
    most_unfamiliar: ClassVar[float] = 0.4
    """The share of a text's words from which it may be in another language."""

    def look_up(self, word: str) -> Word:
        return Word(None, "UNK", True, word[:5])

    def is_misspelt(self, word: str) -> bool:
        return False

    def stem_shares(self) -> Mapping[str, float]:
        """How much of ordinary writing each stem makes up. Without them, nothing is found to be off topic."""
        return {}

    def pair_evidence(self, folded: str) -> PairEvidence:
        return PairEvidence(set(), 0, 0, set())

    def is_unfit(self, sentence: str) -> bool:
        """Whether a stock remark should not hand it back to a child, or show it to their class."""
        return False

    def leans_on_another(self, sentence: str) -> bool:
        """Whether it makes little sense without the sentence before."""
        return False

    def is_personal(self, sentence: str) -> bool:
        """Whether classmates might know from it whose essay it is."""
        return False

    def asks_to_inform(self, task: str) -> bool:
        """Whether a task wants an explanation or a summary, and no argument."""
        return False

    def content_stems(self, words: Iterable[str]) -> set[str]:
        return {entry.stem for entry in map(self.look_up, filter(None, set(words))) if entry.is_content}

    def is_foreign(self, words: Sequence[str]) -> bool:
        """The one test of language, for a sentence or an essay. Familiar words spare it the slow loading of a model."""
        if not can_be_identified(words):
            return False
        words = _lettered(words)
        if self.is_familiar(words):
            return False
        return not are_alike(identify(" ".join(words)), self.code)

    def is_familiar(self, words: Sequence[str]) -> bool:
        unfamiliar = sum(rarity is None or rarity >= _FAMILIAR for rarity, *_ in map(self.look_up, words))
        return unfamiliar < self.most_unfamiliar * len(words)


def can_be_identified(words: Sequence[str]) -> bool:
    """Some scripts have no spaces, so a whole sentence is one word."""
    words = _lettered(words)
    return len(words) >= _FEWEST_JUDGED or any(
        len(word) >= _LONG_WORD and max(word) >= _FIRST_UNSPACED for word in words
    )


def _lettered(words: Sequence[str]) -> list[str]:
    return [word for word in words if len(word) > 1 and is_lettered(word)]
