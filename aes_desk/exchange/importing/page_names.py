"""What the names of pictures say: which are the pages of one student's work, and in what order."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from aes_desk.exchange.documents.formats import PICTURE_ENDINGS, ending
from aes_desk.exchange.systems.system import Parts

MOST_PAGES = 12
"""More than this are taken for several students' work."""
_NOBODY = (
    r"img|imag\w{1,2}|photo\w*|foto|pic|picture|bild|scan\w*|screenshot|whatsapp|pxl|dsc\w?|mvimg|at|[ap]m|page|pg|p"
    r"|front|back|untitled|copy|file|doc|document|student|pupil|candidate|essay|paper|script|exam|test|work|homework"
    r"|assignment|submission|upload|handwritten|class|period|section|block|group|year|grade|camera|dcim|new|folder|late"
    r"|pile|stack|batch|unsorted"
)
_NOBODYS_WORD = re.compile(rf"(?:{_NOBODY})s?", re.IGNORECASE)
_SIDE = re.compile(r"(?<![a-z])(?:front|back)$")
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", re.IGNORECASE)
_PAGE = re.compile(
    r"(?P<whose>.+?)(?:[\s_,.(-]+(?P<word>page|pg|p)[\s_.-]*|[\s_,.(-]*)(?P<number>\d+)(?P<of> of \d+)?\)?",
    re.IGNORECASE,
)


def names_someone(name: str, fewest_words: int = 1) -> bool:
    """Not "IMG_0412", "Scan 3" or "Period 2"."""
    words = re.findall(r"[^\W\d_]+", _UUID.sub("", name))
    return sum(len(word) > 1 and not _NOBODYS_WORD.fullmatch(word) for word in words) >= fewest_words


def work_paths(paths: Sequence[Parts]) -> list[Parts | None]:
    """For each picture that lies with the rest of its student's pages, a path that names them all."""
    folders: dict[Parts, list[Parts]] = defaultdict(list)
    for parts in paths:
        folders[parts[:-1]].append(parts)
    found: dict[Parts, Parts] = {}
    for folder, files in folders.items():
        pictures = [parts for parts in files if ending(parts[-1]) in PICTURE_ENDINGS]
        # A folder that holds everything is the class's.
        is_students = folder and not all(parts[: len(folder)] == folder for parts in paths) and _is_owner(folder[-1])
        if is_students and len(pictures) == len(files) <= MOST_PAGES and not any(map(_is_named, pictures)):
            found |= dict.fromkeys(pictures, (*folder, f"{folder[-1]}.jpg"))
        else:
            found |= {parts: (*folder, f"{whose}.jpg") for whose, own in _numbered(pictures).items() for parts in own}
    return [found.get(parts) for parts in paths]


def _stem(name: str) -> str:
    return PurePosixPath(name).stem.strip() if ending(name) else name


def _is_owner(folder: str) -> bool:
    return names_someone(folder) or bool(re.fullmatch(r"[a-z]?\d{3,}", folder, re.IGNORECASE))


def _is_named(parts: Parts) -> bool:
    return names_someone(_stem(parts[-1]))


def _numbered(pictures: Sequence[Parts]) -> dict[str, list[Parts]]:
    """A bare number is a page's only where it follows a name and counts from 1: "Essay 2" is another student's."""
    runs: dict[str, list[tuple[Parts, re.Match[str] | None]]] = defaultdict(list)
    for parts in pictures:
        page = _PAGE.fullmatch(_stem(parts[-1]))
        runs[(page["whose"] if page else _stem(parts[-1])).casefold()].append((parts, page))
    found = {}
    for run in runs.values():
        whose = next((page["whose"] for _, page in run if page), "")
        numbers = sorted(int(page["number"][:9]) if page else 1 for _, page in run)
        is_stated = _is_owner(whose) and any(page and (page["word"] or page["of"]) for _, page in run)
        counts = numbers == list(range(1, len(run) + 1)) and 1 < len(run) <= MOST_PAGES
        if is_stated or (counts and names_someone(re.split(r"[\s_-]+", whose)[-1])):
            found[whose] = [parts for parts, _ in run]
    return found


def page_order(names: Sequence[str]) -> list[int]:
    """By number where the names differ in nothing else, and otherwise as given."""
    stems = [_SIDE.sub(lambda side: "1" if side[0] == "front" else "2", _stem(name).casefold()) for name in names]
    pieces = [re.split(r"(\d+)", stem) for stem in stems]
    letters = {re.sub(r"[\W_]|page", "", "".join(each[::2])) for each in pieces}
    numbers = [[part.zfill(20) for part in each[1::2]] for each in pieces]
    return sorted(range(len(names)), key=numbers.__getitem__) if len(letters) == 1 else list(range(len(names)))
