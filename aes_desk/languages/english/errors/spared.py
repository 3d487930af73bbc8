"""Sound writing that looks like a slip to a rule or to the network, and so is kept from both."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from aes_desk.languages.english.dictionary import WORDS_FILE, is_well_spelt, is_word, rarity
from aes_desk.languages.english.errors.inflection import can_be
from aes_desk.languages.english.lexicon import look_up
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.tokens import QUOTATION

_BORROWED = """a (?:priori|posteriori|fortiori|cappella|la(?: carte| mode)?)|ad (?:hoc|hominem|infinitum|nauseam|lib)
|de (?:facto|jure|novo|rigueur)|en (?:masse|route|suite|passant|garde|pointe|plein air)|al (?:dente|fresco)|bona fide
|in (?:vitro|vivo|situ|utero|absentia|memoriam|toto|loco parentis|medias res)|per (?:se|annum|capita|diem)|prima facie
|pro (?:bono|rata|forma|tem(?:pore)?)|(?:laissez|savoir)[ -]faire|nouveau riche|bon (?:appetit|voyage|mot|vivant)
|fait accompli|joie de vivre|hors d.oeuvres?|raison d.[eê]tre|coup d.[eé]tat|deus ex machina|mea culpa|sine qua non
|(?:magna |summa )?cum laude|ex (?:post facto|officio|nihilo)|inter alia|je ne sais quoi|c.est la vie|mens rea
|stare decisis|t[eê]te.[aà].t[eê]te|vis.[aà].vis|mise.en.(?:sc[eè]ne|place)|e pluribus unum|cr[eè]me de la cr[eè]me"""
_BRITISH = """in future|(?:in|into|to|from|out of|leave|left) hospital|(?:at|to|from|after) (?:university|uni|nursery)
|at (?:the )?weekends?|different to|on holiday|in (?:the|a|our|my) team|(?:at|to|in) (?:primary|secondary|sixth form)
|(?:play|plays|played|playing|do|does|did|doing) sport"""
_COLLECTIVES = """government|team|family|staff|committee|council|class|crowd|audience|jury|band|police|public|army|crew
|company|group|club|couple|board|choir|orchestra|cast|parliament|squad|party|majority|management|union|panel|press"""
_LETTERED = """letter|variable|vowel|option|choice|answer|part|point|side|angle|line|plan|section|question|figure|item
|step|column|row|group|sample|type|vitamin|vector|index|counter|constant|coefficient|unit|exhibit|diagram|box|set"""
_SUBJECTS = "i you he she it we they"
_OPENERS = f"{_SUBJECTS} there this that these those my our your his her their the a an some many most no nobody yes"
_OPENERS += " everyone everybody someone people well if what why how then"
_ASKING = "what why how who where when which do does did is are was were have has can could will would should"
_DEPENDENT = "when whenever if after before as while because although since once until"
_RELATIVE = "that which who whom what whatever where to is are was were be been being"
_AFTER_NUMBERS = "in gal mi mins secs cent pop temp"
_MORE_ABBREVIATIONS = "Jan Feb Mar Apr Weds Apt Dist Hosp Fig fig"
_NEVER_DOUBLED = "the a an and i we they"
_OFTEN_DOUBLED = "had that so very really many no her do long far bye ha"

_ADDRESS = re.compile(
    r"(?<!\S)(?=[^\s:@.]*+[:@.])\S{0,200}(?:://|www\.|\w@\w|\.(?:com|org|edu|gov|net)\b)\S*|(?<!\S)#\w+"
)
_BRACKETS = re.compile(r"\b\w+[(\[][a-z]{1,4}[)\]]\w*|[(\[]\w{1,5}[)\]]\w+")
_SET_PHRASE = re.compile(rf"\b(?=\w)(?:{_BORROWED}|{_BRITISH})\b".replace("\n", ""), re.IGNORECASE)
_COLLECTIVE = re.compile(_COLLECTIVES.replace("\n", ""))
_LETTER_NAME = re.compile(_LETTERED.replace("\n", ""))
_SIGN = re.compile(r" ?[=+<>≤≥×*/^²]")


def spared(text: AnalysedText) -> Iterator[Extent]:
    for pattern in (QUOTATION, _ADDRESS, _BRACKETS, _SET_PHRASE):
        yield from (Extent(*match.span()) for match in pattern.finditer(text.text))
    places, clause = text.word_places, 0
    for number, place in enumerate(places):
        before = places[max(number - 1, 0)]
        gap = text.text[before.end : place.start]
        if _is_abbreviation(text, number) or _is_letter(text, number) or _is_in_name(text, number):
            yield place
        if _goes_on(text, number, gap, clause) or (gap == " " and _is_sound_double(text.words[clause : number + 1])):
            yield Extent(before.start, place.end if is_well_spelt(text[place]) else place.start)
        elif gap != " " and re.search(r"[.!?;\n]", gap):
            clause = number


def has_collective_subject(before: Sequence[str]) -> bool:
    """In British English a team, or a team of players, may take a plural verb."""
    near = [word for word in before[-4:] if not look_up(word).tag.startswith("RB")]
    return any(_COLLECTIVE.fullmatch(word) for word in near[-1:] + near[-3:-2] * (near[-2:-1] == ["of"]))


def _is_abbreviation(text: AnalysedText, number: int) -> bool:
    place, word = text.word_places[number], text.words[number]
    if text.text[place.end : place.end + 1] != ".":
        return False
    is_unit = word in _AFTER_NUMBERS.split() and number > 0 and text.words[number - 1].isdigit()
    return is_unit or not _abbreviations().isdisjoint((text[place], word))


def _goes_on(text: AnalysedText, number: int, gap: str, opening: int) -> bool:
    """Whether the stop before a word in lower case belongs to an abbreviation, a title or a sound."""
    if not number or gap == " " or "\n" in gap or not text[text.word_places[number]][0].islower():
        return False
    if "!" not in gap and "?" not in gap:
        return _is_abbreviation(text, number - 1)
    first, word = text.words[opening], text.words[number].partition("'")[0]
    is_question = "?" in gap and first.removesuffix("n't") in _ASKING.split()
    is_title = number - 1 > opening and text[text.word_places[number - 1]].istitle()
    if is_question:
        return is_title and word not in _OPENERS.split()
    return is_title or first in _DEPENDENT.split() or word not in _OPENERS.split()


def _is_sound_double(words: Sequence[str]) -> bool:
    """The first of the last two words may end a clause of its own: "the bus I waited for for an hour"."""
    if len(words) < 2 or words[-1] != words[-2] or words[-1] in _NEVER_DOUBLED.split():
        return False
    earlier = words[:-2]
    subjects = sum(word.partition("'")[0] in _SUBJECTS.split() for word in earlier)
    subjects += sum(look_up(word).tag.startswith("NN") for word in earlier[:-1])
    has_clause = subjects > 1 or not set(_RELATIVE.split()).isdisjoint(earlier)
    is_particle = words[-1] in ("in", "on")  # "Hand it in in time."
    return has_clause or is_particle or words[-1] in _OFTEN_DOUBLED.split()


def _is_letter(text: AnalysedText, number: int) -> bool:
    """Whether "a" or "i" names an option or a quantity."""
    place, words = text.word_places[number], text.words
    if text[place] not in ("a", "i"):
        return False
    before, after = ["", "", *words[max(number - 2, 0) : number]][-2:], "".join(words[number + 1 : number + 2])
    tag, is_named = look_up(after or ".").tag, bool(_LETTER_NAME.fullmatch(before[1]))
    if _SIGN.match(text.text, place.end) or _SIGN.match(text.text, max(place.start - 2, 0)):
        return True
    if text[place] == "i":
        is_pronoun = can_be(after, "VBP", "VBD") or tag in ("MD", "RB") or "'" in after
        is_listed = not {"j", "k", "n", "x", "ii"}.isdisjoint(words[max(number - 3, 0) : number + 4])
        return not is_pronoun and (is_named or is_listed or before[1] in ("of", "let") or can_be(after, "VBZ"))
    is_listed = not {"b", "c", "x"}.isdisjoint(words[max(number - 6, 0) : number + 7])
    is_article = tag in ("NN", "JJ") and (before[0] in ("the", "a", "this") or can_be(before[1], "VB"))
    return is_listed or before[1] in ("letter", "variable") or (is_named and not is_article)


def _is_in_name(text: AnalysedText, number: int) -> bool:
    """A particle, as in "Vincent van Gogh", or a species, as in "Canis lupus" and "E. coli"."""
    if not (number and text[text.word_places[number - 1]].istitle()):
        return False
    before, word, *after = (text[place] for place in text.word_places[number - 1 : number + 2])
    if not (word.islower() and rarity(word) > 3):
        return False
    is_genus = (len(before) == 1 and before not in "AI") or (rarity(before.lower()) > 4 and is_well_spelt(before))
    is_species = is_genus and not is_word(before.lower()) and word.endswith(("us", "a", "is", "um", "i", "ens", "ans"))
    return is_species or (len(word) <= 4 and "".join(after).istitle() and after != ["I"] and is_well_spelt(word))


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset(f"{WORDS_FILE.with_stem('abbreviations').read_text('utf-8')} {_MORE_ABBREVIATIONS}".split())
