"""Powers, equations, symbols and comments read alike in every format."""

import re

import pytest

from tests.exchange.documents.made import document, opendocument, paragraph, pdf, rich_text, run, word

LOOKS = {
    "^": ('<w:vertAlign w:val="superscript"/>', 'style:text-position="super 58%"', r"\super", "vertical-align:super"),
    "_": ('<w:vertAlign w:val="subscript"/>', 'style:text-position="-33% 58%"', r"\sub", "vertical-align:sub"),
    "S": ('<w:rFonts w:ascii="Symbol"/>', 'style:font-name="Symbol"', r"\f1", "font-family:Symbol"),
    "W": ('<w:rFonts w:ascii="Wingdings"/>', "fo:font-family=\"'Wingdings'\"", r"\f7", "font-family:'Wingdings'"),
}
PDF_LOOKS = {"": "/F 10 Tf 0 Ts", "^": "/F 6 Tf 4 Ts", "_": "/F 6 Tf -2 Ts"}


def runs(source):
    """In the source, ^{2} is raised, _{2} is lowered, and S{a} and W{a} are in Symbol and Wingdings."""
    return [(look, styled or plain) for look, styled, plain in re.findall(r"([_^SW])\{(.*?)\}|((?:.(?!\{))+)", source)]


def in_word(source):
    return word(paragraph(*(run(text, LOOKS[look][0] if look else "") for look, text in runs(source))))


def in_opendocument(source):
    style = '<style:style style:family="text" style:name="{}"><style:text-properties {}/></style:style>'
    spans = "".join(f'<text:span text:style-name="{look}">{text}</text:span>' for look, text in runs(source))
    return opendocument(f"<text:p>{spans}</text:p>", "".join(style.format(k, v[1]) for k, v in LOOKS.items()))


def in_rich_text(source):
    body = "".join(f"{{{LOOKS[look][2]} {text}}}" if look else text for look, text in runs(source))
    fonts = r"{\fonttbl{\f7\fbidi \fnil\fcharset2\fprq2{\*\panose 05000000000000000000}Wingdings;}"
    return re.sub(r"[^ -~]", lambda c: rf"\u{ord(c[0])}?", rich_text(body).replace(r"{\fonttbl", fonts))


def in_html(source):
    spans = (f'<span style="{LOOKS[look][3] if look else ""}">{text}</span>' for look, text in runs(source))
    return f"<html><meta charset=utf-8>{''.join(spans)}".encode("ascii", "xmlcharrefreplace")


def in_pdf(source):
    drawn = (f"{PDF_LOOKS[look]} <{text.encode().hex()}> Tj" for look, text in runs(source))
    return pdf(f"BT 72 700 Td {' '.join(drawn)} ET")


SCRIPTS = {
    "We need 10^{2} bricks.": "We need 10² bricks.",
    "It is 6 x 10^{-}^{1}^{2} m^{3} in all.": "It is 6 x 10⁻¹² m³ in all.",
    "On the 21^{s}^{t} and 4^{th }of May.": "On the 21st and 4th of May.",
    "It grows as 2^{n} or 3^{n+1} does.": "It grows as 2^n or 3^(n+1) does.",
    "Both H_{2}O and CO_{2} meet Ca^{2+} there.": "Both H₂O and CO₂ meet Ca²⁺ there.",
    "We found (a+b)^{2} square metres^{2} of it.": "We found (a+b)² square metres² of it.",
    "They date it by ^{14}C alone.": "They date it by ¹⁴C alone.",
    "Add 2^{1}/_{2} cups of it.": "Add 2¹/₂ cups of it.",
    "It was 20^{o}C at noon.": "It was 20°C at noon.",
    "It fell in 1990.^{12} Nobody came.": "It fell in 1990. Nobody came.",
    "Walls work ^{when they are 2 m high} and are kept dry all year.": (
        "Walls work when they are 2 m high and are kept dry all year."
    ),
}


@pytest.mark.parametrize("made", [in_word, in_opendocument, in_rich_text, in_html, in_pdf])
@pytest.mark.parametrize("source", SCRIPTS)
def test_raised_and_lowered_text_keeps_its_meaning(made, source):
    read = document(made(source))
    assert (read.text, read.notice) == (SCRIPTS[source], "")


SYMBOLS = {
    "Rain W{\uf0e0} flood W{è} loss W{L}": "Rain → flood → loss ☹",
    "So S{D}t S{\uf0b3} 2S{p} at 9S{°}C.": "So Δt ≥ 2π at 9°C.",
    "W{§} Walls work.": "Walls work.",
    "Walls W{really work}.": "Walls really work.",
}


