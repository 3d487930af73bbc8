"""The size of a printed page."""

from aes_desk.reports.typesetting import PaperSize

__all__ = ["PaperSize"]
