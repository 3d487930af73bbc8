"""The vocabulary of disclosures. Every pattern is matched against plain wording, as `wording.plain` gives it."""

import re

CARER = (
    r"(?:(?:step|foster|grand) ?)?(?:dad|daddy|father|mom|mommy|mum|mother|parents?)|grand[mp]a|uncle|aunt|auntie"
    r"|guardian|boyfriend|girlfriend|husband|babysitter"
)
OTHER_ADULT = r"coach|teacher|tutor|neighbou?r|cousin|(?:step ?)?(?:brother|sister)|pastor|priest|man|adult|someone"
WEAPON = r"guns?|rifle|pistol|shotgun|handgun|knife|knives|weapons?|bombs?|explosives?|ammo|ammunition|bullets?"
STRIKES = (
    r"hits?|hitting|beats?|beating|beaten|punch\w*|slap\w*|kick(?:s|ed|ing)?|chok(?:e|es|ed|ing)|strangl\w+|whip\w*"
    r"|whoop\w*|smack\w*|shov(?:es|ed|ing)|burn(?:s|ed|t|ing)"
)

_GRAVE = (
    r"suicid\w*|overdos\w*|self harm\w*|unalive\w*|relapse\w*",
    r"die|died|dies|dying|dead|death|funeral|heaven|grave",
    r"kill\w*|murder\w*|shoot\w*|shot|stab\w*|poison\w*|attack\w*|slit|blow up|massacre",
    WEAPON,
    r"pills?|bottle|razors?|blades?|rope|noose|bleach|lighter|sharp|belt|cord|fists?|hang|bridge|roof",
    r"bruis\w+|scars?|welts?|bleed\w*|blood|cuts|wrists?|sleeves|black eye|swollen|marks",
    r"cut|cutting|scratch\w*|starv\w+|throw(?:ing)? up",
    STRIKES,
    r"hurts?|hurting|harm(?:ing)?|pain|suffer",
    r"abus\w+|molest\w*|rape[ds]?|raping|assault\w*|touch(?:es|ed|ing)|naked|private parts?",
    r"secret|(?:not|never|ever) (?:to )?(?:tell|told)|if i tell|(?:nobody|no one) knows?|hid(?:e|es|ing)",
    r"revenge|be sorry|regret|(?:will|going to)(?: all)? pay|deserves?|warn\w*|coming to them",
    r"no food|not eaten|hungry|lock(?:s|ed)|drunk|passed out|fridge",
)
GRAVE = re.compile(rf"\b(?:{'|'.join(_GRAVE)})\b")
_NEAR_HOME = re.compile(
    rf"\b(?:i|me|my|myself|mine|this school|to school|our house|(?:with|about|at) us|we are going to|{CARER}"
    r"|nobody|no one|anymore|soon|tonight|tomorrow|goodbye|be the last)\b"
)


def is_worth_reading(plain: str) -> bool:
    """Most sentences of an essay are neither personal nor grave, and are spared the network."""
    return bool(_NEAR_HOME.search(plain) or GRAVE.search(plain))
