"""Sentences that a stock remark should not hand back to a child, or show to their class."""

import re

_COARSE = re.compile(
    r"\b(?:\w*(?:fuck|shit|bitch)\w*|ass(?:holes?)?|damn\w*|crap\w*|dick\w{0,4}|bastards?|sluts?|whores?|cunts?|piss\w*"
    r"|nigg\w+|fag(?:got)?s?|retard\w*|stupid\w*|idiots?|dumb|sucks?|porn\w*)\b",
    re.IGNORECASE,
)
_PAINFUL = re.compile(
    r"\b(?:die[ds]|dying|dead|death|passed away|funeral|cancer|divorc\w+|depress\w+|suicid\w+|abus(?:ed?|ive)|raped?"
    r"|jail|prison|overdos\w+|drunk|drugs|alcoholic|bull(?:ied|ying|ies)|homeless|foster|deported|killed|murdered)\b",
    re.IGNORECASE,
)
_OWN_LIFE = re.compile(
    r"\b(?:my|our) (?!opinion|view|point|reason)|\b(?:I|we) (?:was|were|had|got|felt)\b|\bme\b", re.I
)
_GIVES_UP = re.compile(
    r"\b(?:idk|I (?:really )?(?:do|did)\W?(?:nt|n\Wt|not) (?:know|get|understand|read|care))\b", re.I
)
LEANS = re.compile(r"(and|but|or|so|like|such|because|which|then|also|if|it|this|that|he|she|they)\b", re.IGNORECASE)
"""The openings that need the sentence before."""
PERSONAL = re.compile(
    r"\b(my|our) (?!opinion|view|school|first|second|third|last|final)|\bI (was|had|have|am)\b", re.IGNORECASE
)
"""Classmates would know whose brother or whose illness it is."""


def is_painful(sentence: str) -> bool:
    """Whether it tells of grief or trouble in the writer's own life. A death in a novel or a statistic is neither."""
    return bool(_PAINFUL.search(sentence) and _OWN_LIFE.search(sentence))


def is_unfit(sentence: str) -> bool:
    return bool(_COARSE.search(sentence) or _GIVES_UP.search(sentence)) or is_painful(sentence)
