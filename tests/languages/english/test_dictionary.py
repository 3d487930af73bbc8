import pytest

from aes_desk.languages.english.dictionary import is_well_spelt

SOUND = """colour color driverless cyberbullying cofounder rearview sleepover jollof bibimbap lehenga whanau helicase
tephra sestet hominem café naïve jalapeños Paris paris european don't teacher's they’ll o'clock"""
MISSPELT = """dont thats theres wouldent alot eachother highschool thier belive wich untill recieve seperate occured
definately tommorow neccesary enviorment tounge childs themselfs teached makeing stoped ect wether qzxvk 's"""


@pytest.mark.parametrize("word", SOUND.split())
def test_listed_words_and_those_in_real_use_are_well_spelt(word):
    assert is_well_spelt(word)


@pytest.mark.parametrize("word", MISSPELT.split())
def test_a_misspelling_is_no_word_however_many_write_it(word):
    assert not is_well_spelt(word)
