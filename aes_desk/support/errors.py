"""Errors that a user can fix. Any other exception is a fault of ours."""


class DeskError(Exception):
    """A problem whose message names the cause and the remedy, and is shown as it is."""


class InputError(DeskError):
    """A file or a typed value cannot be used."""


class LimitError(InputError):
    """Input is past one of the limits in `aes_desk.support.limits`."""


class ProjectError(DeskError):
    """A project file cannot be opened or written."""


class ExportError(DeskError):
    """An output file cannot be written."""


class ScoringError(DeskError):
    """A method lacks what it needs, such as more grades or an earlier prompt."""


class ModelError(DeskError):
    """The pretrained encoder cannot be installed or loaded."""
