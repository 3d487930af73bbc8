import random
import textwrap
from functools import cache
from itertools import zip_longest
from math import cos, radians, sin
from pathlib import Path

import matplotlib
import pytest
import typst
from fontTools.ttLib import TTFont

from tests.exchange.documents.made import document, pdf, picture, shown, stream
from tests.exchange.samples import BIKES, CHESS, RIVER

PROSE = " ".join([RIVER.partition("\n")[0], CHESS, BIKES, "We counted 12 boats and 3 carts."])
LINES = textwrap.wrap(PROSE, 56)
TIMES = "/T<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>"


@cache
def serif():
    path = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSerif.ttf")
    font = TTFont(path)
    glyphs = {chr(code): (font.getGlyphID(name), font["hmtx"][name][0]) for code, name in font.getBestCmap().items()}
    return stream(path.read_bytes().hex() + ">", "/Filter/ASCIIHexDecode"), glyphs


def with_unmapped(text, first_code, mapped_to):
    """Each character outside ASCII gets a code from `first_code` on, which the font maps to nothing or not at all."""
    file, glyphs = serif()
    odd = {letter: first_code + at for at, letter in enumerate(sorted({c for c in text if not c.isascii()}))}
    codes = {letter: 200 + ord(letter) for letter in text} | odd
    drawn = {code: glyphs[letter] for letter, code in codes.items()}
    pairs = [
        f"<{codes[c]:04x}> <{mapped_to if c in odd else f'{ord(c):04x}'}>" for c in codes if mapped_to or c not in odd
    ]
    widths = " ".join(f"{code}[{width * 1000 // 2048}]" for code, (_, width) in drawn.items())
    font = f"""/S<</Type/Font/Subtype/Type0/BaseFont/Serif/Encoding/Identity-H/ToUnicode 5 0 R/DescendantFonts[<<
        /Type/Font/Subtype/CIDFontType2/BaseFont/Serif/CIDToGIDMap 6 0 R/W[{widths}]
        /FontDescriptor<</Flags 4/Ascent 900/Descent -200/FontFile2 4 0 R>>>>]>>"""
    ids = "".join(f"{drawn.get(code, [0])[0]:04x}" for code in range(400)) + ">"
    letters = stream(f"{len(pairs)} beginbfchar {' '.join(pairs)} endbfchar")
    lines = ("".join(f"{codes[letter]:04x}" for letter in line) for line in textwrap.wrap(text, 50))
    page = "".join(f"BT /S 11 Tf 72 {700 - 14 * at} Td <{line}> Tj ET " for at, line in enumerate(lines))
    return pdf(page, fonts=font, shared=[file, letters, stream(ids, "/Filter/ASCIIHexDecode")])


CODES = [*((code, "") for code in (1, 10, 30, 31, 32, 65)), (1, "0000"), (1, "fffd"), (1, "e001")]


@pytest.mark.parametrize(("code", "mapped_to"), CODES)
def test_a_ligature_without_letters_is_restored_from_its_words(code, mapped_to):
    text = "The ﬁnal oﬀer was to ﬁx the cliﬀ path, but traﬃc and ﬂooding baﬄed our staﬀ brieﬂy. We were satisﬁed."
    read = document(with_unmapped(text, code, mapped_to))
    assert (read.text, read.notice) == (document(text).text, "")


@pytest.mark.parametrize("text", ["We met at the café in town.", "It was a ﬂat road to town."])
def test_a_shape_that_makes_no_word_or_several_is_reported(text):
    assert "may be misread" in document(with_unmapped(text, 1, "")).notice


ACCENTED = {
    "before": r"[(The caf) -56 (\302) 388 (e is open.)] TJ",
    "after": r"[(The cafe) 388 (\302) -56 ( is open.)] TJ",
    "raised": r"(The caf) Tj 1 Ts [-56 (\302) 388] TJ 0 Ts (e is open.) Tj",
    "last": r"(The cafe is open.) Tj ET BT 72 600 Td ET BT /T 10 Tf 102.8 700 Td (\302) Tj",
}


@pytest.mark.parametrize("kind", ACCENTED)
def test_an_accent_drawn_apart_joins_its_letter(kind):
    assert document(pdf(f"BT /T 10 Tf 72 700 Td {ACCENTED[kind]} ET", fonts=TIMES)).text == "The café is open."


def test_accents_join_capitals_and_dotless_letters_and_one_beside_a_letter_stays():
    drawing = r"""[(So) -400] TJ 2.2 Ts [(\302) 470] TJ 0 Ts [(Emile is na) 28 (\310) 305 (\365ve, gar) -56 (\313) 388
        (con, and it\302s 2^3.)] TJ"""
    assert (
        document(pdf(f"BT /T 10 Tf 72 700 Td {drawing} ET", fonts=TIMES)).text
        == "So Émile is naïve, garçon, and it´s 2^3."
    )


