"""An essay's quotations, each found in the reading passage or not."""

from collections.abc import Mapping

from aes_desk.analysis.passage import Passage, passage_of
from aes_desk.languages.citing import IN_PASSAGE, NOT_IN_PASSAGE, Credit, Quotation
from aes_desk.languages.language import Language
from aes_desk.languages.markers import EssayInContext
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.annotation import Genre
from aes_desk.values.essays import NO_TASK, Task
from aes_desk.values.marks import Mark, MarkKind

_FEWEST_WORDS = 3
"""Fewer are a term, or scare quotes."""
_FEWEST_UNINTRODUCED, _FEWEST_STEMS = 5, 3
_NOT_FOUND = "These words could not be found in the passage."


def quotation_marks(essay: EssayInContext, task: Task, language: Language) -> tuple[Mark, ...]:
    """What is not found is marked only if the essay gives it as the passage's."""
    text, passage = essay.text, passage_of(task.passage, language)
    marks: list[Mark] = []
    lost: dict[Extent, Credit] = {}
    for quotation in language.citing.quotations(text):
        place = quotation.place
        if len(text.words_in(place)) < _FEWEST_WORDS or _is_title(text[place]) or not essay.is_own(place):
            continue
        if found := _found(text, quotation, passage):
            marks.append(found)
        elif not _found(text, quotation, passage_of(task.text, language)):
            credit = language.citing.credit(text, place, passage.text)
            if credit is not Credit.OTHER and _is_offered(essay, quotation, credit, language):
                lost[place] = credit
    if lost and (essay.genre is Genre.STORY or (not marks and _reads_as_story(text, lost, language))):
        lost = {place: credit for place, credit in lost.items() if credit is Credit.PASSAGE}
    marks += [Mark(MarkKind.QUOTATION, NOT_IN_PASSAGE, *place, note=_NOT_FOUND) for place in lost]
    return tuple(sorted(marks, key=lambda mark: mark.start))


def _is_offered(essay: EssayInContext, quotation: Quotation, credit: Credit, language: Language) -> bool:
    """Whether it is a quotation at all, and no idiom or stretch between two stray marks."""
    start, words = quotation.place.start, essay.text.words_of(quotation.place)
    is_introduced = language.citing.introduction.search(essay.text.text[max(start - 30, 0) : start - 1])
    if credit is Credit.DIALOGUE or (is_introduced and credit is not Credit.NOBODY):
        return True
    follows_passage = any(0 <= start - each.end <= len('. "') for each in essay.copied)
    has_substance = credit is not Credit.NOBODY or len(language.content_stems(words)) >= _FEWEST_STEMS
    return quotation.is_closed and len(words) >= _FEWEST_UNINTRODUCED and has_substance and not follows_passage


def _reads_as_story(text: AnalysedText, lost: Mapping[Extent, Credit], language: Language) -> bool:
    """A task may ask for a story about the passage in words that the test of genre does not know."""
    quoted = {number for place in lost for number in text.words_in(place)}
    own = [[text.words[number] for number in text.words_in(each) if number not in quoted] for each in text.sentences]
    return Credit.DIALOGUE in lost.values() or language.genre(own, NO_TASK) is Genre.STORY


def _found(text: AnalysedText, quotation: Quotation, passage: Passage) -> Mark | None:
    """One that is never closed ends where it leaves the passage."""
    place, match = quotation.place, passage.match(text[quotation.place])
    if match and not quotation.is_closed and match.words > _FEWEST_WORDS:
        place = Extent(place.start, text.word_places[text.words_in(place)[match.words - 1]].end)
        match = passage.match(text[place])
    if match is None or not match.is_found:
        return None
    note = f"The passage has “{passage.text[match.place]}”." if match.changed else ""
    return Mark(MarkKind.QUOTATION, IN_PASSAGE, *place, 1 - match.changed, note)


def _is_title(quoted: str) -> bool:
    words = [word for word in quoted.split() if len(word) > 3]
    return len(words) < 10 and 3 * sum(word[0].isupper() or word[0] == "@" for word in words) > 2 * len(words)
