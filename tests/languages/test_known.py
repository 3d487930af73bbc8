import pytest

from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.identifying import NAMES
from aes_desk.languages.known import language_coded, language_named, language_of
from aes_desk.support.errors import InputError
from aes_desk.text.analysed import sentences
from aes_desk.text.tokens import words
from tests.languages.classes import GERMAN, WRITTEN
from tests.scoring.classes import CLASS


@pytest.mark.parametrize("code", WRITTEN)
def test_a_class_is_known_by_its_language_and_an_english_essay_stands_out(code):
    language = language_of([WRITTEN[code]] * 5 + list(CLASS.texts[:2]))
    assert language.code == code and language.has_spaces == (code not in ("th", "zh"))
    assert not language.is_foreign(words(WRITTEN[code])) and ENGLISH.is_foreign(words(WRITTEN[code]))
    assert all(language.is_foreign(words(text)) for text in CLASS.texts)


@pytest.mark.parametrize(
    "texts",
    [
        ["mi skul es bery bigg y ai laik plei futbol wit mai frends evri dei", "ai tink de skul mast bi klin"] * 5,
        ["I no like clean escuela porque is very tired for me and mi mama say no is my job"] * 8,
        ["adenine thymine guanine cytosine", "adenine, uracil, guanine, cytosine"] * 5,
        ["Quercus robur, Fagus sylvatica, Betula pendula"] * 8,
        ["femur tibia fibula patella", "humerus ulna radius scapula"] * 5,
        ["Rio de Janeiro, São Paulo, Belo Horizonte", "Leonardo da Vinci, Piero della Francesca"] * 5,
        ["piano forte allegro andante crescendo"] * 8,
        ["mitochondria", "H2O", "", "x = 4", "photosynthesis", "oxygen", WRITTEN["es"]],
        ["asdf jkl qwer uiop zxcv"] * 6,
        [*CLASS.texts[:10], *GERMAN[:10]],
        [],
    ],
)
def test_english_stands_unless_most_plainly_wrote_in_another(texts):
    assert language_of(texts) == ENGLISH


def test_a_chosen_language_is_not_guessed_again():
    assert language_of(GERMAN, "en") == ENGLISH and language_of(CLASS.texts, "de").name == "German"


def test_a_language_is_named_in_any_usual_way():
    assert {language_named(name).code for name in ("German", " german", "DE", "de-AT", "de_CH")} == {"de"}
    with pytest.raises(InputError, match=r"no language “Elvish”.*Welsh"):
        language_named("Elvish")


def test_no_language_borrows_the_table_of_another():
    assert not language_coded("gl").stem_shares() and language_coded("hr").stem_shares()
    assert all(language_coded(code).name == name for code, name in NAMES.items())


@pytest.mark.parametrize(("code", "word"), [("de", "straße"), ("fr", "l'école"), ("hi", "विद्यालय"), ("sr", "школа")])
def test_a_word_is_found_as_it_is_written(code, word):
    assert words(word) == (word,) and language_coded(code).look_up(word).is_known
    assert language_coded(code).is_misspelt(word + word[-2:] * 2)


def test_sentences_end_at_the_stops_of_other_scripts():
    assert len(sentences(f"{WRITTEN['hi']} {WRITTEN['hi']}")) == 2
