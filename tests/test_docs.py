"""The docs lead where they say, name what the window has, and go with the program."""

import re
import tomllib
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from aes_desk.support.folders import DOCS
from aes_desk.ui.shell.help import page_html

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def parsed(page):
    return BeautifulSoup(page_html(page), "lxml")


def targets(page):
    for element in parsed(page).select("a[href], img"):
        name, _, section = (element.get("href") or element["src"]).partition("#")
        yield (page.parent / name).resolve() if name else page, section


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_picture_resolves(page):
    for path, section in targets(page):
        assert path.is_file(), path
        assert not section or parsed(path).find("a", attrs={"name": section}), f"{path}#{section}"


def test_every_page_and_picture_is_linked():
    linked = {path for page in PAGES for path, _ in targets(page) if path != page}
    assert {*PAGES[1:], *DOCS.rglob("*.png")} <= linked


def test_whatever_the_docs_link_to_is_a_page_or_picture_in_the_wheel():
    build = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["hatch"]["build"]
    mapped = build["targets"]["wheel"]["force-include"]
    for path, _ in (target for page in PAGES[1:] for target in targets(page)):
        folder = path.relative_to(ROOT).parts[0]
        assert mapped.get(folder) == f"aes_desk/_bundled/{folder}" and path.suffix in (".md", ".png"), path


def test_the_manual_puts_in_bold_only_names_that_the_window_has():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "aes_desk" / "ui").rglob("*.py"))
    source = source.replace("&", "")
    bold = [each.text for page in (DOCS / "manual").glob("*.md") for each in parsed(page).select("strong")]
    names = {" ".join(name.split()) for text in bold for name in text.split("›")}
    assert names and not {name for name in names if not re.search(rf'"{re.escape(name)}(…?"| \()', source)}
