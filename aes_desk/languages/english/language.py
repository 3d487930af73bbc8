"""English, put together. What needs numpy or a model is imported when it is first used."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from aes_desk.languages.english import lexicon
from aes_desk.languages.english.aside import headings, placeholders, references
from aes_desk.languages.english.citing import EnglishCiting
from aes_desk.languages.english.dictionary import is_well_spelt
from aes_desk.languages.english.remarks import argument, errors, gaps, ideas, reading, sentences, story, structure, tact
from aes_desk.languages.english.signposts import SIGNPOSTS
from aes_desk.languages.english.word_lists import LISTS
from aes_desk.languages.language import Conventions, Language
from aes_desk.languages.markers import Marker
from aes_desk.languages.templates import Aspect, Templates
from aes_desk.languages.vocabulary import PairEvidence, Word
from aes_desk.models.cache import Cache
from aes_desk.models.catalogue import ENTAILMENT, MINILM, ROBERTA
from aes_desk.models.loading import Models
from aes_desk.text.annotation import Genre
from aes_desk.values.essays import Task
from aes_desk.values.marks import Mark


class _Conventions(Conventions):
    field, greeting = headings.FIELD, headings.GREETING
    instruction = re.compile(
        r"(in [^,.]{1,50}, |using [^,.]{1,60}, )?(write|explain|describe|discuss|analy[sz]e|evaluate|compare|argue"
        r"|persuade|be sure to|take a position|(support|use|include|cite) .*\byour|your (essay|response|answer))\b",
        re.IGNORECASE,
    )
    task_label = re.compile(
        r"\b((essay|writing) )?(prompt|task|question|assignment|directions|instructions|topic|answer) ?:\s*$", re.I
    )
    no_answer = re.compile(
        r"""(?:sorry,?\ )?(?:i\ ?dk|n/a|no\ (?:answer|response)|(?:i\ have\ )?no\ (?:idea|clue)
        |(?:i\ am\ |i'?m\ )?(?:not\ |un)sure
        |(?:i\ )?(?:really\ )?(?:dunno|forgot|(?:do\ ?not|don'?t|can\ ?not|can'?t)\ (?:know|remember|understand)))
        (?:\ (?:why|how|this|the\ answer))?(?:,?\ sorry)?""",
        re.VERBOSE,
    )
    worksheet_line = re.compile(
        r"""^\W*(?:\d\W+)?(?:please\ )?(?:write|type|explain|describe|discuss|use|include|support|read|answer|argue
            |analy[sz]e|compare|state|give|cite|choose|be\ sure|make\ sure|remember\ to
            |directions|instructions|prompt|task)\b
        |\byour\ (?:essay|answer|response|thesis|claim|introduction|conclusion)\b|___|^\[.*\]$|^[\w\ ]{1,30}:$
        |^(?:introduction|body|conclusion|(?:body\ )?paragraph\ \d)$""",
        re.IGNORECASE | re.VERBOSE,
    )
    references = (references.references,)
    headings, footers = (headings.opening_lines, headings.run_in_heading), (headings.word_count,)
    aspects: ClassVar[Mapping[Aspect, str]] = {
        Aspect.CONVENTIONS: r"convention|mechanic|spell|punctuat|capital|spag|proofread|editing|technical accuracy"
        r"|orthograph|standard english",
        Aspect.GRAMMAR: r"gramma|usage|tenses?\b",
        Aspect.WORDS: r"vocab|word choice|wording|words\b|diction|lexi|phras|precision|precise language|terminolog",
        Aspect.STYLE: r"style|voice|tone|register|rhetoric",
        Aspect.SENTENCES: r"(?<!topic )(?<!concluding )(?<!closing )sentence|synta|fluen",
        Aspect.ORGANISATION: r"organi[sz]|structur|cohe[sr]|transition|(?<!y )(?<!ing )paragraph|flow|sequenc"
        r"|topic sentence",
        Aspect.INTRODUCTION: r"intro(?!duc(es|ed))|hook|opening|lead\b|attention (grab|get)",
        Aspect.CONCLUSION: r"conclu|closing|closure|ending",
        Aspect.NARRATIVE: r"narrat|storytell|plot\b|dialogue|characteri[sz]",
        Aspect.LANGUAGE: r"language",
        Aspect.OTHER_SIDE: r"counter|oppos|rebut|refut|conce(ss|de)|(other|both) side|(alternat\w+|other|different)"
        r" (claim|view|perspective|points? of view)",
        Aspect.SOURCES: r"cit(e|ing|ation)|quot|textual|text(-| )(based|evidence)|sources?\b|referenc|mla\b|apa\b"
        r"|(from|use of|uses) the (text|article|passage|reading)",
        Aspect.POSITION: r"thesis|claim\b|position|focus|purpose|stance|opinion"
        r"|(main|central|controlling) (idea|point)",
        Aspect.SUPPORT: r"evidence|support|elaborat|detail|develop|example|facts?\b",
        Aspect.DETAIL: r"detail|descri|imagery",
        Aspect.ARGUMENT: r"argu|claims|reasons\b|persua",
        Aspect.ANALYSIS: r"analy|reason|expla|commentary|warrant|logic|interpret|critical think",
        Aspect.MEANING: r"idea|content|theme|reflect|meaning|understand|prompt|task|comprehen|knowledge|summar|relevan",
    }

    def placeholder_cause(self, text: str, name: str) -> str:
        return placeholders.cause(text, name)


class English(Language):
    lists = LISTS
    models = frozenset({ROBERTA, MINILM, ENTAILMENT})
    has_own_scorer = True
    conventions = _Conventions()
    citing = EnglishCiting()
    signposts = SIGNPOSTS
    templates = Templates(
        reading.STRENGTHS
        | argument.STRENGTHS
        | story.STRENGTHS
        | argument.PLAIN_STRENGTHS
        | ideas.STRENGTHS
        | sentences.STRENGTHS,
        reading.NEXT_STEPS | gaps.NEXT_STEPS | structure.NEXT_STEPS | story.NEXT_STEPS | ideas.NEXT_STEPS,
        sentences.NEXT_STEPS,
        errors.NEXT_STEPS,
    )

    def look_up(self, word: str) -> Word:
        return lexicon.look_up(word)

    def is_misspelt(self, word: str) -> bool:
        return word.replace("'", "").isalpha() and not is_well_spelt(word)

    def stem_shares(self) -> Mapping[str, float]:
        return lexicon.stem_shares()

    def pair_evidence(self, folded: str) -> PairEvidence:
        return lexicon.pair_evidence(folded)

    def is_unfit(self, sentence: str) -> bool:
        return tact.is_unfit(sentence)

    def leans_on_another(self, sentence: str) -> bool:
        return bool(tact.LEANS.match(sentence))

    def is_personal(self, sentence: str) -> bool:
        return bool(tact.PERSONAL.search(sentence))

    def asks_to_inform(self, task: str) -> bool:
        from aes_desk.languages.english.genre import asks_to_inform

        return asks_to_inform(task)

    def markers(self) -> Sequence[Marker]:
        from aes_desk.languages.english.argument.marker import ARGUMENT
        from aes_desk.languages.english.errors.marker import LANGUAGE

        return ARGUMENT, LANGUAGE

    def genre(self, sentences: Sequence[Sequence[str]], task: Task) -> Genre:
        from aes_desk.languages.english.genre import genre_of

        return genre_of(sentences, task)

    def concerns(self, text: str, task: Task, models: Models, cache: Cache) -> tuple[Mark, ...]:
        from aes_desk.languages.english.concerns.detector import concerns

        return concerns(text, task.given, models, cache)


ENGLISH = English("en", "English")
