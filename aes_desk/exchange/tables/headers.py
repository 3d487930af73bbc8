"""What column headers mean, in English and in the languages that learning systems most often translate them to."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class HeaderRole(Enum):
    ID = auto()
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    ESSAY = auto()
    SCORE = auto()
    MAXIMUM = auto()
    PROMPT = auto()
    WHEN = auto()
    """Orders a student's attempts."""
    OTHER = auto()
    """Known to be none of the above, however long or numeric its cells."""


# Without case, accents or spaces. Where a table has two of a role, the earlier here is preferred.
_HEADERS = {
    HeaderRole.ID: """id identifier identificador identifiant identificativo kennung studentid studentnumber studentno
        essayid textid userid idnumber sisuserid sisid matrikelnummer matricula username login sisloginid
        benutzername email emailaddress emailadresse correo correoelectronico direcciondecorreo courriel
        adressedecourriel sourcedid number no nr""",
    HeaderRole.NAME: """name fullname studentname student pupil pupilname learner author writer candidate participant
        yourname nombrecompleto nomcomplet vollstandigername nomecompleto volledigenaam naam alumno estudiante eleve
        schuler aluno""",
    HeaderRole.FIRST_NAME: "firstname fname givenname forename first vorname prenom nombre nome voornaam",
    HeaderRole.LAST_NAME: """lastname lname surname familyname last nachname nomdefamille nom apellido apellidos cognome
        sobrenome achternaam""",
    HeaderRole.ESSAY: """essay essaytext fulltext text onlinetext response answer submission composition writing
        studentresponse body essays ensayo redaccion texto textoenlinea respuesta texte texteenligne redaction
        dissertation reponse aufsatz onlinetexteingabe texteingabeonline antwort redacao resposta testo opstel tekst""",
    HeaderRole.SCORE: """score grade mark scores grades marks points result rating band total overall holistic
        finalscore finalgrade finalmark totalscore overallscore holisticscore holisticessayscore domain1score
        calificacion nota puntuacion puntos note bewertung punkte valutazione voto cijfer avaliacao""",
    HeaderRole.MAXIMUM: """maximumgrade maxgrade maxpoints maxscore maximum max outof pointspossible calificacionmaxima
        notemaximale notemaximum bestwertung valutazionemassima notamaxima maximumcijfer""",
    HeaderRole.PROMPT: """prompt essayset promptid promptname promptnumber prompttext essayprompt writingprompt set
        assignment assignmentname task topic question""",
    HeaderRole.WHEN: "attempt timestamp completiontime completed submitted marcatemporal horodateur zeitstempel",
    HeaderRole.OTHER: """comment comments feedback feedbackcomments notes remarks teachercomment teachercomments passage
        sourcetext instructions section sectionid sectionsisid class period year age gradelevel yeargroup date status
        state fold title essaytitle wordcount words totalwords wordtotal totalcharacters starttime lastaccess
        availability gradecanbechanged lastmodifiedgrade lastmodifiedsubmission scoredby low high flags reviewed
        comentarios commentaire kommentar phone sms password""",
}
_MEANINGS = {header: (role, rank) for role, names in _HEADERS.items() for rank, header in enumerate(names.split())}
# In a longer header, such as "Essay 2 grade (out of 20)", the first role that has one of its words wins.
_WORDS = {
    HeaderRole.OTHER: "feedback comment comments date time modified predicted count section status",
    HeaderRole.MAXIMUM: "maximum possible",
    HeaderRole.ID: "id email username",
    HeaderRole.SCORE: "score grade mark marks points pts total calificacion nota bewertung punkte",
    HeaderRole.ESSAY: "essay response answer text submission respuesta antwort reponse",
    HeaderRole.NAME: "name",
}
_PARTS_OF_NAMES = {
    "first": HeaderRole.FIRST_NAME,
    "given": HeaderRole.FIRST_NAME,
    "last": HeaderRole.LAST_NAME,
    "family": HeaderRole.LAST_NAME,
}
_LONGEST_HEADER_WORDS = 7
_UNRANKED = 1_000


def words(text: str) -> list[str]:
    """Runs of letters or of digits, without case or accents."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.findall(r"[^\W\d_]+|\d+", bare.casefold())


def squashed(text: str) -> str:
    return "".join(words(text))


def exact_role(header: str) -> HeaderRole | None:
    role, rank = meaning(header[:200])
    return role if rank < _UNRANKED else None


@lru_cache(maxsize=4096)
def meaning(header: str) -> tuple[HeaderRole | None, int]:
    """The header's role, and its rank among headers of that role."""
    own = words(re.sub(r"(?<=\w) ?#$", " number", header))
    if known := _MEANINGS.get("".join(own)):
        return known
    return _role_by_words(own) if len(own) <= _LONGEST_HEADER_WORDS else None, _UNRANKED


def _role_by_words(own: list[str]) -> HeaderRole | None:
    if len(own) == 2 and own[1] in ("number", "no", "nr"):
        return HeaderRole.ID
    role = next((role for role, names in _WORDS.items() if not set(own).isdisjoint(names.split())), None)
    parts = {_PARTS_OF_NAMES[word] for word in own if word in _PARTS_OF_NAMES}
    return parts.pop() if role is HeaderRole.NAME and len(parts) == 1 else role
