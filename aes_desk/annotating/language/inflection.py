"""The other forms of a word, by rule and checked against the dictionary. Words are in lower case."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from aes_desk.text.dictionary import is_word, rarity

_IRREGULAR_VERBS = """become became become, begin began begun, bend bent bent, bite bit bitten, blow blew blown,
break broke broken, bring brought brought, build built built, buy bought bought, catch caught caught,
choose chose chosen, come came come, cost cost cost, cut cut cut, deal dealt dealt, dig dug dug, do did done,
draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed fed, feel felt felt,
fight fought fought, find found found, fly flew flown, forget forgot forgotten, forgive forgave forgiven,
freeze froze frozen, get got gotten, give gave given, go went gone, grow grew grown, hang hung hung, have had had,
hear heard heard, hide hid hidden, hit hit hit, hold held held, hurt hurt hurt, keep kept kept, know knew known,
lay laid laid, lead led led, leave left left, lend lent lent, let let let, lose lost lost, make made made,
mean meant meant, meet met met, overcome overcame overcome, pay paid paid, put put put, quit quit quit, read read read,
ride rode ridden, ring rang rung, rise rose risen, run ran run, say said said, see saw seen, seek sought sought,
sell sold sold, send sent sent, set set set, shake shook shaken, shoot shot shot, show showed shown, shut shut shut,
sing sang sung, sink sank sunk, sit sat sat, sleep slept slept, slide slid slid, speak spoke spoken, spend spent spent,
spread spread spread, stand stood stood, steal stole stolen, stick stuck stuck, strike struck struck, swim swam swum,
swing swung swung, take took taken, teach taught taught, tear tore torn, tell told told, think thought thought,
throw threw thrown, understand understood understood, wake woke woken, wear wore worn, win won won,
write wrote written"""
_IRREGULAR_PLURALS = """child children, man men, woman women, person people, life lives, wife wives, knife knives,
leaf leaves, half halves, shelf shelves, wolf wolves, foot feet, tooth teeth, mouse mice, this these, that those"""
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


_PASTS = {base: (past, participle) for base, past, participle in _table(_IRREGULAR_VERBS)}
_BASES = {form: base for base, forms in _PASTS.items() for form in forms} | {"has": "have"}
_NUMBERS, _PERSONS = _both_ways(_IRREGULAR_PLURALS), _both_ways(_AGREEING)
_PLURALS = {one: many for one, many in _table(_IRREGULAR_PLURALS) if not one.startswith("th")}
_BE = Verb("be", "being", "", "been")
_ENDINGS = [[ending.strip(":") for ending in pair] for pair in _table(_DERIVATIONS)]


def indefinite_article(word: str) -> str:
    return "an" if _SILENT_H.match(word) or (_VOWEL_SOUND.match(word) and not word.startswith(("eu", "ewe"))) else "a"


def other_number(noun: str) -> str:
    """The plural of a singular and the singular of a plural; empty if there is none."""
    return _NUMBERS.get(noun) or _without_s(noun) or _with_s(noun)


def other_person(word: str) -> str:
    """ "Goes" for "go" and "go" for "goes"; empty for any other form."""
    if word in _PERSONS or not (forms := verb(word)) or forms is _BE:
        return _PERSONS.get(word, "")
    return _with_s(word) if word == forms.base else forms.base if word == _with_s(forms.base) else ""


@lru_cache(maxsize=20_000)
def verb(word: str) -> Verb | None:
    """The verb of which `word` is a form."""
    if word in ("be", "being", "been", "is", "are", "am"):
        return _BE
    stem = re.sub("(ing|ed)$", "", word)
    guesses = [stem + "e", stem, stem[:-1], stem[:-1] + "y"] if stem != word else [_without_s(word)]
    bases = [word] if word in _PASTS else [_BASES[word]] if word in _BASES else [*sorted(guesses, key=rarity), word]
    for base in bases:
        if (forms := _conjugated(base)) and word in (*forms, _with_s(base), "has"):
            return forms
    return None


def regular_form_mended(word: str) -> str:
    """ "Taught" for "teached" and "children" for "childs"; empty for any other kind of word."""
    if word.endswith("ieing") and is_word(word[:-5] + "ying"):
        return word[:-5] + "ying"
    if word.endswith("ed"):
        stems = (word[:-2], word[:-1], *([word[:-3]] if word[-3:-2] == word[-4:-3] else []))
        return next((_PASTS[stem][0] for stem in stems if stem in _PASTS and len(stem) > 2), "")
    if word.endswith("ys") and rarity(word[:-1]) < 4:
        return _with_s(word[:-1])
    return _PLURALS.get(word[:-1], "") if word.endswith("s") else ""


@lru_cache(maxsize=20_000)
def related(word: str) -> tuple[str, ...]:
    """Other parts of speech from the same root, the commonest first: "success" and "successfully" for "successful"."""
    swaps = (swap for pair in _ENDINGS for swap in (pair, pair[::-1]))
    forms = {word.removesuffix(old) + new for old, new in swaps if word.endswith(old) and len(word) - len(old) >= 3}
    return tuple(sorted((form for form in forms if is_word(form) and rarity(form) < 4.1), key=rarity))


def _conjugated(base: str) -> Verb | None:
    if len(base) < 2 or not is_word(base):
        return None
    doubled = [base + base[-1]] if re.search("[^aeiou][aeiou][^aeiouwxy]$|quit$", base) else []
    stems = [*doubled, base] if len(base) <= 4 else [base, *doubled]
    ing = _first_word(re.sub("(?<=..[^e])e$|(?<=us)e$", "", stem) + "ing" for stem in stems)
    past = _first_word(re.sub("(?<=[^aeiou])y$", "i", stem.removesuffix("e")) + "ed" for stem in stems)
    forms = Verb(base, ing, *_PASTS.get(base, (past, past)))
    return forms if all(forms) else None


def _with_s(word: str) -> str:
    stem = re.sub("(?<=[^aeiou])y$", "ie", word)
    endings = ["es"] if re.search("([sxz]|[cs]h|^[gd]o)$", word) else ["es", "s"] if word.endswith("o") else ["s"]
    return _first_word(stem + ending for ending in endings)


def _without_s(word: str) -> str:
    guesses = (word[:-1], word[:-2], word[:-3] + "y") if word.endswith("s") and len(word) > 3 else ()
    return min((guess for guess in guesses if is_word(guess) and _with_s(guess) == word), key=rarity, default="")


def _first_word(guesses: Iterable[str]) -> str:
    return next(filter(is_word, guesses), "")
