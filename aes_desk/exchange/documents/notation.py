"""Raised and lowered text, equations and symbol fonts as plain text that means what they show."""

import re
from collections.abc import Callable
from html.entities import html5
from typing import Any

APART = "\u2064"
"""Becomes a space between two letters or digits, so that two and a third is not 21/3."""

_SCRIPTS = {
    1: str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾"),
    -1: str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎"),
}
_ENDING = re.compile(r"st|nd|rd|th|tm|[eè]re?|[eè]me|nde", re.IGNORECASE)
_OPERAND = re.compile(r"(?:[\d)]|(?<![^\W\d])[^\W\d]|\blog)$")

# By their codes in each font: Adobe's Symbol encoding, and the Wingdings that stand in sentences (Unicode's N4384).
_ARROWS = "←→↑↓↖↗↙↘"
_TYPED = {0x4A: "☺😐☹", 0xDF: _ARROWS * 2 + "⇦⇨⇧⇩⇔⇕"}
_FONTS = {
    "symbol": {
        0x20: " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~",
        0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
        0xF1: "⟩∫",
    },
    "wingdings": _TYPED | {0x43: "👍👎☜☞", 0x6C: "•" * 12, 0x9E: "•" * 11, 0xAB: "★", 0xD8: "•", 0xFB: "✗✓☒☑"},
    "wingdings2": {0x4F: "✗✓☒☑", 0x95: "•" * 15},
    "wingdings3": {0x21: _ARROWS, 0x66: _ARROWS + "↔↕", 0xD1: _ARROWS * 3},
    # Pasted text has lost its font, and most such symbols are those that Word makes of :) and -->.
    "": _TYPED | {0xA7: "•", 0xB7: "•"},
}
_SYMBOLS = {
    font: {first + at: symbol for first, row in rows.items() for at, symbol in enumerate(row)}
    for font, rows in _FONTS.items()
}
_SYMBOL_FONT = re.compile(r"(?:\w{6}\+)?(symbol|wingdings[23]?|webdings)(?:mt)?(?:[-,].*)?")
_LATEX_NAMES = {"cdot": "⋅", "to": "→", "infty": "∞", "neq": "≠", "circ": "°", "left": "", "right": "", "text": ""}


def scripted(text: str, level: int, before: str) -> str:
    """Text that is raised (1) or lowered (-1). Words, and endings such as that of 9th, come back to the line."""
    lead, core, tail = text.partition(text.strip() or " ")
    if level > 0 and re.fullmatch(r"\d+(?:[,–-] ?\d+)*", core) and re.search(r"\w[.,;:!?\"”’]+$", before + lead):
        return tail  # A note's mark.
    if level > 0 and core == "o" and before.rstrip()[-1:].isdecimal():
        return f"{lead}°{tail}"
    core, stop = re.findall(r"(?s)(.*?)([.,;]?)\Z", core)[0]
    is_term = _OPERAND.search(before + lead) and not (_ENDING.fullmatch(core) or re.search(r"[a-z]{4}|\[", core))
    return lead + _script(core, level) + stop + tail if is_term or _is_numeric(core) else text


def _is_numeric(text: str) -> bool:
    return all(ord(character) in _SCRIPTS[1] for character in text)


def _script(text: str, level: int) -> str:
    if _is_numeric(text):
        return text.translate(_SCRIPTS[level])
    return text if not text.strip("′″'*†°®™") else f"{'^' if level > 0 else '_'}{_grouped(text)}{APART}"


def _grouped(term: str) -> str:
    term = term.strip(APART + " ")
    return term if re.fullmatch(r"√?(?:[\d.,]+|[^\W\d]|[^\W\d]{3,})[⁰¹²³⁴-⁹₀-₉]*|\([^()]*\)", term) else f"({term})"


def fraction(above: str, below: str) -> str:
    return f"{APART}{_grouped(above)}/{_grouped(below)}{APART}"


def symbol_font(name: str) -> str:
    """Which font of symbols it is, if any."""
    found = _SYMBOL_FONT.fullmatch(re.sub("[ '\"]", "", name.lower()))
    return found[1] if found else ""


