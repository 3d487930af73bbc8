"""Text that only stands where an essay should be: "see attached", "N/A", a link, a file's name."""

import re
import unicodedata

from aes_desk.text.tokens import NAME_WORD

_LINK = re.compile(
    r"(?:https?://|file://|www\.)\S+|\b[\w.-]+\.(?:com|org|net|edu|ms|ly|gl|gle|io|me)/\S+", re.IGNORECASE
)
_FILE = re.compile(r"(?<=[\w)])\.(?:docx?|pdf|odt|rtf|txt|pages|gdoc|pptx?|jpe?g|png|heic|zip)\b", re.IGNORECASE)
_LONGEST_NOTE_WORDS = 30
_SURELY_PROSE = 90
"""Words, with any names, numbers and links."""
_LINK_LABEL_WORDS = 3
_FILE_NAME_WORDS = 8
_WORK = r"(?:essay|assignment|submission|attachment|file|doc|document|pdf|docx|draft|paper|homework)s?"
_ANSWER = rf"(?:{_WORK}|answer|response|text|work)"

# Each pattern is matched against words without case, accents or punctuation, parted by single spaces.
_NO_ANSWER = re.compile(
    rf"""n\ ?a|n\ ?d|none|nil|null|nan|undefined|blank|empty|tb[adc]|to\ ?do|x+|idk|ref|value|absent|excused|missing
    |(?:left|intentionally)\ blank|not\ (?:applicable|available|answered|attempted|submitted|done|finished|yet)
    |no\ (?:{_ANSWER}|comment)(?:\ (?:given|provided|submitted|entered|text))?|unanswered|incomplete|placeholder
    |(?:test(?:ing)?\ ?)+(?:\d+|{_ANSWER})?|asdf\w*|qwerty\w*|untitled(?:\ document)?|lorem\ ipsum\b.*
    |(?:i\ )?(?:do\ ?not|don\ ?t)\ know|coming\ soon|sent\ from\ my\ i(?:phone|pad)|object\ object
    |0|nothing|(?:work\ )?in\ progress|not\ (?:done|finished|started|ready)(?:\ yet)?|same\ as\ (?:above|before)
    |(?:sorry\ )?(?:i\ )?(?:was\ (?:absent|sick)|ran\ out\ of\ time|need\ (?:an\ extension|more\ time)
        |(?:forgot(?:\ to\ do)?|(?:(?:did|could)\ not|(?:did|could)n\ ?t)\ (?:submit|answer|attempt|finish|do|write))
        (?:\ (?:it|this|(?:my|the)\ {_WORK}))?)(?:\ sorry)?
    |sin\ respuesta|no\ aplica|keine\ (?:antwort|angabe)|k\ a|pas\ de\ reponse|sans\ objet|nvt|n\ v\ t""",
    re.VERBOSE,
)
_UNFILLED = re.compile(
    rf"""(?:please\ )?(?:(?:type|write|enter|insert|paste|put|start|begin|add)\ )+(?:(?:writing|typing)\ )?
        (?:(?:your|the)\ )?(?:{_ANSWER}\ )?(?:here|below)
    |(?:(?:type|write|enter|insert|paste)\ (?:your\ )?|your\ ){_ANSWER}|(?:long|short)\ answer\ text
    |(?:your\ )?{_ANSWER}\ (?:goes\ )?here|click\ (?:or\ tap\ )?here\ to\ (?:enter|add)\ text""",
    re.VERBOSE,
)
_ELSEWHERE = re.compile(
    rf"""\b(?:(?:see|find|check|open|view|read|refer\ to)\ (?:(?:the|my)\ )?(?:attach|upload|enclosed)\w*
    |(?:attach|upload|enclos|e?mail|submitt)(?:ed|ing)\ (?:is\ |you\ )?(?:my|the)\ (?:\w+\ )?{_ANSWER}
    |i\ (?:will|ll)\ (?:bring|finish|submit|send|e?mail|upload|hand|turn)\ (?:in\ )?(?:it|(?:my|the)\ {_WORK})
        \ (?:in\ )?(?:on\ |by\ |to\ you\ )?(?:tomorrow|tonight|later|soon|next\ week|(?:mon|tues|wednes|thurs|fri)day)
    |(?:my|the)\ {_WORK}\ (?:is|are|was|has\ been)\ (?:attached|uploaded|enclosed|in\ the\ (?:{_WORK}|link))
    |(?:ver|vease|archivo|documento|ensayo)\ (?:el\ )?adjunto|adjunto\ (?:mi|el)|(?:siehe|im)\ (?:anhang|anlage)
    |piece\ jointe|ci\ joint|fichier\ joint|(?:zie|in\ de)\ bijlage|(?:em|ver|segue)\ anexo|(?:vedi|in)\ allegato)\b""",
    re.VERBOSE,
)
# These say that the essay is elsewhere only among the words of a covering note: "The boy was attached to it" does not.
_HINT = re.compile(
    rf"""\b(?:attach\w*|attatch\w*|upload\w*|enclosed|e?mail(?:ed)?|(?:re)?submit\w*|handed|handwritten|shared|sent|link
    |turn(?:ed)?\ (?:it\ )?in|hand\ (?:it\ )?in|hard\ copy|on\ paper|google|onedrive|adjunto|anbei|anexo
    |(?:see|here\ is|here\ s|in)\ (?:(?:the|my|other)\ )*{_WORK}|see\ (?:above|below|photo|picture|image|att)
    |paper\ copy|(?:see|check|in|on)\ (?:my\ )?(?:drive|teams|canvas|classroom|moodle)|(?:will|ll)\ do\ it)\b""",
    re.VERBOSE,
)
# An opinion may be made of a covering note's words: "Email is the best way to hand in work."
_NO_NOTE = re.compile(
    r"""\b(?:is|are)\ (?:(?:the|a|not|so)\ )?(?:best|better|good|hard(?!\ copy))\b
    |\battached\ to\ (?:my|your)\b(?!\ (?:e?mail|submission))""",
    re.VERBOSE,
)
_TOLD_OF_ANOTHER = re.compile(r"(?:he|she|they) ")
_NOTE_WORDS = """
    a about above afternoon again already also am an and are as at attach attached attaching attachment attatched be
    because been below best but by can canvas check class classroom copy could couldn day dear desk did didn do doc docs
    document does doesn done draft drive e email emailed enclosed essay file files final find finish finished folder for
    from gave give go good google had hand handed handwritten hard has have hello here hey hi i if image in instead is
    it its just know last late later let link ll look m mail me mine morning my not of on onedrive open or other paper
    pdf person photo picture please pls previous put read regards resubmitted s see send sent share shared sir so soon
    sorry submission submit submitted submitting t teacher teams thank thanks that the there this to today tomorrow
    tonight try turn turned upload uploaded uploading ve version via view was week will with won word work works would
    wouldn wrote yesterday you your assignment answer response monday tuesday wednesday thursday friday
    att moodle adjunto anbei anexo"""
