"""A student as a row of a table lists them."""

from dataclasses import dataclass

from aes_desk.exchange.tables.table import Row
from aes_desk.values.identity import Identity


@dataclass(frozen=True)
class Student:
    row: Row
    keys: tuple[str, ...]
    """One for each of the table's columns of ids, logins and addresses; a key may be empty."""
    name: str
    surname: str = ""
    """Where it has a column of its own."""

    @property
    def identity(self) -> Identity:
        return Identity(self.name, self.keys, self.surname, f"row {self.row.number}")

    @property
    def label(self) -> str:
        return Identity(self.name, self.keys).label
