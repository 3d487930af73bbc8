"""What to reteach, in words: one part for the teacher, with names, and one for the class, without."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from aes_desk.exchange.files.atomic import write_whole
from aes_desk.reports.reteach import Need, Reteaching, Skill
from aes_desk.reports.typesetting import PaperSize, typeset

CAVEAT = "The marks are made by software. It misses many slips and gaps, and some that it finds are wrong."


@dataclass(frozen=True)
class NeedLine:
    title: str
    share: str
    who: str
    examples: tuple[str, ...]


@dataclass(frozen=True)
class ReteachPages:
    title: str
    gaps: list[NeedLine]
    errors: list[NeedLine]
    skills: tuple[Skill, ...]
    caveat: str = CAVEAT


def reteach_pages(found: Reteaching, title: str, name: Callable[[int], str]) -> ReteachPages:
    def line(need: Need) -> NeedLine:
        # Each name is isolated, so that one written from the right keeps its place in the list.
        who = (f"\u2068{name(key)}\u2069{f' ({times})' if times > 1 else ''}" for key, times in need.essays.items())
        return NeedLine(need.title, f"{len(need.essays):,} of {found.read:,}", " · ".join(who), need.examples)

    return ReteachPages(title, list(map(line, found.gaps)), list(map(line, found.errors)), found.skills)


def save_reteach_pages(pages: ReteachPages, paper: PaperSize, target: Path, inputs: Sequence[Path] = ()) -> list[str]:
    """Returns what the teacher should know of them."""
    from aes_desk.reports.fonts import unprinted_note

    printed = typeset("reteach", asdict(pages), paper)
    write_whole(target, printed.pdf, inputs)
    return [unprinted_note(printed.unprinted)] if printed.unprinted else []
