from datetime import UTC, datetime

import pytest

from aes_desk.exchange.tables.timestamps import DateOrder, read_timestamps


@pytest.mark.parametrize(
    "cell",
    [
        "10/15/2026 21:26:00",
        "10/15/26 9:26 PM",
        "15/10/2026 21:26",
        "15/10/2026 9:26:00 p. m.",
        "15.10.2026, 21.26",
        "15-10-2026 21:26",
        "2026-10-15 21:26:00",
        "2026-10-15T21:26:00.000Z",
        "2026-10-15T17:26:00-04:00",
        "2026-10-15 17:26:00 -0400",
        "2026/10/15 11:26:00 PM GMT+2",
        "2026/10/15 9:26:00\u202fpm EST",
        "2026/10/15 下午 9:26:00",
        "2026年10月15日 21:26",
        "2026. 10. 15 오후 9:26:00",
        "Thursday, 15 October 2026, 9:26 PM",
        "Oct 15th, 2026 at 9:26pm",
        "15-Oct-26 21:26",
        "Donnerstag, 15. Oktober 2026, 21:26",
        "jeudi 15 octobre 2026, 21h26",
        "jueves, 15 de octubre de 2026, 21:26",
        "46310.893056",
        "1792099560",
    ],
)
def test_every_spelling_gives_the_same_moment(cell):
    for timestamps in read_timestamps([cell]).values():
        assert timestamps[cell].replace(microsecond=0) == datetime(2026, 10, 15, 21, 26, tzinfo=UTC)


@pytest.mark.parametrize(
    ("cells", "orders"),
    [
        (["3/4/2026", "4/3/2026"], [DateOrder.MONTH_FIRST, DateOrder.DAY_FIRST]),
        (["3/4/2026", "4/13/2026"], [DateOrder.MONTH_FIRST]),
        (["3/4/26", "13/3/26"], [DateOrder.DAY_FIRST]),
        (["26/10/30", "26/11/02"], [DateOrder.DAY_FIRST, DateOrder.YEAR_FIRST]),
    ],
)
def test_the_whole_column_settles_the_order(cells, orders):
    assert list(read_timestamps(cells)) == orders


@pytest.mark.parametrize("cell", ["", "-", "Not submitted", "4.5", "31/31/2026", "May", "9:15", "2026-10-15 99:99"])
def test_what_is_no_date_has_no_moment(cell):
    assert not any(read_timestamps([cell]).values())
