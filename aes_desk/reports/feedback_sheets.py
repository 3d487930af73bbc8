"""A feedback sheet for each student, as HTML in the subset that Qt's rich text can print.

HTML leaves the drawing to software that has the user's own fonts, so any script, direction or emoji comes out right.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

from aes_desk.assignment.assignment import Assignment
from aes_desk.values.marks import Mark
from aes_desk.values.rubric import Criterion, weighted_total
from aes_desk.values.score_sheet import CriterionScore, ScoreRow, ScoreSheet

_STYLE = """
body { font-family: 'Segoe UI', 'Helvetica Neue', 'Noto Sans', sans-serif; font-size: 10pt; color: #1c2233; }
p { margin-top: 0; margin-bottom: 6px; white-space: pre-wrap; }
.name { font-size: 20pt; font-weight: 600; margin-bottom: 2px; }
.heading { font-size: 11pt; font-weight: 600; color: #3457d5; margin-top: 16px; page-break-after: avoid; }
.quiet { color: #566074; }
.who { color: #566074; font-size: 8.5pt; }
.score { font-size: 12pt; font-weight: 600; }
.essay { font-family: Georgia, 'Noto Serif', serif; font-size: 11pt; line-height: 118%; margin-bottom: 9px; }
.marked { background-color: #fff0b3; text-decoration: underline; }
.number { color: #3457d5; font-weight: 600; }
table { border-collapse: collapse; margin-top: 10px; }
td { background-color: #f2f4fa; border-bottom: 2px solid #ffffff; padding: 5px 10px; vertical-align: middle; }
"""
_QUOTED_CHARACTERS = 70


def feedback_pages(assignment: Assignment, keys: Iterable[int] | None = None) -> list[str]:
    """One whole document for each essay; all of the class unless `keys` names some."""
    wanted = assignment.essays.all() if keys is None else keys
    return [
        f"<html><head><title>{escape(assignment.essays.label(key))}</title><style>{_STYLE}</style></head>"
        f"<body>{_body(assignment, key)}</body></html>"
        for key in wanted
    ]


def _body(assignment: Assignment, key: int) -> str:
    row, text, highlights = assignment.scores.row(key), assignment.essays[key].text, assignment.feedback.highlights(key)
    noted = [highlight for highlight in highlights if highlight.note]
    parts = [_paragraph(row.name or row.id, "name"), _paragraph(assignment.title, "quiet")]
    parts.append(_scores(assignment.rubric.criteria, row))
    if row.comment:
        parts.append(_paragraph("Your teacher's comment", "heading"))
        parts += [_paragraph(line) for line in row.comment.splitlines() if line.strip()]
    parts.append(_paragraph("Your essay", "heading"))
    parts += _essay(text, highlights, noted) or [_paragraph("No text was handed in.", "quiet")]
    if noted:
        parts.append(_paragraph("Notes on the highlighted passages", "heading"))
        parts += [_note(number, highlight, text) for number, highlight in enumerate(noted, 1)]
    return "\n".join(parts)


def _scores(criteria: Sequence[Criterion], row: ScoreRow) -> str:
    lines = [_score_line(criterion, mark, row.reviewed) for criterion, mark in zip(criteria, row.marks, strict=True)]
    total = ScoreSheet(tuple(criteria), (row,)).total(row)
    if len(criteria) > 1 and total is not None:
        most = weighted_total(criteria, [criterion.scale.high for criterion in criteria])
        weighted = "Weighted sum of the criteria" if any(criterion.weight != 1 for criterion in criteria) else ""
        lines.append(_table_row("<b>Total</b>", f"{total:g}", f" out of {most:g}", weighted))
    return f'<table width="100%" cellspacing="0">{"".join(lines)}</table>'


def _score_line(criterion: Criterion, mark: CriterionScore | None, reviewed: bool) -> str:
    scale, about = criterion.scale, f"<b>{escape(criterion.name)}</b>"
    if criterion.weight != 1:
        about += f' <span class="quiet">× {criterion.weight:g}</span>'
    if mark is None:
        return _table_row(about, "–", "", "Not scored yet")
    if criterion.descriptions and (meaning := criterion.descriptions[scale.levels.index(scale.snap(mark.score))]):
        about += f"<br>{escape(meaning)}"
    who = "Graded by your teacher"
    if mark.scored_by == "model":
        who = f"Scored by software, {'checked' if reviewed else 'not checked'} by your teacher"
    return _table_row(about, scale.format(mark.score), "" if scale.labels else f" out of {scale.high:g}", who)


def _table_row(about_html: str, score: str, out_of: str, who: str) -> str:
    return (
        f'<tr><td width="36%">{about_html}</td><td width="18%"><span class="score">{escape(score)}</span>{out_of}</td>'
        f'<td width="46%" class="who">{who}</td></tr>'
    )


def _essay(text: str, highlights: Sequence[Mark], noted: Sequence[Mark]) -> list[str]:
    """Highlights may overlap and cross paragraphs, so the text is cut wherever one starts or ends."""
    edges = {edge for highlight in highlights for edge in (highlight.start, highlight.end)}
    # A number goes after the last character of its passage that is drawn.
    ends = [len(text[: highlight.end].rstrip()) or highlight.end for highlight in noted]
    paragraphs = []
    for line in re.finditer(r"[^\n]+", text):
        cuts = sorted({*line.span(), *(edge for edge in (*edges, *ends) if line.start() < edge < line.end())})
        html = ""
        for start, end in pairwise(cuts):
            piece = escape(text[start:end])
            html += (
                f'<span class="marked">{piece}</span>' if any(h.start <= start < h.end for h in highlights) else piece
            )
            if numbers := [str(number) for number, at in enumerate(ends, 1) if at == end]:
                html += f'<sup class="number">{",".join(numbers)}</sup>'
        paragraphs.append(_paragraph(line[0], "essay", html))
    return paragraphs


def _note(number: int, highlight: Mark, text: str) -> str:
    quoted = " ".join(text[highlight.start : highlight.end].split())
    quoted = quoted if len(quoted) <= _QUOTED_CHARACTERS else f"{quoted[:_QUOTED_CHARACTERS].rstrip()}…"
    html = f'<span class="number">{number}</span>  <span class="quiet">“{escape(quoted)}”</span><br>'
    return _paragraph(highlight.note, html=html + escape(highlight.note).replace("\n", "<br>"))


def _paragraph(text: str, style: str = "", html: str | None = None) -> str:
    """Qt does not know dir="auto", so the first letter's direction is looked up here."""
    first = next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L")
    return f'<p class="{style}" dir="{"ltr" if first == "L" else "rtl"}">{escape(text) if html is None else html}</p>'
