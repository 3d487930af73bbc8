import pytest

from aes_desk.exchange.students.mentions import Likeness, NameFinder, replaced

LISTED = [
    *("Omar Haddad", "Haddad, Omar", "HADDAD, OMAR", "omar haddad", "haddadomar", "Haddad Omar", "Omar J. Haddad"),
    *("Haddad, Omar Jamal", "haddadomarjamal", "Omar_Haddad", "omar.haddad@example.org", "Omar Haddad (1042)"),
    *("Omár Haddád", "Omar  Haddad Jr."),
]
WRITTEN = ["Omar Haddad", "omar haddad", "OMAR HADDAD", "Haddad, Omar", "Omar\xa0Haddad", "Omar", "Haddad"]


def hidden(text, *names):
    found = NameFinder(names).find(text)
    return replaced(text, (each for each in found if each.likeness is not Likeness.DOUBTFUL), "someone")


@pytest.mark.parametrize("listed", LISTED)
def test_a_name_is_found_however_the_list_and_the_text_spell_it(listed):
    for written in WRITTEN:
        assert hidden(f"It is like {written}'s, I think.", listed) == "It is like someone's, I think."


@pytest.mark.parametrize(
    ("listed", "text", "left"),
    [
        ("Omar Haddad", "Omar J. Haddad wrote it. Ask O. Haddad.", "Someone wrote it. Ask someone."),
        ("Omar Haddad", "See haddadomar_102_7_a.docx", "See someone_102_7_a.docx"),
        ("Omar Ali", "I gave Omar a zero.", "I gave someone a zero."),
        ("Jörg Müller", "Ask Joerg Mueller or Jo\u0308rg.", "Ask someone or someone."),
        ("O'Neil, Mary-Jane", "Ask Mary Jane O’Neil.", "Ask someone."),
        ("delacruzmaria", "Ask María de la Cruz.", "Ask someone."),
        ("Young, Will", "Will Young sat by Will.", "Someone sat by someone."),
        ("Student 02", "Ask Student 02, not Student 03.", "Ask someone, not Student 03."),
        ("王小明", "这是王小明的", "这是someone的"),
        ("श्रेया शर्मा", "यह श्रेया शर्मा का है", "यह someone का है"),
    ],
)
def test_other_forms_of_a_name(listed, text, left):
    assert hidden(text, listed) == left


def test_ordinary_words_and_strangers_stay():
    text = "Will you say why? Time will young people have in May. Read Martin Luther King. Mark a page. It had a point."
    assert hidden(text, "Will Young", "Tim Evans", "May Chen", "Martin Ruiz", "Mark Adams", "haddadomar", "") == text
