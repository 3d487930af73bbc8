"""Puts learners' and children's errors into sound writing, and records the edit that undoes each."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from aes_desk.languages.english.errors import inflection
from aes_desk.languages.english.errors.edits import EDITS, OUTPUTS, PREPOSITIONS, SMALL_WORDS
from aes_desk.languages.english.lexicon import look_up
from aes_desk.text.analysed import analysed

_EDITS = {edit.name: edit for edit in EDITS}
_MODALS = {"can", "could", "will", "would", "should", "may", "might", "must", "cannot", "can't", "won't", "wouldn't"}
_BEFORE_BASE = _MODALS | {"to", "don't", "doesn't", "didn't", "do", "does", "did", "shouldn't", "couldn't", "let"}
_SUBJECTS = {"i", "you", "we", "they", "he", "she", "it", "who", "which", "people", "everyone", "someone"}
_PERFECT = {"have", "has", "had", "be", "is", "are", "was", "were", "been", "being", "get", "got", "i've", "am"}
_SUBORDINATORS = {"because", "although", "when", "if", "while", "since", "whereas", "unless", "though", "whenever"}
_TAILS = _SUBORDINATORS | {"which", "such", "like", "especially", "including", "causing", "making", "allowing"}
_OPENING_WORDS = """however therefore also first second third firstly secondly thirdly finally lastly furthermore
moreover for in on additionally overall unfortunately next as after according instead nevertheless consequently
besides by"""
_OPENERS = _SUBORDINATORS | set(_OPENING_WORDS.split())
_BEFORE_NOUN = ("DT", "JJ", "PRP$", "CD", "IN", "JJR", "JJS")


@dataclass
class Token:
    gap: str
    """The spaces and punctuation before the word."""
    written: str
    tag: str
    opens: bool
    """Whether it is the first word of its sentence."""
    output: int = 0
    in_fragment: bool = False
    touched: bool = False
    word: str = field(init=False)

    def __post_init__(self) -> None:
        self.word = self.written.lower()


@dataclass(frozen=True)
class Site:
    """A word, and what an error there needs to know of its surroundings."""

    tokens: list[Token]
    at: int
    random: random.Random

    def __getitem__(self, offset: int) -> Token:
        return self.tokens[self.at + offset]

    def governor(self) -> Token:
        """The word before, passing over adverbs."""
        return next((self[-back] for back in (1, 2) if not self[-back].tag.startswith("RB")), self[-2])

    def sentence(self, step: int) -> list[Token]:
        """The rest of the sentence from this word on, or (with a step of -1) all that comes before it."""
        start = next((at for at in range(self.at, 0, -1) if self.tokens[at].opens), 0)
        end = next((at for at in range(self.at + 1, len(self.tokens)) if self.tokens[at].opens), len(self.tokens))
        return self.tokens[self.at : end] if step > 0 else self.tokens[start : self.at]

    def write(self, word: str) -> None:
        self[0].written = word.capitalize() if self[0].written[0].isupper() else word

    def replace(self, edit: str, wrong: str) -> None:
        options = list(_EDITS[edit].options(wrong))[: _EDITS[edit].slots] if wrong else []
        if wrong != self[0].word and self[0].word in options:
            is_participle = edit == "verb-form" and self.governor().word in _PERFECT and self[0].word == options[-1]
            self.write(wrong)
            self.mark(0, edit, 3 if is_participle else options.index(self[0].word))

    def drop(self, edit: str, slot: int) -> None:
        if self[1].gap == " ":
            if self[0].written[0].isupper():
                self[1].written = self[1].written[0].upper() + self[1].written[1:]
            self[1].gap, self[0].gap, self[0].written = self[0].gap, "", ""
            self.mark(1, edit, slot)

    def add_before(self, edit: str, word: str) -> None:
        if self[0].opens and self[0].word != "i":
            word, self[0].written = word.capitalize(), self[0].word
        self[0].written = f"{word} {self[0].written}"
        self.mark(0, edit, 0)

    def mark(self, offset: int, edit: str, slot: int) -> None:
        self[offset].output = OUTPUTS.index((edit, slot))
        self[0].touched = self[1].touched = True


Error = tuple[float, Callable[[], None]]
"""How likely an error is, beside the others, and what makes it."""


def _wrong_words(site: Site) -> Iterator[Error]:
    word, choose = site[0].word, site.random.choice
    if group := [other for other in _EDITS["homophone"].options(word) if other != word]:
        often = {"to": 0.12, "of": 0.1, "are": 0.15, "with": 0.03, "from": 0.3, "would": 0.1, "by": 0.3, "one": 0.2}
        yield (
            often.get(word, 1.0 if (look_up(word).rarity or 3) < 2 else 1.8),
            lambda: site.replace("homophone", choose(group)),
        )
    if word in PREPOSITIONS and not (word == "to" and site[1].tag.startswith("VB")):
        yield 0.6, lambda: site.replace("preposition", choose(PREPOSITIONS[:7] + PREPOSITIONS))
    if len(word) > 3 and site[0].tag in ("JJ", "RB", "NN", "VB") and (forms := inflection.related(word)):
        yield 0.35, lambda: site.replace("word-form", choose(forms))


def _wrong_verbs(site: Site) -> Iterator[Error]:
    word, tag, before, choose = site[0].word, site[0].tag, site.governor(), site.random.choice
    forms, other = inflection.verb(word), inflection.other_person(word)
    is_verb = (tag.startswith("VB") and before.tag not in ("DT", "PRP$")) or before.word in _SUBJECTS | _MODALS
    if forms and word == forms.base and before.word in _BEFORE_BASE and (is_verb or before.word != "to"):
        yield 0.8, lambda: site.replace("verb-form", choose([other or "is", forms.ing, forms.past or "are"]))
    elif other and (is_verb or "'" in word) and before.tag not in ("IN", "JJ", "CC", "VB", "VBZ", "VBP", "VBG"):
        is_infinitive = forms and word == forms.base and any(site[-back].word in _BEFORE_BASE for back in (2, 3))
        if not is_infinitive:
            yield 2.0 if word.endswith("s") else 1.2, lambda: site.replace("agreement", other)
    elif other and before.word in ("that", "this"):
        yield 2.0 * tag.startswith("VB"), lambda: site.replace("agreement", other)
    if forms and word in forms[1:] and word != forms.base and (tag.startswith("VB") or before.word in _PERFECT):
        wrong = [forms.base] * 4 + [forms.ing, forms.past, forms.participle]
        yield 1.5, lambda: site.replace("verb-form", choose(wrong))
    if forms and is_verb and before.word in _SUBJECTS and word in (forms.base, other):
        yield 0.3, lambda: site.replace("verb-form", forms.ing)


def _wrong_nouns(site: Site) -> Iterator[Error]:
    word, tag = site[0].word, site[0].tag
    is_noun = tag in ("NN", "NNS") and site.governor().word not in _SUBJECTS | _BEFORE_BASE | {"that", "this"}
    if (is_noun or word in ("this", "these")) and (other := inflection.other_number(word)):
        is_counted = any(site[-back].tag in ("CD", "DT") or site[-back].word == "many" for back in (1, 2))
        yield (0.9 if tag == "NNS" else 0.35) * (1 + is_counted), lambda: site.replace("plural", other)

    def drop_apostrophe() -> None:
        site[1].gap = " "
        site.mark(0, "possessive", 2)

    if word.endswith("'s") and look_up(word[:-2]).tag == "NN" and word[:-2] not in ("let", "everyone", "someone"):
        yield 5, lambda: site.replace("possessive", inflection.other_number(word[:-2]))
    elif is_noun and word.endswith("s") and site[1].gap == "' ":
        yield 6, drop_apostrophe
    elif tag == "NNS" and word.endswith("s"):
        yield 0.15, lambda: site.replace("possessive", f"{inflection.other_number(word) or word}'s")


def _missing_and_extra(site: Site) -> Iterator[Error]:
    word, tag, before, choose = site[0].word, site[0].tag, site[-1], site.random.choice
    if word in ("the", "a", "an"):
        # A plural is often as good without "the", and the loss is then no error.
        yield (
            2.5 if word != "the" else 0.3 if "NNS" in (site[1].tag, site[2].tag) else 1.8,
            lambda: site.drop("missing-article", word != "the"),
        )
    if word in SMALL_WORDS and not site[0].opens:
        yield 0.5, lambda: site.drop("missing-word", SMALL_WORDS.index(word))
    if tag in ("NN", "NNS", "JJ") and (site[0].opens or before.tag[:2] in ("IN", "VB", "TO")):
        yield 0.6, lambda: site.add_before("extra-article", choose(["the", "the", inflection.indefinite_article(word)]))
    if site[0].gap == " ":
        extras = {
            "to": before.word in _MODALS,
            "more": tag == "JJR",
            choose(PREPOSITIONS): before.tag.startswith("VB") and tag in ("DT", "PRP$", "PRP", "NN", "NNS"),
            choose(["is", "are", "be"]): before.word in _SUBJECTS | _MODALS and tag.startswith("VB"),
            "it" if before.tag == "NN" else "they": before.tag in ("NN", "NNS") and tag in ("VBZ", "VBP", "MD"),
        }
        if fitting := [extra for extra, fits in extras.items() if fits]:
            yield 0.35, lambda: site.add_before("extra-word", choose(fitting))


def _wrong_boundaries(site: Site) -> Iterator[Error]:
    token = site[0]

    def join(gap: str, edit: str) -> None:
        token.gap, token.opens = gap, False
        if edit == "run-on" and not re.match(r"I\b", token.written) and token.tag != "NNP":
            token.written = token.word
        site.mark(0, edit, 0)

    def split(fragment: list[Token]) -> None:
        token.gap, token.opens, token.written = ". ", True, token.written[0].upper() + token.written[1:]
        token.touched = True
        for each in fragment:
            each.in_fragment = True

    if token.opens and token.gap == ". " and token.word not in ("and", "but", "so", "or", "because", "yet"):
        often = 2.5 if token.tag in ("PRP", "EX", "DT") or "'" in token.word else 0.7
        yield often, lambda: join(site.random.choice([" ", ", "]), "run-on")
    if not token.opens and (token.gap == ", " or token.word in _TAILS):
        earlier, rest = site.sentence(-1), site.sentence(1)
        if token.gap == ", " and earlier[0].word in _OPENERS and not any("," in each.gap for each in earlier[1:]):
            if token.tag != "CC" and token.word not in _TAILS:
                yield 5, lambda: join(" ", "comma")
                if earlier[0].word in _SUBORDINATORS and len(earlier) > 4:
                    yield 2, lambda: split(earlier)
        elif token.word in _TAILS and len(earlier) > 5 and len(rest) > 3 and not any("," in t.gap for t in rest[1:]):
            starts_clause = token.gap == ", " or token.word in ("because", "when", "while") or site[1].word == "as"
            yield 4 * starts_clause, lambda: split(rest)


def _slips_left_to_rules(site: Site) -> Iterator[Error]:
    """The network must learn to pass over these, and not to blame their neighbours."""
    word, at = site[0].word, site.random.randrange(max(len(site[0].word) - 1, 1))
    if len(word) > 4:
        vowel = site.random.choice("aeiou")
        middles = [word[at + 1], word[at + 1] + word[at], word[at] * 2 + word[at + 1], word[at] + vowel]
        yield 0.5, lambda: site.write(word[:at] + site.random.choice(middles) + word[at + 2 :])
    if word.endswith("n't"):
        yield 1, lambda: site.write(word.replace("'", ""))
    if site[0].opens or word == "i":
        yield 0.4, lambda: setattr(site[0], "written", word)


_SOURCES = (_wrong_words, _wrong_verbs, _wrong_nouns, _missing_and_extra, _wrong_boundaries, _slips_left_to_rules)
_STRESS = {_wrong_boundaries: 3, _wrong_verbs: 1.3, _wrong_words: 1.2, _missing_and_extra: 0.8}
"""For a second copy of the writing, with more of the errors that are hardest to learn."""


def with_errors(text: str, rate: float, chance: random.Random, stressed: bool) -> list[Token]:
    """`rate` is about the share of words that go wrong. Joined with their gaps, the tokens are the new text."""
    tokens = _tokens(text.replace("’", "'"))
    for at in range(1, len(tokens) - 2):
        site = Site(tokens, at, chance)
        if site[0].touched or site[0].tag in ("NNP", "CD", "UNK"):
            continue
        draw = chance.random() / rate
        errors = ((source, *error) for source in _SOURCES for error in source(site))
        for source, weight, make in errors if draw < (16 if stressed else 9) else ():
            if (draw := draw - weight * (_STRESS.get(source, 1) if stressed else 1)) < 0:
                make()
                break
    return tokens


def _tokens(text: str) -> list[Token]:
    whole = analysed(text)
    openings = {whole.words_in(sentence)[0] for sentence in whole.sentences if whole.words_in(sentence)}
    tokens, end = [], 0
    for number, (word, place) in enumerate(zip(whole.words, whole.word_places, strict=True)):
        is_name = whole[place][0].isupper() and number not in openings and not re.match(r"i\b", word)
        tag = "NNP" if is_name else "PRP" if word == "i" else look_up(word).tag
        tokens.append(Token(text[end : place.start], whole[place], tag, number in openings))
        end = place.end
    return [*tokens, Token(text[end:], "", "", True)]
