"""Timestamps as forms, learning systems and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from dateutil import parser


class DateOrder(StrEnum):
    MONTH_FIRST = "month-first"
    DAY_FIRST = "day-first"
    YEAR_FIRST = "year-first"


_FIELDS = {DateOrder.MONTH_FIRST: (3, 1, 2), DateOrder.DAY_FIRST: (3, 2, 1), DateOrder.YEAR_FIRST: (1, 2, 3)}
"""Which of a date's three numbers are the year, the month and the day."""
# In German, French, Spanish, Portuguese, Italian and Dutch as well as English, without accents.
_MONTHS = {
    "jan": "jan(uary?|vier|v|eiro|uari|ner)?|ene(ro)?|gen(naio)?",
    "feb": "feb(ruary?|rero|braio|ruari|r)?|fev(rier|r|ereiro)?",
    "mar": "mar(ch|z|s|zo|co)?|mrz|maart|mrt",
    "apr": "apr(ile?)?|avr(il)?|abr(il)?",
    "may": "mayo?|maio?|mag(gio)?|mei",
    "jun": "jun(e|io?|ho)?|juin|giu(gno)?",
    "jul": "jul(y|io?|ho)?|juil(let)?|lug(lio)?",
    "aug": "aug(ust(us)?)?|aout|ago(sto)?",
    "sep": "sept?|septi?emb(er|re)|set(embro|tembre)?",
    "oct": "o[ck]t(ober|obre|ubre)?|out(ubro)?|ott(obre)?",
    "nov": "nov(i?emb(er|re|ro))?",
    "dec": "de[cz](emb(er|re|ro))?|dic(i?embre)?",
}
_NUMERIC_DATE = re.compile(r"(?<![\d:])(\d{1,4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d{1,4})(?![\d:])[.日일t]?")
_CLOCK = re.compile(r"(?<![\d+-])(\d\d?) ?[:.h] ?(\d\d)(?:[:.](\d\d))?(?:[.,]\d+)?(?!\d)")
_HALF_OF_DAY = re.compile(r"(?<![a-z])([ap])\.? ?m\b|(上午|午前|오전)|(下午|午後|오후)")
_OFFSET = re.compile(r"(?:gmt|utc|(?<=:\d\d)|(?<=\.\d{3})|(?<=\.\d{6})) ?([-+])(\d\d?):?(\d\d)?$")
_SUMMER_TIME = re.compile(r"\b(?:(?:[aecmp]|ak|a[ec]|nz)dt|bst|[cew]est|mesz)$")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_LONGEST_DATE = 60
_DEFAULT = datetime(2000, 1, 1)


def read_timestamps(cells: Iterable[str]) -> dict[DateOrder, dict[str, datetime]]:
    """Each order in which the most cells can be read, with those cells' timestamps. One 13 or 31 settles a column."""
    distinct = set(cells)
    found = {order: {cell: at for cell in distinct if (at := _timestamp(cell[:80], order))} for order in DateOrder}
    # 26/10/05 and 26/11/02 are of one school year; 10/05/26 and 11/02/26 are not of 2010 and 2011.
    years = {order: len({at.year for at in timestamps.values()}) for order, timestamps in found.items() if timestamps}
    own = years.pop(DateOrder.YEAR_FIRST, 0)
    if any(own >= count for count in years.values()):
        del found[DateOrder.YEAR_FIRST]
    most = max(map(len, found.values()))
    return {order: timestamps for order, timestamps in found.items() if len(timestamps) == most}


def are_dates(cells: Iterable[str]) -> bool:
    """Whether most of them are."""
    distinct = set(cells)
    short = [cell for cell in distinct if len(cell) < _LONGEST_DATE]
    return 2 * len(next(iter(read_timestamps(short).values()))) > len(distinct)


def _timestamp(cell: str, order: DateOrder) -> datetime | None:
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", cell):
        return _SPREADSHEET_EPOCH + timedelta(days=float(cell.replace(",", ".")))
    if re.fullmatch(r"1\d{9}(\d{3})?", cell):
        return datetime.fromtimestamp(int(cell[:10]), UTC)
    text = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", cell.casefold())))
    try:
        spelled = _respelled(text, order)
        when = parser.parse(spelled, default=_DEFAULT) if spelled else None
    except (ValueError, OverflowError):
        return None
    return when if when is None or when.tzinfo else when.replace(tzinfo=UTC)


def _respelled(text: str, order: DateOrder) -> str:
    """In a form that dateutil cannot misread: left alone, it swaps day and month in whichever cell needs it."""
    zone = clock = ""
    if (offset := _OFFSET.search(text)) and ":" in text[: offset.start()]:
        text, zone = text[: offset.start()], f"{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
    elif _SUMMER_TIME.search(text):
        # Only the order matters, and a file has one zone: an hour ahead sorts the night when the clocks go back.
        zone = "+01:00"
    if date := _NUMERIC_DATE.search(text):
        year, month, day = map(int, date.group(*_FIELDS[DateOrder.YEAR_FIRST if len(date[1]) > 2 else order]))
        calendar = datetime(year + 2000 * (year < 100), month, day).date().isoformat()
        text = f"{text[: date.start()]} {text[date.end() :]}"
    if time := _CLOCK.search(text):
        hour = int(time[1])
        if half := _HALF_OF_DAY.search(text):
            hour = hour % 12 + 12 * bool(half[1] == "p" or half[3])
        clock = f"{hour}:{time[2]}:{time[3] or '00'}{zone}"
        text = f"{text[: time.start()]} {text[time.end() :]}"
    if not date:
        words = re.findall(r"[a-z]+", text)
        # The last, since "mar" is also a Tuesday.
        months = [month for word in words for month, names in _MONTHS.items() if re.fullmatch(names, word)][-1:]
        numbers = re.findall(r"\d+", text)
        if not months or not 1 <= len(numbers) <= 2:
            return ""
        calendar = " ".join([numbers[0], *months, *numbers[1:]])
    return f"{calendar} {clock}"