@pytest.mark.parametrize("made", [in_word, in_opendocument, in_rich_text, in_html])
@pytest.mark.parametrize("source", SYMBOLS)
def test_a_symbol_font_gives_its_symbols(made, source):
    read = document(made(source))
    assert (read.text, read.notice) == (SYMBOLS[source], "")


def field(code, result=""):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    return f"{mark('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{mark('separate')}{result}{mark('end')}"


ARROWS = {
    "inserted": word(paragraph("Rain ", '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>', " flood")),
    "a field": word(paragraph("Rain ", field(r'SYMBOL 174 \f "Symbol"', run("?")), " flood")),
    "rich text": rich_text(r'Rain {\field{\*\fldinst SYMBOL 224 \\f "Wingdings" \\s 12}{\fldrslt\f1\fs24}} flood'),
    "a font tag": '<html>Rain <font face="Wingdings">&agrave;</font> flood',
    "pasted": "Rain \uf0e0 flood",
    "pdf": pdf(
        r"BT 72 700 Td /F 10 Tf (Rain ) Tj /W 10 Tf (\340) Tj /F 10 Tf ( flood) Tj ET",
        fonts="/W<</Type/Font/Subtype/TrueType/BaseFont/ABCDEF+Wingdings-Regular/Encoding/WinAnsiEncoding"
        "/FirstChar 224/LastChar 224/Widths[900]>>",
    ),
}


@pytest.mark.parametrize("kind", ARROWS)
def test_an_arrow_is_read_however_it_is_stored(kind):
    assert document(ARROWS[kind]).text == "Rain → flood"


def test_an_unknown_symbol_is_reported_unless_it_is_a_bullet():
    within, before = document(in_word("Walls W{\uf021} work.")), document(in_word("W{\uf021} Walls work."))
    assert (within.text, "symbol" in within.notice) == ("Walls work.", True)
    assert (before.text, before.notice) == ("Walls work.", "")
    assert document(rich_text(r"{\f1 n} Walls work.").replace("Symbol", "Zapf Dingbats")).text == "Walls work."


# Office Math, written as rich text writes it.
EQUATIONS = {
    r"{\mr 2}{\mf{\mfPr{\mctrlPr}}{\mnum{\mr 1}}{\mden{\mr 3}}}": "2 1/3",
    r"{\mf{\mnum{\mr a+b}}{\mden{\mr 2c}}}": "(a+b)/(2c)",
    r"{\mf{\mnum{\mf{\mnum{\mr 1}}{\mden{\mr 2}}}}{\mden{\mr 3}}}": "(1/2)/3",
    r"{\msSup{\me{\md{\me{\mr x+1}}}}{\msup{\mr 2}}}": "(x+1)²",
    r"{\msSubSup{\me{\mr x}}{\msub{\mr 1}}{\msup{\mr 2}}}": "x₁²",
    r"{\mrad{\mdeg}{\me{\mr 2}}}{\mr x}": "√2 x",
    r"{\mrad{\mdeg{\mr 3}}{\me{\mr x+8}}}": "³√(x+8)",
    r"{\mnary{\msub{\mr 0}}{\msup{\mr 1}}{\me{\mr x}}}": "∫₀¹ x",
    r"{\mfunc{\mfName{\mr sin}}{\me{\mr x}}}": "sin x",
    r"{\md{\mdPr{\mbegChr [}{\mendChr ]}}{\me{\mm{\mmr{\me{\mr 1}}{\me{\mr 2}}}{\mmr{\me{\mr 3}}{\me{\mr 4}}}}}}": (
        "[1, 2; 3, 4]"
    ),
}


def as_xml(groups):
    groups = re.sub(r"\{\\mr (.*?)\}", r"<m:r><m:rPr/><m:t>\1</m:t></m:r>", groups)
    groups = re.sub(r"\{\\m(\w+Chr) (.)\}", r'<m:\1 m:val="\2"/>', groups)
    while "{" in groups:
        groups = re.sub(r"\{\\m(\w+)([^{}]*)\}", r"<m:\1>\2</m:\1>", groups)
    return f"<m:oMath>{groups}</m:oMath>"


