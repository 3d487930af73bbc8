"""One essay for each student, from a heap of files. Every file that is not used is accounted for.

Where no learning system has named a file, all that there is to go by is its name and folder.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from aes_desk.exchange.documents.formats import (
    PICTURE_ENDINGS,
    NotHandedIn,
    OnPaper,
    document_of,
    ending,
    link_only,
    markup_source,
    read_document,
)
from aes_desk.exchange.files.content import Format, Unreadable, damage_reported, decode, format_of
from aes_desk.exchange.files.walk import File
from aes_desk.exchange.importing.page_names import page_order, work_paths
from aes_desk.exchange.importing.table_essays import shared_names
from aes_desk.exchange.students.evidence import is_version
from aes_desk.exchange.systems.known import origins
from aes_desk.exchange.systems.system import Kind, Submission
from aes_desk.languages.known import placeholder_cause
from aes_desk.support.errors import MAX_ESSAYS, LimitError
from aes_desk.support.messages import Progress, counted, listed, quoted
from aes_desk.values.essays import Essay, EssayBatch, Skipped
from aes_desk.values.pages import Page

_MOST_PARTS = 10
_LONGEST_NOTE = 50
_BY_HAND = "The machine neither scores nor learns from it. To grade it by hand, add it to the class in the window."


@dataclass(frozen=True)
class Documents:
    batch: EssayBatch
    assignment: str = ""
    """Its title, if the files give it; it picks the column in a gradebook."""
    unread: tuple[Essay, ...] = ()
    """A blank for each student whose files gave no text, with the cause as its notice."""


@dataclass(frozen=True)
class _SubmittedFile:
    where: str
    origin: Submission
    text: str | None
    """None for a receipt that holds no essay."""
    notice: str = ""
    pages: tuple[Page, ...] = ()


def read_submissions(files: Sequence[File], progress: Progress, with_pages: bool = False) -> Documents:
    """Without `with_pages`, scans and photographs are listed as not read, and none is decoded."""
    known = origins([file.parts for file in files])
    loose = iter(loose_origins([file.parts for file, origin in zip(files, known, strict=True) if not origin]))
    students: dict[tuple[bool, str], list[tuple[File, Submission]]] = defaultdict(list)
    skipped: list[Skipped] = []
    for file, found in zip(files, known, strict=True):
        origin = found or next(loose)
        if origin.kind is not Kind.EXTRA:
            students[bool(found), origin.id].append((file, origin))
        elif origin.left_out:
            skipped.append(Skipped(file.where, origin.left_out, "If it is an essay, import it by itself."))
    if len(students) > MAX_ESSAYS:
        raise LimitError(f"{files[-1].where}: there are more than the limit of {MAX_ESSAYS:,} essays. Choose fewer.")
    essays: dict[str, Essay] = {}
    warnings = list(dict.fromkeys(file.doubt for file in files if file.doubt))
    earlier, assignments = [], Counter[str]()
    for done, own in enumerate(students.values()):
        progress("Reading essays", done, len(students))
        latest = _latest(own)
        earlier += [
            file.name for file, origin in own if (file, origin) not in latest and origin.kind is not Kind.RECEIPT
        ]
        if essay := _essay_among(latest, skipped, warnings, progress if with_pages else None):
            key = essay.origin.id if essay.origin.id not in essays else essay.where
            whose = essay.origin
            essays[key] = Essay(
                key,
                whose.name,
                essay.text or "",
                notice=essay.notice,
                group=whose.group,
                provenance=whose.provenance,
                pages=essay.pages,
            )
            assignments[essay.origin.assignment] += bool(essay.origin.assignment)
    if earlier:
        warnings.append(f"{counted(len(earlier), 'file')} left out in favour of a later submission: {listed(earlier)}.")
    unread = tuple(essays.pop(key) for key, essay in list(essays.items()) if essay.notice and not essay.content)
    if not all(known):
        warnings += shared_names(essays.values())
    has_own_ids = any(origin and origin.has_own_id for origin in known)
    batch = EssayBatch(tuple(essays.values()), (), tuple(skipped), tuple(warnings), has_own_ids)
    return Documents(batch, max(assignments, key=assignments.__getitem__, default=""), unread)


def _latest(own: list[tuple[File, Submission]]) -> list[tuple[File, Submission]]:
    """The files of the last attempt, newest first, less those that were uploaded again under the same title."""
    attempt = max(origin.attempt for _, origin in own)
    again = sorted((origin for _, origin in own if origin.is_resubmission), key=lambda origin: origin.upload)
    last_upload = {origin.title: origin.upload for origin in again}
    latest = [
        (file, origin)
        for file, origin in own
        if origin.attempt == attempt
        # A phone calls every photograph "image.jpg", so a second is another page.
        and (origin.upload >= last_upload.get(origin.title, 0) or ending(file.name) in PICTURE_ENDINGS)
    ]
    return sorted(latest, key=lambda pair: -pair[1].upload)


def _essay_among(
    files: list[tuple[File, Submission]], skipped: list[Skipped], warnings: list[str], paging: Progress | None
) -> _SubmittedFile | None:
    """`paging` hears of the pages that are read. Without it, none are."""
    handed, unread, scans = [], [], []
    for file, origin in files:
        try:
            handed.append(_read(file, origin))
        except OnPaper as error:
            scans.append((file, origin, error.skipped))
        except Unreadable as error:
            skipped.append(error.skipped)
            if not isinstance(error, NotHandedIn):
                unread.append(_SubmittedFile(file.where, origin, "", error.skipped.reason))
    texts = _with_parts_joined([each for each in handed if each.text is not None], warnings)
    notes = [each.text for each in texts if each.text]
    is_typed = any(len(note.split()) > _LONGEST_NOTE and not placeholder_cause(note) for note in notes)
    paper = []
    for file, origin, cause in scans:
        pages, why_not = _pages(file, cause, paging, is_typed)
        if pages:
            paper.append(_SubmittedFile(file.where, origin, "", pages=pages))
        else:
            skipped.append(why_not)
            unread.append(_SubmittedFile(file.where, origin, "", why_not.reason))
    if paper:
        texts = [_on_paper(paper, notes, warnings)]
    elif unread and not any(each.text for each in texts):
        texts, unread = unread[:1], []
    if not texts:
        if handed and len(handed) == len(files):
            skipped.append(Skipped(handed[0].where, "The attempt has no file and no typed text.", "Ask for the essay."))
        return None
    # The newest file is the essay, unless it is as short beside another as a cover note or a list of sources.
    longest = max(len(each.text or "") for each in texts)
    full = [each for each in texts if 2 * len(each.text or "") >= longest]
    essay = max(full, key=lambda each: (each.origin.upload, len(each.text or "")))
    reason = (
        f"The student handed in several files, and {quoted(essay.where.rpartition('/')[2])} was taken as the essay."
    )
    remedy = "If this one is the essay, remove the other and import again."
    skipped += [Skipped(each.where, reason, remedy) for each in texts if each.text and each.text != essay.text]
    if unread:
        notice = f"{essay.notice} Another of the student's files was not read. {unread[0].notice}"
        essay = replace(essay, notice=notice.lstrip())
    receipt = next((each.origin for each in handed if each.origin.kind is Kind.RECEIPT), None)
    return replace(essay, origin=replace(essay.origin, name=receipt.name)) if receipt else essay


def _pages(file: File, cause: Skipped, paging: Progress | None, is_typed: bool) -> tuple[tuple[Page, ...], Skipped]:
    """A file's pages, and what to say if there are none."""
    if is_typed:
        return (), replace(cause, remedy="The student’s typed file was taken. If this is the essay, import it alone.")
    if paging is None:
        return (), replace(cause, remedy=_BY_HAND)
    from aes_desk.exchange.documents.scans import read_pages

    try:
        return read_pages(file.read(), file.where, paging), cause
    except Unreadable as error:
        return (), error.skipped


