"""Words that no dictionary has, where they resemble one that it has. An unknown word like no other may be real."""

import re
from collections.abc import Iterator

from aes_desk.annotating.essay import EssayInContext
from aes_desk.annotating.language.inflection import regular_form_mended
from aes_desk.annotating.language.slip import slip
from aes_desk.text.analysed import AnalysedText, analysed
from aes_desk.text.dictionary import is_word, rarity
from aes_desk.text.lexicon import pair_evidence
from aes_desk.text.suggestions import sound, suggestions
from aes_desk.values.marks import Mark

_DEAREST, _DEAREST_IF_DOUBTED = 2.1, 0.6
"""The highest cost of the nearest word. A word is doubted if it might be a name, a coinage or a term of the subject."""
_A_LETTER = 0.13
"""Added to those for each letter: the longer a word, the less likely it is to resemble another by chance."""
_FITS, _IS_USED, _CLEAR_LEAD = 0.45, 0.35, 0.15
_OFTEN, _FAMILIAR, _LONGEST_AFFIX, _LONGEST_PART = 3, 4.45, 5, 20
_OBSCURE = "wether minuets dieing informations advices equipments studding sais lability alway"
"""A large dictionary has these, but in a child's essay they are slips."""
_BEFORE_APOSTROPHE = re.compile("(?:do|did|does|is|was|were|are|has|had|have|[cw]ould|should)n")
_AFFIX = re.compile(
    "^(?:un|re|co|non|over|under|pre|post|anti|multi|micro|mini|semi|super|sub|inter|cyber|eco|bio)|(?:less|like|ish)$"
)


def spelling(essay: EssayInContext) -> Iterator[Mark]:
    text = essay.text
    given = {word.removesuffix("'s") for word in analysed(essay.given).words}
    used = given | set(text.words)
    for number, (word, place) in enumerate(zip(text.words, text.word_places, strict=True)):
        stem, written = word.removesuffix("'s"), text[place]
        if not _is_suspect(stem, written) or stem in given or stem in essay.names:
            continue
        if mended := regular_form_mended(stem):
            label = "spelling" if stem.endswith(("ys", "ing")) else "plural" if stem.endswith("s") else "verb-form"
            yield slip(text, label, place, 0.9, "This word does not take the usual ending.", mended)
            continue
        is_joined = "-" in text.text[max(place.start - 1, 0) : place.end + 1]
        is_coined = any(rarity(stem.replace(affix[0], "", 1)) < _FAMILIAR for affix in _AFFIX.finditer(stem))
        is_doubted = written[0].isupper() or is_joined or is_coined or text.words.count(word) >= _OFTEN
        dearest = (_DEAREST_IF_DOUBTED if is_doubted else _DEAREST) + _A_LETTER * len(stem)
        ranked = sorted((cost, other) for other, cost in _costs(text, number, stem, used).items())
        if ranked and ranked[0][0] <= dearest and not (is_joined and len(stem) <= _LONGEST_AFFIX):
            (cost, meant), rivals = ranked[0], [other for other, _ in ranked[1:2]]
            is_clear = cost <= _DEAREST + _A_LETTER * len(stem) / 2 and all(cost + _CLEAR_LEAD <= r for r in rivals)
            is_clear &= meant[0].lower() == stem[0] or sound(meant.lower()) == sound(stem)
            if is_clear or not is_doubted:
                suggestion = meant + word[len(stem) :] if is_clear else ""
                yield slip(text, "spelling", place, 0.95, "Check the spelling of this word.", suggestion)


def _is_suspect(word: str, written: str) -> bool:
    if is_word(word) or len(word) < 3 or not (word.isascii() and word.isalpha()) or written[1:] != written[1:].lower():
        return written in _OBSCURE.split()
    is_name = written[0].isupper() and is_word(word.capitalize())
    return not (is_name or _BEFORE_APOSTROPHE.fullmatch(word) or (len(word) <= 4 and rarity(word) < 3.6))


def _costs(text: AnalysedText, number: int, word: str, used: set[str]) -> dict[str, float]:
    """A word is likelier if it suits its neighbours, and if the essay or the task has it."""
    before, after = " ".join(text.words[max(number - 1, 0) : number]), " ".join(text.words[number + 1 : number + 2])
    costs = {}
    for other, cost in suggestions(word).items():
        if cost < _DEAREST + _A_LETTER * len(word) + _IS_USED:
            cost -= _FITS * (len(pair_evidence(f"{before} {other} {after}").usual) - 1) + _IS_USED * (other in used)
            costs[other if is_word(other) else other.capitalize()] = cost
    for cut in range(2, min(len(word) - 1, _LONGEST_PART)):
        pair = f"{word[:cut]} {word[cut:]}"
        if all(map(is_word, pair.split())) and pair_evidence(pair).usual:
            costs[pair] = 1.5 if min(cut, len(word) - cut) > 2 else 1.9
    return costs
