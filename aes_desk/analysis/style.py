"""An essay's style, as numbers that need no other essay.

Counts enter by their roots, so that one long essay does not dominate. Rates are smoothed toward a typical value, so
that a very short essay does not get an extreme one. Paragraph breaks are not used: formats do not agree on them.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import log, sqrt
from statistics import fmean

from aes_desk.languages.vocabulary import Vocabulary
from aes_desk.text.analysed import sentences
from aes_desk.text.tokens import words

_MISPLACED_SPACE = re.compile(r"[,.](?:(?<= .)|(?<=[a-z].)[A-Za-z])")
_VARIETY_WINDOW = 40
_RUN_ON_WORDS = 40


class _Counts:
    """The tallies that the features share."""

    def __init__(self, text: str, language: Vocabulary) -> None:
        self.text, self.lists = text, language.lists
        self.words = words(text)
        self.uses = Counter(self.words)
        self.types = {word: language.look_up(word) for word in self.uses}
        self.known = {word: entry for word, entry in self.types.items() if entry.rarity is not None}
        self.rarities = [entry.rarity for entry in self.types.values() if entry.rarity is not None]
        self.misspelt = list(filter(language.is_misspelt, self.types))
        self.tag_sequence = [self.types[word].tag for word in self.words]
        self.tags = Counter(self.tag_sequence)
        self.sentences = sentences(text)
        self.lengths = [sentence.count(" ") + 1 for sentence in self.sentences] or [0]
        self.pairs = language.pair_evidence(text)

    def rate(self, count: float) -> float:
        return count / (len(self.words) + 20)

    def word_rate(self, listed: str) -> float:
        return sqrt(self.rate(sum(self.uses.get(word, 0) for word in listed.split())))

    def ending_in(self, listed: str) -> int:
        endings = tuple(listed.split())
        return sum(word.endswith(endings) for word in self.known)

    def without_capital(self) -> int:
        return sum(self.text.count(f" {word}{after}") for word in self.lists.without_capital.split() for after in " '")

    def tag_rate(self, *tags: str) -> float:
        return self.rate(sum(self.tags[tag] for tag in tags))

    def moving_variety(self) -> float:
        starts = range(0, max(len(self.words) - _VARIETY_WINDOW + 1, 1), 10)
        windows = (self.words[start : start + _VARIETY_WINDOW] for start in starts)
        return fmean(len(set(window)) + 0.8 * (_VARIETY_WINDOW - len(window)) for window in windows)

    def length_spread(self) -> float:
        mean = fmean(self.lengths)
        return sqrt(fmean((length - mean) ** 2 for length in self.lengths))


@dataclass(frozen=True)
class _Group:
    title: str
    features: dict[str, Callable[[_Counts], float]]


_GROUPS = (
    _Group(
        "Length",
        {
            "words": lambda c: sqrt(len(c.words)),
            "log_words": lambda c: log(len(c.words) + 10),
            "characters": lambda c: sqrt(len(c.text)),
            "sentences": lambda c: sqrt(len(c.sentences)),
        },
    ),
    _Group(
        "Vocabulary",
        {
            "distinct_words": lambda c: sqrt(len(c.known)),
            "distinct_stems": lambda c: sqrt(len({entry.stem for entry in c.known.values() if entry.is_content})),
            "function_words": lambda c: sqrt(sum(not entry.is_content for entry in c.known.values())),
            "long_words": lambda c: sqrt(sum(len(word) > 6 for word in c.known)),
            "very_long_words": lambda c: sqrt(sum(len(word) > 8 for word in c.known)),
            "rare_words": lambda c: sqrt(sum(rarity > 3.3 for rarity in c.rarities)),
            "abstract_nouns": lambda c: sqrt(c.ending_in(c.lists.abstract_endings)),
            "adverbs": lambda c: sqrt(c.ending_in(c.lists.adverb_endings)),
            "word_length": lambda c: c.rate(sum(map(len, c.words)) + 80),
            "distinct_word_length": lambda c: (sum(map(len, c.known)) + 25) / (len(c.known) + 5),
            "rarity": lambda c: (sum(c.rarities) + 13) / (len(c.known) + 5),
            "root_variety": lambda c: len(c.known) / sqrt(len(c.words) + 1),
            "moving_variety": _Counts.moving_variety,
            "vague_words": lambda c: c.word_rate(c.lists.vague),
        },
    ),
    _Group(
        "Grammar and phrasing",
        {
            "usual_pairs": lambda c: sqrt(len(c.pairs.usual)),
            "collocations": lambda c: sqrt(
                sum(c.types[a].is_content and c.types[b].is_content for a, b in c.pairs.usual)
            ),
            "odd_pairs": lambda c: sqrt((c.pairs.odd + 0.5) / (c.pairs.judged + 10)),
            "reused_pairs": lambda c: c.rate(len(c.words) - len(set(pairwise(c.words)))),
            "tag_pairs": lambda c: sqrt(len(set(pairwise(c.tag_sequence)))),
            "plurals": lambda c: c.tag_rate("NNS"),
            "adjectives": lambda c: c.tag_rate("JJ", "JJR", "JJS"),
            "plain_verbs": lambda c: c.tag_rate("VB", "VBP"),
            "past_verbs": lambda c: c.tag_rate("VBD"),
            "ing_verbs": lambda c: c.tag_rate("VBG"),
            "participles": lambda c: c.tag_rate("VBN"),
            "modals": lambda c: c.tag_rate("MD"),
            "determiners": lambda c: c.tag_rate("DT"),
            "pronouns": lambda c: c.tag_rate("PRP"),
            "first_person": lambda c: c.word_rate(c.lists.first_person),
            "second_person": lambda c: c.word_rate(c.lists.second_person),
        },
    ),
    _Group(
        "Spelling",
        {
            "misspellings": lambda c: sqrt(c.rate(sum(c.uses[word] for word in c.misspelt) + 0.4)),
            "distinct_misspellings": lambda c: sqrt((len(c.misspelt) + 0.2) / (len(c.types) + 5)),
            "missing_apostrophes": lambda c: c.word_rate(c.lists.without_apostrophe),
        },
    ),
    _Group(
        "Sentences and linking",
        {
            "sentence_length": lambda c: log((len(c.words) + 17) / (len(c.sentences) + 1)),
            "sentence_spread": lambda c: log(c.length_spread() + 3),
            "longest_sentence": lambda c: log(max(c.lengths) + 5),
            "run_ons": lambda c: c.rate(sum(length for length in c.lengths if length > _RUN_ON_WORDS)),
            "openers": lambda c: len({text.partition(" ")[0] for text in c.sentences}) / (len(c.sentences) + 1),
            "distinct_links": lambda c: sqrt(sum(word in c.uses for word in c.lists.linking.split())),
            "links": lambda c: c.word_rate(c.lists.linking),
            "plain_links": lambda c: c.word_rate(c.lists.plain_linking),
            "conjunctions": lambda c: c.tag_rate("CC"),
        },
    ),
    _Group(
        "Punctuation and capitals",
        {
            "commas": lambda c: sqrt(c.text.count(",")),
            "comma_rate": lambda c: sqrt(c.rate(c.text.count(","))),
            "quotations": lambda c: sqrt(c.text.count('"')),
            "questions": lambda c: sqrt(c.text.count("?")),
            "exclamations": lambda c: sqrt(c.text.count("!")),
            "lower_case_starts": lambda c: (
                (sum(text[0].islower() for text in c.sentences) + 0.1) / (len(c.lengths) + 1)
            ),
            "lower_case_i": lambda c: sqrt(c.rate(c.without_capital())),
            "misplaced_spaces": lambda c: sqrt(c.rate(len(_MISPLACED_SPACE.findall(c.text)))),
        },
    ),
)

STYLE_VERSION = 2
"""Raise it whenever a feature would change, and train the heads again."""
STYLE_GROUPS = {name: group.title for group in _GROUPS for name in group.features}
"""Each feature's name, in order, with the group that a teacher sees."""
ERRORS = (
    *("misspellings", "distinct_misspellings", "missing_apostrophes", "odd_pairs"),
    *("run_ons", "lower_case_starts", "lower_case_i", "misplaced_spaces"),
)
"""The features that count errors. No head rewards one, and none is given as a reason for a higher score."""


def style_features(folded: str, language: Vocabulary) -> list[float]:
    counts = _Counts(folded, language)
    return [feature(counts) for group in _GROUPS for feature in group.features.values()]
