"""Slips that their wording alone gives away."""

import re
from collections.abc import Iterator
from itertools import pairwise, repeat

from aes_desk.languages.english.dictionary import is_word
from aes_desk.languages.english.errors.inflection import indefinite_article
from aes_desk.languages.english.lexicon import look_up
from aes_desk.languages.markers import EssayInContext
from aes_desk.text.analysed import Extent, analysed
from aes_desk.text.annotation import slip
from aes_desk.values.marks import Mark

_EITHER_ARTICLE = ("herb", "histor", "homage", "hotel")
_OPENING = r"(?:^|[.!?] +)"
_CLAUSE = rf"(?:{_OPENING}|\b(?:because|but|when|if|that|so) )"
_PLURAL = "(?:they|we|people|students|kids|children|teachers|parents)"
_AFTER_SELF = r"esteem|confid|worth|control|respect|image|disc|aware|steem|improve|defen|\w+ing"
_COMPARING = "(?:better|worse|rather|more|less|easier|harder|bigger|smaller|faster|safer|older|younger|taller)"
_OPENERS = (
    r"however(?! (?:much|many|long|hard|\w+ (?:it|they|you) (?:may|might)))|therefore|furthermore|moreover|nevertheless"
    r"|consequently|additionally|unfortunately(?! for)|firstly|secondly|thirdly|lastly|for example|for instance"
    r"|in conclusion(?! (?:of|to))|in addition(?! to)|as a result(?! (?:of|to))|on the other hand|first of all(?! the)"
    r"|in my opinion(?! (?:of|on|about))|all in all|to sum up(?! (?:my|the|all|every|this))|in other words|in summary"
    r"|last but not least|on the contrary|in fact|to conclude(?! (?:my|the|this|with))|to begin with"
)

