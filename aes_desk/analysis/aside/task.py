"""The task, the reading or a worksheet, pasted in. An echo of the task and a quotation are the student's own."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from aes_desk.languages.known import CONVENTIONS
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.reuse import NEARLY_ALL, Given, GivenText
from aes_desk.text.tokens import HEADING_WORDS, fold

_WHOLE_SHARE, _MOST = 0.85, 0.8
_LONGEST_ECHO, _LONGEST_QUOTATION = 60, 100
_SHORTEST_INSTRUCTION = 5
_LONGEST_MARGIN = 6
_LONGEST_SLIP, _SHORTEST_RESUMPTION = 3, 2
"""A match runs on past this many words that were mistyped or left out, if so many then agree again."""
_SLIPS = range(_LONGEST_SLIP + 1)


@dataclass
class _Match:
    """Words of the essay, and the words of the given text that they follow."""

    own: range
    given: range


def pasted_task(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    task = given.task.analysed
    instructions = [
        words
        for sentence in task.sentences
        if len(words := task.words_in(sentence)) >= _SHORTEST_INSTRUCTION and _instructs(task[sentence])
    ]
    for match in _matches(essay, given.task):
        extent = essay.extent_of(match.own)
        instructs = any(_gives(match, words, essay) for words in instructions)
        is_whole = len(match.given) >= _WHOLE_SHARE * len(task.words) and _stands_alone(essay, extent)
        if instructs or is_whole or len(match.own) > _LONGEST_ECHO:
            extent = essay.extent_of(_rounded_off(match, essay, task))
            labels = (
                each.task_label.search(essay.text, max(extent.start - 30, 0), extent.start) for each in CONVENTIONS
            )
            yield next((Extent(label.start(), extent.end) for label in labels if label), extent)


def pasted_passage(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    longest = min(_LONGEST_QUOTATION, _WHOLE_SHARE * len(given.passage.analysed.words))
    return (essay.extent_of(match.own) for match in _matches(essay, given.passage) if len(match.own) > longest)


def circulated_task(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    """Sentences that classmates have too, among them one that tells the writer what to do."""

    def is_circulated(sentence: Extent) -> bool:
        return fold(essay[sentence]) in given.circulated and not _greets(essay[sentence])

    for is_shared, group in groupby(essay.sentences if given.circulated else (), is_circulated):
        sentences = list(group)
        if is_shared and any(_instructs(essay[sentence]) for sentence in sentences):
            yield Extent(sentences[0].start, sentences[-1].end)


def template_lines(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    return (line for line in essay.paragraphs if fold(essay[line]) in given.template)


def template_headings(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    lines = template_lines(essay, name, given)
    return (line for line in lines if len(essay.words_in(line)) <= HEADING_WORDS and not _greets(essay[line]))


def template_task(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    """Nearly all who used the worksheet have its prose. Where nothing shows a worksheet, that is the whole class."""
    shares = given.template
    asking = (line for line in shares if line[-1] == "?" or any(c.worksheet_line.search(line) for c in CONVENTIONS))
    least = NEARLY_ALL * min(map(shares.__getitem__, asking), default=1)
    lines = (line for line in essay.paragraphs if shares.get(fold(essay[line]), 0) >= least)
    return (line for line in lines if len(essay.words_in(line)) > HEADING_WORDS)


def _instructs(sentence: str) -> bool:
    return any(each.instruction.match(sentence) for each in CONVENTIONS)


def _greets(line: str) -> bool:
    return any(each.greeting.match(line) for each in CONVENTIONS)


def _gives(match: _Match, instruction: range, essay: AnalysedText) -> bool:
    """Whether the match is this instruction as an order, which "I will explain why…" is not."""
    if instruction[0] not in match.given or instruction[int(_MOST * (len(instruction) - 1))] not in match.given:
        return False
    is_opening = essay[essay.word_places[match.own[0]]][0].isupper() or not _margins(essay, match.own)[0]
    return is_opening or match.given[0] < instruction[0]


def _rounded_off(match: _Match, essay: AnalysedText, task: AnalysedText) -> range:
    """With first and last words that were changed, where both texts are that near the end of a sentence."""
    margins = zip(_margins(essay, match.own), _margins(task, match.given), strict=True)
    before, after = (own if given and own <= min(given + 1, _LONGEST_MARGIN) else 0 for own, given in margins)
    return range(match.own.start - before, match.own.stop + after)


def _margins(text: AnalysedText, words: range) -> tuple[int, int]:
    """How many words of their sentences lie before and after these."""
    touched = [each for each in map(text.words_in, text.sentences) if words[0] in each or words[-1] in each]
    return (words.start - touched[0].start, touched[-1].stop - words.stop) if touched else (0, 0)


def _stands_alone(essay: AnalysedText, extent: Extent) -> bool:
    """A short task may be a claim that the writer takes up, unless it is a question or has a line to itself."""
    return len(essay.words_in(extent)) > _LONGEST_ECHO / 2 or "?" in essay[extent] or extent in essay.paragraphs


def _matches(essay: AnalysedText, given: GivenText) -> list[_Match]:
    if not given.analysed.words:
        return []
    own, theirs, matches, at = essay.words, given.analysed.words, list[_Match](), 0

    def agreeing(start: int) -> int:
        most = min(len(own) - at, len(theirs) - start)
        return next((count for count in range(most) if own[at + count] != theirs[start + count]), max(most, 0))

    while at < len(own):
        length, last = 0, matches[-1] if matches else None
        if last and at - last.own.stop <= _LONGEST_SLIP:
            length, start = max((agreeing(last.given.stop + slip), last.given.stop + slip) for slip in _SLIPS)
        if last and length >= _SHORTEST_RESUMPTION:
            last.own, last.given = range(last.own.start, at + length), range(last.given.start, start + length)
        elif starts := given.starts.get(own[at : at + given.seed]):
            length, start = max((agreeing(start), start) for start in starts)
            matches.append(_Match(range(at, at + length), range(start, start + length)))
        else:
            length = 1
        at += length
    return matches
