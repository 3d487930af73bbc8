"""The words with which rubrics head their columns and name their levels."""

import re
from collections.abc import Sequence
from enum import Enum
from itertools import combinations


class Heading(Enum):
    """What a column holds, if not one level."""

    NAME = (
        r"criteri(a|on|as|ons)( ?name)?|categor(y|ies)|traits?|dimensions?|domains?|skills?|strands?|components?|"
        r"elements?|areas?|aspects?|(assessment|grading|scoring) (criteri(a|on)|objectives?)"
    )
    LEVEL = r"(performance |achievement |rating )?(levels?|ratings?|bands?|grades?)( name)?|label|scale"
    POINTS = r"(max(imum)?\.? |possible |total )?(points?|pts\.?|marks?)( possible| available| value)?|max|out of|value"
    SCORE = r"(your |student |teacher |self )?(scores?|total)|(points|pts\.?|marks?) (earned|awarded|given)"
    WEIGHT = r"weight(ing|s)?( ?\(?%\)?)?|multiplier|%|percent(age)?|% of \w+"
    DESCRIPTION = r"(\w+ )?(descriptions?|descriptors?)|details|standards?|expectations?|definition|what .*"
    ASIDE = r"(\w+ )?(comments?|notes?|remarks|feedback)|#|no\.?"


# From the worst to the best. "Does not meet" and "partially proficient" must be tried before the words that they hold.
_RANKS = (
    (0, r"missing|absent|no (evidence|marks|credit|attempt)|not (evident|submitted|attempted|present)|off.topic"),
    (1, r"(far|well) below|\b(not|no)\b|un(satisfactory|acceptable)|in(adequate|sufficient|complete)|poor|fail|^[fe]$"),
    (2, r"begin|novice|minimal|weak|below|limited|emerg|needs|^d[-+]?$|^low$"),
    (3, r"developing|approach|partial|nearly|almost|basic|fair|apprentice|progress|towards|^c[-+]?$|^medium$"),
    (7, r"exceed|exemplary|excel|outstanding|advanced|distin|superior|exception|expert\b|master|^a[-+]?$|^high$|full "),
    (6, r"very good|strong|accomplished|above|highly"),
    (5, r"proficient|meet|\bmet\b|good|secure|skilled|merit|^b[-+]?$"),
    (4, r"adequate|satisfactory|acceptable|competent|average|\bpass\b"),
)
_TOTAL = re.compile(r"(grand |overall |final |sub)?(total|sum)\b.*|(final )?(score|grade|mark)\W*", re.I)


def heading_of(cell: str) -> Heading | None:
    words = " ".join(cell[:60].partition("\n")[0].casefold().replace("_", " ").split()).rstrip(":")
    return next((heading for heading in Heading if re.fullmatch(heading.value, words)), None)


def rank_of(name: str) -> int | None:
    """How good a level of this name usually is."""
    words = " ".join(name.casefold().split())
    return next((rank for rank, pattern in _RANKS if re.search(rf"(?<![a-z])(?:{pattern})", words)), None)


def direction_of_names(names: Sequence[str]) -> int:
    """1 if they rise, -1 if they fall. One pair in four may disagree, since schools rank words differently."""
    ranks = [rank for name in names if (rank := rank_of(name)) is not None]
    steps = [(later > earlier) - (later < earlier) for earlier, later in combinations(ranks, 2)]
    rising, falling = steps.count(1), steps.count(-1)
    return 1 if rising and rising >= 3 * falling else -1 if falling and falling >= 3 * rising else 0


def is_total(name: str) -> bool:
    """Or the room for comments, which is no criterion either."""
    return heading_of(name) is Heading.ASIDE or bool(_TOTAL.fullmatch(" ".join(name.split())))


def is_blank(cell: str) -> bool:
    return cell.strip("-–— ").casefold() in ("", "n/a")
