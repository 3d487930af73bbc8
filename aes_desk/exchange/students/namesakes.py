"""Essays of one import that bear one name, with no id to tell their writers apart."""

from collections import Counter
from collections.abc import Iterable

from aes_desk.support.phrases import listed
from aes_desk.values.essays import Essay


def shared_names(essays: Iterable[Essay]) -> list[str]:
    """A warning, if there are any."""
    names = Counter(essay.name for essay in essays if essay.name)
    twice = listed(name for name, count in names.items() if count > 1)
    return [f"More than one essay has the name {twice}. All were kept: delete any that is a copy."] if twice else []
