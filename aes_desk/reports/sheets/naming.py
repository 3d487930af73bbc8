"""The names of the sheets' files: safe on every system, and never two alike."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import count

from aes_desk.exchange.systems.known import returned_name
from aes_desk.storage.state import ProjectState, StoredEssay

_UNSAFE = set('<>:"/\\|?*')
_LONGEST_PART_BYTES = 70


def plain_names(
    essays: Mapping[int, StoredEssay], title: str, taken: Collection[str] = (), is_draft: bool = False
) -> dict[int, str]:
    """By essay. Namesakes are told apart by their ids, and the names in `taken` are left alone."""
    names = {key: _safe(essay.name) or _safe(essay.id) or "Essay" for key, essay in essays.items()}
    bearers = Counter(map(folded, names.values()))
    used, files = set(map(folded, taken)), {}
    for key, name in names.items():
        told_apart = f"{name} ({_safe(essays[key].id)})" if bearers[folded(name)] > 1 else name
        # The title also keeps a student called Con from a name that Windows reserves.
        stem = f"{told_apart} - {_safe(title)} {'draft ' if is_draft else ''}feedback"
        candidates = (f"{stem}{f' {number}' if number > 1 else ''}.pdf" for number in count(1))
        files[key] = next(each for each in candidates if folded(each) not in used)
        used.add(folded(files[key]))
    return files


def upload_names(state: ProjectState, key: int, is_draft: bool = False) -> list[str]:
    """Where an essay's sheet must lie in a zip for its learning system to hand it to each writer; perhaps nowhere."""
    copies = state.authorship[key].provenance if key in state.authorship else ()
    own = "Draft feedback.pdf" if is_draft else "Feedback.pdf"
    return [name for copy in copies if (name := returned_name(copy, own))]


def folded(name: str) -> str:
    """As file systems that ignore letter case and the composition of accents compare names."""
    return unicodedata.normalize("NFC", name).casefold()


def _safe(text: str) -> str:
    kept = "".join(" " if each in _UNSAFE or unicodedata.category(each)[0] == "C" else each for each in text)
    part = " ".join(unicodedata.normalize("NFC", kept).replace(".", " ").split())
    return part.encode()[:_LONGEST_PART_BYTES].decode(errors="ignore").strip()
