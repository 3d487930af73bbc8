"""Works cited, bibliographies and lists of links, with or without a heading or line breaks.

Each word earns or costs points: the marks of a citation earn them and the words of running prose cost them. A list
starts at a heading or an entry, and runs for as long as it gains.
"""

import re
from collections.abc import Iterator
from itertools import accumulate

from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.reuse import Given
from aes_desk.text.tokens import WORD

_TITLES = (
    r"works? (?:[cs]ited|consulted)(?: page)?|(?:annotated |selected )?bibliography|references?(?: list)?|citations?"
    r"|(?:my )?(?:re)?sources?(?: (?:cited|(?:i )?used|consulted))?|(?:end|foot)notes|further reading|links|websites"
)
_HEADING_LINE = re.compile(rf"^[#*_ ]*(?:{_TITLES})[*_ ]*[:.]?[*_ ]*$", re.IGNORECASE | re.MULTILINE)
_HEADING_IN_LINE = re.compile(rf"\b(?=[A-Z])(?i:{_TITLES})(?: ?:\s*| ?[-–.]?\s+)(?=[A-Z\"“\[(•*-]|1[.)]|http|www)")
_LINK = r"<?(?:https?://|www\.|doi:)\S+|\b[\w.-]+\.(?:com|org|edu|gov|net)\b\S*"
_SURNAME = r"(?!Sincerely|Thanks|Regards|Love|From|Yes|No\b)[A-ZÀ-Ý][\w'’-]+(?: [A-ZÀ-Ý][\w'’-]+)?"
_AUTHOR = rf"{_SURNAME}, (?:[A-Z]\.|[A-ZÀ-Ý][\w-]+(?: [A-Z][\w-]*)?(?:\.|, (?:and|et al|eds?\.)| and [A-Z]))"
_YEAR = r"(?:1[6-9]|20)\d\d"
_DATED = rf"\((?:{_YEAR}[a-z]?(?:, [\w ]{{3,12}})?|n\.d\.)\)"
_NAMES = r"[A-Z][\w.,'’-]*(?: (?:[A-Z][\w.,'’-]*|&|and|of|for|the|on|et al\.)){0,12}"
_MARKS = {
    re.compile(_LINK): 5,
    re.compile(_AUTHOR): 2,
    re.compile(rf"(?<=\.) {_DATED}"): 7,
    re.compile(rf"{_DATED}\."): 2,
    re.compile(rf"(?:[,.] |\b[A-Z][a-z]+\.? ){_YEAR}(?:[.,;]|$)|\(\s?{_YEAR}\)", re.MULTILINE): 3,
    re.compile(r"\b(?:pp?|[Vv]ol|[Nn]o)\. ?\d|\d+ ?\(\d+\)[,:]|\b(?:Print|Web|n\.d|n\.p)\.|\bISBN\b"): 3,
    re.compile(r"\b(?:Accessed|Retrieved|Available (?:at|from)|Press|Journal|Publish\w+|Edited by)\b"): 2,
    re.compile(r"[\"“][A-Z][^\"“”\n]{5,150}[.?,][\"”],? [A-Z]"): 1,
    re.compile(r"[\"”] by [A-Z]"): 2,
}
_ENTRY = re.compile(
    rf"(?:[-•*] ?|\[?\d\d?[.)\]] ?)?(?:{_AUTHOR}|{_LINK}|[\"“][A-Z]|{_NAMES}(?: {_DATED}(?:\.| [A-Z‘'])|(?<=\.) [\"“])"
    rf"|[^.\n]{{2,60}}[:–-] (?:{_LINK}))|\[?1[.)\]]"
)
_LINKS = re.compile(rf"(?:(?:{_LINK})\s+)+(?:{_LINK})\s*$")
_UNJUDGED = re.compile(rf"[\"“][^\"“”\n]{{5,200}}[\"”]|{_LINK}")
_PLAIN_TITLE = re.compile(rf"(?:(?<=\.) {_DATED}\.?|\d\. [A-Z]\w+ [A-Z]{{1,2}}\.) [^.?!\n]{{5,200}}")
_IN_TITLES = frozenset("a an and at by de for from in of on the to with et al ed eds pp p vol no".split())  # noqa: SIM905
_IN_PROSE = frozenset("i we you they he she it is are was were that this because says said would should".split())  # noqa: SIM905
_LAST_ENTRY, _LIST, _LOST = 4, 14, 25
"""The points that a list needs at the end of an essay, and elsewhere; and the fall at which it is over."""
_PROSE = -3
_LONGEST_BARE_ENTRY, _LONGEST_INFORMAL_LIST, _LONGEST_ENTRY = 12, 25, 60


