"""What every learning system can be asked. Each overrides only what it does."""

from collections.abc import Sequence

from aes_desk.exchange.systems.layout import Layout
from aes_desk.exchange.systems.submission import Parts, Submission
from aes_desk.exchange.tables.table import Table


class System:
    name: str

    def submissions(self, paths: Sequence[Parts]) -> list[Submission | None]:
        """For each path of one import, None where it is not named as this system names its downloads."""
        return [None] * len(paths)

    def layout(self, table: Table) -> Layout | None:
        """None unless this system wrote the table."""
        return None

    def returned_name(self, file: str, name: str) -> str | None:
        """The path in an upload that takes `name` to whoever handed in `file`; None if there is no such upload."""
        return None
