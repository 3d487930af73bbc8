"""Where an imported essay came from, kept so that feedback can go back the same way."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Provenance:
    system: str
    """The learning system's name, such as "Canvas"."""
    file: str
    """The path in its download, from the part that names the student."""
    late: bool = False
    """The system marked the submission as late."""
    writer: str = ""
    """The id under which the project had the account's holder, if that is not the system's."""
    is_shared: bool = False
    """The system counts someone in the writer's group who does not have this essay."""