@pytest.mark.parametrize("source", EQUATIONS)
def test_an_equation_is_written_on_one_line(source):
    in_rtf = rich_text(rf"It is {{\mmath{{\*\moMath{source}}}{{\mmathPict{{\pict 00}}}}}}.")
    texts = [document(data).text for data in (word(paragraph("It is ", as_xml(source), ".")), in_rtf)]
    assert texts == [f"It is {EQUATIONS[source]}."] * 2


def test_what_is_deleted_or_white_in_an_equation_is_left_out():
    white = '<m:r><m:rPr/><w:rPr><w:color w:val="FFFFFF"/></w:rPr><m:t>many fine words</m:t></m:r>'
    maths = f"<m:oMath><m:r><m:t>x</m:t></m:r><w:del><m:r><m:t>y</m:t></m:r></w:del>{white}</m:oMath>"
    read = document(word(paragraph("It is ", maths)))
    assert (read.text, read.notice[:7]) == ("It is x", "3 words")


MATHML = """<math xmlns="http://www.w3.org/1998/Math/MathML"><semantics><mrow><mfrac> <mn>1</mn> <mn>3</mn> </mfrac>
    <mo>×</mo><msqrt><msup><mi>x</mi><mn>2</mn></msup></msqrt></mrow>
    <annotation>1 over 3</annotation></semantics></math>"""
FRAME = (
    '<draw:frame><draw:object xmlns:x="http://www.w3.org/1999/xlink" x:href="./Object 1"/><draw:image/></draw:frame>'
)
FORMULAS = {
    "opendocument": opendocument(f"<text:p>Take 2{FRAME} of it.</text:p>", parts={"Object 1/content.xml": MATHML}),
    "html": f"<html><p>Take 2{MATHML} of it.</p>",
    "canvas": r'<html>Take 2<img data-equation-content="\frac{1}{3}\times\sqrt{x^2}"> of it.',
}


@pytest.mark.parametrize("kind", FORMULAS)
def test_a_formula_is_read_in_its_sentence(kind):
    read = document(FORMULAS[kind])
    assert (read.text, read.notice) == ("Take 2 1/3×√x² of it.", "")


def test_a_fraction_in_a_field_is_read():
    assert document(word(paragraph("Take ", field(r" EQ \F(1,3) "), " of it."))).text == "Take 1/3 of it."


@pytest.mark.parametrize(
    "data",
    [
        word(paragraph("It is ", '<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>')),
        rich_text(r"It is {\object\objemb{\*\objclass Equation.3}{\*\objdata 00}}"),
        "<html>It is <!--[if gte msEquation 12]><m:oMath></m:oMath><![endif]-->",
    ],
    ids=["word", "rich text", "html"],
)
def test_an_equation_that_is_a_picture_is_reported(data):
    assert document(data).notice == "An equation in it could not be read."


ESSAY = 'She said "[a] wall is enough." Plan [b] is better.\n\nDams work.'
COMMENTED = {
    "replies": 'She said "[a] wall is enough."[a][b] Plan [b] is better.\n\nDams[c] work.\n[a]Who?\n[b]ok\n[c]Why?',
    "long": f"{ESSAY}[a]\n[a]Two things.\n\nSay more.\n1 total reaction",
    "footnotes": f"{ESSAY}[1][a]\n________________\n[1] Minutes.\n[a]Good.",
    "many": ESSAY + "".join(f"[{k}]" for k in [*"abcdefghijklmnopqrstuvwxyz", "aa"])
    + "".join(f"\n[{k}]No." for k in [*"abcdefghijklmnopqrstuvwxyz", "aa"]),
    "html": '<html><p>She said "[a] wall is enough." Plan [b] is better.<p>Dams work.'
    '<sup><a href="#cmnt1">[a]</a></sup></p><div><p><a id="cmnt1">[a]</a>Two things.</p><p>Say more.</p></div>',
}  # fmt: skip


@pytest.mark.parametrize("kind", COMMENTED)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_comments_from_google_docs_go_and_the_students_brackets_stay(kind, line_end):
    assert document(COMMENTED[kind].replace("\n", line_end)).text == ESSAY


@pytest.mark.parametrize(
    "text",
    [
        "We could take plan [a] or plan [b].\n\n[a] Build a wall.\n\n[b] Build a dam.",
        'He wrote that "[a]ll walls fall."\n\n[a]nd he was right.',
        "There are two plans.\n\n[a]Build a wall.\n\n[b]Build a dam.",
        "Walls work.[1]\n\n[1] Minutes of the council.",
    ],
)
def test_a_students_own_lettered_lines_stay(text):
    assert document(text).text == text
