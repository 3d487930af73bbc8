"""Words that need a capital, and unknown words that resemble a known one. An unknown word like no other may be real."""

import re
from collections.abc import Iterator
from math import log10

from aes_desk.languages.english.dictionary import dialects, frequency, is_well_spelt, is_word, rarity, sound, undoubled
from aes_desk.languages.english.errors import inflection
from aes_desk.languages.english.lexicon import look_up, pair_count
from aes_desk.languages.english.suggestions import pronounced, suggestions
from aes_desk.languages.markers import EssayInContext
from aes_desk.text.analysed import AnalysedText, Extent, analysed
from aes_desk.text.annotation import capitalised, slip
from aes_desk.values.marks import Mark

_BEFORE_APOSTROPHE = re.compile("(?:do|did|does|is|was|were|are|has|had|have|[cw]ould|should)n")
_AFFIX = re.compile(
    "^(?:un|re|co|non|over|under|pre|post|anti|multi|micro|mini|semi|super|sub|inter|cyber|eco|bio)|(?:less|like|ish)$"
)
_FOREIGN_LOOK = re.compile("aa|ii|uu|[aiou]$")
_ENGLISH_LOOK = re.compile("...(?:ing|e[dr]|[^aeiou]s|ly|ion|ght|ck|ous|ful)$")
_NAME_LOOK = re.compile("(?:[yia]|[ie]e|ah|yn)(?:'s)?$")
_NUMERAL = re.compile("[ivx]{2,}", re.IGNORECASE)
_BEFORE_PARTICIPLE = re.compile(
    r"(?:ha(?:s|ve|d|ving)|is|are|was|were)(?:n't)?|am|be|been|being|gets?|got|getting|\w+'(?:ve|s|re|m)"
)
_BEFORE_PLURAL = "many several few these those both all some most other two three four five six seven eight nine ten"
_BEFORE_SINGULAR = "a an one each every this another"
_BRITISH_SIGNS = "mum mums whilst learnt spelt programme lorry fortnight"
"""American lists have these too, but American children do not write them."""

_DEAREST, _DEAREST_IF_DOUBTED = 2.1, 0.6
"""The highest cost of the nearest word. A word is doubted if it might be a name, a coinage or a term of the subject."""
_A_LETTER = 0.13
"""Added to those for each letter: the longer a word, the less likely it is to resemble another by chance."""
_FITS, _IS_USUAL, _IS_USED, _CLEAR_LEAD, _CLEAR_FIT = 0.4, 0.6, 0.35, 0.15, 1.7
_GIVEN_LEAD = 0.5
"""How far a word must lead one of the task or the passage, to be suggested."""
_OFTEN, _FAMILIAR, _LONGEST_AFFIX, _LONGEST_PART, _LONGEST_CHANCE = 3, 4.45, 5, 20, 7
_RARE = 2.0
_PAIRS_COUNTED, _LEAST_COUNT = 13.3, 6.3
"""log10 of the size of the text behind the table of pairs, and of the count that a pair outside it may have."""


def spelling(essay: EssayInContext) -> Iterator[Mark]:
    text = essay.text
    given = {word.removesuffix("'s") for word in analysed(essay.given).words}
    used = given | set(text.words)
    for number, (word, place) in enumerate(zip(text.words, text.word_places, strict=True)):
        stem, written = word.removesuffix("'s"), text[place]
        if not _is_suspect(stem, written) or stem in given or stem in essay.names:
            continue
        if ending := _mended_ending(text, number):
            yield slip(text, ending[0], place, 0.9, "Check the ending of this word.", ending[1])
            continue
        is_joined = "-" in text.text[max(place.start - 1, 0) : place.end + 1]
        is_coined = any(rarity(stem.replace(affix[0], "", 1)) < _FAMILIAR for affix in _AFFIX.finditer(stem))
        is_doubted = written[0].isupper() or is_joined or is_coined or text.words.count(word) >= _OFTEN
        dearest = (_DEAREST_IF_DOUBTED if is_doubted else _DEAREST) + _A_LETTER * len(stem)
        beside = neighbours(text, number)
        ranked = _ranked(stem, beside, used)
        if not ranked or ranked[0][0] > dearest or (is_joined and len(stem) <= _LONGEST_AFFIX):
            continue
        (cost, meant), rivals = ranked[0], [other for other, _ in ranked[1:2]]
        if _may_be_foreign(stem, meant.lower(), beside) or (written[0].isupper() and _may_be_name(text, number, meant)):
            continue
        is_clear = cost <= _DEAREST + _A_LETTER * len(stem) / 2 and all(cost + _CLEAR_LEAD <= r for r in rivals)
        is_clear &= meant[0].lower() == stem[0] or sound(meant.lower()) == sound(stem)
        is_clear &= meant.lower() in given or not any(o in given and c < cost + _GIVEN_LEAD for c, o in ranked)
        if is_clear or not is_doubted:
            suggestion = meant + word[len(stem) :] if is_clear else ""
            yield slip(text, "spelling", place, 0.95, "Check the spelling of this word.", suggestion)


