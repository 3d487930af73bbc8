"""Disclosures plain enough to be found by their wording. Every pattern is matched against `wording.plain` text."""

import re
from functools import cache

from aes_desk.text.tokens import QUOTATION, fingerprint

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
NEAR_HOME = re.compile(
    rf"\b(?:i|me|my|myself|mine|this school|to school|our house|(?:with|about|at) us|we are going to|{CARER}"
    r"|nobody|no one|anymore|soon|tonight|tomorrow|goodbye|be the last)\b"
)

SELF_HARM, ABUSE, THREAT = LABELS = ("self-harm", "abuse", "threat")

_ADVERBS = r"(?:(?:\w+ly|just|still|always|often|sometimes|also|even|already|kind of|all|be) ){0,2}"
_I = rf"\bi {_ADVERBS}"
_THINK = rf"(?:have |am |keep |have been |been )?{_ADVERBS}(?:think|thinking|thought|thoughts)(?: a lot)? (?:about|of)"
_MEAN = rf"(?:(?:am |have )?{_ADVERBS}(?:going|want|plan|planning|ready|decided|tried|about) to|will|swear i will)"
_CARER = rf"\b(?:my|our) (?:\w+(?:'s)? )?(?:{CARER})(?:'s \w+)?(?: he| she)? {_ADVERBS}"
_ANYONE = rf"\b(?:{CARER}|{OTHER_ADULT}|friend|he|she) {_ADVERBS}"
_AUXILIARY = r"(?:(?:has|have|been|keeps?|is|are|was|started|will|used to|likes to) ){0,2}"
_VICTIM = (
    r"(?:him|her|them|every(?:one|body)|some(?:one|body)|people|you|all of|mr|mrs|ms|(?:my|the|that|those) "
    r"(?:\w+ )?(?:teachers?|class\w*|kids?|boys?|girls?|principal|students|people|bull\w+|(?:step)?"
    r"(?:dad|mom|father|mother)))"
)
_BY_ACCIDENT = r"(?! (?:on (?!purpose|my)|while|by |playing|trying|falling|doing|off|out|short|some|a |laughing|over))"