_NOTE_VOCABULARY = frozenset(_NOTE_WORDS.split())
_ADDRESSED = re.compile(r"\b(?:mr|mrs|ms|miss|mx|dr|prof|professor)\b(?: \w+)?|\b\d+\b")
_OTHER_WORDS_SHARE = 0.2


def cause(text: str, name: str) -> str:
    if len(text) > 100 * _LONGEST_NOTE_WORDS or len(text.split(maxsplit=_SURELY_PROSE)) > _SURELY_PROSE:
        return ""
    unlinked, links = _LINK.subn(" ", text)
    own_name = set(_plain(name).split())
    said = _plain(unlinked)
    tokens = [word for word in _ADDRESSED.sub(" ", said).split() if word not in own_name]
    if len(tokens) > _LONGEST_NOTE_WORDS:
        return ""
    is_note = sum(word not in _NOTE_VOCABULARY for word in tokens) <= _OTHER_WORDS_SHARE * len(tokens)
    points_away = bool(_ELSEWHERE.search(said) or (is_note and _HINT.search(said) and not _NO_NOTE.search(said)))
    if links and (is_note or points_away or len(tokens) <= _LINK_LABEL_WORDS):
        return "It is a link to the essay, not the essay."
    if _FILE.search(unlinked) and (is_note or len(tokens) <= _FILE_NAME_WORDS):
        return "It is the name of a file, not the essay."
    if points_away and not _TOLD_OF_ANOTHER.match(said):
        return "It only says that the essay is somewhere else."
    if _UNFILLED.fullmatch(said):
        return "It is the template's placeholder, with nothing written in its place."
    return "It only marks that there is no answer." if _NO_ANSWER.fullmatch(said) else ""


def _plain(text: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return " ".join(NAME_WORD.findall(bare.casefold()))
