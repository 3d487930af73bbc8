import re

import pytest

from tests.analysis.helpers import annotate

BEFORE = "Last term we kept a diary. "
SOUND = """Stir in 3 tbsp. of honey and leave it to cool.
The shelf is 40 in. wide and holds my books.
She joined Marlow Corp. after leaving college.
We moved in Sept. and unpacked in Oct. at last.
The bus stops on Elm Blvd. near the library.
It took 2 hrs. to reach the coast.
The trip costs approx. ten dollars.
The judge found a prima facie case against him.
Our choir sang a cappella at the concert.
The cells were grown in vitro for a week.
He took a laissez faire approach to homework.
That is an ad hominem attack.
My aunt cooks jollof and suya for the wedding.
We ate pupusas and mofongo at the market.
My halmoni folds the dumplings by hand.
We gathered at the marae with our iwi.
She sprinkled berbere over the lentils.
We shared chaat and a dosa after the film.
My tio brought pernil to the party.
My sister has a playdate on Friday.
The job she applied for for the summer was taken.
I need someone to talk to to feel better.
The things I am proud of of course include my family.
Please hand it in in the morning.
What it is is a mistake.
We studied Ludwig van Beethoven and Ibn al Haytham.
Serenitty and Jaxon share a desk.
Melodee is my best friend.
Libertty sits by the window.
The committee have chosen a new leader.
My family are coming to the play.
The team were pleased with the result.
My gran was in hospital for a week.
My brother is at university in Leeds.
The enzyme primase lays down a short primer.
Ash and tephra covered the fields.
The wolf is a cousin of Canis latrans.
We grew E. coli in a dish.
The index i runs from one to ten.
When i equals five, the loop stops.
We know that i = 3 in this case.
We sang songs from Oklahoma! in the spring concert.
When we watch Jeopardy! my dad shouts the answers.
The door went bang! and we all jumped.
We read Are You My Mother? to the little ones.
Bring your own pencil(s) and dictionary(ies) to the test.
Ask whether (s)he has a ticket.
We tried plan a again the next day.
I picked answer a only because it was short.
Point a is above point b.
Choice a offers more time.""".splitlines()


def slips(text, **options):
    return [mark for mark in annotate(text, **options).marks if mark.kind == "language"]


@pytest.mark.parametrize("sentence", SOUND)
def test_the_rules_leave_sound_writing_alone(sentence):
    assert slips(BEFORE + sentence) == []


def test_the_network_leaves_it_alone_too(models):
    texts = [BEFORE + sentence for sentence in SOUND]
    assert [(text, mark.label, mark.suggestion) for text in texts for mark in slips(text)] == []


@pytest.mark.parametrize(
    "case",
    [
        "He has [drived>driven] us to school all year.",
        "The ball was never [throwed>thrown] back.",
        "Have you [speaked>spoken] to her?",
        "We've already [hided>hidden] the key.",
        "Last night he [drived>drove] us home.",
        "She did not [catched>catch] it.",
        "My knee [bleeded>bled] for an hour.",
        "The bee [stinged>stung] my arm.",
        "We [tooked>took] the train.",
        "The [countrys>country's] flag is green.",
        "A [babys>baby's] skin is soft.",
        "The [womans>woman's] bag was red.",
        "Both [countrys>countries] have a coast.",
        "The [countrys>] need more water.",
        "We saw three [foxs>foxes] there.",
        "She [trys>tries] hard.",
        "The [sheeps>sheep] were asleep.",
        "I hid [behing>behind] the door.",
        "The road is [behing>being] built.",
        "The war ended and they lived in [peice>peace] and harmony.",
        "Give me a [peice>piece] of paper.",
        "We had to [wate>wait] a while.",
        "I was [fritened>frightened] of it.",
        "I [cawt>caught] the ball.",
        "The colour blue is my [favrite>favourite].",
        "The color blue is my [favrite>favorite].",
        "My mum is my [favrite>favourite] cook.",
        "We want [to to>to] leave.",
        "The students waited [for for>for] the bell.",
        "That is the part [i>I] like.",
        "We gave the class [a>an] apple.",
        "We flew to Madrid. [it>It] was hot.",
        "We waited for 5 days. [then>Then] it came.",
        "Is that fair? [no>No] one thinks so.",
        "That was so fun! [we>We] went again.",
        "[Tommorow>Tomorrow] is Friday.",
        "[Tecnology>Technology] is useful.",
    ],
)
def test_a_slip_of_the_same_look_is_still_mended(case):
    before, written, meant, after = re.split(r"[\[>\]]", case)
    text = before + written + after
    found = [(text[mark.start : mark.end], mark.suggestion) for mark in slips(text)]
    assert found == [(written, meant)]


@pytest.mark.parametrize(
    ("text", "indecent"),
    [
        ("The pirate was a basterd to his crew.", "bastard"),
        ("We sailed along the shoar with a whoar.", "whore"),
        ("I wore my new shitt to school.", "shit"),
        ("The rooster was a big cokc.", "cock"),
        ("We visited Vagnia in the summer and saw a vagnia.", "vagina"),
        ("I took a deep brest and dived.", "breast"),
        ("There was an organsm in the pond and an orgasum too.", "orgasm"),
    ],
)
def test_nothing_indecent_is_suggested(text, indecent):
    assert indecent not in [mark.suggestion.lower() for mark in slips(text)]
