"""Remarks on what was checked against the passage and the key points."""

import re

from aes_desk.languages.citing import IN_PASSAGE, MARK, NOT_IN_PASSAGE
from aes_desk.languages.english.genre import CITING
from aes_desk.languages.quoting import Finding, QuotableEssay, shared
from aes_desk.languages.templates import INVENTED_QUOTATION, MISSING_POINT, POINT_MADE, Aspect, CommentTemplate
from aes_desk.text.analysed import Extent, analysed
from aes_desk.text.annotation import Genre, PointStatus
from aes_desk.text.reuse import runs

_ANY_QUOTATION_MARK = re.compile(rf"{MARK.pattern}|(?<!\w)['‘]")
_INTERPRETS = re.compile(
    r"\W*(\([^)]*\)\W*)?(this|that|which)( \w+){0,2} (shows|means|proves|tells|suggests|reveals|symboli[sz]es)"
    r"(\W+\w+){5}",
    re.IGNORECASE,
)
_FEWEST_QUOTED_WORDS, _FEWEST_LIFTED_WORDS, _CLOSE_RUN = 5, 12, 5
_NEARBY, _REACH_OF_A_QUOTATION = 80, 400
_FEWEST_SENTENCES, _FEWEST_STEMS = 3, 3
_SURELY_MADE = 0.6
"""Just over even odds, two short answers in five that seem to make a point are wrong."""


def _point_made(essay: QuotableEssay) -> Finding | None:
    for point, found in essay.points(PointStatus.MADE):
        place = None if found.is_teachers or found.chance < _SURELY_MADE else found.place
        if place and essay.is_fit(place) and essay.is_whole(place) and not essay.is_doubted(place):
            return essay.quoting(place, point)
    return None


def _missing_point(essay: QuotableEssay) -> Finding | None:
    """It quotes the point, and none of the essay."""
    missing = reversed(essay.points(PointStatus.MISSING))
    return next((Finding((), f"{point.rstrip('.')}.", point) for point, _ in missing), None)


def _exact(essay: QuotableEssay) -> list[Extent]:
    """The quotations that a student chose, and copied rightly."""
    task = set(runs(analysed(essay.task.text).words, _FEWEST_QUOTED_WORDS))
    phrases = {each: set(runs(essay.words(each), _FEWEST_QUOTED_WORDS)) for each in essay.quotations(IN_PASSAGE, 1)}
    return [each for each, own in phrases.items() if own and task.isdisjoint(own)]


def _explained(essay: QuotableEssay) -> Finding | None:
    return essay.best((each for each in _exact(essay) if _INTERPRETS.match(essay.text.text, each.end)), IN_PASSAGE)


def _unexplained(essay: QuotableEssay) -> Finding | None:
    ends = {essay.text.words_in(paragraph).stop for paragraph in essay.text.paragraphs}
    return essay.best((each for each in _exact(essay) if essay.text.words_in(each).stop in ends), IN_PASSAGE)


def _lifted(essay: QuotableEssay) -> Finding | None:
    """Children's quotation marks go astray, so one anywhere near gives the benefit of the doubt."""

    def is_credited(place: Extent) -> bool:
        reach = max(place.start - _REACH_OF_A_QUOTATION, 0), place.end + _NEARBY
        return bool(_ANY_QUOTATION_MARK.search(essay.text.text, *reach))

    taken = (
        Extent(max(each.start, sentence.start), min(each.end, sentence.end))
        for each in essay.taken_from(essay.task.passage)
        for sentence in essay.text.sentences
    )
    long = (each for each in taken if len(essay.words(each)) >= _FEWEST_LIFTED_WORDS)
    given = essay.taken_from(essay.task.text)
    uncredited = (each for each in long if essay.is_fit(each) and not is_credited(each))
    return essay.best(each for each in uncredited if not any(shared(each, place) for place in given))


def _draws_on_passage(essay: QuotableEssay, place: Extent, length: int) -> bool:
    """Whether it quotes or names the passage, or has a run of its words that is not also the task's."""
    theirs, asked = (set(runs(analysed(text).words, length)) for text in (essay.task.passage, essay.task.text))
    taken = (theirs - asked).intersection(runs(essay.words(place), length))
    is_taken = any(len(essay.language.content_stems(run)) > 1 for run in taken)
    return is_taken or bool(_ANY_QUOTATION_MARK.search(essay.text[place]))


