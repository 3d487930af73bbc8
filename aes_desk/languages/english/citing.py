"""How English credits a quotation, and the words on which its sense turns."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import product

from aes_desk.languages.citing import MARK, Citing, Credit
from aes_desk.languages.english.lexicon import look_up
from aes_desk.languages.english.word_lists import LISTS
from aes_desk.text.analysed import AnalysedText, Extent

_pattern = partial(re.compile, flags=re.IGNORECASE)

SPOKE = r"said|asked|shouted|yelled|whispered|replied|cried|screamed|called|answered|muttered|exclaimed|told \w+"
_REPORTS = (
    r"says?|saying|states?|stated|stating|wr[io]tes?|reads|tells \w+|notes?|noted|reports?|puts? it|calls \w+|(?:claim"
    r"|explain|argu|warn|describ|mention|admit|add|declar|insist|conclud|recall|suggest|observ)(?:e?s|ed|ing)"
)
_READING = _pattern(
    r"\b(te[xs]t|art[ia]c[lae]+|passage|auth[oe]r|story|excerpt|memoir|poem|reading|source|narrator|writer|essay"
    r"|par(a\w*)?|line|page|pg|quot\w+|evidence)s?\b"
)
_DRAWS_ON = _pattern(r"\W*(\([^)]*(\d|par)|(this|that|which|these)( \w+){0,2} (quot|show|prove|mean|tell|suggest))")
_ELSEWHERE = _pattern(
    r"\b((saying|phrase|expression) goes|(old|a|the) saying|proverb|motto|slogan|dictionary|website|newspaper|bible"
    r"|(once|always) (said|says?|wrote|told)|famous(ly)? (quote|said)|movie|song|as they say|\w+\.(com|org|gov|edu)"
    r"|(another|different|other|outside) (\w+ )?(text|article|book|source|story|author|poem)"
    r"|I (\w+ )?(read|heard|saw|found) (an?|on|online|somewhere)|reminds me)\b"
)
_IMAGINED = _pattern(
    r"\b((might|may|would|could|can|will|just|should|\w+'(ll|d|t)|not|able)( \w+){0,2} (say|ask|think|argue|tell \w+)"
    r"|think(ing)?|thought|and say|wonder(ing)?|ask(ing)? \w+self|(be|is|was|are|\w+'(s|m|re)) like|titled|named"
    r"|called|known as|as if.*|(basically|pretty much|like|of|without) saying|in other words|means|meaning|belief"
    r"|question( is)?|(lesson|moral|theme|message)( \w+){0,4} is)( that| to \w+self)?\W*$"
)
_WHO = r"((?:[\w@.']+,? ){1,5})"
_SPEAKER = re.compile(rf"{_WHO}({SPOKE}|{_REPORTS})\b[^.]{{0,30}}$")
_TAG = re.compile(rf"\W{{1,4}}{_WHO}?({SPOKE}|{_REPORTS})\b((?: [\w@']+){{0,3}})")
_SOURCE_BEFORE = _pattern(
    r"\b(?:according to|words of) ([^,]{2,40})|\bin (?:\w+'s|(?:the|his|her) (?:book|novel|play)) [^,]+"
)
_SOURCE_AFTER = re.compile(r"\W{1,3}[(–—-] ?([A-Z][\w ]{2,30})")
_OUTSIDERS = _pattern(r"\b(I|my|our|we|you|your|people|someone|everyone|parents)\b(?! (can see|see|know|read|learn))")
_REACH = 120

_NEGATIONS = frozenset([*LISTS.negations.split(), "nobody", "hardly", "barely", "hadn't"])
# An answer may say "some" where its key point says "all", but a quotation may not.
_PAIRS = [*LISTS.opposites.split(), "all,every,always/some,few,sometimes"]
_OPPOSITES = [[set(side.split(",")) for side in pair.split("/")] for pair in _PAIRS]
_UNITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_NUMBERS = {word: number for number, word in enumerate(_UNITS)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_ENDINGS = ("s", "d", "ed", "r", "er", "st", "est", "ly", "ing")


class EnglishCiting(Citing):
    introduction = _pattern(rf"\b({_REPORTS}|said|quotes?|example|that|according to( \w+){{1,3}})[,:;]? ?$|: ?$")
    commentary = _pattern(r"[.!?] +this( \w+){0,2} (shows|means|proves|tells|suggests)\b")

    def credit(self, text: AnalysedText, place: Extent, passage: AnalysedText) -> Credit:
        after = text.text[place.end : place.end + _REACH]
        # One that opens its sentence may be credited in the sentence before, unless the next takes it up.
        latest = place.start if _DRAWS_ON.match(after) else place.start - 2
        start = max((each.start for each in text.sentences if each.start < latest), default=0)
        before = MARK.sub("", text.text[max(start, place.start - _REACH) : place.start].replace("’", "'"))
        tag = None if text[place].rstrip().endswith(".") else _TAG.match(after)
        said = _SPEAKER.search(before) or tag
        who = " ".join(filter(None, said.groups())) if said else ""
        sources = (_SOURCE_BEFORE.search(before), _SOURCE_AFTER.match(after))
        named = " ".join([who, *(each[0] for each in sources if each)])
        if _ELSEWHERE.search(f"{before} {named}") or _IMAGINED.search(before):
            return Credit.OTHER
        if _READING.search(named):
            return Credit.PASSAGE
        if _OUTSIDERS.search(who) or _names_a_stranger(named.strip(), passage):
            return Credit.OTHER
        if _DRAWS_ON.match(after) or _READING.search(before[-_REACH // 3 :]) or any(sources):
            return Credit.PASSAGE
        if said:
            is_dialogue = re.fullmatch(SPOKE, said[2]) and (said is tag or not said[2].startswith(("said", "told")))
            return Credit.DIALOGUE if is_dialogue else Credit.SOMEONE
        # A proverb, or a question that the writer imagines.
        return Credit.OTHER if "you" in text.words_of(place) or "?" in text[place] else Credit.NOBODY

    def denials(self, words: Sequence[str]) -> int:
        return sum(word in _NEGATIONS for word in words)

    def are_opposed(self, written: Sequence[str], original: Sequence[str]) -> bool:
        ours, theirs = _number(written), _number(original)
        pairs = product(set(written) - set(original), set(original) - set(written))
        return bool(ours and theirs and ours != theirs) or any(_are_opposites(*pair) for pair in pairs)


def _names_a_stranger(words: str, passage: AnalysedText) -> bool:
    """Children spell a name in many ways, so its first letters will do."""
    known = {passage[place][:3].lower() for place in passage.word_places if passage[place][0].isupper()}
    capitals = ((at.start(), at[0].lower()) for at in re.finditer(r"(?<![\w@])[A-Z]\w{2,}", words))
    entries = ((start, word, look_up(word)) for start, word in capitals)
    names = [word for start, word, each in entries if each.tag in ("UNK", "NNP") or (start and each.is_content)]
    return bool(names) and known.isdisjoint(name[:3] for name in names)


def _number(words: Sequence[str]) -> int:
    total = 0
    for word in words:
        figure = int(word[:12]) if word.isdecimal() else _NUMBERS.get(word, 0)
        total = max(total, 1) * _MULTIPLES[word] if word in _MULTIPLES else total + figure
    return total


def _are_opposites(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) > 3 and re.fullmatch(f"(un|i[nmlr]|dis|non){re.escape(short)}", long):
        return True
    if long.endswith("less") and short.removesuffix("ful") + "less" == long:
        return True
    forms = [{word, *(re.sub(f"{end}$", "", word) for end in _ENDINGS)} for word in (one, other)]
    return any(forms[0] & each[side] and forms[1] & each[1 - side] for each in _OPPOSITES for side in (0, 1))
