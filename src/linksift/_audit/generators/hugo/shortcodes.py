"""The shortcodes in a page of Hugo, such as `{{< ref "/a" >}}` and `{{< figure src="a.png" >}}`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...._patterns import lazily_compiled
from ...._readers.markdown.plugins.templates import live_shortcodes

REF = lazily_compiled(
    r"""\{\{[<%] \s* (?:rel)?ref \s+ (?: path= )? ["`]? (?P<path> [^"`={]{0,500}? ) ["`]?
        (?: \s+ lang= "? (?P<language> [\w-]+ ) "? )? \s* /? [>%]\}\}""",
    re.VERBOSE,
)
_SHORTCODE = lazily_compiled(r"\{\{[<%]\s*(?P<name>\w[\w./-]*)\s*(?P<arguments>[^}]*)")
_ARGUMENT = lazily_compiled(r'"(?P<quoted>[^"\n]+)"|(?<![^\s=])(?P<bare>[\w./-]+)(?=\s|[>%]\Z)')
_KEY_OF_LINK = lazily_compiled(r'\s(src|href|link|url)="?\Z')
_INCLUDES = lazily_compiled(r"(?i)include|read-?file|import|embed-?md|reuse")


class Argument(NamedTuple):
    written: str
    start: int  # in the page


class Shortcode(NamedTuple):
    name: str
    arguments: list[Argument]

    @property
    def included(self) -> Argument | None:
        """Hugo has no shortcode that includes a file. A site's own is known by its name."""
        return self.arguments[0] if self.arguments and _INCLUDES.search(self.name) else None


def shortcodes_in(text: str) -> Iterator[Shortcode]:
    for start, end, _ in live_shortcodes(text):
        if found := _SHORTCODE.match(text, start, end):
            arguments = _ARGUMENT.finditer(text, *found.span("arguments"))
            yield Shortcode(found["name"], list(map(_argument, arguments)))


def key_of_link(argument: Argument, text: str) -> str | None:
    """`src` for the argument in `src="a.png"`. None if its key is not one that names a link."""
    key = _KEY_OF_LINK.search(text, max(argument.start - len(' link="'), 0), argument.start)
    return key[1] if key else None


def _argument(found: re.Match[str]) -> Argument:
    group = "quoted" if found["quoted"] else "bare"
    return Argument(found[group], found.start(group))
