"""The fragments that a page answers to."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import unquote

from ..._model import Heading
from ..._patterns import lazily_compiled
from ..._readers.markdown.plugins.templates import TAG
from ..pages.page import Page
from .outcomes import NotChecked
from .slugs import numbered

ANYTHING = re.compile("")

_ALWAYS_THERE = ("", "top")  # HTML defines both as the top of the page
# A footnote, a line of code or a tab, which generators number; and `#/route` or `#!route`, which a script takes.
_MADE_UP = lazily_compiled(r"(?:user-content-)?fn(?:ref)?\d*[:-]|footnote-?|fr-|__tabbed_|__codelineno|__span|[/!]")
_ID_IN_ATTRIBUTES = lazily_compiled(
    r"""\{ (?: : | /\* )? [^{}\n\#]{0,200}+      # `{`, kramdown's `{:` or MDX's `{/*`, and other attributes
        (?<! [^\s{:*] ) \# (?P<id> [^\s{}*]++ ) [^{}\n]{0,200}+ \}
      | \{ :? [^{}\n=]{0,200}? \b id= ["']? (?P<named> [^\s{}"']++ ) [^{}\n]{0,200}+ \}""",
    re.VERBOSE,
)
_OTHER_ATTRIBUTES = lazily_compiled(r"(?<!\s)\s*+(?<!\{)\{(?::|/\*)?\s*+[.\w][^{}\n]{0,200}+\}\s*\Z")
_FOOTNOTE_MARK = lazily_compiled(r"\[\^[^\[\]\s]++\]")
_TAG_IN_ID = lazily_compiled(r"\{[{%]|\A\{|\$\{")
_LITERAL_ID = lazily_compiled(r"""(?<![\w:-])id=["']?([\w:.-]+)["'\s>]""")
_ID_BEGINNING = lazily_compiled(r"""(?<![\w:-])id=["'{`]+([\w:.-]+)\$?\{""")  # `id="term-{{ .Name }}"`
# A heading whose text or id is filled in by a program.
_MADE_HEADING = lazily_compiled(
    r"""  ^ [ \t]* \#{1,6} [ ] [^\n]* \{
        | < (?: h[1-6] | \w*Heading ) \b [^>]{0,300}? \s :?id= ["']? [^"'\s>]* \{
        | <AnchorHeading | createMarkdownProcessor""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class Anchors:
    names: set[str] = field(default_factory=set)
    fold: Callable[[str], str] = str  # what is done to a fragment before it is compared
    generated: list[re.Pattern[str]] = field(default_factory=list)  # how the anchors begin that code may add
    why_unknown: NotChecked = NotChecked.GENERATED_ANCHORS  # is said of an anchor that matches one of those
    is_assumed: bool = False  # how the site makes an anchor of a heading is not known

    def has(self, written: str) -> bool:
        """A browser tries a fragment as it is written, and then decoded."""
        forms = (written, unquote(written))
        if written.lower() in _ALWAYS_THERE or any({each, self.fold(each)} & self.names for each in forms):
            return True
        return self.is_assumed and letters_of(self.fold(unquote(written))) in self.by_letters

    @cached_property
    def by_letters(self) -> dict[str, set[str]]:
        """To be asked for only once `names` is complete."""
        names: dict[str, set[str]] = {}
        for name in self.names:
            names.setdefault(letters_of(name), set()).add(name)
        return names

    def may_have(self, written: str) -> bool:
        return any(pattern.match(unquote(written)) for pattern in (_MADE_UP, *self.generated))

    def add_ids(self, ids: Iterable[str]) -> None:
        """One that holds a template's tag stands for all that the tag could become."""
        for each in ids:
            if tag := _TAG_IN_ID.search(each):
                self.generated.append(re.compile(re.escape(each[: tag.start()])))
            self.names.add(each)

    def add_slugs(self, headings: list[str], slug_of: Callable[[str], str], *changes: Callable[[str], str]) -> None:
        """Also as the headings are after each of `changes`, which an option or a plugin may make."""
        for change in (str, *changes):
            self.names.update(numbered(slug_of(change(text)) for text in headings))

    def add_templated(self, headings: Iterable[str], slug_of: Callable[[str], str]) -> None:
        """Of `## Version {{ site.version }}`, only the beginning and the end of the slug are known."""
        for heading in headings:
            if len(pieces := TAG.split(heading)) > 1:
                first, last = (re.escape(slug_of(piece).strip("-")) for piece in (pieces[0], pieces[-1]))
                self.generated.append(re.compile(rf"{first}.*{last}[\d-]*\Z"))

    def add_from_template(self, code: str) -> None:
        """What a component or a shortcode on disk is seen to write."""
        self.names.update(literal_ids(code))
        self.generated += (re.compile(re.escape(beginning)) for beginning in _ID_BEGINNING.findall(code))
        if _MADE_HEADING.search(code):
            self.generated.append(ANYTHING)


def letters_of(anchor: str) -> str:
    """What all generators' slugs of one heading have in common."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", anchor).casefold()))


def literal_ids(code: str) -> list[str]:
    return _LITERAL_ID.findall(code)


def attribute_ids(page: Page) -> set[str]:
    """`{#id}` and its kin, on headings and in the text."""
    in_text = (found for found, _ in page.in_prose(_ID_IN_ATTRIBUTES, having="{"))
    in_headings = _ID_IN_ATTRIBUTES.finditer("\n".join(each.written for each in page.headings))
    return {(found["id"] or found["named"]).replace("\\", "") for found in (*in_text, *in_headings)}


def headings_of(parts: list[Page]) -> list[str]:
    return to_slug(heading for part in parts for heading in part.headings)


def to_slug(headings: Iterable[Heading]) -> list[str]:
    """The texts of those that name no id of their own, without their other attributes."""
    unnamed = (each for each in headings if "{" not in each.written or not _ID_IN_ATTRIBUTES.search(each.written))
    return [without_footnote_marks(_OTHER_ATTRIBUTES.sub("", each.text)) for each in unnamed]


def without_footnote_marks(heading: str) -> str:
    return _FOOTNOTE_MARK.sub("", heading)
