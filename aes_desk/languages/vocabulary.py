"""What is known of a language's words. A language with no tables still counts them, and tells them apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from aes_desk.languages.citing import Citing

_FEWEST_JUDGED, _LONG_WORD = 4, 10
_MOST_UNFAMILIAR, _FAMILIAR = 0.4, 4.0


class Word(NamedTuple):
    rarity: float | None
    """log10 of the word's rank by frequency; None for names, numbers and unknown words."""
    tag: str
    """Its commonest Penn Treebank tag, or UNK."""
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


class WordLists(NamedTuple):
    """For the measures of style and the matching of key points. Each is parted by spaces."""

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

    def look_up(self, word: str) -> Word:
        return Word(None, "UNK", True, word[:5])

    def is_misspelt(self, word: str) -> bool:
        return False

    def pair_evidence(self, folded: str) -> PairEvidence:
        return PairEvidence(set(), 0, 0)

    def is_unfit(self, sentence: str) -> bool:
        """Whether a stock remark should not hand it back to a child, or show it to their class."""
        return False

    def leans_on_another(self, sentence: str) -> bool:
        """Whether it makes little sense without the sentence before."""
        return False

    def is_personal(self, sentence: str) -> bool:
        """Whether classmates might know from it whose essay it is."""
        return False

    def content_stems(self, words: Iterable[str]) -> set[str]:
        return {entry.stem for entry in map(self.look_up, filter(None, set(words))) if entry.is_content}

    def is_foreign(self, words: Sequence[str]) -> bool:
        """The one test of language, for a sentence or an essay. Familiar words spare it the slow loading of a model."""
        words = [word for word in words if len(word) > 1 and word.isalpha()]
        unfamiliar = sum(rarity is None or rarity >= _FAMILIAR for rarity, *_ in map(self.look_up, words))
        # Some scripts have no spaces, so a whole sentence is one word.
        is_too_short = len(words) < _FEWEST_JUDGED and all(len(word) < _LONG_WORD or word.isascii() for word in words)
        if is_too_short or unfamiliar < _MOST_UNFAMILIAR * len(words):
            return False
        return identify(" ".join(words)) != self.code


def identify(text: str) -> str:
    import py3langid

    return py3langid.classify(text)[0]
