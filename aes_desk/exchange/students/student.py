"""A student as a row of a table lists them."""

from dataclasses import dataclass

from aes_desk.exchange.tables.table import Row


@dataclass(frozen=True)
class Student:
    row: Row
    keys: tuple[str, ...]
    """One for each of the table's columns of ids, logins and addresses; a key may be empty."""
    name: str

    @property
    def label(self) -> str:
        key = next(filter(None, self.keys), "")
        return f"{self.name} ({key})" if self.name and key and key != self.name else self.name or key
