"""How the points table and the record of exports lie in their rows."""

import json
from dataclasses import astuple
from datetime import datetime

from aes_desk.values.gradebook import ExportedCell, ExportedScore, PointsTable


def encode_export(export: ExportedScore) -> tuple:
    cells = json.dumps(list(map(astuple, export.cells)), ensure_ascii=False)
    return (export.score, export.at.isoformat(), cells, export.of_earlier_text)


def decode_export(score: float, at: str, cells: str, of_earlier_text: int) -> ExportedScore:
    written = tuple(ExportedCell(*row) for row in json.loads(cells))
    return ExportedScore(score, datetime.fromisoformat(at), written, bool(of_earlier_text))


def encode_points_table(table: PointsTable | None) -> list | None:
    """As pairs, since JSON's keys are text."""
    return [table.scale, table.maximum, [*table.points.items()], [*table.labels.items()]] if table else None


def decode_points_table(fields: list | None) -> PointsTable | None:
    return PointsTable(fields[0], fields[1], dict(fields[2]), dict(fields[3])) if fields else None
