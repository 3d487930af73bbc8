"""Words and sentences, the same whichever format an essay came in."""

import hashlib
import re
import unicodedata
from functools import lru_cache

# The @ and digits keep an anonymised name such as @CAPS1 in one piece.
WORD = re.compile(r"@?\w+(?:['’]\w+)*")

_SENTENCE_END = re.compile(r"(?<=[.!?])[\"')]*\s+|(?<=[a-z][.!?])(?=[A-Z])|(?<=\s[.!?])(?=[A-Za-z])")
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


def sentences(folded: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(folded) if WORD.search(sentence)]


def fingerprint(text: str) -> str:
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=12).hexdigest()
