"""The shortcodes in a page of Hugo, such as `{{< ref "/a" >}}` and `{{< figure src="a.png" >}}`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...._patterns import lazily_compiled
from ...._readers.markdown.plugins.templates import live_shortcodes
from ...._urls.parsing import has_scheme
from ...pages.kinds import is_markdown
from ...pages.links import Link
from ...pages.page import Page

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


def directives(page: Page) -> Iterator[Link]:
    """A `ref` stops the build wherever it stands, also where it is no destination."""
    destinations = {link.location.start for link in page.links}
    for found in REF.finditer(page.text):
        if found.start() not in destinations:
            yield Link(page.path, found["path"], page.locate(*found.span()), directive=ref_directive(found))
    for name, arguments in shortcodes_in(page.text):
        if arguments and _INCLUDES.search(name):  # Hugo has no shortcode for it; a site's own is known by its name
            written, start = arguments[0]
            is_code = not is_markdown(written) and "." in written
            yield page.directive("include", written, start, "resource" if is_code else "include")
        for written, start in arguments:
            if key := _KEY_OF_LINK.search(page.text, max(start - len(' link="'), 0), start):
                is_plain = (name, key[1]) == ("figure", "src") or has_scheme(written)
                link = page.directive("" if is_plain else "argument", written, start, "image")
                yield link._replace(reference=written)


def ref_directive(found: re.Match[str]) -> str:
    """`ref`, with the language that it asks for after a space."""
    return f"ref {(found['language'] or '').lower()}"


def shortcodes_in(text: str) -> Iterator[Shortcode]:
    for start, end, _ in live_shortcodes(text):
        if found := _SHORTCODE.match(text, start, end):
            arguments = _ARGUMENT.finditer(text, *found.span("arguments"))
            yield Shortcode(found["name"], list(map(_argument, arguments)))


def _argument(found: re.Match[str]) -> Argument:
    group = "quoted" if found["quoted"] else "bare"
    return Argument(found[group], found.start(group))
