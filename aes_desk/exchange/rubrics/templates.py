"""The rubrics that come with the program."""

from aes_desk.exchange.rubrics.sources import rubrics_in_file
from aes_desk.exchange.rubrics.written import RubricSheet
from aes_desk.support.bundled import RESOURCES


def templates() -> list[RubricSheet]:
    paths = sorted((RESOURCES / "rubrics").glob("*.csv"))
    return [RubricSheet(path.stem.replace("-", " ").capitalize(), rubrics_in_file(path)[0].grid) for path in paths]
