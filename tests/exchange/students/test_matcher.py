import pytest

from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.outcome import Doubt, lasting
from aes_desk.values.identity import Identity


def people(*lines):
    """Each is "name|key|key…"."""
    return [
        Identity(line.split("|")[0], tuple(line.split("|")[1:]), place=f"row {at}") for at, line in enumerate(lines)
    ]


@pytest.mark.parametrize(
    ("signed", "listed"),
    [
        ("rosa vega", "VEGA, Rosa"),
        ("Vega Rosa", "Rosa María Vega"),
        ("Rosa M. Vega", "Vega, Rosa Maria"),
        ("Rosa Maria Vega", "Vega, Rosa"),
        ("Soren Wojcik", "Søren Wójcik"),
        ("Maya Smith Jones", "Smith-Jones, Maya"),
        ("Liam OBrien", "O’Brien, Liam"),
        ("Ana Delacruz", "De La Cruz, Ana"),
        ("Nguyen Van An", "An Van Nguyễn"),
        ("王伟", "王 伟"),
        ("Robert (Bob) Hale", "Hale, Robert"),
        ("John Hale Jr.", "Hale, John, Jr."),
        ("vegarosa", "Vega, Rosa"),
        ("Essay 2 - Rosa Vega (1)", "Vega, Rosa"),
        ("rosa-vega-final", "Vega, Rosa"),
        ("Rosa Vega - Why libraries matter", "Vega, Rosa"),
        ("Rosa Vega|rosa@mail.example", "Vega, Rosa|101|rvega@school.example"),
        ("Rosa Vega|rvega@mail.example", "Vega, Rosa|101|rvega@school.example"),
        ("|RVega@School.example", "Vega, Rosa|101|rvega"),
        ("|rvega", "Vega, Rosa|101|rvega@school.example"),
        ("|0101", "Vega, Rosa|#101"),
        ("Rosa|101", "Vega, Rosa|101"),
        ("Maya Smith-Jones|101", "Smith, Maya|101"),
        ("Jan Mueller|101", "Müller, Jan|101"),
        ("nezjos|101", "Núñez, José|101"),
        ("Rosa Vega|rosav", "rosav"),
        ("Student 01", "|Student 01"),
        ("rvega|rvega", "Vega, Rosa|101|rvega"),
        ("Chris Hale|chale@school.example", "Hale, Christopher|chale@school.example"),
    ],
)
def test_certain(signed, listed):
    assert match(people(signed), people("Haddad, Omar|201", listed)).certain == {0: 1}


@pytest.mark.parametrize(
    ("signed", "listed", "reason"),
    [
        ("Li Nan", ["Lin, An"], Doubt.SIMILAR_NAME),
        ("Lina", ["Li, Na"], Doubt.PART_OF_NAME),
        ("Maya Smith-Jones", ["Smith, Maya"], Doubt.PART_OF_NAME),
        ("Maya Smith Jones", ["Smith, Maya"], Doubt.PART_OF_NAME),
        ("Maya Jones", ["Smith Jones, Maya"], Doubt.PART_OF_NAME),
        ("Maya Smith-Jones essay", ["Smith, Maya"], Doubt.PART_OF_NAME),
        ("Mary-Kate Hale", ["Hale, Mary"], Doubt.PART_OF_NAME),
        ("John Hale Jr", ["Hale, John"], Doubt.PART_OF_NAME),
        ("Ana García López", ["López García, Ana"], Doubt.SIMILAR_NAME),
        ("Ana Maria Costa", ["Costa, Ana Luisa"], Doubt.SHARED_WORD),
        ("Bob Hale", ["Hale, Robert"], Doubt.SHARED_WORD),
        ("Rsoa Vgea", ["Vega, Rosa"], None),
        ("राम शर्मा", ["रीमा शर्मा"], Doubt.SIMILAR_NAME),
        ("Ana Costa", ["Costa, Ana", "Costa, Ana Maria"], Doubt.SEVERAL_FIT),
        ("Lee Morgan", ["Morgan, Lee", "Lee, Morgan"], Doubt.SEVERAL_FIT),
        ("Rosa Vega and Omar Haddad", ["Vega, Rosa", "Haddad, Omar"], Doubt.SEVERAL_FIT),
        ("Dan Costa|102", ["Costa, Dan|101", "Costa, Daniela|102"], Doubt.NAME_DISAGREES),
        ("Dan Costa|102", ["Costa, Daniela|102"], Doubt.NAME_DISAGREES),
        ("Paul Hale|ph@school.example", ["Hale, Paula|ph@school.example"], Doubt.NAME_DISAGREES),
        ("Alexeandra Hale|ah@s.example", ["Hale, Alex|ah@s.example", "Hale, Alexandra"], Doubt.NAME_DISAGREES),
        ("costadan|102", ["Costa, Daniela|102"], Doubt.NAME_DISAGREES),
        ("Sam Lee|555", ["Lee, Sam|101"], Doubt.ID_DIFFERS),
        ("Sam Lee|slee2@school.example", ["Lee, Sam|slee@school.example"], Doubt.ID_DIFFERS),
        ("|acosta@mail.example", ["Costa, Ana|acosta@school.example"], Doubt.OTHER_DOMAIN),
        ("|acosta@mail.example", ["Costa, Ana|acosta|ana@school.example"], Doubt.OTHER_DOMAIN),
        ("|acosta@gmail.com", ["Costa, Ana|acosta"], Doubt.OTHER_DOMAIN),
        ("|rosa.vega@mail.example", ["Vega, Rosa|101"], Doubt.SIMILAR_NAME),
        ("|7", ["Vega, Rosa|7|8", "Haddad, Omar|9|7"], Doubt.SEVERAL_FIT),
    ],
)
def test_not_certain(signed, listed, reason):
    found = match(people(signed), people(*listed))
    assert found.certain == {}
    assert [proposal.reason for proposal in found.proposed.values()] == ([reason] if reason else [])