# The whole match is marked, and a suggestion may refer to its groups.
_PHRASES = {
    ("apostrophe", "This word needs an apostrophe."): {
        r"(do|does|did|is|are|was|were|has|have|had|would|could|should|ca|wo)nt": r"\1n't",
        r"(did|is|was|has|would|could|should)[ei]n['’]?t": r"\1n't",
        r"(wer|ar|hav)n['’]?t": r"\1en't",
        r"dose?n['’]?t": "doesn't",
        r"(that|there|what|he|she|who|everyone|someone|everybody|somebody|children|women|today)s": r"\1's",
        r"(you|they)re": r"\1're",
        r"(you|they|would|could|should)ve": r"\1've",
        r"(you|they|it)ll": r"\1'll",
        r"(?-i:[Ii]m)": "I'm",
        r"(?-i:[Ii]ve)": "I've",
    },
    ("spelling", "Write this as two words."): {
        r"(a)(lot)": r"\1 \2",
        r"(in)(front|fact|case|order|spite)": r"\1 \2",
        r"(at|as|each|every|no)((?<=at)least|(?<=as)well|(?<=each)other|(?<=every)time|(?<=no)one)": r"\1 \2",
    },
    ("spelling", "Write this as one word."): {
        r"(them|our|your) (selves)": r"\1\2",
        rf"(my|your|him|her|it) (self)(?!-| (?:{_AFTER_SELF}))": r"\1\2",
        r"(every|some|any) (thing|body|where)(?! (?:of|part|type|shape))": r"\1\2",
        r"(with) (out)(?! of|-)": r"\1\2",
        r"(now) ?a ?(days)(?<!nowadays)": r"\1a\2",
    },
    ("extra-word", "This word is written twice."): {r"(the|an|to|of|and|for|with|be|are|they|we) \1": r"\1"},
    ("extra-word", "This word already means “more”."): {r"more (better|easier|harder|safer|faster|happier)": r"\1"},
}
# Here only the part named `slip` is marked.
_IN_CONTEXT = {
    ("homophone", "This word sounds like the one you need."): {
        r"(?:could|would|should|must)(?:n['’]t)? (?P<slip>of)(?! course)": "have",
        r"(?P<slip>their) (?:is|are|was|were|will be)": "there",
        r"(?P<slip>there|they['’]re) own": "their",
        r"(?P<slip>its) (?:an?|the|not|because|going to|been|okay|just|always|too|so|like|important|hard to)": "it's",
        rf"{_OPENING}(?P<slip>lets) (?:say|be|go|face|start|talk|see|look)": "let's",
        r"(?P<slip>it['’]s) own": "its",
        r"(?:of|with|by|from|into|despite) (?P<slip>it['’]s)(?! (?:an?|the|not|\w+ing|just|very|so)\b)": "its",
        r"(?P<slip>your) (?:able|always|never|probably|still|too|so|in(?! class| law)|doing)(?!-)": "you're",
        r"(?P<slip>their) (?:not|going to|able|always|never|probably|still|too|doing)(?!-)": "they're",
        r"(?P<slip>your) (?:an?|the|not|going to|gonna)(?!-| (?:in|grade|average|plus))": "you're",
        rf"{_COMPARING} (?P<slip>then) (?:an?|one|just|others?|being|having|me|them|his|ever|what)": "than",
        r"(?:is|are|way|be|was) (?P<slip>to) (?:much|many|hard|busy|young|late)": "too",
    },
    ("agreement", "Make the verb match its subject: is it one, or more than one?"): {
        rf"{_CLAUSE}{_PLURAL} (?P<slip>is)(?! an? )": "are",
        rf"{_CLAUSE}(?:they|we|you) (?P<slip>was)": "were",
        rf"{_CLAUSE}(?:{_PLURAL}|i|you) (?P<slip>has)": "have",
        rf"{_CLAUSE}(?:he|she|it) (?P<slip>don['’]t)": "doesn't",
        rf"(?:{_OPENING}|\b(?:because|but|when) )(?:he|she|it) (?P<slip>have)": "has",
    },
    ("punctuation", "Put a comma after these opening words."): {
        rf"{_OPENING}(?P<slip>{_OPENERS})(?= +\w)": r"\g<slip>,",
    },
}
_FLAGS = re.IGNORECASE | re.MULTILINE
_RULES = [
    (label, note, re.compile(rf"(?:{pattern})(?![\w'’])", _FLAGS), suggestion)
    for (label, note), patterns in (*_PHRASES.items(), *_IN_CONTEXT.items())
    for pattern, suggestion in patterns.items()
]
_ANY_RULE = "|".join(rule.pattern for _, _, rule, _ in _RULES).replace("?P<slip>", "?:").replace(r"\1", r"\w+")
_POSSIBLE_START = re.compile(rf"(?:\b(?=\w)|(?=[.!?]))(?={_ANY_RULE})", _FLAGS)
"""One search for all the rules takes a third of the time of one for each."""


def phrases(essay: EssayInContext) -> Iterator[Mark]:
    text, given = essay.text, analysed(essay.given).words
    starts = [match.start() for match in _POSSIBLE_START.finditer(text.text)]
    for label, note, pattern, suggestion in _RULES:
        for match in filter(None, map(pattern.match, repeat(text.text), starts)):
            place = Extent(*match.span("slip" if "slip" in pattern.groupindex else 0))
            is_given = label in ("spelling", "apostrophe") and text[place].lower() in given
            if not is_given and not text[place].isupper():
                yield slip(text, label, place, 0.95, note, match.expand(suggestion))


def articles(essay: EssayInContext) -> Iterator[Mark]:
    """A capital "A" may be a grade, and "an" before a plural or a verb is a slip for "and"."""
    text = essay.text
    for place, following in pairwise(text.word_places):
        article, word = text[place], text[following]
        if article not in ("a", "an", "An") or text.text[place.end : following.start] != " ":
            continue
        if len(word) > 2 and word.islower() and is_word(word) and not word.startswith(_EITHER_ARTICLE):
            fits, tag = indefinite_article(word), look_up(word).tag
            is_modifier = tag in ("VBG", "VBN") or (tag == "RB" and word.endswith("ly"))
            if fits != article.lower() and (tag in ("NN", "JJ") or (fits == "an" and is_modifier)):
                yield slip(
                    text, "article", place, 0.9, "Use “an” before a vowel sound, and “a” before any other.", fits
                )
