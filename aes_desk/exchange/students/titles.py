"""Finding a student's name in a file's name, such as "Essay 2 - Rosa Vega final"."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from aes_desk.exchange.students.names import Name, name_words, parse_name

_STOCK_WORDS = """essay essays final draft copy of by from for on about and with the a my version v rev revised revision
    edited late new rough assignment homework hw paper report response writing submission resubmission task unit week
    english ela history period p class block persuasive argumentative argument narrative analysis research summary
    doc docx pdf txt odt rtf"""
_BEFORE_A_SUBJECT = ("on", "about", "for")
_BREAK = re.compile(r"\s[-–—]\s|[()\[\]/|:;&+]")
_MOST_WORDS = 30


def title_words(written: Sequence[Name], listed: Collection[str]) -> set[str]:
    """Words that name the work, not a writer: the usual ones, and those that this class's files have in common.

    `listed` has the words of the students' names. Siblings' files share an unlisted half of a surname too, but then
    they also share the listed half.
    """
    company: dict[str, list[set[str]]] = defaultdict(list)
    for name in written:
        for word in set(name.words):
            company[word].append({other for other in name.words if other in listed})
    recurring = {
        word
        for word, beside in company.items()
        if len(beside) >= max(2, len(written) / 4) and all(beside) and not set.intersection(*beside)
    }
    # Where the list itself has "Student 01", a number is a part of a name.
    numbered = 4 * sum(word.isdigit() for word in listed) > len(listed)
    numbers = {word for word in company if word.isdigit() and not numbered}
    return {word for word in {*_STOCK_WORDS.split(), *recurring, *numbers} if word not in listed}


def variants(name: Name, titles: Collection[str]) -> list[Name]:
    """The whole, and each stretch of it between words of the title. Any other word may be part of the name."""
    found = [name]
    for part in _BREAK.split(name.written):
        stretch, is_subject = "", False
        for token in [*re.findall(r"\d+|[^\s\d_.,-]+|.", part)[: 2 * _MOST_WORDS], None]:
            if token is not None and "".join(name_words(token)) not in titles:
                stretch += token
                continue
            variant, stretch = parse_name(stretch.strip(" _.,-")), ""
            if variant.words and variant.words != name.words and not is_subject:
                found.append(variant)
            is_subject = (token or "").casefold() in _BEFORE_A_SUBJECT
    return found
