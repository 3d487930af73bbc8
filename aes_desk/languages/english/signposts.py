"""The English phrases by which a writer shows what a sentence is for. The evidence for a criterion counts them."""

from aes_desk.languages.templates import Aspect

_SAYS = r"(?:say|argue|think|believe|claim|feel|object|contend|point\ out|worry|fear|insist|suggest)"
_REPORTS = r"(?:states?|stated|says|said|writes|wrote|notes?|reports?|explains?|mentions?|describes?|found|shows?)"
_SOURCE = r"(?:text|article|passage|author|story|excerpt|memoir|poem|novel|reading|source|narrator|study|report)"

SIGNPOSTS = {
    Aspect.ARGUMENT: r"""
        (?:first|second|third|another|one|next|final|last|main)\ (?:\w+\ )?
            (?:reason|point|benefit|advantage|problem|issue|concern|argument)
        | (?:first|second|third|last|final)(?:ly|,|\ of\ all) | furthermore | moreover | additionally | in\ addition""",
    # In PERSUADE, a sentence with any of these is over three times as likely to be a counterclaim or a rebuttal.
    Aspect.OTHER_SIDE: rf"""
        (?:some|others?|those|one)(?:\ \w+){{0,4}}\ {_SAYS} | argue[sd]? | arguments? | disagree\w* | oppos\w+
        | critics | opponents | proponents | s[ck]eptics | counter(?:-?\ ?(?:argument|claim|point)s?)?
        | drawbacks? | downsides? | disadvantages? | valid | legitimate | understandable | (?:may|might)\ seem
        | admittedly | granted | (?:is|are|be)\ true | (?:while|although)\ (?:this|it|there|some)
        | (?<=[.!?]\ )(?:(?:al|even\ )?though|while|but|yet|yes|sure|of\ course)
        | however | on\ the\ other\ hand | nevertheless | nonetheless | even\ so""",
    Aspect.SUPPORT: r"""
        for\ (?:example|instance) | an\ example | such\ as | in\ fact | one\ time | when\ i\ was
        | research | stud(?:y|ies)\ (?:by|of|show|found) | statistics? | survey | percent""",
    Aspect.SOURCES: rf"""
        according\ to | as\ (?:stated|mentioned|noted|cited|reported|described)\ (?:in|by) | et\ al
        | {_SOURCE}(?:\ \w+){{0,2}}\ {_REPORTS} | (?:in|from)\ the\ (?:\w+\ )?{_SOURCE} | based\ on\ the\ {_SOURCE}
        | (?:paragraph|para|page|line|source|pg|p)\.?\ ?\d+""",
    # Not "because" or "if", of which weaker essays of one length have more.
    Aspect.ANALYSIS: r"""
        therefore | thus | hence | consequently | as\ a\ result | due\ to | in\ turn | (?<=,\ )which | by\ \w+ing
        | (?:this|that|which|these)(?:\ \w+){0,2}
            \ (?:shows?|means?|proves?|suggests?|reveals?|demonstrates?|illustrates?|implies|allows?|leads?\ to)""",
    Aspect.ORGANISATION: r"""
        (?:first|second|third|last|final)(?:ly)? | next | another | also | addition(?:ally)? | furthermore | moreover
        | however | other\ hand | besides | although | despite | while | not\ only | similarly | likewise
        | in\ contrast | meanwhile | later | after(?:wards?)? | overall | therefore | in\ conclusion""",
    Aspect.CONCLUSION: r"""
        in\ (?:conclusion|summary|closing|short|the\ end) | to\ (?:conclude|sum) | all\ in\ all | overall | therefore
        | th(?:at|is)\W+i?s\ why | for\ (?:all\ )?these | as\ you\ can\ see | ultimately""",
}
"""Verbose patterns, which are matched as whole words and in either case."""
