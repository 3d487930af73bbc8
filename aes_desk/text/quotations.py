"""What stands between quotation marks, double or single."""

import re

QUOTATION = re.compile(
    r"""“[^“”\n]{1,900}[”"]
    |(?<!\w)"(?=\S)[^"“”\n]{1,900}["”](?!\w)
    |(?<![\w.,!?])['‘](?=\w)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,400}(?<=\S)['’](?!\w)""",
    re.VERBOSE,
)
