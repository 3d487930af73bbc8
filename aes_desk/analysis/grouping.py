"""Short answers that say the same thing: the same words in the same order, but for fillers, endings and slips.

Sentence vectors are not used: they put "mitosis" beside "meiosis", and made the corpora's groups less pure.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from aes_desk.languages.known import is_no_answer, language_of
from aes_desk.languages.vocabulary import Vocabulary
from aes_desk.text.tokens import fold

# A sign counts as a word, but for a hyphen within one and the marks that only part clauses.
_TOKEN = re.compile(r"""\d*[.,:]?\d+[\w!'"]*|\w+(?:'\w+)*|(?<![^\W\d]{2})-|-(?![^\W\d])|[^\w\s.,;:!?"'-]""")
_POWER = re.compile("[⁰¹²³⁴-⁹⁻]+")
_LONGEST_WORDS, _LONGEST_SYMBOL, _SHORTEST_MISSPELT = 40, 4, 5
_COMMON = 2.5
_NOT = "not"

_Words = tuple[str, ...]


def answer_groups(answers: Sequence[str], question: str = "", language_code: str = "") -> list[list[int]]:
    """Indices, in the order of each group's first. Blanks and "I don't know" are one group."""
    language = language_of(answers, language_code)
    tokens = [_TOKEN.findall(fold(_POWER.sub(r"^\g<0>", answer))) for answer in answers]
    spelling = _corrections((word.lower() for own in tokens for word in own), language)
    turning = re.split(r"[\s,/]+", f"{language.lists.negations} {language.lists.opposites}".strip())
    asked = _telling(_TOKEN.findall(fold(question)), {}, language)
    # What only repeats the question may be left out, unless it could turn the answer round, or that is not known.
    optional = {word for word in asked if len(word) > 2 and word.isalpha() and language.lists.negations}
    optional -= {_plain(word, language) for word in turning if word} | {_NOT}
    groups: list[list[int]] = []
    buckets: dict[object, list[tuple[set[_Words], list[int]]]] = defaultdict(list)
    for at, (answer, own) in enumerate(zip(answers, tokens, strict=True)):
        said = () if is_no_answer(answer) else _telling(own, spelling, language) or (fold(answer),)
        core = tuple(word for word in said if word not in optional) or said
        bucket = buckets[core if len(own) <= _LONGEST_WORDS else at]
        found = next((each for each in bucket if all(_is_part(said, other) for other in each[0])), None)
        if found is None:
            bucket.append(found := (set(), []))
            groups.append(found[1])
        found[0].add(said)
        found[1].append(at)
    return groups


def _telling(tokens: Sequence[str], spelling: dict[str, str], language: Vocabulary) -> _Words:
    fillers, negations = language.lists.fillers.split(), language.lists.negations.split()
    found = []
    for at, token in enumerate(tokens):
        word = spelling.get(token.lower(), token.lower())
        entry, following = language.look_up(word), tokens[at + 1].lower() if at + 1 < len(tokens) else ""
        # Bulb A, the alleles Tt and TT, and the formulae CO and Co.
        is_letter = len(word) == 1 and ((at and token.isupper()) or not language.look_up(following or word).is_content)
        is_common = entry.is_known and (len(word) > 2 or (entry.rarity is not None and entry.rarity < _COMMON))
        has_case = len(word) <= _LONGEST_SYMBOL and word.isalpha() and not (is_common and token[1:] == word[1:])
        if is_letter:
            found.append(word if at else token)
        elif has_case and len(word) > 1 and word not in negations and token.lower() == word:
            found.append(token)
        elif word in negations:
            found.append(_NOT if "'" in word or word.endswith("nt") else word)
        elif word not in fillers or not following:
            found.append(word if word in fillers else _plain(word, language))
    return tuple(found)


def _plain(word: str, language: Vocabulary) -> str:
    """Without the ending of a plural or the present tense. Other endings matter: oxidised and oxidising."""
    entry = language.look_up(word)
    shorter = (word[:-cut] for cut in (1, 2) if entry.tag in ("NNS", "VBZ"))
    return next((each for each in shorter if language.look_up(each).stem == entry.stem), word)


def _corrections(words: Iterable[str], language: Vocabulary) -> dict[str, str]:
    """For a misspelling, the one word of the class that has a letter more or fewer, or two the other way round.

    A changed letter makes another word too often: ethane and ethene. So does a first letter: abiotic and biotic.
    """
    long = {word for word in words if len(word) >= _SHORTEST_MISSPELT and word.isalpha()}
    misspelt, meant = set(filter(language.is_misspelt, long)), defaultdict(set)
    for word in long - misspelt:
        for at in range(1, len(word) - 1):
            start, letter, rest = word[:at], word[at], word[at + 1 :]
            for slip in (start + rest, start + letter + letter + rest, start + rest[0] + letter + rest[1:]):
                meant[slip].add(word)
    return {word: min(meant[word]) for word in misspelt if len(meant[word]) == 1}


def _is_part(one: _Words, other: _Words) -> bool:
    """Whether the longer has the shorter's words in their order."""
    shorter, longer = sorted((one, other), key=len)
    rest = iter(longer)
    return all(word in rest for word in shorter)
