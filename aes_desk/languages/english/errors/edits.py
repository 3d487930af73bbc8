"""The kinds of edit that the grammar network chooses between, each with the wordings that it can lead to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from aes_desk.languages.english.errors import inflection

_SOUND_ALIKE = """their there they're, your you're, its it's, to too two, then than, were where we're wear, know no now,
affect effect, affects effects, affected effected, lose loose, losing loosing, whether weather, our are, hear here,
through threw though thought, accept except expect, whose who's, write right, by buy, one won, new knew, quiet quite,
choose chose choice, of off, from form, life live, advice advise, believe belief, sense since, whole hole, which witch,
principal principle, brake break, brakes breaks, would wood, peace piece, passed past, allowed aloud, think thing,
thinks things, want won't, lets let's, week weak, wait weight, waste waist, see sea, meet meat, sight site cite,
seen scene, rode road, role roll, board bored, course coarse, lead led, lesson lessen, plain plane, breath breathe,
definitely defiantly, being begin, trying tying, does dose, with whit, college collage, tired tried,
safe save, feel fell fill, knows nose, patience patients, been bean, heard herd, great grate,
sure shore, there's theirs, worse worst, used use, bear bare, steal steel, fair fare, dessert desert, angel angle"""
PREPOSITIONS = ("in", "on", "at", "to", "for", "of", "with", "from", "about", "by")
SMALL_WORDS = ("to", "of", "in", "for", "on", "with", "is", "are", "be", "it")

_HOMOPHONES = {word: group for group in map(str.split, reversed(_SOUND_ALIKE.split(","))) for word in group}


class Action(Enum):
    REPLACE = auto()
    INSERT_BEFORE = auto()
    DELETE = auto()
    PUNCTUATE_BEFORE = auto()


@dataclass(frozen=True)
class WordEdit:
    name: str
    label: str
    action: Action
    slots: int
    options: Callable[[str], Sequence[str]]
    """For a word in lower case, what each slot would put in. Empty where a slot does not apply."""
    note: str


def _verb_forms(word: str) -> Sequence[str]:
    return inflection.verb(word) or ()


def _possessives(word: str) -> Sequence[str]:
    stem = word.removesuffix("'s")
    if stem != word:
        return [inflection.other_number(stem)]
    singular = inflection.other_number(word) if word.endswith("s") else ""
    return ["", f"{singular}'s", f"{word}'"] if singular else []


def _only(words: Sequence[str]) -> Callable[[str], Sequence[str]]:
    return lambda word: words if word in words else ()


_REPLACE, _INSERT, _DELETE, _PUNCTUATE = Action
# The network has one output for each slot, in this order, so a change here calls for training it again.
EDITS = (
    WordEdit(
        "homophone",
        "homophone",
        _REPLACE,
        4,
        lambda word: _HOMOPHONES.get(word, ()),
        "This word sounds or looks like the one you need.",
    ),
    WordEdit(
        "agreement",
        "agreement",
        _REPLACE,
        1,
        lambda word: [inflection.other_person(word)],
        "Make the verb match its subject: is it one, or more than one?",
    ),
    WordEdit("verb-form", "verb-form", _REPLACE, 4, _verb_forms, "This verb needs a different form here."),
    WordEdit(
        "plural",
        "plural",
        _REPLACE,
        1,
        lambda word: [inflection.other_number(word)],
        "Check whether this word should be singular or plural.",
    ),
    WordEdit(
        "possessive", "apostrophe", _REPLACE, 3, _possessives, "An apostrophe shows owning. A plain plural has none."
    ),
    WordEdit("word-form", "word-form", _REPLACE, 2, inflection.related, "A different form of this word fits here."),
    WordEdit(
        "preposition", "preposition", _REPLACE, 10, _only(PREPOSITIONS), "A different small word fits better here."
    ),
    WordEdit(
        "missing-article",
        "article",
        _INSERT,
        2,
        lambda word: ["the", inflection.indefinite_article(word)],
        "“A”, “an” or “the” is needed here.",
    ),
    WordEdit(
        "extra-article",
        "article",
        _DELETE,
        1,
        lambda word: [word] if word in ("a", "an", "the") else [],
        "You do not need “a”, “an” or “the” here.",
    ),
    WordEdit(
        "missing-word", "missing-word", _INSERT, 10, lambda word: SMALL_WORDS, "A small word seems to be missing."
    ),
    WordEdit("extra-word", "extra-word", _DELETE, 1, lambda word: [word], "There seems to be an extra word here."),
    WordEdit(
        "comma", "punctuation", _PUNCTUATE, 1, lambda word: ",", "Put a comma after the opening part of a sentence."
    ),
    WordEdit(
        "run-on", "run-on", _PUNCTUATE, 1, lambda word: ".", "Two sentences run together here. End the first one."
    ),
)
OUTPUTS = (None, *((edit.name, slot) for edit in EDITS for slot in range(edit.slots)))
"""None is for a word that is right."""


@cache
def outputs_of(edit: WordEdit) -> range:
    first = OUTPUTS.index((edit.name, 0))
    return range(first, first + edit.slots)
