"""The writer's name, the teacher, the course, the date and the title. A letter's greeting is part of the letter."""

import re
from collections.abc import Iterator

from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.reuse import Given
from aes_desk.text.tokens import HEADING_WORDS, NAME_WORD, WORD, name_in_heading

_MOST_LINES, _MOST_WORDS = 10, 50
_SHORT_TITLE, _LONG_TITLE = 6, 20
FIELD = re.compile(r"(?:name|student|date|class|period|teacher|course|section|title)(?: name)? ?:", re.IGNORECASE)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_PARTS = [
    re.compile(r"\b(?i:name|student|date|class|course|subject|period|teacher|instructor|title|assignment) ?:"),
    re.compile(r"\b(?:Mrs?|Ms|Mx|Miss|Dr|Prof|Professor)\.? [A-Z][\w'’-]+"),
    re.compile(r"\b(?:English|ELA|ENGL?|History|Language Arts|Literature|Composition|Writing) ?(?:\d+[A-Z]?|I{2,3})\b"),
    re.compile(rf"\b(?:(?:Period|Per\.|Block|Hour|Grade|Section):? \w\w?|{_DAY} (?i:period|block|hour|grade)(?!:))\b"),
    re.compile(rf"\b(?:{_DAY} {_MONTH},? \d{{4}}|{_MONTH} {_DAY}(?:,? \d{{4}})?|\d+[/.-]\d\d?[/.-]\d+)\b"),
]
_WORD_COUNT = re.compile(r"[(\[]?(?:word ?count ?[:=-]? ?[\d,]+(?: words)?|[\d,]{3,5} words)[)\].]*\s*$", re.IGNORECASE)
GREETING = re.compile(
    r"(dear|to whom|to the|to my|to(?=:)|hello|hi|greetings|good morning|sincerely|thank you)\b", re.IGNORECASE
)
_MINOR = frozenset("a an and as at but by for from in of on or the to vs with period block hour grade".split())  # noqa: SIM905
_OPENERS = frozenset("a an the in i have do if when many some there dear according".split())  # noqa: SIM905


def opening_lines(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    """Short lines above the first paragraph of prose. A poem has no such paragraph, and keeps its lines."""
    lines, is_heading = essay.paragraphs, False
    for place, line in enumerate(lines[: _MOST_LINES + 1]):
        shown = essay[line]
        is_heading |= (is_part := _is_part(shown, name))
        if not (is_part or _is_title(shown, is_heading)) or place == len(lines) - 1:
            has_prose = any(len(essay.words_in(line)) > HEADING_WORDS for line in lines[place : place + 3])
            if place and (is_heading or (has_prose and not shown[0].islower())):
                yield Extent(lines[0].start, lines[place - 1].end)
            return


def run_in_heading(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    """A heading on the essay's first line, where the line breaks were lost."""
    text, named = essay.text, set(NAME_WORD.findall(name.casefold()))
    opening: list[Extent] = []
    for word, place in zip(essay.words[:_MOST_WORDS], essay.word_places, strict=False):
        if word == "dear" or (essay[place][0].islower() and word not in _MINOR | named):
            break
        opening.append(place)
    if not opening or essay[opening[0]].casefold() in _OPENERS | _MINOR:
        return
    ends = [[match.end() for match in part.finditer(text, opening[0].start, opening[-1].end + 1)] for part in _PARTS]
    if named and named <= set(essay.words[: len(opening)]):
        ends.append([opening[max(map(essay.words.index, named))].end])
    if sum(map(bool, ends)) >= 2 or len(ends[0]) >= 2:
        end = max(end for found in ends for end in found)
        end = _end_of_title(essay, [place for place in opening if place.start >= end]) or end
        yield Extent(essay.paragraphs[0].start, essay.extent_of(essay.words_in(Extent(0, end))).end)


def word_count(essay: AnalysedText, name: str, given: Given) -> Iterator[Extent]:
    if essay.sentences and _WORD_COUNT.match(essay[essay.sentences[-1]]):
        yield essay.sentences[-1]


def _is_part(line: str, name: str) -> bool:
    words = WORD.findall(line)
    if len(words) > _LONG_TITLE or GREETING.match(line) or line.endswith(","):
        return False
    is_prose = sum(word.islower() and word not in _MINOR for word in words) > (0 if _is_closed(line) else 2)
    has_part = any(part.search(line) for part in _PARTS) or bool(name and name_in_heading(line, name))
    return (has_part and not is_prose) or bool(_PARTS[0].match(line) and len(words) <= HEADING_WORDS)


def _is_title(line: str, under_heading: bool) -> bool:
    words = WORD.findall(line)
    if len(words) > _LONG_TITLE or GREETING.match(line) or line.endswith((",", ";")) or line.lower() in _OPENERS:
        return False
    major = [word for word in words if word not in _MINOR]
    capitals = sum(not word.islower() for word in major) / max(len(major), 1)
    if len(major) > 1 and capitals >= (1 if line.endswith(".") else 0.8) and not line.isupper():
        return True
    return not _is_closed(line) and len(words) <= (_LONG_TITLE if under_heading else _SHORT_TITLE)


def _is_closed(line: str) -> bool:
    return line.rstrip('"”').endswith((".", "!", "?"))


def _end_of_title(essay: AnalysedText, words: list[Extent]) -> int | None:
    """The last of the capitalised words, or an opener such as "In" just before it, begins the first sentence."""
    capitals = [place for place in words if not essay[place][0].islower()]
    openers = [place for place in capitals[-3:] if essay[place].lower() in _OPENERS]
    following = essay.words_in(Extent(words[-1].end, len(essay.text))) if words else range(0)
    if following and essay.words[following[0]] == "dear":
        return words[-1].end
    title = [place for place in words if place < (openers or capitals)[-1]] if capitals else []
    return title[-1].end if len(title) > 1 else None
