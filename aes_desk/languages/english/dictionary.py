"""Which words are well spelt, in American or British English, and how common they are.

SCOWL's lists have the words of print. For the rest, such as "iftar" and "ligase", wordfreq shows what people write. It
has their misspellings too, and those are known by being far rarer than a word that is one slip away.
"""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from string import ascii_lowercase

from aes_desk.support.folders import RESOURCES

WORDS_FILE = RESOURCES / "scowl" / "words.txt"

_NEWER = """airpods chromebook chromebooks ipods snapchat tiktok instagram facebook netflix
al app apps bestie cafe cafes carpool carpooling chatbot chatbots cliche cliched cliches covid
cyberbullied cyberbullies cyberbullying decor driverless dvd dvds ebook ebooks eco edtech emoji emojis entree esports
et etc extracurriculars facetime fiance fiancee ft gamer gamers gonna google gotta gpa gps handedly homeschool
homeschooled homeschooler homeschoolers homeschooling influencer influencers ipad ipads iphone iphones ipod jalapeno
kg kinda km lbs livestream livestreams lockdown lockdowns meme memes mindset mindsets mph multitask ok pc pcs pg
pinata pinatas podcast podcasts pp pre rideshare ridesharing schooler schoolers selfie selfies sexting skillset
smartphone smartphones smartwatch suv suvs texted texter texters texting th tv tvs unfollow vape vapes vaping
videogame videogames vlog vlogs vs walkability walkable wanna wellbeing wifi youtube"""
_SLIPS = """wether minuets dieing informations advices equipments studding sais lability alway ect ment arnt dident apon
theirselves occurance publically wreckless sensored rong"""
"""A large dictionary has these, or many write them, but in a child's essay they are slips."""
_CLITIC = re.compile("(?:n't|'(?:s|re|ve|ll|d|m))$")
_ENDING = re.compile("(?:e?s|e?d|ing?|ly|ness|full?)$")
_VOWELS, _FOREIGN_ENDS = "aeiouy", "aiou"
_ALIKE = ("cs", "ck", "sz", "gj", "st", "mn", "dt", "fv")
_SOUNDS = {
    "^kn|^gn": "n",
    "^wr": "r",
    "^wh": "w",
    "^ps": "s",
    "mb$": "m",
    "ph": "f",
    "sch": "sk",
    "(?<=[aeiou])gh": "",
    "[tsc]i(?=[aou])|t?ch|sh": "S",
    "d?g(?=[eiy])": "j",
    "c(?=[eiy])|z": "s",
    "x": "ks",
    "[cq]": "k",
    "^[aeiou]": "A",
    "(?<=.)[aeiouyw]": "",
}
_SOUND = re.compile("|".join(f"({pattern})" for pattern in _SOUNDS))
_SPOKEN = tuple(_SOUNDS.values())
_DOUBLED = re.compile(r"(.)(?=\1)")
_COMMON_WORDS = 20_000

EASY_SLIP, _LIKELY_SLIP, _ODD_SLIP = 1.6, 2.4, 3.4
"""How much rarer than its word a misspelling of five letters is at the least, in powers of ten."""
_A_LETTER, _FAMILIAR, _JOINED = 0.3, 4.0, 11.2


def is_word(word: str) -> bool:
    """Whether the lists have it. Letter case counts: "Paris" is a word and "paris" is not."""
    return word in _words()


@lru_cache(maxsize=200_000)
def is_well_spelt(word: str) -> bool:
    """Whether a word, as written or in lower case, is listed or in real use. A missing capital is no misspelling."""
    word = word.replace("’", "'")
    lower = word.lower()
    if lower in _SLIPS.split():
        return False
    if is_word(word) or is_word(lower) or (is_word(word.title()) and frequency(lower) > _FAMILIAR - 0.5):
        return True
    if (stem := _CLITIC.sub("", word)) != word:
        return bool(stem) and is_well_spelt(stem)
    if not word.isascii():  # Nobody adds an accent by a slip.
        bare = "".join(each for each in unicodedata.normalize("NFD", lower) if not unicodedata.combining(each))
        return bool(frequency(lower) or frequency(bare) or is_word(bare))
    return bool(frequency(lower)) and not _is_misspelling(lower)


def frequency(word: str) -> float:
    """log10 of the uses of a word in lower case in a billion words (its Zipf value), or 0 if it has under ten."""
    return math.log10(_frequencies().get(word, 1e-9) * 1e9)