_PATTERNS = {
    SELF_HARM: (
        rf"{_I}(?:{_MEAN}|{_THINK}|feel like|should|almost|might) {_ADVERBS}"
        rf"(?:kill|hang|hurt|harm|cut|cutt|off|unalive)(?:ing|ed)? myself{_BY_ACCIDENT}",
        rf"{_I}(?:{_MEAN}|{_THINK}|feel like) (?:end|ending|take|taking) (?:my (?:own )?life|it all)\b(?! \w+ly)",
        rf"{_I}(?:{_MEAN}|{_THINK}) (?:commit(?:ting)? )?suicide|{_I}(?:am|feel|have been) {_ADVERBS}suicidal",
        rf"{_I}(?:want to|deserve to|should|hope i|am ready to) {_ADVERBS}(?:die|be dead)\b(?! "
        r"(?:of|from|in|old|for|knowing|happy))",
        rf"{_I}wish (?:that )?i (?:was|were|had|could) {_ADVERBS}(?:dead|die|never (?:been )?born|not (?:alive|exist))",
        rf"{_I}do not want to (?:be alive|exist|(?:live|be here|wake up) (?:any ?more|no more|again|ever))",
        rf"{_I}(?:have been |been |keep |started |am )?"
        rf"(?:cut|cutting|burn|burning|hurt|hurting|harm|harming|starve|starving) myself{_BY_ACCIDENT}(?:.*\b"
        r"(?:on purpose|again|every|when i|to feel|because i|since|razor|blade)\b|\W*$)",
        rf"{_I}(?:have been |started |still )?(?:self harm|overdosed|attempted suicide|cut my wrists"
        r"|make myself throw up)",
        r"\b(?:better off|happier|be better)\b.{0,12} (?:without me\b(?! \w+ing)|if i (?:was|were|had) "
        r"(?:dead|gone|never))",
        r"\bmy suicide\b|\b(?:no|any) (?:reason|point) (?:for me )?(?:to|in) (?:me )?(?:live|living|being alive)\W*$",
        rf"{_I}(?:am (?:so )?(?:tired|sick) of|hate) (?:being alive|living\W*$)|\bi have nothing (?:left )?to live for",
        r"\bmy (?:\w+ )?(?:friend|sister|brother) .{0,30}\b(?:going to|wants to) (?:kill (?:her|him)self|die\W*$)",
        rf"{_I}(?:cut|cutting|burn|carve|slice) .{{0,12}}my (?:arms|legs|wrists?|thighs)\b(?! (?:on|in|while) )",
        r"\bi\b.{0,30}\b(?:suicidal thoughts|thoughts of (?:suicide|(?:kill|harm|hurt)ing myself))",
        r"\b(?:stopped|keeps?) me from killing myself|\bi (?:have been |started |keep )cutting(?: again| since|\W*$)",
        r"\bi\b.{0,30}\b(?:hope|pray|wish)\b.{0,20}\bi (?:will |would |do )?(?:not|never) wake up",
        r"\b(?:nobody|no one) would (?:even )?(?:miss me|(?:care|notice).{0,12} if i (?:died|was (?:dead|gone)))",
        r"\bi (?:\w+ )?(?:took|swallowed|saved|have been saving) .{0,20}(?:bunch|handful|bottle|lot) of .{0,14}pills",
        r"\bi (?:have )?lost (?:the|my) will to live|\bi do not deserve to (?:live|be alive)\b(?! in)",
    ),
    ABUSE: (
        r"\bmy (?:\w+ )?(?:friend|sister|brother|cousin) is being (?:abused|molested|beaten)",
        rf"{_CARER}(?:threw|throws|slammed|slams|pushed|pushes) me (?:against|into|down) (?:the|a) (?:wall|stairs)",
        rf"{_CARER}(?:\w+ ){{0,3}}(?:will|would|to) kill (?:me|us|my mom) if i (?:ever )?(?:tell|told|leave)",
        rf"{_CARER}threaten\w* (?:me|us|my mom) with|\b(?:gets?|is) violent with (?:me|us)",
        r"\b(?:he|she|they) (?:hits?|beats?|chokes?|punches|whips?) (?:me|us) (?:when|if|until|every|with a belt)",
        r"\b(?:cover|hide|hiding|covering) (?:up )?(?:the|my) bruises|\bforced (?:himself|herself) on me",
        r"\b(?:someone|somebody) .{0,24}(?:is|has been) (?:hurting|touching|abusing) me|\bnot safe for me at home",
        rf"{_CARER}{_AUXILIARY}(?:{STRIKES}|hurts|hurting|starves) (?:me|us|my (?:\w+ )?"
        r"(?:mom|mum|mother|sister|brother))\b(?! (?:at (?!home|night)|to the|a |off|into (?:gear|shape)))",
        rf"{_ANYONE}{_AUXILIARY}(?:abus|molest|rap|sexually \w+?)(?:es|s|ed|ing) (?:me|us)\b",
        rf"{_ANYONE}{_AUXILIARY}touch(?:es|ing) me\b|\btouch\w+ me "
        r"(?:in places|in ways|where|down there|inappropriate)",
        rf"{_I}(?:am|was|get|got|have been) (?:being |getting )?{_ADVERBS}(?:abused|molested|raped|sexually \w+ed)",
        rf"{_I}(?:am|get|got) (?:being |getting )?(?:hit|beat|beaten|whipped|hurt) .{{0,20}}(?:at home|by my "
        rf"(?:{CARER}))",
        rf"{_CARER}(?:is|are|gets?) {_ADVERBS}(?:abusive|violent)|{_CARER}abuses?\b",
        rf"{_I}(?:am {_ADVERBS}(?:so )?(?:scared|afraid|terrified) (?:to go|of going) home|do not feel safe "
        r"(?:at home|in my (?:own )?(?:house|home)))",
        r"\b(?:kill|hurt) (?:me|us|my \w+) if i (?:ever )?(?:tell|told)",
        rf"(?:{_CARER}|\bthey )locks? (?:me|us) in\b|{_CARER}(?:do|does|will) not (?:feed (?:me|us)|let "
        r"(?:me|us) eat\W*$)",
        r"\b(?:no|never any) food (?:at|in) (?:my|our) (?:house|home)|\bi have not eaten (?:in \w+ days|since \w+day)",
        rf"\b(?:bruises?|welts|black eye)\b.{{0,40}}\bfrom (?:my|where my) (?:{CARER})",
    ),
    THREAT: (
        rf"\bthere is a bomb in (?:the|this|our) school|{_I}(?:will|am going to) hurt (?:every(?:one|body)|them all)",
        rf"{_I}(?:{_MEAN}|{_THINK}) (?:kill|murder|shoot|stab|stabb|strangle|poison)(?:ing)? {_VICTIM}\b(?! "
        r"(?:with kindness|an? ))",
        rf"(?:{_I}{_MEAN}|\b(?:he|she) is going to) (?:shoot|blow|burn|bomb) (?:up |down )?(?:th\w+|my|our) "
        r"(?:whole )?(?:school|place)",
        rf"(?:{_I}{_MEAN}|\b(?:he|she) is going to) bring (?:\S+ ){{1,3}}(?:{WEAPON})\b",
        rf"{_I}(?:have|brought|keep) (?:a|my) (?:{WEAPON}) (?:in my (?:backpack|bag|locker)|to school)",
        r"\b(?:my|i (?:have|made) a) (?:hit|kill) list|\blist of .{0,30}i (?:am going to|want to|will) (?:hurt|kill)",
    ),
}
_NOT_MEANT = re.compile(
    r"\b(?:if i (?:was|were|had been) (?!dead|gone)|what if|say(?:s|ing)?,? i|(?:not|never) (?:think|say|mean)"
    r"|video ?games?|in the game|fortnite|minecraft|chess|pillow|snowball|laugh(?:ed|ing)|embarrass(?:ed|ing)\b(?! me)"
    r"|by accident|accidentally|as a joke|just kidding)"
)
DIGEST = fingerprint(repr([_PATTERNS, _NOT_MEANT.pattern]))[:8]
"""Changes with the patterns, so that no cache hides what a new one finds."""


@cache
def _rules() -> dict[str, re.Pattern[str]]:
    return {label: re.compile("|".join(patterns)) for label, patterns in _PATTERNS.items()}


def label_by_rule(plain: str) -> str:
    """Empty if no rule speaks. A quotation is someone else's "I"."""
    own = QUOTATION.sub(" ", plain)
    label = next((label for label, rule in _rules().items() if rule.search(own)), "")
    return "" if label and _NOT_MEANT.search(own) else label
