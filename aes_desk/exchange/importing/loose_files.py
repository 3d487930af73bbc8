"""Whose a file is when no learning system has named it: all that there is to go by is its name and folder."""

import re
from collections import Counter
from collections.abc import Sequence

from aes_desk.exchange.documents.formats import ending
from aes_desk.exchange.systems.submission import Submission

_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


def loose_origins(paths: Sequence[tuple[str, ...]]) -> list[Submission]:
    """Every file gets its own id, since two files with like names may be two students'."""
    stems = [parts[-1][: len(parts[-1]) - len(ending(parts[-1]))].strip() or parts[-1] for parts in paths]
    stem_counts = Counter(stem.casefold() for stem in stems)
    folders = _student_folders(paths, stems)
    names = folders or _classroom_names(stems) or [" ".join(stem.replace("_", " ").split()) for stem in stems]
    ids = folders or [
        stem if stem_counts[stem.casefold()] == 1 else "/".join(parts) for stem, parts in zip(stems, paths, strict=True)
    ]
    seen: Counter[str] = Counter()
    origins = []
    for key, name in zip(ids, names, strict=True):
        seen[key] += 1
        origins.append(Submission(key if seen[key] == 1 else f"{key} #{seen[key]}", name, has_own_id=False))
    return origins


def _student_folders(paths: Sequence[tuple[str, ...]], stems: list[str]) -> list[str]:
    """Where files lie in a folder each, the folders name the students, unless they are only "Upload 1" and so on."""
    alike = len({stem.casefold() for stem in stems}) < len(stems)
    for level in zip(*(parts[:-1] for parts in paths), strict=False):
        if len(set(level)) == len(paths) > 1 and (alike or not re.search(r"\d", "".join(level))):
            return list(level)
    return []


def _classroom_names(stems: list[str]) -> list[str]:
    """Google Classroom names files "Student - Title", and Google Forms "Title - Student"."""
    bare = [_COPY_NUMBER.sub("", stem) for stem in stems]
    parted = [stem for stem in bare if " - " in stem]
    if 2 * len(parted) <= len(stems):
        return []
    firsts, lasts = {stem.partition(" - ")[0] for stem in parted}, {stem.rpartition(" - ")[2] for stem in parted}
    return [stem.rpartition(" - ")[2] if len(lasts) > len(firsts) else stem.partition(" - ")[0] for stem in bare]
