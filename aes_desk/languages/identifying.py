"""The languages that can be told apart, with their names, and which of them a text is in."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_LISTED = """
af Afrikaans, sq Albanian, am Amharic, ar Arabic, hy Armenian, as Assamese, az Azerbaijani, eu Basque, be Belarusian,
bn Bengali, bs Bosnian, br Breton, bg Bulgarian, my Burmese, ca Catalan, zh Chinese, hr Croatian, cs Czech, da Danish,
nl Dutch, dz Dzongkha, en English, eo Esperanto, et Estonian, fo Faroese, tl Filipino, fi Finnish, fr French,
fy Frisian, gl Galician, ka Georgian, de German, el Greek, gu Gujarati, ht Haitian Creole, ha Hausa, he Hebrew,
hi Hindi, hu Hungarian, is Icelandic, ig Igbo, id Indonesian, ga Irish, it Italian, ja Japanese, kn Kannada, kk Kazakh,
km Khmer, rw Kinyarwanda, ko Korean, ku Kurdish, ky Kyrgyz, lo Lao, la Latin, lv Latvian, lt Lithuanian,
lb Luxembourgish, mk Macedonian, mg Malagasy, ms Malay, ml Malayalam, mt Maltese, mr Marathi, mn Mongolian, ne Nepali,
no Norwegian, or Odia, om Oromo, ps Pashto, fa Persian, pl Polish, pt Portuguese, pa Punjabi, qu Quechua, ro Romanian,
ru Russian, gd Scottish Gaelic, sr Serbian, sn Shona, si Sinhala, sk Slovak, sl Slovenian, so Somali, st Sotho,
es Spanish, sw Swahili, sv Swedish, tg Tajik, ta Tamil, tt Tatar, te Telugu, th Thai, tr Turkish, tk Turkmen,
uk Ukrainian, ur Urdu, ug Uyghur, uz Uzbek, vi Vietnamese, cy Welsh, xh Xhosa, yo Yoruba, zu Zulu
"""
NAMES = dict(entry.strip().split(" ", 1) for entry in _LISTED.split(","))
"""By ISO 639-1 code, in the order of the names. py3langid's other labels are mostly dialects of these."""

_NO_LANGUAGE = "zxx"
_KIN = ({"bs", "hr", "sr"}, {"id", "ms"}, {"xh", "zu"})


def identify(text: str) -> str:
    """A code of `NAMES`, or "" for what is in no language."""
    code = _identifier().classify(text)[0]
    return "" if code == _NO_LANGUAGE else str(code)


def are_alike(code: str, other: str) -> bool:
    """Some are too near for one essay to tell them apart."""
    return code == other or any({code, other} <= kin for kin in _KIN)


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages([*NAMES, _NO_LANGUAGE])
    return identifier