@pytest.mark.parametrize("degrees", [-6, -2, 0.7, 3])
@pytest.mark.parametrize("words_lean", [False, True])
@pytest.mark.parametrize("space", ["", " "])
def test_a_tilted_scan_is_read_line_by_line(degrees, words_lean, space):
    c, s, jitter, page = cos(radians(degrees)), sin(radians(degrees)), random.Random(1), picture(0, 0, 612, 792)
    for down, line in enumerate([*LINES, "", "Walls work."]):
        x, y = 100, 620 - 13 * down
        for word in line.split():
            lean = f"{c:f} {s:f} {-s:f} {c:f}" if words_lean else "1 0 0 1"
            place = f"{x * c - y * s:f} {x * s + y * c + jitter.uniform(-0.4, 0.4):f}"
            page += f"BT 3 Tr /F 10 Tf {lean} {place} Tm <{(word + space).encode('cp1252').hex()}> Tj ET\n"
            x += 6 * len(word) + 6
    assert document(pdf(page)).text == f"{PROSE}\n\nWalls work."


@pytest.mark.parametrize("step", [1, 2, 5])
@pytest.mark.parametrize("right_edge", [56, 560])
@pytest.mark.parametrize("drawn_last", [False, True])
def test_line_numbers_are_left_out(step, right_edge, drawn_last):
    def page(lines, first):
        rows = [(str(first + at) * ((first + at) % step == 0), line, 700 - 12 * at) for at, line in enumerate(lines)]
        pairs = [(shown(n, x=right_edge - 4.8 * len(n), y=y, size=8), shown(line, y=y)) for n, line, y in rows]
        return "".join(map("".join, zip(*pairs, strict=True) if drawn_last else pairs))

    lines = textwrap.wrap(f"{PROSE} {PROSE} {PROSE}", 56)
    assert document(pdf(page(lines[:11], 1), page(lines[11:], 12))).text == f"{PROSE} {PROSE} {PROSE}"


def table(*rows, places=(72, 300)):
    return "".join(
        shown(cell, x=x, y=700 - 12 * at) for at, row in enumerate(rows) for x, cell in zip(places, row, strict=True)
    )


TABLES = {
    "years": [("2019", "dry"), ("2020", "wet"), ("2021", "dry")],
    "measures": [("5", "slow"), ("10", "fast"), ("15", "faster")],
    "counts": [("Apples", "1"), ("Pears", "2"), ("Plums", "3")],
    "headed": [("Trial", "Result"), ("1", "dry"), ("2", "wet")],
    "for and against": [("A wall is cheap.", "It hides the river."), ("It is built fast.", "It needs repair.")] * 2,
    "terms": [("a high wall", "keeps water out"), ("a deep ditch", "leads water off")] * 2,
}


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_keeps_its_numbers_and_is_read_across(kind):
    assert document(pdf(table(*TABLES[kind]))).text.split() == " ".join(map(" ".join, TABLES[kind])).split()


@pytest.mark.parametrize(
    ("count", "width", "gutter", "offset"), [(2, 36, 30, 0), (2, 36, 12, 0), (2, 36, 30, 5), (3, 24, 18, 0)]
)
def test_columns_stored_row_by_row_are_read_down(count, width, gutter, offset):
    title, last, lines = (
        "On the many walls and floods of our little town",
        "Nobody who has seen the river in spring would doubt any of it.",
        textwrap.wrap(PROSE, width),
    )
    depth = -(-len(lines) // count)
    rows = zip_longest(*(lines[at : at + depth] for at in range(0, len(lines), depth)), fillvalue="")
    body = "".join(
        shown(line, x=72 + across * (6 * width + gutter), y=670 - 12 * down - offset * across)
        for down, row in enumerate(rows)
        for across, line in enumerate(row)
    )
    text = document(pdf(shown(title) + body + shown(last, y=640 - 12 * depth))).text
    assert text == f"{title}\n\n{PROSE}\n\n{last}"


def test_a_stacked_fraction_is_read_and_an_underlined_heading_is_no_fraction():
    heading = shown("Walls", y=700) + "72 698 30 .5 re f " + shown("Ann", x=78, y=688)
    stacked = shown("1", x=110, y=665, size=7) + "108 662.5 8.4 .4 re f " + shown("12", x=108, y=656, size=7)
    page = heading + shown("Take 2", y=660) + stacked + shown("of the flour.", x=122, y=660)
    assert document(pdf(page)).text.split() == ["Walls", "Ann", "Take", "2", "1/12", "of", "the", "flour."]


def test_a_fonts_own_raised_figures_and_typeset_maths_are_read():
    source = b"We need 10#super[2] cups of H#sub[2]O and $x^2$ more in the end.#footnote[Minutes.] That is all."
    read = document(typst.compile(source, ignore_system_fonts=True))
    assert read.text == "We need 10² cups of H₂O and 𝑥² more in the end. That is all."


@pytest.mark.parametrize("rest", [["We hope that the town will", "build the wall soon."], ["Yours,", "Ann"]])
def test_a_short_second_column_comes_last(rest):
    page = table(*zip_longest(textwrap.wrap(PROSE, 36), rest, fillvalue=""), places=(72, 320))
    assert document(pdf(page)).text.split() == " ".join([PROSE, *rest]).split()


def test_comments_that_word_prints_in_the_margin_are_left_out():
    balloon = shown("Commented [AB1]: Say who", "would gain.", x=450, y=690, size=7)
    assert document(pdf(shown(*LINES) + balloon)).text == PROSE
