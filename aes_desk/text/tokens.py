"""Words, quotations and names, the same whichever format an essay came in."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

# Accents, vowel signs and joiners, which \w leaves out, in the scripts from Latin to Sinhala.
_SIGNS = "".join(c for c in map(chr, range(0x300, 0xE00)) if unicodedata.category(c)[0] == "M") + "\u200c\u200d"
_WITHOUT_SIGNS = dict.fromkeys(map(ord, _SIGNS))
# The @ and digits keep an anonymised name such as @CAPS1 in one piece.
WORD = re.compile(rf"@?\w[\w{_SIGNS}]*(?:['’]\w+)*")

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛`´′", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
)


def fold(text: str) -> str:
    """One line with plain quotes, dashes and spaces and no ligatures. Letter case is kept."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN_MARKS))
    return " ".join(text.split())


# Several features and flags read each essay of a class in turn.
@lru_cache(maxsize=512)
def words(folded: str) -> tuple[str, ...]:
    return tuple(map(str.lower, WORD.findall(folded)))


def is_lettered(word: str) -> bool:
    return word.isalpha() or word.translate(_WITHOUT_SIGNS).isalpha()


def fingerprint(text: str) -> str:
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=12).hexdigest()


QUOTATION = re.compile(
    r"""“[^“”\n]{1,900}[”"]
    |„[^„“”"\n]{1,900}[“”"]|«[^«»\n]{1,900}»|»[^«»\n]{1,900}«
    |(?<!\w)"(?=\S)[^"“”\n]{1,900}["”](?!\w)
    |(?<![\w.,!?])['‘](?=\w)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,400}(?<=\S)['’](?!\w)""",
    re.VERBOSE,
)


NAME_WORD = re.compile(r"[^\W_]+")
HEADING_WORDS = 12


def name_in_heading(line: str, name: str) -> set[str]:
    """The line's words, case-folded, that are the name. In a sentence they may be ordinary: "Will Young"."""
    words, name_words = NAME_WORD.findall(line.casefold()), set(NAME_WORD.findall(name.casefold()))
    if len(words) > HEADING_WORDS:
        return set()
    # Canvas runs a student's names together in the names of its files.
    joined = (set(pair) for pair in permutations(words, 2) if {"".join(pair)} == name_words)
    found = name_words if name_words <= set(words) else next(joined, set())
    return set() if line.endswith((".", "!", "?")) and set(words) != found else found


def grading_order(texts: Sequence[str]) -> list[int]:
    """A random order drawn from the texts themselves, with empty essays last.

    Any prefix is a fair sample of the class, so the estimates stay unbiased. Neither the order of the rows nor a late
    essay reshuffles it.
    """
    return sorted(range(len(texts)), key=lambda essay: (not WORD.search(texts[essay]), fingerprint(texts[essay])))
