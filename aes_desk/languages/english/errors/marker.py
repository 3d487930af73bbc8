"""Gathers the language marks, and drops those on words that are sound, or not the student's."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from aes_desk.languages.english.errors.grammar import grammar, keep
from aes_desk.languages.english.errors.phrases import articles, phrases
from aes_desk.languages.english.errors.run_ons import run_ons
from aes_desk.languages.english.errors.spared import spared
from aes_desk.languages.english.errors.spelling import capitals, spelling
from aes_desk.languages.markers import EssayInContext, Marker
from aes_desk.text.annotation import Annotation
from aes_desk.values.marks import Mark

_INDECENT = re.compile(
    r"""\b(?:\w*(?:fuck|shit|bitch|cunt|whore|nigg[ae]|porn|masturbat|orgasm|ejaculat|asshole|arsehole|dickhead)\w*
    |(?:slut|piss|wank|bollock|bugger|bastard|fagg|dildo|erotic|vagin|clit|testic|scrot|genital|rapist|incest|molest
    |cocksuck|pa?edoph|prostitut|sodom|fetish|pervert|hooker|brothel|douche|goddam|jizz|blowjob|retard|negr|sex[uiy])\w*
    |(?:ass|arse|anus|anal|penis|cock|dick|prick|tit|titty|titties|boob|booby|boobies|breast|nipple|pussy|pussies|twat
    |butt|crap|crappy|damn|damned|dammit|turd|fart|cum|semen|sperm|erection|condom|horny|kinky|boner|orgy|orgies|sex
    |rape|raped|raping|nude|naked|pube|pubic|vulva|rectum|rectal|pimp|hoe|skank|shag|thong|panties|stripper|virgin|lust
    |fag|dyke|homo|queer|tranny|chink|coon|gook|spic(?!es)|kike|wop|dago|jap|paki|squaw|wetback|nazi|spastic|moron|idiot
    |jackass|dumbass|badass|fanny|poof|smut|slag|tosser|hell|bimbo|busty|crotch|cumming|fagot|fellatio|foreskin|fondle
    |hump|humping|hussy|injun|labia|milf|pecker|penile|phallic|panty|pee|poop|raper|scum|testes|threesome|willy)(?:e?s)?)\b""",
    re.VERBOSE | re.IGNORECASE,
)
"""Never suggested to a child, whatever was meant."""

RULES = (phrases, capitals, spelling, articles, run_ons)
CHECKS = (*RULES, grammar)
"""Where two marks overlap, that of the earlier check stands."""


def standing(essay: EssayInContext, found: Iterable[Mark]) -> list[Mark]:
    text, marks = essay.text, []
    taken = np.zeros(len(text.text), dtype=bool)
    for start, end in (*spared(text), *essay.foreign, *essay.copied, *((m.start, m.end) for m in essay.set_aside)):
        taken[start:end] = True
    is_spared = taken.copy()
    for mark in found:
        # A fragment is a whole sentence, which may have slips of its own.
        if not (is_spared if mark.label == "fragment" else taken)[mark.start : mark.end].any():
            taken[mark.start : mark.end] = True
            marks.append(replace(mark, suggestion="") if _INDECENT.search(mark.suggestion) else mark)
    return marks


def _find(essay: EssayInContext) -> Annotation:
    return Annotation(tuple(standing(essay, (mark for check in CHECKS for mark in check(essay)))))


LANGUAGE = Marker(_find, keep, ("marks/grammar", "marks/grammar-opinions"))
