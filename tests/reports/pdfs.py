import re

import pypdfium2


def pages(pdf):
    """Each page's text on one line, without the marks that only steer its direction."""
    with pypdfium2.PdfDocument(pdf) as document:
        texts = [page.get_textpage().get_text_range() for page in document]
    return [" ".join(re.sub("[\u2068\u2069]", "", text).split()) for text in texts]


def text_of(pdf):
    return " ".join(pages(pdf))
