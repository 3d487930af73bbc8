from collections import Counter
from random import Random

from aes_desk.exchange.students.matcher import match
from aes_desk.values.identity import Identity
from tests.exchange.students.rosters import careless_signature, clean_signature, year_group

FORMS = ["name", "name number", "name address", "number", "address"]


def trial(seed, counts, wrong):
    """One class. Some pupils hand nothing in, and some who do are on another section's list."""
    random = Random(seed)
    pupils, asked = year_group(random, 30), FORMS[seed % len(FORMS)]
    roster = [pupil for pupil in pupils if random.random() < 0.9]
    random.shuffle(roster)
    essays = []
    for pupil in random.sample(pupils, 27):
        clean = random.random() < 0.6
        name, key = (clean_signature if clean else careless_signature)(random, pupil, asked)
        # A slip that gives exactly a classmate's name and id is beyond any matcher. Listed namesakes stay in.
        mistakable = any(other is not pupil and other.could_have_signed(name, key) for other in roster)
        if not mistakable or (clean and pupil in roster):
            essays.append((pupil, Identity(name, (key,)), clean and pupil in roster))
    certain = match([identity for _, identity, _ in essays], [pupil.listed for pupil in roster]).certain
    for at, (pupil, identity, clean) in enumerate(essays):
        counts.update({"essays": 1, "clean": clean, "clean and certain": clean and at in certain})
        if at in certain and roster[certain[at]] is not pupil:
            wrong.append((seed, identity, pupil, roster[certain[at]]))


def test_no_certain_match_is_wrong_and_most_clean_ones_are_certain():
    counts, wrong, seed = Counter(), [], 0
    while counts["essays"] < 10_000:
        trial(seed := seed + 1, counts, wrong)
    assert wrong == []
    assert counts["clean"] < 0.7 * counts["essays"]
    assert counts["clean and certain"] >= 0.95 * counts["clean"]
