"""Where a student's name stands as a name, in a heading or a signature."""

import re
from itertools import permutations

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