def symbols(text: str, font: str) -> str:
    """Such a font draws its symbols for the codes of letters, or for those plus F000. Unknown ones get the latter."""

    def symbol(found: re.Match[str]) -> str:
        code = ord(found[0]) & 0xFF
        return " " if code == 0x20 else _SYMBOLS.get(font, {}).get(code, chr(0xF000 + code))

    # Whole words stay words, so that no writing is lost to a choice of font.
    has_letters = not font or re.search("[a-z]{4}", text)
    return re.sub("[\uf020-\uf0ff]" if has_letters else "[!-~¡-ÿ\uf020-\uf0ff]", symbol, text)


def field_text(code: str) -> str:
    """What Word draws for the two fields that store no result."""
    if found := re.match(r'\s*SYMBOL (\d{2,3})\b.*?\\f "([^"]*)"', code, re.IGNORECASE):
        return symbols(chr(int(found[1])), symbol_font(found[2]))
    found = re.match(r"\s*EQ\s+\\f\s*\(([^\\]*?)[,;]([^\\]*)\)\s*$", code, re.IGNORECASE)
    return fraction(found[1], found[2]) if found else ""


def equation(node: Any, run_text: Callable[[Any], str] | None = None) -> str:
    """An element of Office Math or MathML on one line. Both give a structure's parts in a fixed order."""

    def option(name: str, usual: str) -> str:
        found = node.find(f"{node.tag}Pr/{name}")
        return usual if found is None else str(found.get("val", found.text or ""))

    if node.tag == "r" and run_text:
        return run_text(node)
    if node.tag in ("del", "moveFrom", "annotation", "annotation-xml", "mphantom"):
        return ""
    parts = [equation(child, run_text) for child in node if not child.tag.endswith("Pr")]
    match node.tag, parts:
        case "f" | "mfrac", [above, below] if above or below:
            return f"{above}, {below}" if option("type", "") == "noBar" else fraction(above, below)
        case "sSup" | "msup" | "limUpp", [base, high]:
            return base + _script(high, 1)
        case "sSub" | "msub" | "limLow" | "munder", [base, low]:
            return base + _script(low, -1)
        case "sSubSup" | "msubsup" | "munderover", [base, low, high]:
            return base + _script(low, -1) + _script(high, 1)
        case "sPre", [low, high, base]:
            return _script(low, -1) + _script(high, 1) + base
        case "nary", [low, high, base]:
            return f"{option('chr', '∫')}{_script(low, -1)}{_script(high, 1)} {base}"
        case ("rad", [degree, base]) | ("mroot", [base, degree]):
            return f"{_script(degree, 1)}√{_grouped(base)}{APART}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}{APART}"
        case "d", _:
            return option("begChr", "(") + option("sepChr", "|").join(parts) + option("endChr", ")")
        case "mfenced", _:
            return str(node.get("open", "(") + ",".join(parts) + node.get("close", ")"))
        case "acc" | "bar", [base]:
            return base + option("chr", "\u0302" if node.tag == "acc" else "\u0305")
        case "func" | "mr" | "mtr", _:
            return APART.join(parts) if node.tag == "func" else ", ".join(parts)
        case "m" | "eqArr" | "mtable" | "oMathPara", _:
            return "; ".join(parts)
    own = node.text or ""
    return (own if node.tag in ("r", "mtext") else own.strip()) + "".join(parts)


def latex(source: str) -> str:
    """The fractions, roots, powers and signs of a formula. Anything else stays as it was typed."""
    source = re.sub(r"\\([a-zA-Z]+)", lambda name: _LATEX_NAMES.get(name[1], html5.get(f"{name[1]};", name[0])), source)
    source, term = re.sub(r"(?<=[_^])[\w°]", r"{\g<0>}", source), r"\s*\{([^{}]*)\}"
    for _ in range(min(source.count("{"), 9)):  # From the innermost braces out.
        source = re.sub(rf"([_^]){term}", lambda m: _script(m[2], 1 if m[1] == "^" else -1), source)
        source = re.sub(rf"\\sqrt{term}", lambda m: f"√{_grouped(m[1])}{APART}", source)
        source = re.sub(rf"\\[dt]?frac{term}{term}", lambda m: fraction(m[1], m[2]), source)
    return re.sub(r"\\[ ,:;]", " ", source)
