"""Made-up classes full of people who are easily taken for one another, and the ways in which they sign an essay."""

import unicodedata
from dataclasses import dataclass, replace

from aes_desk.values.identity import Identity

TWINS = [
    ("Daniel", "Daniela"), ("Dan", "Danielle"), ("Paul", "Paula"), ("Alex", "Alexandra"), ("Jayden", "Kayden"),
    ("Mia", "Maia"), ("Amy", "May"), ("José", "Josué"), ("Sam", "Samir"), ("Chris", "Christina"), ("Anna", "Hanna"),
    ("Robert", "Roberta"), ("Zoë", "Chloë"), ("Aidan", "Nadia"), ("William", "Willow"), ("An", "Anh"),
]  # fmt: skip
NICKNAMES = {
    "Daniel": "Dan", "Daniela": "Dan", "Danielle": "Dani", "Alexandra": "Alex", "Samir": "Sam", "Christina": "Chris",
    "Robert": "Bob", "Roberta": "Robbie", "William": "Will", "Willow": "Will", "José": "Pepe", "Jayden": "Jay",
}  # fmt: skip
GIVEN = [name for pair in TWINS for name in pair] + ["Rosa", "Omar", "Inès", "Li", "Lin", "Priya", "Søren", "Noor"]
MIDDLE = ["Marie", "James", "Lee", "Rose", "Ann", "Luis", "Kai", "Grace"]
SURNAMES = [
    "Vega", "Haddad", "Brandt", "Costa", "Smith", "Jones", "Nguyễn", "Müller", "O'Brien", "García", "López", "Kim",
    "Park", "Nan", "Lin", "Okafor", "Patel", "Chen", "Cheng", "Johnson", "Johnston", "Novák", "Silva", "Ali", "Khan",
    "Cohen", "Rossi", "Dubois", "Larsen", "Larson", "Tanaka", "Mensah", "Wójcik", "Brown",
]  # fmt: skip
SCHOOL = "school.example"


@dataclass(frozen=True)
class Pupil:
    given: str
    middle: str
    surname: str
    number: str = ""
    login: str = ""

    @property
    def address(self):
        return f"{self.login}@{SCHOOL}"

    @property
    def listed(self):
        return Identity(f"{self.surname}, {self.given} {self.middle}".strip(), (self.number, self.address))

    def clean_names(self):
        given, middle, surname = self.given, self.middle, self.surname
        forms = [f"{given} {surname}", f"{surname}, {given}", f"{surname} {given}"]
        forms += [f"{given} {middle} {surname}", f"{given} {middle[0]}. {surname}"] if middle else []
        return [change(form) for form in forms for change in (str, str.lower, str.upper, plain)]

    def could_have_signed(self, name, key):
        """Whether these are just what this pupil would write, so that nobody could tell another's from theirs."""
        words, own, needed = map(words_of, (name, self.listed.name, f"{self.given} {self.surname}"))
        if key in (self.number, self.address):
            return words <= own or needed <= words or not name
        return key.partition("@")[2] != SCHOOL and not key.isdigit() and needed <= words


def words_of(name):
    return set(plain(name).lower().replace(",", " ").replace("-", " ").split())


def plain(text):
    return unicodedata.normalize("NFKD", text.replace("ø", "o")).encode("ascii", "ignore").decode()


def year_group(random, size):
    """Relatives have neighbouring numbers and logins, as they do in a school's records."""
    pupils = []
    while len(pupils) < size:
        surname = random.choice(SURNAMES)
        one = Pupil(random.choice(GIVEN), random.choice(MIDDLE) if random.random() < 0.3 else "", surname)
        other = random.choice(SURNAMES)
        families = [
            [replace(one, given=given) for given in random.choice(TWINS)],
            [one, replace(one, given=random.choice(GIVEN))],
            [one, replace(one, middle=random.choice(["", *MIDDLE]))],
            [one, replace(one, surname=surname + random.choice("- ") + other)],
            [Pupil("Li", "", "Nan"), Pupil("An", "", "Lin")],
            [one],
        ]
        pupils += random.choices(families, [10, 10, 2, 3, 1, 74])[0]
    logins = []
    for pupil in pupils:
        stem = "".join(filter(str.isalpha, plain(pupil.given[0] + pupil.surname).lower()))
        logins.append(next(login for n in ("", *range(2, 99)) if (login := f"{stem}{n}") not in logins))
    start = random.randrange(1000, 9000)
    return [replace(pupil, number=str(start + at), login=logins[at]) for at, pupil in enumerate(pupils)]


def clean_signature(random, pupil, asked):
    name = random.choice(pupil.clean_names()) if "name" in asked else ""
    return name, pupil.number if "number" in asked else pupil.address if "address" in asked else ""


def careless_signature(random, pupil, asked):
    name, key = clean_signature(random, pupil, asked)
    full = f"{pupil.given} {pupil.surname}"
    at = random.randrange(1, len(full) - 1)
    names = [
        f"{NICKNAMES.get(pupil.given, pupil.given[:3])} {pupil.surname}",
        f"{pupil.given} {random.choice(pupil.surname.replace('-', ' ').split())}",
        f"{full}-{random.choice(SURNAMES)}",
        full[:at] + full[at + 1 :],
        full[:at] + full[at + 1] + full[at] + full[at + 2 :],
        full[:at] + random.choice("aeln") + full[at:],
        pupil.given,
    ]
    keys = [str(int(key) + step) for step in (-1, 1, 10)] if key.isdigit() else [f"{pupil.login[:-1]}@mail.example"]
    keys += [] if key.isdigit() else [f"{pupil.login}@mail.example", f"{pupil.login.rstrip('23')}@{SCHOOL}"]
    wrong = random.choice(["name", "key", "name key"])
    return random.choice(names) if name and "name" in wrong else name, random.choice(
        [*keys, ""]
    ) if key and "key" in wrong else key
