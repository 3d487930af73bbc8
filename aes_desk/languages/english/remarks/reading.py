"""Remarks on how a student uses a reading."""

import re

from aes_desk.languages.english.genre import CITING
from aes_desk.languages.quoting import Finding, QuotableEssay, shared
from aes_desk.languages.templates import Aspect, CommentTemplate
from aes_desk.text.analysed import Extent, analysed
from aes_desk.text.annotation import Genre
from aes_desk.text.reuse import runs

_QUOTATION = re.compile(r'(?<!\w)["“](\w[^"“”\n]{10,400}?) ?["”]')
_ANY_QUOTATION_MARK = re.compile(r"""["“”¨«]|(?<!\w)['‘]""")
_REFERS = re.compile(
    rf"(?:according to|(?:stated|states|says) in) (?:{CITING.pattern})|\bin para(?:graph)? \d"
    rf"|(?:{CITING.pattern}),? (?:\w+ )?(?:says|said|states|stated)",
    re.IGNORECASE,
)
_INTERPRETS = re.compile(
    r"\b(this( \w+)? (shows|means|proves|tells us)|(this|that|which|it) (suggests|reveals|symboli[sz]es|represents)"
    r"|(which|it) shows (that|how))(\W+\w+){4}",
    re.IGNORECASE,
)
_FEWEST_QUOTED_WORDS, _FEWEST_LIFTED_WORDS, _CLOSE_RUN = 4, 12, 4
_NEARBY, _REACH_OF_A_QUOTATION = 80, 400
_SHARED_STEMS = 4


def quotations(essay: QuotableEssay) -> list[Extent]:
    """What stands inside quotation marks, unless it is a title."""

    def is_title(place: Extent) -> bool:
        words = essay.text[place].split()
        return 2 * sum(word[0].isupper() for word in words) > len(words)

    places = (Extent(*match.span(1)) for match in _QUOTATION.finditer(essay.text.text))
    long_enough = (place for place in places if len(essay.words(place)) >= _FEWEST_QUOTED_WORDS)
    return [place for place in long_enough if essay.is_fit(place) and not is_title(place)]


def _from_the_reading(essay: QuotableEssay) -> list[Extent]:
    """Without the passage, a quotation counts if it is said to be the text's."""
    passage, task = (" ".join(analysed(each).words) for each in (essay.task.passage, essay.task.text))
    taken, given = essay.taken_from(essay.task.passage), essay.taken_from(essay.task.text)

    def is_the_tasks(place: Extent) -> bool:
        return " ".join(essay.words(place)) in task or any(shared(place, each) for each in given)

    def is_the_readings(place: Extent) -> bool:
        if passage:
            return " ".join(essay.words(place)) in passage or any(shared(place, each) for each in taken)
        return bool(CITING.search(essay.text.text, max(place.start - _NEARBY, 0), place.start))

    return [each for each in quotations(essay) if is_the_readings(each) and not is_the_tasks(each)]


def _unexplained_quotation(essay: QuotableEssay) -> Finding | None:
    ends = {essay.text.words_in(paragraph).stop for paragraph in essay.text.paragraphs}
    return essay.best(place for place in _from_the_reading(essay) if essay.text.words_in(place).stop in ends)


def _lifted(essay: QuotableEssay) -> Finding | None:
    """Children's quotation marks go astray, so one anywhere near gives the benefit of the doubt."""

    def is_credited(place: Extent) -> bool:
        reach = max(place.start - _REACH_OF_A_QUOTATION, 0), place.end + _NEARBY
        return bool(_ANY_QUOTATION_MARK.search(essay.text.text, *reach))

    long = (each for each in essay.taken_from(essay.task.passage) if len(essay.words(each)) >= _FEWEST_LIFTED_WORDS)
    given = essay.taken_from(essay.task.text)
    uncredited = (each for each in long if essay.is_fit(each) and not is_credited(each))
    return essay.best(each for each in uncredited if not any(shared(each, place) for place in given))


def _own_words(essay: QuotableEssay) -> Finding | None:
    passage = analysed(essay.task.passage)
    stems, phrases = essay.language.content_stems(passage.words), set(runs(passage.words, _CLOSE_RUN))
    return essay.best(
        each
        for each in essay.sentences
        if len(stems & essay.stems(each)) >= _SHARED_STEMS
        and phrases.isdisjoint(runs(essay.words(each), _CLOSE_RUN))
        and not _ANY_QUOTATION_MARK.search(essay.text[each])
    )


def _unquoted(essay: QuotableEssay) -> Finding | None:
    """Quotes the student's fullest statement, as the one most worth backing up."""
    text = essay.text.text
    if _ANY_QUOTATION_MARK.search(text) or _REFERS.search(text) or essay.taken_from(essay.task.passage):
        return None
    return essay.best(essay.statements)


_NOT_STORIES = (Genre.ARGUMENT, Genre.RESPONSE, Genre.OTHER)

STRENGTHS = {
    "source": CommentTemplate(
        "Quotes the reading",
        Aspect.SUPPORT,
        lambda essay: essay.best(_from_the_reading(essay)),
        ("You back up your ideas with words from the reading:", "You bring in the text itself as evidence:"),
        _NOT_STORIES,
    ),
    "interprets": CommentTemplate(
        "Says what it shows",
        Aspect.ANALYSIS,
        lambda essay: essay.showing(_INTERPRETS),
        ("You go on to say what it means:", "You add your own thinking about what this shows:"),
        _NOT_STORIES,
    ),
    "refers": CommentTemplate(
        "Points to the reading",
        Aspect.SUPPORT,
        lambda essay: essay.showing(_REFERS, filter(essay.is_fit, filter(essay.is_prose, essay.own_sentences))),
        ("You point your reader to the text:", "You show where your information comes from:"),
        _NOT_STORIES,
    ),
    "own-words": CommentTemplate(
        "Uses own words",
        Aspect.WORDS,
        _own_words,
        ("You write about the reading in your own words:", "You use your own words here, not the author’s:"),
        (Genre.RESPONSE,),
    ),
}
NEXT_STEPS = {
    "use-own-words": CommentTemplate(
        "Use own words",
        Aspect.WORDS,
        _lifted,
        ("These words come from the reading. Say them your own way, or put quotation marks around them:",),
    ),
    "explain-quotation": CommentTemplate(
        "Explain a quotation",
        Aspect.ANALYSIS,
        _unexplained_quotation,
        (
            "Your paragraph ends on a quotation. Add a sentence in your own words about what it shows:",
            "Have the last word yourself. After this quotation, tell your reader why it matters:",
        ),
        _NOT_STORIES,
    ),
    "add-quotation": CommentTemplate(
        "Quote the reading",
        Aspect.SUPPORT,
        _unquoted,
        (
            "Find a few words in the reading that back this up, and quote them:",
            "Which line of the text made you think this? Add it, in quotation marks:",
        ),
        (Genre.RESPONSE,),
    ),
}
