"""Whether two texts are versions of one essay."""

_SHARE_OF_WORDS = 0.5


def is_same_text(one: str, other: str) -> bool:
    """Another export of one essay may break its lines elsewhere."""
    return one == other or one.split() == other.split()


def is_revision(one: str, other: str) -> bool:
    """Two students who answer one question share far fewer of their words than two drafts do."""
    before, after = set(one.casefold().split()), set(other.casefold().split())
    return bool(before and after) and len(before & after) >= _SHARE_OF_WORDS * len(before | after)
