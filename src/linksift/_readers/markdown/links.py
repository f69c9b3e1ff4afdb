"""The visitor that turns a document's tokens into candidates."""

import re
from dataclasses import dataclass

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from ..._model import MAX_LABEL_LENGTH, Candidate, Location, Mention, label_from
from ..._options import Options
from ..._positions import Splice
from ..._prose import may_hold_links, prose_candidates
from .context import add_context
from .parsing import Parse
from .plugins.inlines import target_of
from .plugins.masking import unmasked
from .rawhtml import RawHtml

_ESCAPE_IN_URL = re.compile(r"\\([_*~|&#])")
_CHARACTER_REFERENCE = re.compile(r"&#?\w+;")
_DESTINATION = ("destination",)
_AFTER_LABEL = re.compile(r"\][(\[\]:]")  # without one, as in `list[str]`, only a definition could make a link
_ANCHOR_TAG = re.compile(r"<(?P<closing>/?)a[\s>]", re.IGNORECASE)
_MAX_PARSED_BRACKETS = 20  # in one label; images nested in images would otherwise be parsed again at each level


@dataclass(slots=True)
class Definition:
    name: Mention
    reference: str
    location: Location  # of its destination
    is_used: bool = False


class LinkVisitor:
    def __init__(self, parse: Parse, name: str | None, options: Options) -> None:
        self._parse, self._options = parse, options
        self.html = RawHtml(parse, name, options)
        self.definitions: dict[str, Definition] = {}
        self.component_links: set[Location] = set()
        self._overridden: list[Definition] = []
        self._found: list[Candidate] = []
        self._block = Token("inline", "", 0)  # the one whose children are being visited
        self._in_anchor = False  # between its `<a href>` and `</a>`

    def candidates(self) -> list[Candidate]:
        """In document order."""
        parse, wants_unlinked = self._parse, self._options.unlinked
        for token in parse.tokens:
            if token.type == "definition":
                self._definition(token)
        for token in parse.tokens if wants_unlinked else parse.shown_tokens():
            if token.type == "inline":
                self._inline(token)
            elif token.type == "html_block":
                self.html.add_markup(token.content, token.meta["start"])
                self.html.end_block(token.meta["start"] + len(token.content))
            elif wants_unlinked and token.type in ("fence", "code_block"):
                start, end = token.meta["span"]
                self._scan(parse.source[start:end], start)
        self._found += self.html.links()
        if wants_unlinked:
            unused = self.unused_definitions()
            self._found += [
                Candidate(parse.written(each.location), each.reference, each.location, escapes=_DESTINATION)
                for each in unused
            ]
        return sorted(self._found, key=Candidate.offset)

    def unused_definitions(self) -> list[Definition]:
        """But not `[//]: # (remark)`, which is how people write a comment."""
        definitions = (*self.definitions.values(), *self._overridden)
        return [each for each in definitions if not each.is_used and each.reference not in ("#", "")]

    def _definition(self, token: Token) -> None:
        locate, meta = self._parse.locate, token.meta
        name = Mention(meta["label"], locate(*meta["span"]))
        definition = Definition(name, _as_rendered(meta["url"]), locate(*meta["destination"]))
        if self.definitions.setdefault(meta["id"], definition) is not definition:
            self._overridden.append(definition)

    def _inline(self, block: Token) -> None:
        text = block.content
        may_be_bare = may_hold_links(text, self._options)
        may_be_marked = "]" in text and (self.definitions or _AFTER_LABEL.search(text))
        if not (may_be_bare or may_be_marked or "<" in text or "{/*" in text):
            return  # no token in it leads to a link or belongs in the outline
        self._block, self._in_anchor, done, first = block, False, 0, len(self._found)
        for token in self._parse.children(block):
            if "span" not in token.meta:
                continue
            start, end = token.meta["span"]
            if start > done and (may_be_bare or self._in_anchor):
                self._text(done, start)
            is_part_of_label = start < done and token.type in _CODE and not self._in_anchor
            if token.type in _VISITORS and not is_part_of_label:
                _VISITORS[token.type](self, token)
            done = max(done, end)
        if may_be_bare or self._in_anchor:
            self._text(done, len(block.content))
        if self._options.context:
            add_context(self._found[first:], block, self._parse)

    def _text(self, start: int, end: int) -> None:
        text, offset = unmasked(self._block.content[start:end]), self._block.meta["start"] + start
        if self._in_anchor:
            self.html.add_label(self._parse.plain(text[:MAX_LABEL_LENGTH], with_images=True), offset)
        elif may_hold_links(text, self._options):
            self._scan(text, offset, Splice.rewriting(text, _ESCAPE_IN_URL, _unescaped) if "\\" in text else None)

    def _link_open(self, token: Token) -> None:
        if token.markup != "autolink":
            self._add(token, "link")
            return
        start, end = token.meta["span"]
        location = self._locate(start + len("<"), end - len(">"))
        written = self._parse.written(location)
        # GitHub decodes character references here too, though a backslash escapes nothing.
        reference = _CHARACTER_REFERENCE.sub(lambda found: unescapeAll(found[0]), target_of(token))
        label = label_from(unmasked(self._block.content[start + len("<") : end - len(">")]))
        self._found.append(Candidate(written, _as_rendered(reference), location, "link", label, escapes=("autolink",)))

    def _image(self, token: Token) -> None:
        if self._options.resources:
            self._add(token, "image")
        elif "label" in token.meta:
            self.definitions[token.meta["label"]].is_used = True

    def _code(self, token: Token) -> None:
        start, end = token.meta["span"]
        if self._in_anchor:
            self._text(start, end)
        elif self._options.unlinked:
            self._scan(self._block.content[start:end].rstrip("$"), self._block.meta["start"] + start)

    def _html_inline(self, token: Token) -> None:
        self.html.add_markup(token.content, self._block.meta["start"] + token.meta["span"][0])
        if anchor := _ANCHOR_TAG.match(token.content):
            self._in_anchor = not anchor["closing"] and "href" in token.content.lower()

    def _mdx_comment(self, token: Token) -> None:
        """It goes with the raw HTML, in a spelling of the same length that HTML knows."""
        remark = token.content[len("{/*") : -len(" */}")].replace("--", "  ")
        self.html.add_markup(f"<!--{remark}-->", self._block.meta["start"] + token.meta["span"][0])

    def _component(self, token: Token) -> None:
        for name in ("href", "to"):
            if span := token.meta["attributes"].get(name):
                location = self._locate(*span)
                written = self._parse.written(location)
                self._found.append(Candidate(written, written.replace("&amp;", "&"), location, escapes=("bare",)))
                self.component_links.add(location)

    def _add(self, token: Token, kind: str) -> None:
        if "label" in token.meta:
            definition = self.definitions[token.meta["label"]]
            definition.is_used = True
            location, used_at = definition.location, self._locate(*token.meta["span"])
        else:
            location, used_at = self._locate(*token.meta["destination"]), None
        written, reference = self._parse.written(location), _as_rendered(target_of(token))
        label = self._label(token)
        self._found.append(Candidate(written, reference, location, kind, label, used_at=used_at, escapes=_DESTINATION))

    def _label(self, token: Token) -> str:
        if self._parse.is_for_audit:
            return ""  # it has no use for one
        start, end = token.meta["text"]
        text = self._block.content[start : min(end, start + 2 * MAX_LABEL_LENGTH)]
        return label_from(text if text.count("[") > _MAX_PARSED_BRACKETS else self._parse.plain(text, with_images=True))

    def _scan(self, text: str, offset: int, shown: Splice | None = None) -> None:
        self._found += prose_candidates(
            text, self._parse.locate, self._options, offset=offset, shown=shown, joins=False
        )

    def _locate(self, start: int, end: int) -> Location:
        offset = self._block.meta["start"]
        return self._parse.locate(offset + start, offset + end)


_CODE = ("code_inline", "math_inline")
_VISITORS = {
    "link_open": LinkVisitor._link_open,
    "image": LinkVisitor._image,
    "html_inline": LinkVisitor._html_inline,
    "component": LinkVisitor._component,
    "mdx_comment": LinkVisitor._mdx_comment,
    **dict.fromkeys(_CODE, LinkVisitor._code),
}


def _as_rendered(destination: str) -> str:
    """A backslash that is left is encoded, as by every renderer; a URL parser would take it for a slash."""
    return unmasked(destination).replace("\\", "%5C")


def _unescaped(escape: re.Match[str]) -> str:
    return escape[1]