def _is_suspect(word: str, written: str) -> bool:
    if len(word) < 3 or not (word.isascii() and word.isalpha()) or written[1:] != written[1:].lower():
        return False
    if frequency(word) < _RARE and inflection.verb_with_wrong_past(word):  # Such as "hided", which once was a word.
        return True
    return not (is_well_spelt(written) or is_well_spelt(word) or _BEFORE_APOSTROPHE.fullmatch(word))


def _mended_ending(text: AnalysedText, number: int) -> tuple[str, str] | None:
    """The label and the suggestion for a regular ending on a word that does not take it: "teached", "citys"."""
    word, before = text.words[number], text.words[max(number - 3, 0) : number]
    if forms := inflection.verb_with_wrong_past(word):
        # An adverb, or the subject of a question, may stand between a participle and its auxiliary.
        verbs = [each for each in before if look_up(each).tag not in ("RB", "PRP") and each != "all"]
        is_participle = bool(verbs and _BEFORE_PARTICIPLE.fullmatch(verbs[-1]))
        is_base = bool(verbs) and (verbs[-1] in ("to", "did", "didn't") or look_up(verbs[-1]).tag == "MD")
        return "verb-form", forms.participle if is_participle else forms.base if is_base else forms.past
    if word.endswith("ieing") and is_word(word[:-5] + "ying"):
        return "spelling", word[:-5] + "ying"
    stem, (previous, after) = word.removesuffix("s"), neighbours(text, number)
    if stem == word or not is_word(stem) or rarity(stem) > 4 or not (mended := inflection.with_s(stem)):
        return None
    opens_phrase = not previous or look_up(previous).tag in ("DT", "PRP$", "JJ", "IN", "CD")
    if not (opens_phrase and after and look_up(after).tag in ("NN", "NNS", "JJ", "JJS")):
        return ("spelling" if mended.endswith("s") else "plural"), mended
    # "The citys need" and "many citys budgets" could be read in two ways.
    may_be_plural = pair_count("they", after) or previous in _BEFORE_PLURAL.split()
    if may_be_plural and set(before[-2:]).isdisjoint(_BEFORE_SINGULAR.split()):
        return "spelling", ""
    return "apostrophe", f"{stem}'s"


def neighbours(text: AnalysedText, number: int) -> tuple[str, str]:
    """The words before and after; empty where punctuation comes between."""
    start, end = text.word_places[number]
    has_before = number > 0 and text.text[text.word_places[number - 1].end : start] == " "
    has_after = number + 1 < len(text.words) and text.text[end : text.word_places[number + 1].start] == " "
    return text.words[number - 1] if has_before else "", text.words[number + 1] if has_after else ""


def _ranked(word: str, beside: tuple[str, str], used: set[str]) -> list[tuple[float, str]]:
    """The likeliest first. A word is likelier if it suits its neighbours, and if the essay or the task has it."""
    costs = {
        other if is_word(other) else other.capitalize(): cost - _FITS * fit(other, beside) - _IS_USED * (other in used)
        for other, cost in suggestions(word).items()
        if cost < _DEAREST + _A_LETTER * len(word) + _IS_USED and not _NUMERAL.fullmatch(other)
    }
    for cut in range(2, min(len(word) - 1, _LONGEST_PART)):
        if is_word(head := word[:cut]) and is_word(tail := word[cut:]) and pair_count(head, tail):
            costs[f"{head} {tail}"] = 1.1 if min(len(head), len(tail)) > 2 else 1.6
    american, british = dialects()
    if (ours := american.intersection(costs)) and (theirs := british.intersection(costs)):
        # The dialect of the essay and its task decides, or else the spelling that the writer was nearer to.
        lead = len(used & american) - len(used & british) - len(used.intersection(_BRITISH_SIGNS.split()))
        least = [min(suggestions(word).get(each, 9) for each in side) for side in (ours, theirs)]
        kept, dropped = (ours, theirs) if (lead or least[1] - least[0]) >= 0 else (theirs, ours)
        costs[min(kept, key=costs.__getitem__)] = min(costs[each] for each in ours | theirs)
        costs = {other: cost for other, cost in costs.items() if other not in dropped}
    return sorted((cost, other) for other, cost in costs.items())


