"""How well two spellings of a name agree."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, permutations

_LONGEST_NAME = 200
_MOST_PERMUTED_WORDS = 5
_ALIKE = 0.8
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("'’‘`ʻʼ\u00ad\u200b\u200c\u200d", "")
)
SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})


class NameFit(IntEnum):
    NONE = 0
    SHARED_WORD = 1
    """Siblings, and most nicknames."""
    SPELLING = 2
    """A slip of the keyboard, or another student: Daniel and Daniela."""
    SHORTENED = 3
    """Dan for Daniel, or for his sister Daniela."""
    PART = 4
    """Nothing conflicts, but something is missing: a first name alone, an initial, half of a surname."""
    MIDDLE_NAME = 5
    SAME = 6


@dataclass(frozen=True)
class Name:
    written: str
    words: tuple[str, ...]
    """Without case or accents, and with given names first where the order is known."""
    middle: frozenset[int]
    """The places of the words that can be left out without making it another name."""
    suffix: str


def name_words(text: str) -> list[str]:
    """Runs of letters or of digits. Only Latin, Greek and Cyrillic accents go: other scripts' marks are vowels."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.replace("´", ""))).casefold()
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in plain.translate(_PLAIN_LETTERS))
    return re.findall(r"\d+|[^\s\d]+", "".join(kept))


def run_together(text: str) -> str:
    return "".join(name_words(text))


@lru_cache(maxsize=65_536)
def parse_name(written: str, surname: str = "") -> Name:
    written = written[:_LONGEST_NAME]
    # "Robert (Bob) Smith" is Robert Smith, wherever the other name stands.
    text = re.sub(r'\([^()\d]*\)|["“][^"“”]*["”]', " ", written)
    text = text if len(name_words(text)) > 1 else written
    pieces = re.findall(r"[^\s,]+|,", text)
    suffixes = [piece for piece in pieces[1:] if piece.rstrip(".").casefold() in _SUFFIXES and len(pieces) > 2]
    last, comma, first = " ".join(piece for piece in pieces if piece not in suffixes).strip(", ").partition(",")
    family = len(name_words(last if comma else surname))
    words: list[str] = []
    middle = set()
    for piece in f"{first} {last}".split():
        own = name_words(piece)
        if len(own) == 1 and not own[0].isdigit():
            middle.add(len(words))
        words += own
    middle &= set(range(1, len(words) - max(family, 1)))
    return Name(written, tuple(words), frozenset(middle), run_together("".join(suffixes)))


@lru_cache(maxsize=65_536)
def fit(one: Name, other: Name) -> NameFit:
    if not one.words or not other.words:
        return NameFit.NONE
    numbers = [{word.lstrip("0") for word in name.words if word.isdigit()} for name in (one, other)]
    if all(numbers) and numbers[0] != numbers[1]:  # Student 31 is no slip for Student 01.
        return NameFit.NONE if set(one.words).isdisjoint(other.words) else NameFit.SHARED_WORD
    found = _fit_of_words(*sorted((one, other), key=lambda name: (len(name.words), len("".join(name.words)))))
    if one.suffix != other.suffix:
        return min(found, NameFit.SPELLING if one.suffix and other.suffix else NameFit.PART)
    return found


def _fit_of_words(shorter: Name, longer: Name) -> NameFit:
    ours, theirs = shorter.words, longer.words
    if ours in _orders(theirs):
        return NameFit.SAME
    if any(_joins(ours, order) for order in _orders(theirs)):
        # Canvas writes "lina" for Li Na, but someone who writes "Lina" has more likely left out a surname.
        return NameFit.PART if len(ours) == 1 and shorter.written.istitle() else NameFit.SAME
    if _differ_in_middle(shorter, longer):
        return NameFit.MIDDLE_NAME
    if sorted(ours) == sorted(theirs):
        return NameFit.SPELLING  # García López is not López García.
    if _is_part(ours, theirs) or _is_transcribed(shorter, longer) or _is_transcribed(longer, shorter):
        return NameFit.PART
    if len(ours) > 1 and _pair_off(ours, theirs, longest_stub=_LONGEST_NAME):
        return NameFit.SHORTENED
    if _spelled_alike(shorter, longer):
        return NameFit.SPELLING
    return NameFit.SHARED_WORD if any(len(word) > 1 and word in theirs for word in ours) else NameFit.NONE


def _orders(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The surname may come first or last."""
    return [words[::-1], *(words[at:] + words[:at] for at in range(len(words)))]


def _joins(fewer: tuple[str, ...], more: tuple[str, ...]) -> bool:
    """Whether only spaces were left out, as in Delacruz. Li Nan and Lin An have a space in different places."""
    return "".join(fewer) == "".join(more) and set(accumulate(map(len, fewer))) <= set(accumulate(map(len, more)))


def _differ_in_middle(shorter: Name, longer: Name) -> bool:
    ours, theirs = (
        tuple(word for at, word in enumerate(name.words) if at not in name.middle) for name in (shorter, longer)
    )
    our_middle, their_middle = (tuple(name.words[at] for at in sorted(name.middle)) for name in (shorter, longer))
    return shorter.words in _orders(theirs) or (ours == theirs and _pair_off(our_middle, their_middle))


def _pair_off(ours: tuple[str, ...], theirs: tuple[str, ...], longest_stub: int = 1) -> bool:
    """Whether each of our words has one of theirs to itself: the same, or one of the two cut short."""
    left = list(theirs)
    for word in sorted(ours, key=lambda word: (word not in theirs, -len(word))):
        partner = word if word in left else next((other for other in left if _is_cut(word, other, longest_stub)), None)
        if partner is None:
            return False
        left.remove(partner)
    return True


def _is_cut(one: str, other: str, longest_stub: int) -> bool:
    stub, whole = sorted((one, other), key=len)
    # A letter or two more make another name: Paul and Paula.
    shortens = len(stub) == 1 or len(whole) - len(stub) > 2
    return whole.startswith(stub) and len(stub) <= longest_stub and shortens and not stub.isdigit()


def _is_part(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    if len(ours) > 1 or len(theirs) > _MOST_PERMUTED_WORDS:
        return _pair_off(ours, theirs)
    # One word may be a part of the name, several parts run together, initials or a login such as "rvega".
    joined = {"".join(some) for size in range(1, len(theirs) + 1) for some in permutations(theirs, size)}
    return ours[0] in joined | {theirs[0][0] + theirs[-1], theirs[0][0] + theirs[-1][0]}


def _is_transcribed(plain: Name, accented: Name) -> bool:
    """Mueller for Müller, or a file name from which the accented letters were dropped."""
    if accented.written.isascii():
        return False
    composed = unicodedata.normalize("NFC", accented.written).lower()
    forms = (composed.translate(SPELLED_OUT), composed.encode("ascii", "ignore").decode())
    return any(_joins(plain.words, order) for form in forms for order in _orders(parse_name(form).words))


def _spelled_alike(one: Name, other: Name) -> bool:
    ours, theirs = "".join(one.words), "".join(other.words)
    # Most pairs have too few letters in common for any order of words to be worth comparing.
    if 2 * sum(min(ours.count(letter), theirs.count(letter)) for letter in set(ours)) < _ALIKE * len(ours + theirs):
        return False
    return any(SequenceMatcher(None, ours, "".join(order)).ratio() >= _ALIKE for order in _orders(other.words))