def _unsupported(essay: QuotableEssay) -> Finding | None:
    """The reason that opens a paragraph of the body."""
    body = [Extent(each[0].start, each[-1].end) for each in essay.paragraphs[1:-1] if len(each) >= _FEWEST_SENTENCES]
    bare = {
        each.start
        for each in body
        if essay.task.passage.strip() and not _draws_on_passage(essay, each, 3) and not CITING.search(essay.text[each])
    }
    return essay.best((each for each in essay.labelled("claim") if each.start in bare), "claim")


def _unquoted(essay: QuotableEssay) -> Finding | None:
    """Quotes the statement on which the passage has most to say."""
    if not essay.task.passage.strip() or _draws_on_passage(essay, Extent(0, len(essay.text.text)), _CLOSE_RUN):
        return None
    theirs, asked = (
        essay.language.content_stems(analysed(text).words) for text in (essay.task.passage, essay.task.text)
    )
    # A remark must not send a student to look in the passage for what is not there.
    drawn = (each for each in essay.statements if len(essay.stems(each) & theirs) > len(essay.stems(each) - theirs))
    common = {each: len(essay.stems(each) & theirs - asked) for each in drawn if essay.is_whole(each)}
    fullest = max(common.values(), default=0)
    return essay.best(each for each in common if common[each] >= max(fullest - 1, _FEWEST_STEMS))


_NOT_STORIES = (Genre.ARGUMENT, Genre.RESPONSE, Genre.OTHER)

STRENGTHS = {
    POINT_MADE: CommentTemplate(
        "Makes a key point",
        Aspect.MEANING,
        _point_made,
        ("You make one of the key points:", "This is one of the ideas that a good answer needs:"),
    ),
    "interprets": CommentTemplate(
        "Explains a quotation",
        Aspect.SOURCES,
        _explained,
        (
            "You quote the passage, and go on to say what the words show:",
            "You follow this quotation with your own thinking:",
        ),
        _NOT_STORIES,
    ),
    "source": CommentTemplate(
        "Quotes the passage",
        Aspect.SOURCES,
        lambda essay: essay.best(_exact(essay), IN_PASSAGE),
        ("You bring in the passage’s own words:", "You quote the passage as evidence:"),
        _NOT_STORIES,
    ),
}
NEXT_STEPS = {
    INVENTED_QUOTATION: CommentTemplate(
        "Check a quotation",
        Aspect.SOURCES,
        lambda essay: essay.best(essay.quotations(NOT_IN_PASSAGE), NOT_IN_PASSAGE),
        ("The passage does not have these exact words. Find the line that you mean, and copy it word for word:",),
    ),
    MISSING_POINT: CommentTemplate(
        "Add a key point",
        Aspect.MEANING,
        _missing_point,
        ("This key idea does not come through in your answer yet. Say it clearly, in your own words:",),
    ),
    "use-own-words": CommentTemplate(
        "Use own words",
        Aspect.WORDS,
        _lifted,
        ("These words come from the passage. Say them your own way, or put quotation marks around them:",),
    ),
    "explain-quotation": CommentTemplate(
        "Explain a quotation",
        Aspect.ANALYSIS,
        _unexplained,
        (
            "Your paragraph ends on a quotation. Add a sentence in your own words about what it shows:",
            "Have the last word yourself. After this quotation, tell your reader why it matters:",
        ),
        _NOT_STORIES,
    ),
    "use-passage": CommentTemplate(
        "Back a reason from the passage",
        Aspect.SOURCES,
        _unsupported,
        ("One paragraph quotes nothing from the passage. Find a line there that backs up its reason:",),
        _NOT_STORIES,
    ),
    "add-quotation": CommentTemplate(
        "Quote the passage",
        Aspect.SOURCES,
        _unquoted,
        (
            "You do not quote the passage yet. Find the line that this rests on, and quote it:",
            "Your answer has no quotation yet. Which line of the passage made you think this? Add it:",
        ),
        _NOT_STORIES,
    ),
}
