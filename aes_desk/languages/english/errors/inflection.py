"""The other forms of a word, from LemmInflect's tables and checked against the dictionary. Words are in lower case."""

import re
from functools import lru_cache
from typing import NamedTuple

from lemminflect import getAllInflections, getAllLemmas

from aes_desk.languages.english.dictionary import is_well_spelt, is_word, rarity

_PLURALS = "person people, this these, that those"
_AGREEING = "is are, was were, has have, does do, isn't aren't, wasn't weren't, hasn't haven't, doesn't don't"
_DERIVATIONS = ": ly, le ly, y ily, ic ically, ent ence, ant ance, : ful, : al, : y, e y, : ness, y iness, : ment, "
_DERIVATIONS += "e ion, : ion, e ation, : ation, ic y, ous on, ble bility, : ty, e ive, : ive"
_SILENT_H = re.compile("h(our|onest|onou?r|eir)")
_VOWEL_SOUND = re.compile(r"[aei]|o(?!n[ec]\b|nce)|u(?!ni[^nmd]|nid[i]|nan[i]|[bfklrst][aeiou]|kr)")


class Verb(NamedTuple):
    base: str
    ing: str
    past: str
    participle: str


def _table(entries: str) -> list[list[str]]:
    return [entry.split() for entry in entries.split(",")]


def _both_ways(entries: str) -> dict[str, str]:
    return {one: other for pair in _table(entries) for one, other in (pair, pair[::-1])}


_NUMBERS, _PERSONS = _both_ways(_PLURALS), _both_ways(_AGREEING)
_BE = Verb("be", "being", "", "been")
_ENDINGS = [[ending.strip(":") for ending in pair] for pair in _table(_DERIVATIONS)]


def indefinite_article(word: str) -> str:
    return "an" if _SILENT_H.match(word) or (_VOWEL_SOUND.match(word) and not word.startswith(("eu", "ewe"))) else "a"


def can_be(word: str, *tags: str) -> bool:
    """Whether the word is some word's form with one of these Penn Treebank tags."""
    return any(word in _forms(base).get(tag, ()) for base in _bases(word) for tag in tags)


def other_number(noun: str) -> str:
    """The plural of a singular and the singular of a plural; empty if there is none."""
    singulars = (base for base in _bases(noun) if base != noun and noun in _forms(base).get("NNS", ()))
    plurals = (form for form in _forms(noun).get("NNS", ()) if form != noun)
    return _NUMBERS.get(noun) or next(singulars, "") or next(plurals, "")


def other_person(word: str) -> str:
    """ "Goes" for "go" and "go" for "goes"; empty for any other form."""
    if word in _PERSONS or not (forms := verb(word)) or forms is _BE:
        return _PERSONS.get(word, "")
    third = _form(forms.base, "VBZ")
    return {forms.base: third, third: forms.base}.get(word, "")


def with_s(word: str) -> str:
    """What a writer means who adds a bare "s": "boxes", "tries", "children" or "sheep"; else empty."""
    return _form(word, "VBZ") or _form(word, "NNS") or (word if can_be(word, "NNS") else "")


def verb(word: str) -> Verb | None:
    """The verb of which `word` is a form."""
    if word in ("be", "being", "been", "is", "are", "am"):
        return _BE
    for base in _bases(word):
        forms = Verb(base, _form(base, "VBG"), _form(base, "VBD"), _form(base, "VBN") or _form(base, "VBD"))
        if all(forms) and base != "be" and word in (*forms, _form(base, "VBZ")):
            return forms
    return None


def verb_with_wrong_past(word: str) -> Verb | None:
    """The irregular verb behind "teached", "runned" or "tooked"."""
    stems = (word[:-1], word[:-2], *([word[:-3]] if word[-3:-2] == word[-4:-3] else [])) if word.endswith("ed") else ()
    verbs = (verb(stem) for stem in stems if rarity(stem) < 4.3)
    return next(
        (
            each
            for each in verbs
            if each
            and each.past
            and not each.past.endswith(each.base[-1] + "ed")
            and not each.past.endswith(("ied", each.base + "d"))
        ),
        None,
    )


@lru_cache(maxsize=20_000)
def related(word: str) -> tuple[str, ...]:
    """Other parts of speech from the same root, the commonest first: "success" and "successfully" for "successful"."""
    swaps = (swap for pair in _ENDINGS for swap in (pair, pair[::-1]))
    forms = {word.removesuffix(old) + new for old, new in swaps if word.endswith(old) and len(word) - len(old) >= 3}
    return tuple(sorted((form for form in forms if is_word(form) and rarity(form) < 4.1), key=rarity))


@lru_cache(maxsize=20_000)
def _bases(word: str) -> list[str]:
    """The commonest first."""
    return sorted({base for bases in getAllLemmas(word).values() for base in bases}, key=lambda b: (rarity(b), b))


@lru_cache(maxsize=20_000)
def _forms(base: str) -> dict[str, list[str]]:
    """By tag. The tables have some forms that are no words, such as "informations"."""
    tables = getAllInflections(base).items()
    return {tag: [form for form in forms if is_word(form) and is_well_spelt(form)] for tag, forms in tables}


def _form(base: str, tag: str) -> str:
    forms = _forms(base).get(tag, [])
    # Of two participles, such as "waked" and "woken", the commoner is the standard one.
    return min(forms, key=rarity, default="") if tag == "VBN" else next(iter(forms), "")
