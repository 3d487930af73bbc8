"""Anonymised essays, made to read as their writers wrote them."""

import re

_NAME = "Lee"
_STAND_INS = {
    "PERSON": "John",
    "DR": "Dr. Lee",
    "LOCATION": "Boston",
    "CITY": "Boston",
    "STATE": "Ohio",
    "ORGANIZATION": "Lincoln",
    "NUM": "10",
    "MONEY": "$10",
    "PERCENT": "50%",
    "DATE": "Monday",
    "MONTH": "may",  # ASAP's tagger took nearly every "may" for the month.
    "TIME": "noon",
    "EMAIL": "email",
}
# ASAP writes @CAPS1; PERSUADE and ELLIPSE write Generic_Name and STUDENT_NAME.
_MASK = re.compile(rf"@(CAPS|{'|'.join(_STAND_INS)})\d+|\b(?:Generic_[A-Z]\w+|[A-Z]+_NAME|OTHER_PII)\b")


def unmasked(text: str) -> str:
    """With an ordinary word for each mask, which the encoder would take for gibberish."""
    return _MASK.sub(lambda mask: _STAND_INS.get(mask[1], _NAME), text)
