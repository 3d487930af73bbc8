"""Markdown, as it is shown."""

from aes_desk.exchange.documents.html.reader import read_html
from aes_desk.exchange.documents.printed import Printed


def read_markdown(markdown: str) -> Printed:
    return read_html(markdown_html(markdown))


def markdown_html(markdown: str) -> str:
    from markdown_it import MarkdownIt

    # Without HTML, "a<b and c>d" keeps its words; without code blocks, an indented paragraph is a paragraph.
    return str(MarkdownIt("commonmark", {"html": False}).enable("table").disable("code").render(markdown))
