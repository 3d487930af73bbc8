"""A plain main clause, then a pronoun and its verb, with at most a comma between them."""

import re
from collections.abc import Iterator, Sequence

from aes_desk.languages.english.lexicon import look_up
from aes_desk.languages.markers import EssayInContext
from aes_desk.text.analysed import Extent
from aes_desk.text.annotation import slip
from aes_desk.values.marks import Mark


def _any_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NOTE = "Two sentences run together here. End the first one."
_FEWEST_WORDS, _MOST_WORDS = 4, 25
_SUBJECTS = _any_of("i we he she they it you there this")
_CONTRACTED = re.compile(r"(?:i|we|he|she|they|it|you|there|that)'(?:m|s|re|ll|ve|d)")
_BE = _any_of("am is are was were isn't aren't wasn't weren't")
_AUXILIARIES = _BE | _any_of(
    "can could will would should must may might has have had do does did can't couldn't won't wouldn't shouldn't "
    "don't doesn't didn't"
)
_JOINERS = _any_of("and but or nor then yet also plus now even just maybe not only sometimes")
# After any of these, a second clause may belong to the first.
_LEADS_ON = _any_of(
    "if when whenever because cause although though since as while after before until till once unless that which who "
    "what whatever how why where wherever whether so like than such more less sure glad happy sorry afraid sad lucky "
    "true clear obvious good thing things way ways reason reasons time times day moment everything anything something "
    "nothing all example instance fact opinion course honest honestly case chance idea point problem one first"
)
_REPORTING = re.compile(
    r"think|thought|sa(?:y|id)|kn[oe]w|believ|fe(?:el|lt)|hop|wish|guess|bet|mean|t(?:ell|old)|show|prov|se(?:e|en)|saw"
    r"|hear|f(?:i|ou)nd|reali[sz]|notic|remember|forg[eo]t|agree|understand|understood|decid|learn|promis|stat|claim"
    r"|argu|suggest|explain|imagin|suppos|assum|doubt|admit|ask|figur|mention|pretend|swear|expect|ensur|wr[io]t"
)
_ENDINGS = ("", "e", "s", "es", "d", "ed", "n", "ing")
# No relative clause can hang on these, as one does in "the help they need".
_CLOSERS = _any_of("it them me him us yesterday today tomorrow later too again anymore well there better")
_COMPLEMENTS = _any_of("a an the my our your their his her not very really too so just also")


def run_ons(essay: EssayInContext) -> Iterator[Mark]:
    text = essay.text
    for sentence in text.sentences:
        numbers = text.words_in(sentence)
        words, places = text.words[numbers.start : numbers.stop], text.word_places[numbers.start : numbers.stop]
        for at in range(1, min(len(words) - 2, _MOST_WORDS)):
            gap = text.text[places[at - 1].end : places[at].start].strip()
            if _leads_on(words[at - 1]) or gap not in ("", ","):
                break
            if at >= _FEWEST_WORDS and _is_main_clause(words[:at]) and _starts_anew(words[at - 1], words[at:], gap):
                before, after = text[places[at - 1]], text[places[at]]
                place = Extent(places[at - 1].start, places[at].end)
                yield slip(text, "run-on", place, 0.8, _NOTE, f"{before}. {after[0].upper()}{after[1:]}")
                break
            if gap:
                break


def _leads_on(word: str) -> bool:
    stem = _REPORTING.match(word)
    return word in _LEADS_ON or bool(stem and word[stem.end() :] in _ENDINGS)


def _is_main_clause(words: Sequence[str]) -> bool:
    """Its subject comes first, and its verb soon after."""
    if _CONTRACTED.fullmatch(words[0]) or (words[0] in _SUBJECTS - {"this"} and _is_verb(words[1])):
        return True
    is_subject = look_up(words[0]).tag in ("NN", "NNS", "NNP", "DT", "PRP$") or words[0] in ("many", "most")
    return is_subject and any(word in _AUXILIARIES for word in words[1:4])


def _starts_anew(before: str, words: Sequence[str], comma: str) -> bool:
    is_contracted = bool(_CONTRACTED.fullmatch(words[0]))
    if before in _JOINERS | _AUXILIARIES or look_up(before).tag in ("IN", "TO", "DT"):
        return False
    if not (is_contracted or (words[0] in _SUBJECTS and _is_verb(words[1]))) or _leads_on(words[1]):
        return False
    if words[0] in ("it", "you", "there", "this") and words[1] not in _AUXILIARIES:
        return False
    if comma or before in _CLOSERS:
        return True
    is_be = is_contracted or words[1] in _BE
    return is_be and words[1 if is_contracted else 2] in _COMPLEMENTS and look_up(before).tag in ("NN", "NNS", "JJ")


def _is_verb(word: str) -> bool:
    return word in _AUXILIARIES or look_up(word).tag in ("VB", "VBP", "VBZ", "VBD", "VBN")
