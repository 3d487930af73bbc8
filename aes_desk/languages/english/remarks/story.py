"""Remarks on a story. A next step is an invitation, as no rule can tell that a story lacks something."""

import re
from functools import partial

from aes_desk.languages.citing import MARK
from aes_desk.languages.english.citing import SPOKE
from aes_desk.languages.english.genre import tells
from aes_desk.languages.english.remarks.tact import is_painful
from aes_desk.languages.quoting import Finding, QuotableEssay
from aes_desk.languages.templates import Aspect, CommentTemplate
from aes_desk.text.analysed import Extent
from aes_desk.text.annotation import Genre

_pattern = partial(re.compile, flags=re.IGNORECASE)

_TAG_AFTER = _pattern(rf"\W{{0,3}}(\S+ ){{0,3}}({SPOKE}|says)\b")
_TAG_BEFORE = _pattern(rf"(?<!once )(?<!has )\b({SPOKE}|says)( \w+)?[,:]? ?$")
_REPORTED = _pattern(r"\b(told (me|us|him|her)|asked (if|me|him|her|my)|said (that|he|she|we|I|it))\b")
_SIMILE = _pattern(
    r"\b(looked|felt|sounded|smelled|seemed|was|ran|laughing|laughed) (just )?like an? \w+"
    r"|\bas (?!well|soon|long|much|far|many|simple|small|little)\w+ as an? \w+"
)
_SENSES = _pattern(
    r"\b(I|we|s?he) (could )?(heard?|smell(ed)?|tasted?) the\b|\b(smell|scent|aroma|sound|taste) of\b"
    r"|\b(cool|cold|warm|hot|icy|damp|soft|crisp|bright|salty) (wind|breeze|air|sun|grass|sand|snow|rain)\b"
    r"|\b(heart|stomach|hands|palms|knees)( \w+)? (pound|rac|shak|sweat|trembl|churn|knot)\w*"
)
_LIVELY_VERB = re.compile(
    r"\b(?:sprint|dash|bolt|soar|trudg|stomp|scrambl|stumbl|tumbl|plung|lung|crawl|shiver|trembl|gasp|groan|giggl"
    r"|glanc|gaz|peer|clutch|snatch|yank|slamm|splash|roar|screech|squeal|glisten|sparkl|zoom|tipto|slump|plopp)ed\b"
)
_FEELING = _pattern(
    r"\b(I|we|s?he) (was|were|felt|got)( (so|very|really|getting|super|more))* "
    r"(excited|nervous|scared|afraid|happy|sad|mad|angry|bored|proud|worried|relieved|upset|frustrated|embarrassed)\b"
)
_SCENE = _pattern(
    r"\b(one|last) (\w+ )?(night|morning|summer|winter|year|afternoon|evening|weekend)\b|\bone \w+ day\b"
    r"|\b(years|months|weeks) ago\b|\bit was an? \w+(,? \w+)? (day|night|morning|afternoon|evening)\b"
)
_LESSON = _pattern(r"\b((I|we) (\w+ )?learn(ed|t)|taught (me|us)|now I know) (that|to|not|never)\b|\bworth (it|the)\b")
_LOOKS_BACK = _pattern(
    r"\b(learn|reali[sz]|taught|lesson|moral|know|now\b|always|never|ever\b|important|glad|worth|think|believe|remember"
    r"|forget|why\b|mean|should|you\b|life\b|is\b|pa(id|ys?) off)"
)
_TIME_ORDER = re.compile(
    r"^(Finally|Afterwards?|After (that|a while)|Suddenly|Eventually|The next (day|morning)|A few \w+ later|At first|"
    r"Meanwhile|Later)\b"
)
_NEARBY, _ENDING = 40, 3


