from aes_desk.exchange.documents.html.reader import markdown_html

__all__ = ["markdown_html"]
