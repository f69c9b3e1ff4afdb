"""The visitor that turns a document's tokens into candidates."""

import re
from dataclasses import dataclass
from operator import itemgetter

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from ..._context import around
from ..._model import MAX_LABEL_LENGTH, Candidate, Location, Mention, label_from
from ..._options import Options
from ..._positions import Splice
from ..._prose import may_hold_links, prose_candidates
from .parsing import Parse
from .plugins.inlines import target_of
from .plugins.masking import unmasked
from .rawhtml import RawHtml

_ESCAPE_IN_URL = re.compile(r"\\([_*~|&#])")
_CHARACTER_REFERENCE = re.compile(r"&#?\w+;")
_DESTINATION = ("destination",)
_AFTER_LABEL = re.compile(r"\][(\[\]:]")  # without one, as in `list[str]`, only a definition could make a link
_ANCHOR_TAG = re.compile(r"<(?P<closing>/?)a[\s>]", re.IGNORECASE)
_MAX_PARAGRAPH = 20_000  # characters; parsing a longer one again for context is not worth its time
_MAX_PARSED_BRACKETS = 20  # in one label; images nested in images would otherwise be parsed again at each level


@dataclass(slots=True)
class Definition:
    name: Mention
    reference: str
    location: Location  # of its destination
    is_used: bool = False


class LinkVisitor:
    def __init__(self, parse: Parse, options: Options) -> None:
        self._parse, self._options = parse, options
        self.html = RawHtml(parse, options)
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
            return  # a shortcut: nothing in it is a link or belongs in the outline
        self._block, self._in_anchor, done, first = block, False, 0, len(self._found)
        for token in self._parse.children(block):
            if "span" not in token.meta:
                continue
            start, end = token.meta["span"]
            if start > done and (may_be_bare or self._in_anchor):
                self._text(done, start)
            self._visit(token, is_in_label=start < done)
            done = max(done, end)
        if may_be_bare or self._in_anchor:
            self._text(done, len(block.content))
        if self._options.context and self._found[first:] and len(text) <= _MAX_PARAGRAPH:
            _add_context(self._found[first:], " ".join(self._parse.plain(text, with_images=True).split()))

    def _visit(self, token: Token, *, is_in_label: bool) -> None:
        (start, end), offset = token.meta["span"], self._block.meta["start"]
        match token.type:
            case "link_open" if token.markup == "autolink":
                self._autolink(token, start + len("<"), end - len(">"))
            case "link_open":
                self._add(token, "link")
            case "image" if self._options.resources:
                self._add(token, "image")
            case "image" if "label" in token.meta:
                self.definitions[token.meta["label"]].is_used = True
            case "code_inline" | "math_inline" if self._in_anchor:
                self._text(start, end)
            case "code_inline" | "math_inline" if self._options.unlinked and not is_in_label:
                self._scan(self._block.content[start:end].rstrip("$"), offset + start)
            case "html_inline":
                self.html.add_markup(token.content, offset + start)
                if anchor := _ANCHOR_TAG.match(token.content):
                    self._in_anchor = not anchor["closing"] and "href" in token.content.lower()
            case "mdx_comment":  # it becomes an HTML comment of the same length
                remark = token.content[len("{/*") : -len(" */}")].replace("--", "  ")
                self.html.add_markup(f"<!--{remark}-->", offset + start)
            case "component":
                self._component(token)

    def _text(self, start: int, end: int) -> None:
        text, offset = unmasked(self._block.content[start:end]), self._block.meta["start"] + start
        if self._in_anchor:
            self.html.add_label(self._parse.plain(text[:MAX_LABEL_LENGTH], with_images=True), offset)
        elif may_hold_links(text, self._options):
            self._scan(text, offset, Splice.rewriting(text, _ESCAPE_IN_URL, itemgetter(1)) if "\\" in text else None)

    def _autolink(self, token: Token, start: int, end: int) -> None:
        location = self._locate(start, end)
        written = self._parse.written(location)
        # GitHub decodes character references here too, though a backslash escapes nothing.
        reference = _CHARACTER_REFERENCE.sub(lambda found: unescapeAll(found[0]), target_of(token))
        label = label_from(unmasked(self._block.content[start:end]))
        self._found.append(Candidate(written, _as_rendered(reference), location, "link", label, escapes=("autolink",)))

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
            return ""  # `check` has no use for labels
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


def _as_rendered(destination: str) -> str:
    """A backslash that is left is encoded, as by every renderer; a URL parser would take it for a slash."""
    return unmasked(destination).replace("\\", "%5C")


def _add_context(found: list[Candidate], paragraph: str) -> None:
    """Looks for the label of each link in the paragraph's plain text."""
    done = 0
    for candidate in found:
        shown = candidate.original if candidate.kind == "bare" else candidate.text
        start = paragraph.find(shown, done)
        if start < 0:  # it is taken to stand right after the link before
            start, shown = done, ""
        done = start + len(shown)
        candidate.surroundings = around(paragraph, start, done)