def _dialogue(essay: QuotableEssay) -> Finding | None:
    def is_speech(place: Extent) -> bool:
        before, after = essay.text.text[max(0, place.start - _NEARBY) : place.start - 1], place.end + 1
        is_tagged = _TAG_BEFORE.search(before) or _TAG_AFTER.match(essay.text.text[after : after + _NEARBY])
        return bool(is_tagged) and essay.text[place].strip(".,").lower() not in essay.task.text.lower()

    places = (each.place for each in essay.language.citing.quotations(essay.text) if each.is_closed)
    return essay.best(each for each in places if essay.is_prose(each) and essay.is_fit(each) and is_speech(each))


def _lively_verb(essay: QuotableEssay) -> Finding | None:
    found = (_LIVELY_VERB.search(essay.text.text, *each) for each in sorted(essay.sentences, key=essay.faults))
    return next((essay.pointing(Extent(*match.span())) for match in found if match), None)


def _events(essay: QuotableEssay) -> list[Extent]:
    """Nobody is asked for more detail of a story that holds their own grief."""
    if any(is_painful(essay.text[each]) for each in essay.own_sentences):
        return []
    return [each for each in essay.sentences if tells(essay.words(each))]


def _reported_speech(essay: QuotableEssay) -> Finding | None:
    return None if MARK.search(essay.text.text) else essay.showing(_REPORTED, _events(essay))


def _sudden_end(essay: QuotableEssay) -> Finding | None:
    ending = essay.own_sentences[-_ENDING:]
    if len(essay.own_sentences) <= _ENDING or any(_LOOKS_BACK.search(essay.text[each]) for each in ending):
        return None
    return essay.best(ending[-1:]) if _events(essay) and ending[-1] in essay.sentences else None


_topic = partial(CommentTemplate, genres=(Genre.STORY,))

STRENGTHS = {
    "simile": _topic(
        "Makes a comparison",
        Aspect.WORDS,
        lambda essay: essay.showing(_SIMILE),
        ("You use a comparison to help your reader picture it:", "This comparison helps your reader imagine it:"),
    ),
    "senses": _topic(
        "Uses the senses",
        Aspect.DETAIL,
        lambda essay: essay.showing(_SENSES),
        ("You let your reader sense what it was like to be there:", "This detail puts your reader in the moment:"),
    ),
    "dialogue": _topic(
        "Uses dialogue",
        Aspect.NARRATIVE,
        _dialogue,
        ("You let your reader hear someone’s own words:", "You give the exact words that were spoken:"),
    ),
    "lively-verb": _topic(
        "Chooses a lively verb", Aspect.WORDS, _lively_verb, ("You choose a verb that shows the action:",)
    ),
    "reflection": _topic(
        "Says why it mattered",
        Aspect.MEANING,
        lambda essay: essay.showing(_LESSON, essay.sentences[len(essay.sentences) // 2 :]),
        ("You look back on what happened, as well as telling it:",),
    ),
    "feeling": _topic(
        "Shares a feeling",
        Aspect.DETAIL,
        lambda essay: essay.showing(_FEELING),
        ("You tell your reader how it felt, as well as what happened:", "You let your reader in on a feeling:"),
    ),
    "scene": _topic(
        "Sets the scene",
        Aspect.ORGANISATION,
        lambda essay: essay.showing(_SCENE, essay.sentences[:2]),
        ("You set up your story at the start:", "Your opening takes your reader to one particular time:"),
    ),
    "time-order": _topic(
        "Orders events",
        Aspect.ORGANISATION,
        lambda essay: essay.showing(_TIME_ORDER),
        ("You use time words to help your reader follow what happened:",),
    ),
}
NEXT_STEPS = {
    "add-dialogue": _topic(
        "Add dialogue",
        Aspect.NARRATIVE,
        _reported_speech,
        (
            "Let your reader hear the exact words. Try writing this as speech, in quotation marks:",
            "This could become a short conversation. What did each person say?",
        ),
    ),
    "add-reflection": _topic(
        "Say why it mattered",
        Aspect.MEANING,
        _sudden_end,
        ("Try ending with a sentence about why this mattered, or what changed. It could follow this:",),
    ),
}