def test_a_surname_in_its_own_column_is_not_taken_for_a_middle_name():
    assert not match(people("Ana López"), [Identity("Ana García López", surname="García López")]).certain


def test_a_longer_name_is_no_rival_once_it_has_its_own_essay():
    found = match(people("Ana Costa", "Ana Maria Costa"), people("Costa, Ana Maria", "Costa, Ana"))
    assert found.certain == {0: 1, 1: 0}


def test_namesakes_are_told_apart_by_id():
    assert match(people("Dan|2", "Dan|1"), people("Dan|1", "Dan|2")).certain == {0: 1, 1: 0}


def test_a_mistyped_id_does_not_cost_its_owner_their_match():
    found = match(people("Dan Costa|102", "Daniela Costa|102"), people("Costa, Dan|101", "Costa, Daniela|102"))
    assert (found.certain, found.proposed[0].students) == ({1: 1}, (0,))


def test_names_decide_where_two_lists_number_everyone_differently():
    found = match(people("Rosa Vega|311", "Omar Haddad|312"), people("Haddad, Omar|201", "Vega, Rosa|202"))
    assert found.certain == {0: 1, 1: 0}


def test_a_number_in_a_column_that_the_class_does_not_use_is_only_proposed():
    found = match(people("|1", "|2", "|9"), people("A Aa|1|7", "B Bb|2|8", "C Cc|3|9"))
    assert (found.certain, found.proposed[2].reason) == ({0: 0, 1: 1}, Doubt.OTHER_COLUMN)


def test_a_title_that_the_files_share_is_not_a_surname_but_the_half_that_siblings_share_is():
    roster = people("Vega, Rosa", "Haddad, Omar", "Smith, Maya", "Smith, Leo")
    files = people("Rosa Vega Floods", "Omar Haddad Floods", "Maya Smith Jones", "Leo Smith Jones")
    assert match(files, roster).certain == {0: 0, 1: 1}


def test_an_answer_survives_another_download_and_another_assignment():
    first = match(people("Bob Hale|Bob Hale essay 1"), people("Vega, Rosa|202", "Hale, Robert|101"))
    later = people("Hale, Robert|rhale|101", "Hale, Bobby|bhale|103")
    assert match(people("Rosa Vega|x", "bob hale|Floods - Bob Hale"), later, lasting(first.settled(0, 1))).certain == {
        1: 0
    }


def test_an_answer_is_not_given_to_a_namesake_with_another_id():
    answers = match(people("Bob Hale|7"), people("Hale, Robert|101")).settled(0, 0)
    assert not match(people("Bob Hale|8"), people("Hale, Robert|101"), answers).certain
    assert not match(people("Bob Hale|7"), people("Hale, Robert|102"), answers).certain


def test_a_choice_between_two_students_holds_for_that_essay_alone():
    writers, roster = people("Alex"), people("Kim, Alex|1", "Park, Alex|2")
    answers = match(writers, roster).settled(0, 1)
    assert match(writers, roster[::-1], answers).certain == {0: 0}
    assert lasting(answers) == {}


def test_no_undoes_a_match_but_leaves_a_student_who_is_listed_later():
    writers, roster = people("Sam Lee"), people("Lee, Sam|101", "Lee, Sam|102")
    answers = match(writers, roster[:1]).settled(0, None)
    assert match(writers, roster[:1], answers).unmatched == [0]
    assert match(writers, roster, answers).certain == {0: 1}


def test_giving_a_student_to_another_essay_takes_them_from_the_first():
    writers, roster = people("Sam Lee", "Sam Lee", "Rosa Vega"), people("Lee, Sam", "Lee, Sam", "Vega, Rosa")
    found = match(writers, roster)
    for writer, student, expected in [(0, 1, {0: 1, 2: 2}), (1, 0, {0: 1, 1: 0, 2: 2}), (0, 2, {0: 2, 1: 0})]:
        found = match(writers, roster, found.settled(writer, student))
        assert found.certain == expected


def test_an_answer_is_asked_again_when_a_student_of_that_very_name_joins():
    writers, roster = people("Bob Hale"), people("Hale, Robert|101", "Hale, Bob|140")
    found = match(writers, roster, match(writers, roster[:1]).settled(0, 0))
    assert found.proposed[0].students == (0, 1)
    assert match(writers, roster, found.settled(0, 0)).certain == {0: 0}


def test_that_one_file_was_misnamed_does_not_carry_to_the_next_assignment():
    assert lasting(match(people("Rosa Vega"), people("Vega, Rosa", "Haddad, Omar")).settled(0, 1)) == {}


def test_an_address_and_a_name_outweigh_a_mistyped_id():
    roster = people("Costa, Dan|101|dc@school.example", "Costa, Daniela|102|dc2@school.example")
    assert match(people("Dan Costa|102|dc@school.example"), roster).certain == {0: 0}
    assert match(people("|102|dc@school.example"), roster).certain == {}


def test_ids_that_agree_by_chance_settle_nothing_and_block_nobody_else():
    writers = people("Rosa Vega|3", "Omar Haddad|8", "Theo Brandt|9", "|4")
    found = match(writers, people("Vega, Rosa|1", "Haddad, Omar|2", "Brandt, Theo|3", "Li, Na|4"))
    assert (found.certain, list(found.proposed)) == ({1: 1, 2: 2}, [0, 3])


def test_the_person_whom_an_essay_is_about_is_not_taken_for_its_writer():
    found = match([Identity("Essay on Rosa Parks - Kim Ito")], [Identity("Parks, Rosa")])
    assert (found.certain, found.proposed[0].students) == ({}, (0,))