def rarity(word: str) -> float:
    """log10 of the rank by frequency of a listed word in lower case: 0 for "the", and 9 for one that has no rank."""
    return math.log10(_ranks().get(word, 1e9))


def common_words() -> list[str]:
    """In lower case, the commonest first."""
    return list(_ranks())[:_COMMON_WORDS]


@cache
def dialects() -> tuple[frozenset[str], ...]:
    """The spellings that are only American, and those that are only British."""
    return tuple(frozenset(WORDS_FILE.with_stem(name).read_text("utf-8").split()) for name in ("american", "british"))


def sound(word: str) -> str:
    """The consonants as they are spoken: "sooside" and "suicide" are both "sd"."""
    return undoubled(_SOUND.sub(lambda match: _SPOKEN[(match.lastindex or 1) - 1], word))


def undoubled(word: str) -> str:
    return _DOUBLED.sub("", word)


def sounding_like(word: str) -> list[str]:
    """Common words, the commonest first."""
    return _index(sound).get(sound(word), [])


def one_slip_away(word: str) -> Iterator[tuple[str, float]]:
    """The ranked words that one slip would turn into `word`, each with how unusual a slip that is."""
    ranks = _ranks()
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        if (other := head + tail[1:2] + tail[:1] + tail[2:]) != word and other in ranks:
            yield other, EASY_SLIP
        for written, rest in {"": tail, tail[:1]: tail[1:]}.items():
            for meant in ("", *ascii_lowercase):
                if (other := f"{head}{meant}{rest}") in ranks and meant != written:
                    yield other, _slip(head, written, meant, rest)


def _slip(head: str, written: str, meant: str, tail: str) -> float:
    """Either of the two letters may be empty."""
    letters = written + meant
    if letters in (head[-1:], tail[:1]):
        return EASY_SLIP
    if not head or (not tail and (head + written)[-1] in _FOREIGN_ENDS):
        return _ODD_SLIP + 0.5
    if set(letters) <= set(_VOWELS):
        # The first vowel is mostly the stressed one, which is heard clearly.
        return EASY_SLIP if set(head) & set(_VOWELS) or (len(letters) == 1 and tail[:1] in _VOWELS) else _LIKELY_SLIP
    return _LIKELY_SLIP if not written or letters in _ALIKE or letters[::-1] in _ALIKE else _ODD_SLIP


def _is_misspelling(word: str) -> bool:
    own, cuts = frequency(word), [(word[:at], word[at:]) for at in range(1, len(word))]
    if any(frequency(f"{head}'{tail}") > own for head, tail in [*cuts[-2:], (word, "t")]):
        return True
    for head, tail in cuts:
        if len(head) > 2 and is_word(head) and frequency(head) > max(_FAMILIAR, own + 1.5) and _ENDING.match(tail):
            return True
        parts = sorted(map(frequency, (head, tail)))
        if len(tail) > 1 and (len(head) > 1 or head == "a") and parts[0] > _FAMILIAR + 1 and sum(parts) > _JOINED:
            return True
    slips = [*one_slip_away(word), (word.replace("fs", "ves"), EASY_SLIP)]
    if word[-1] not in _FOREIGN_ENDS and len(word) > 4:
        slips += [(other, _ODD_SLIP) for other in sounding_like(word) if len(sound(word)) > 3 or len(word) > 7]
        slips += [(other, _LIKELY_SLIP) for other in _index(_letters).get(_letters(word), ())]
    # The longer a word, the less likely it is to resemble another by chance.
    ease = _A_LETTER * max(len(word) - 5, 0)
    return any(frequency(other) - own > max(slip - ease, 0.5) for other, slip in slips)


def _letters(word: str) -> str:
    """The same for "tommorow" and "tomorrow", and for "tounge" and "tongue"."""
    return word[0] + "".join(sorted(set(word)))


@cache
def _words() -> frozenset[str]:
    return frozenset([*WORDS_FILE.read_text("utf-8").split(), *_NEWER.split()])


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict  # Slow to import.

    return get_frequency_dict("en", "large")


@cache
def _ranks() -> dict[str, int]:
    listed = {word.lower() for word in _words()}
    return {word: rank for rank, word in enumerate(filter(listed.__contains__, _frequencies()), start=1)}


@cache
def _index(key: Callable[[str], str]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for word in common_words():
        index[key(word.replace("'", ""))].append(word)
    return {each: words[:12] for each, words in index.items()}
