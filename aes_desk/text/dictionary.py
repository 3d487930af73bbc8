"""Which words are English, in American or British spelling."""

import re
from functools import cache, lru_cache

from aes_desk.support.bundled import RESOURCES
from aes_desk.text.lexicon import look_up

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
_BRITISH = {"or": "our", "el": "ell"}
_AMERICAN = re.compile(r"(?<=\w{3})(?:or(?=(?:s|ed|ing|ites?|abl[ey]|ful|hoods?|al)?$)|el(?=(?:ed|ing|[eo]rs?)$))")


def is_word(word: str) -> bool:
    """Letter case counts: "Paris" is a word and "paris" is not."""
    return word in _words()


@lru_cache(maxsize=50_000)
def rarity(word: str) -> float:
    """log10 of the rank by frequency of a word in lower case: 0 for "the", and 9 for one that has no rank."""
    british = _AMERICAN.sub(lambda part: _BRITISH[part[0]], word) if is_word(word) else word
    ranked = (look_up(each).rarity for each in (word, british) if each)
    return min((each for each in ranked if each is not None), default=9)


def as_american(word: str) -> str:
    """The table of frequencies has some words only in their British spelling."""
    for american, british in _BRITISH.items():
        other = word.replace(british, american)
        if (
            len(word) > 5
            and other != word
            and is_word(other)
            and _AMERICAN.search(other)
            and not word.startswith(british, 1)
        ):
            return other
    return word


@cache
def _words() -> frozenset[str]:
    return frozenset([*WORDS_FILE.read_text("utf-8").split(), *_NEWER.split()])