def _on_paper(files: list[_SubmittedFile], notes: list[str], warnings: list[str]) -> _SubmittedFile:
    """One student's scans and photographs as one, with whatever they typed beside them."""
    files = sorted(files, key=lambda each: each.origin.upload)
    names = [each.origin.title or each.where.rpartition("/")[2] for each in files]
    files = [files[at] for at in page_order(names)]
    if len(files) > 1 and not files[0].origin.provenance:
        warnings.append(f"Joined as the pages of {files[0].origin.name}: {listed(each.where for each in files)}.")
    pages = tuple(page for own in dict.fromkeys(each.pages for each in files) for page in own)
    notice = " ".join(f"Typed with it: “{' '.join(note.split())}”" for note in notes)
    return replace(files[0], pages=pages, notice=notice)


def _with_parts_joined(files: list[_SubmittedFile], warnings: list[str]) -> list[_SubmittedFile]:
    """Files with one stem are parts of one essay, unless one is a version of another, as a PDF made from it is."""
    by_stem: dict[str, list[_SubmittedFile]] = defaultdict(list)
    for each in sorted(files, key=lambda each: (each.origin.upload, each.where)):
        title = each.origin.title.casefold()
        by_stem[title.removesuffix(ending(title)) if title and each.text else each.where].append(each)
    found = []
    for own in by_stem.values():
        texts = [each.text or "" for each in own]
        if len(own) == 1 or len(own) > _MOST_PARTS or any(is_version(*pair) for pair in combinations(texts, 2)):
            found += own
            continue
        names = listed(each.where.rpartition("/")[2] for each in own)
        warnings.append(f"{names} are one student's, with one title and different texts. They were joined in order.")
        notices = " ".join(filter(None, (each.notice for each in own)))
        found.append(replace(own[-1], text="\n\n".join(texts), notice=notices))
    return found


def _read(file: File, origin: Submission) -> _SubmittedFile:
    if origin.kind is Kind.LINK:
        raise link_only(file.where)
    data = file.read()
    if origin.read_page is None:
        document = read_document(data, file.name, file.where)
    else:
        source = markup_source(data, file.where)
        with damage_reported(file.where):
            page = origin.read_page(source)
        origin = replace(origin, name=page.name or origin.name, assignment=page.assignment or origin.assignment)
        if page.body is None:
            return _SubmittedFile(file.where, origin, None)
        document = document_of(page.body, file.where)
    doubt = decode(data, file.where).doubt if not data.isascii() and format_of(data) is Format.OTHER else ""
    return _SubmittedFile(file.where, origin, document.text, f"{document.notice} {doubt}".strip())


_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


def loose_origins(paths: Sequence[tuple[str, ...]]) -> list[Submission]:
    """Two files with like names may be two students', so only pages that plainly belong together share an id."""
    works = [joined or at for at, joined in enumerate(work_paths(paths))]
    distinct = {work: paths[work] if isinstance(work, int) else work for work in works}
    found = dict(zip(distinct, _by_name(list(distinct.values())), strict=True))
    return [found[work] for work in works]


def _by_name(paths: Sequence[tuple[str, ...]]) -> list[Submission]:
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
