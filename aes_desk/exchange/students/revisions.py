"""Whether two texts are versions of one essay."""

_SHARE_OF_WORDS = 0.5
_SHARE_OF_BEGINNING = 0.9


def is_revision(one: str, other: str) -> bool:
    """Two students who answer one question share far fewer of their words than two drafts do."""
    before, after = set(one.casefold().split()), set(other.casefold().split())
    return bool(before and after) and len(before & after) >= _SHARE_OF_WORDS * len(before | after)


def is_version(one: str, other: str) -> bool:
    """A revision, or a beginning that the other has carried on."""
    fewer, more = sorted((set(one.casefold().split()), set(other.casefold().split())), key=len)
    return is_revision(one, other) or len(fewer & more) >= _SHARE_OF_BEGINNING * len(fewer)
