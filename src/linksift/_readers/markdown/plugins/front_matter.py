"""YAML or TOML settings at the top of a page, and a byte-order mark before them.

The plug-in of mdit-py-plugins knows no TOML, and takes any text between two rules for front matter.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .masking import before_parsing, blanked

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


_COMMENT_LINE = r"[ \t]*+ (?: \# .*+ )? \n"
_SETTING = r"""["']? [\w$-] [\w\ .-]*+ ["']? [ \t]*+ (?: :\s | = )"""  # `title: ` or `title =`
_TOML_TABLE = r"\[ [\w.]+ \] \s"
FRONT_MATTER = re.compile(
    rf"""(?P<fence> --- | \+\+\+ ) [ \t]*+ \n
         (?P<settings> (?: {_COMMENT_LINE} )*+ (?= {_SETTING} | {_TOML_TABLE} | (?P=fence) ) (?: .*+ \n )*? )
         (?: (?P=fence) | \.\.\. ) [ \t]*+ $""",
    re.VERBOSE | re.MULTILINE,
)


def front_matter(md: MarkdownIt) -> None:
    before_parsing(md, "front_matter", _without_front_matter)


def _without_front_matter(text: str) -> str:
    """A byte-order mark becomes an empty line, which moves no offset either."""
    start = int(text.startswith("\ufeff"))
    settings = FRONT_MATTER.match(text, start)
    end = settings.end() if settings else start
    return "\n" * start + blanked(text[start:end]) + text[end:]
