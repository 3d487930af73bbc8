from aes_desk.exchange.documents.extracted import ExtractedText as Printed

__all__ = ["Printed"]