def references(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    text, done = essay.text, 0
    headings = {match.start() for match in _HEADING_LINE.finditer(text)}
    marks = [(match.start(), points) for mark, points in _MARKS.items() for match in mark.finditer(text)]
    named = headings | {match.start() for match in _HEADING_IN_LINE.finditer(text)}
    if not (named or marks):
        return
    totals = list(accumulate(_points(essay, marks), initial=0.0))
    # A list that has lines of its own starts at one, and not at a quotation that closes the essay.
    openings, last_line = {line.start for line in essay.paragraphs}, essay.paragraphs[-1].start
    openings |= {start for start, _ in essay.sentences if start >= last_line or text[start] not in '"“'}
    entries = {start for start in openings if _ENTRY.match(text, start)}
    links = {match.start() for match in [_LINKS.search(text, max(len(text) - 2000, 0))] if match}
    for start in sorted(named | entries | links):
        if start >= done and (end := _end_of_list(essay, totals, start, start in named, start in headings)):
            yield Extent(start, done := end)


def _points(essay: AnalysedText, marks: list[tuple[int, int]]) -> list[float]:
    points = [
        -2.0 if word in _IN_PROSE and not shown.istitle() else -0.8 * (shown.islower() and word not in _IN_TITLES)
        for word, shown in zip(essay.words, map(essay.__getitem__, essay.word_places), strict=True)
    ]
    for match in _UNJUDGED.finditer(essay.text):
        for word in essay.words_in(Extent(*match.span())):
            points[word] *= 0.2 if match[0][0] in '"“' else 0
    for match in _PLAIN_TITLE.finditer(essay.text):
        for word in essay.words_in(Extent(*match.span())):
            points[word] = 0
    for start, earned in marks:
        points[min(essay.words_in(Extent(start, start)).start, len(points) - 1)] += earned
    return points


def _end_of_list(essay: AnalysedText, totals: list[float], start: int, is_named: bool, has_line: bool) -> int | None:
    def gain(start: int, end: int) -> float:
        words = essay.words_in(Extent(start, end))
        return totals[words.stop] - totals[words.start]

    def is_prose(sentence: Extent) -> bool:
        """A title in small letters looks like prose, but its line as a whole does not."""
        line = next(line for line in essay.paragraphs if line.end >= sentence.end)
        is_entry = line.start >= start and len(essay.words_in(line)) <= _LONGEST_ENTRY and gain(*line) > 0
        return gain(*sentence) < _PROSE and not is_entry

    if is_named and _is_informal_list(essay, start):
        return essay.paragraphs[-1].end
    sentences = [Extent(max(first, start), last) for first, last in essay.sentences if last > start]
    if not (sentences and (has_line or _may_open_a_list(essay, sentences[0]))):
        return None
    best, end = 0.0, start
    for sentence in sentences:
        # Only under a heading may prose stand between entries, as in an annotated bibliography.
        if (points := gain(start, candidate := sentence.end)) < best - _LOST or (not is_named and is_prose(sentence)):
            break
        if points >= best - 1e-6:
            best, end = points, candidate
    # Under a heading, short lines are entries whatever they look like: "my history textbook".
    for line in (line for line in essay.paragraphs if line.end > end):
        rest = Extent(max(line.start, end), line.end)
        is_entry = has_line or (rest.start > line.start and gain(*rest) > -4)
        if not is_entry or (len(essay.words_in(rest)) > _LONGEST_BARE_ENTRY and gain(*rest) < -4):
            break
        end = line.end
    is_last = len(essay.words_in(Extent(end, len(essay.text)))) <= 3 and len(essay.words_in(Extent(0, start))) > 0
    needed = (0 if has_line else 2 if is_named else _LAST_ENTRY) if is_last else _LAST_ENTRY if has_line else _LIST
    return end if best >= needed and end > start else None


def _is_informal_list(essay: AnalysedText, start: int) -> bool:
    """A few words after "Sources:" that end the essay and make no sentence."""
    words = essay.words[essay.words_in(Extent(start, start)).start :]
    is_labelled = ":" in essay.text[start : start + 20] and essay.text[:start].rstrip().endswith(tuple('.!?"”'))
    return is_labelled and len(words) <= _LONGEST_INFORMAL_LIST and _IN_PROSE.isdisjoint(words)


def _may_open_a_list(essay: AnalysedText, sentence: Extent) -> bool:
    """A sentence that cites a source is the student's own."""
    unquoted = _UNJUDGED.sub(" ", _PLAIN_TITLE.sub(" ", essay[sentence]))
    return _IN_PROSE.isdisjoint(WORD.findall(unquoted))