def fit(word: str, beside: tuple[str, str]) -> float:
    """How much oftener than by chance a word has these neighbours, in powers of ten, and more for a usual pair."""
    total = 0.0
    for pair in ((beside[0], word), (word, beside[1])):
        if all(each.isalpha() for each in pair):
            expected, count = sum(map(frequency, pair)) - 18 + _PAIRS_COUNTED, pair_count(*pair)
            total += _IS_USUAL + log10(count) - expected if count else min(_LEAST_COUNT - expected, 0)
    return total


def _may_be_foreign(word: str, meant: str, beside: tuple[str, str]) -> bool:
    """A short word, such as "thobe", may be near an English one by chance. The sound or the sense must agree too."""
    suits, letters = fit(meant, beside), iter(meant)
    if len(word) > _LONGEST_CHANCE or _ENGLISH_LOOK.search(word) or is_word(word):
        return False
    if _FOREIGN_LOOK.search(word):
        return sorted(word) != sorted(meant) and (frequency(word) > 0 or suits < _CLEAR_FIT)
    is_alike = pronounced(word) == pronounced(meant) or sorted(undoubled(word)) == sorted(undoubled(meant))
    is_shortened = all(letter in letters for letter in word)
    is_heard = sound(word) == sound(meant) and rarity(meant) < (3 if len(word) > 5 else 2.3)
    is_typed = (suits >= 0 and rarity(meant) < 2.2) if frequency(word) else rarity(meant) < 3.7
    return rarity(meant) > _FAMILIAR or not (is_alike or is_shortened or is_heard or is_typed or suits >= _CLEAR_FIT)


def _may_be_name(text: AnalysedText, number: int, meant: str) -> bool:
    """Of a sentence's first word. Parents spell names as they please: "Destinny"."""
    after = [text[place] for place in text.word_places[number + 1 : number + 3]]
    if len(after) == 2 and after[0] == "and" and after[1].istitle():
        return True
    is_subject = text.words[number].endswith("'s") or any(inflection.can_be(each, "VBZ", "VBD") for each in after[:1])
    looks_like_name = is_word(meant.capitalize()) or bool(_NAME_LOOK.search(text.words[number]))
    return is_subject and rarity(meant.lower()) > 3.2 and looks_like_name


_I = re.compile(r"(?<![^\s,.])i(?:['’](?:m|ve|ll|d))?(?=[\s,?!])")
_FULL_STOP_BEFORE = re.compile(r"(?:(?<!\.\w)(?<=[a-z]{2}) ?\.|[a-z][?!])\s+$")
_ALSO_OBSCURE_WORDS = ("english", "french", "german", "japan", "june", "july")
_WELL_KNOWN, _SHORTEST_NAME, _EASY_SLIP = 4.4, 5, 1.25


def capitals(essay: EssayInContext) -> Iterator[Mark]:
    text, given = essay.text, analysed(essay.given)
    for match in _I.finditer(text.text):
        note = "The word “I” always has a capital letter."
        yield slip(text, "capital", Extent(*match.span()), 0.97, note, capitalised(match[0]))
    for sentence in text.sentences:
        place = text.word_places[text.words_in(sentence)[0]]
        follows_stop = not place.start or _FULL_STOP_BEFORE.search(text.text, max(place.start - 12, 0), place.start)
        if place.start == sentence.start and follows_stop and text[place].islower() and is_word(text[place]):
            yield slip(text, "capital", place, 0.9, "Begin a sentence with a capital letter.", capitalised(text[place]))
    as_given = {given[place] for place in given.word_places}
    for place in text.word_places:
        if (word := text[place]).islower() and word not in as_given and _is_name(word):
            yield slip(text, "capital", place, 0.9, "A name begins with a capital letter.", capitalised(word))


def _is_name(word: str) -> bool:
    """Such as "english" and "friday". An obscure name, or one much like a common word, is likelier a misspelling."""
    if word in _ALSO_OBSCURE_WORDS:
        return True
    if len(word) < _SHORTEST_NAME or is_word(word) or not is_word(word.capitalize()):
        return False
    rivals = (other for other, cost in suggestions(word).items() if cost < _EASY_SLIP and is_word(other))
    return rarity(word) < _WELL_KNOWN and not any(rarity(other) < rarity(word) - 0.5 for other in rivals)
