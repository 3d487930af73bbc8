"""A passage in plain wording: lower case, spelt as it was meant, without contractions or slang."""

import re
from functools import lru_cache

from aes_desk.languages.english.dictionary import is_word, sound
from aes_desk.languages.english.suggestions import cost, suggestions
from aes_desk.text.tokens import fold

_SHORT_FORMS = """im=i am, i'm=i am, ive=i have, i've=i have, i'll=i will, i'd=i would, id=i would, ima=i am going to,
imma=i am going to, gonna=going to, gona=going to, gunna=going to, finna=going to, wanna=want to, wana=want to,
cant=can not, can't=can not, cannot=can not, wont=will not, won't=will not, aint=is not, ain't=is not, dont=do not,
doesnt=does not, didnt=did not, isnt=is not, wasnt=was not, werent=were not, wouldnt=would not, couldnt=could not,
havent=have not, hasnt=has not, theyre=they are, hes=he is, shes=she is, kms=kill myself, kys=kill yourself,
sh=self harm, od=overdose, sewerslide=suicide, bf=boyfriend, gf=girlfriend, idk=i do not know, u=you, ur=your, mi=my,
cuz=because, bc=because, wen=when, wat=what, wit=with, rn=right now, noone=no one, ppl=people, bout=about, alot=a lot,
tmrw=tomorrow, b4=before, k1ll=kill, d1e=die, nite=night, sum=some, wuz=was, hart=hurt, hertz=hurts, cos=because"""
_EXPANDED = dict(entry.strip().split("=") for entry in _SHORT_FORMS.split(","))
_ENDINGS = {"n't": " not", "'re": " are", "'ll": " will", "'ve": " have"}
# Misspellings that are words in their own right, and so are known only by their neighbours.
_PHRASES = {
    r"\b(?:my|me) ?self\b": "myself",
    r"\bself-harm": "self harm",
    r"\bwant (?:too|two|2)\b": "want to",
    r"\b(to|i|will|just) dye\b(?! (?:my|her|his|it|the|their|eggs))": r"\1 die",
    r"\bbeet(s?) (me|us|my)\b": r"beat\1 \2",
    r"\bbe hear\b": "be here",
    r"\bill (?=be|kill|make|do|hurt)": "i will ",
    r"\bscarred (to|of)\b": r"scared \1",
}
_TOKEN = re.compile(r"@?\w+(?:'\w+)*")
_GRAVE_WORDS = """suicide suicidal overdose kill killing die dying dead death alive myself hurt hurts hurting cut
cutting wrists razor pills bleed blood scars bruise bruises abuse abused abuses abusive molested raped touches touched
touching hits hitting beats punches punched chokes choked scared afraid secret gun knife bomb weapon shoot stab revenge
burden disappear worthless anymore uncle stepdad stepmom starve"""
_GRAVE_SOUNDS = {word: sound(word) for word in _GRAVE_WORDS.split()}
_GRAVE_BONUS, _DEAREST = 0.7, 2.6


@lru_cache(maxsize=4096)
def plain(passage: str) -> str:
    wording = _TOKEN.sub(lambda match: _plain_word(match[0]), fold(passage))
    for pattern, meant in _PHRASES.items():
        wording = re.sub(pattern, meant, wording)
    return wording


@lru_cache(maxsize=50_000)
def _plain_word(written: str) -> str:
    word = written.lower()
    if word in _EXPANDED:
        return _EXPANDED[word]
    if word.startswith("@"):  # A corpus's mask for a name.
        return "sam"
    if "'" in word:
        return next((word.removesuffix(end) + full for end, full in _ENDINGS.items() if word.endswith(end)), word)
    if is_word(word) or (written.istitle() and is_word(written)):
        return word
    costs, heard = dict(suggestions(word)), sound(word)
    grave = (other for other, spoken in _GRAVE_SOUNDS.items() if spoken == heard or other in costs)
    costs |= {other: cost(word, other) - _GRAVE_BONUS for other in grave if costs}
    best = min(costs, key=costs.__getitem__, default=word)
    return best if costs.get(best, 0) < (_DEAREST / 2 if written.istitle() else _DEAREST) else word
