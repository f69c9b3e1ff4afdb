"""Turns the leaves of one document into candidates, and fills in its outline."""

import re
from dataclasses import dataclass

from markdown_it.common.utils import normalizeReference

from ..._model import MAX_LABEL_LENGTH, Candidate, Location, Mention, Notice, Outline, Reading, label_from
from ..._options import Options
from ..._pipeline.document import Document
from ..._positions import Locator, Splice, with_plain_line_ends
from ..._prose import may_hold_links, prose_candidates
from .blocks import MAX_NESTING, Blocks, Leaf
from .inlines import DEFINITION, Inline, Inlines, decoded, destination_span
from .plain import plain_text
from .rawhtml import RawHtml

# The first line must look like a setting: two rules with a paragraph between them are not front matter.
_FRONT_MATTER = re.compile(
    r"""(?P<fence> --- | \+\+\+ ) [ \t]*+ \n (?: [ \t]*+ (?: \# .*+ )? \n )*+
        (?= ["']? [\w$-] [\w\ .-]*+ ["']? [ \t]*+ (?: :\s | = ) | \[ [\w.]+ \] \s | (?P=fence) )
        (?: .*+ \n )*? (?: (?P=fence) | \.\.\. ) [ \t]*+ $""",
    re.VERBOSE | re.MULTILINE,
)
_FOOTNOTE_USE = re.compile(r"\[\^([^\s\]]{1,999}+)\](?!:)|(?<=\S)\[\^([^\s\]]{1,999}+)\]")
_ESCAPE_IN_URL = re.compile(r"\\([_*~|&#])")
_ANCHOR_TAG = re.compile(r"<(/?)a[\s>]", re.IGNORECASE)
_MAX_PARSED_INLINES = 20  # in one label; images nested in images would otherwise be parsed again at each level


@dataclass(slots=True)
class _Definition:
    name: Mention
    original: str
    reference: str
    location: Location
    is_used: bool = False


class Walk:
    def __init__(self, source: str, document: Document, options: Options, outline: Outline | None) -> None:
        self._source = source
        self._options = options
        self._outline = outline
        text = with_plain_line_ends(source).replace("\0", "\ufffd")
        # A byte-order mark and front matter turn into line ends, so that no offset moves.
        skipped = int(text.startswith("\ufeff"))
        front_matter = _FRONT_MATTER.match(text, skipped)
        skipped = front_matter.end() if front_matter else skipped
        text = " " * (skipped - 1) + "\n" + text[skipped:] if skipped else text
        self._blocks = Blocks(
            text, "mdx" if document.extension == "mdx" else document.dialect, wants_code=options.unlinked
        )
        self._locator = Locator(source, document.source)
        self._html = RawHtml(source, document.source, options)
        self._definitions: dict[str, _Definition] = {}
        self._found: list[Candidate] = []

    def read(self) -> Reading:
        leaves = self._blocks.leaves
        definitions = [self._define(leaf) for leaf in leaves if leaf.kind == "definition"]
        footnotes = self._used_footnotes() if any(leaf.footnote for leaf in leaves) else set()
        for leaf in leaves:
            if leaf.footnote and leaf.footnote not in footnotes and not self._options.unlinked:
                continue  # GitHub does not show a footnote that nothing refers to
            if leaf.kind in ("inline", "heading"):
                self._read_inlines(leaf)
            elif leaf.kind == "html":
                if self._outline is not None:
                    self._outline.paragraphs.append(leaf.content)
                self._html.add_markup(leaf.content, leaf.start)
                self._html.end_block(leaf.start + len(leaf.content))
            elif leaf.kind == "code":
                self._scan(leaf.content, leaf.start)
        self._found += self._html.links(self._outline)
        self._report_unused([definition for definition in definitions if definition and not definition.is_used])
        self._found.sort(key=Candidate.offset)
        return Reading(self._found, self._warnings())

    def _define(self, leaf: Leaf) -> _Definition | None:
        match = DEFINITION.match(leaf.content)
        if not match:
            return None
        name = Mention(match["label"], self._locate(leaf, *match.span()))
        start, end = destination_span(match)
        location = self._locate(leaf, start, end)
        definition = _Definition(name, self._written(location), decoded(leaf.content[start:end]), location)
        self._definitions.setdefault(normalizeReference(name.text), definition)
        return definition

    def _used_footnotes(self) -> set[str]:
        return {(use[1] or use[2]).lower() for use in _FOOTNOTE_USE.finditer(self._blocks.src)}

    def _read_inlines(self, leaf: Leaf) -> None:
        text = leaf.content
        if self._outline is not None and leaf.kind == "heading":
            self._outline.headings.append(self._plain(text.strip(" \t"), with_images=False))
        elif self._outline is not None:
            self._outline.paragraphs.append(text)
        may_be_bare = may_hold_links(text, self._options)
        if not (may_be_bare or "]" in text or "<" in text or self._blocks.is_mdx):
            return
        inlines = Inlines(text, self._definitions, is_mdx=self._blocks.is_mdx).found
        inlines.sort(key=lambda inline: inline.start)
        done, in_anchor = 0, False
        for inline in inlines:
            if inline.kind == "undefined":
                self._note_undefined(leaf, inline)
                continue
            if inline.start > done and (may_be_bare or in_anchor):
                self._read_text(leaf, done, inline.start, in_anchor)
            if inline.kind == "html":
                in_anchor = self._read_tag(leaf, inline, in_anchor)
            elif inline.kind != "code":
                self._add_link(leaf, inline)
            elif in_anchor:
                self._read_text(leaf, inline.start, inline.end, in_anchor)
            elif self._options.unlinked and inline.start >= done:
                self._scan(text[inline.start : inline.end].rstrip("$"), leaf.start + inline.start)
            done = max(done, inline.end)
        if may_be_bare or in_anchor:
            self._read_text(leaf, done, len(text), in_anchor)

    def _read_text(self, leaf: Leaf, start: int, end: int, in_anchor: bool) -> None:
        text = leaf.content[start:end]
        if in_anchor:
            self._html.add_label(self._plain(text[:MAX_LABEL_LENGTH], with_images=True), leaf.start + start)
        elif may_hold_links(text, self._options):
            self._scan(text, leaf.start + start, unescape="\\" in text)

    def _read_tag(self, leaf: Leaf, inline: Inline, in_anchor: bool) -> bool:
        """Whether the text after the tag is the label of an `<a href>`."""
        tag = leaf.content[inline.start : inline.end]
        if tag.startswith("{"):  # MDX's comment, in a spelling of the same length that HTML knows
            tag = f"<!--{tag[3:-4].replace('--', '  ')}-->"
        self._html.add_markup(tag, leaf.start + inline.start)
        anchor = _ANCHOR_TAG.match(tag)
        return not anchor[1] and "href" in tag.lower() if anchor else in_anchor

    def _add_link(self, leaf: Leaf, inline: Inline) -> None:
        if inline.kind == "image" and not self._options.resources:
            if inline.definition:
                self._definitions[inline.definition].is_used = True
            return
        kind, label = "image" if inline.kind == "image" else "link", self._label(leaf, inline)
        if inline.definition:
            definition = self._definitions[inline.definition]
            definition.is_used = True
            candidate = Candidate(definition.original, definition.reference, definition.location, kind, label)
            candidate.used_at = self._locate(leaf, inline.start, inline.end)
        else:
            start, end = inline.destination
            written, location = leaf.content[start:end], self._locate(leaf, start, end)
            reference = _autolink_reference(written) if inline.kind == "autolink" else decoded(written)
            candidate = Candidate(self._written(location), reference, location, kind, label)
        self._found.append(candidate)

    def _label(self, leaf: Leaf, inline: Inline) -> str:
        start, end = inline.destination if inline.kind == "autolink" else inline.label
        text = leaf.content[start : min(end, start + 2 * MAX_LABEL_LENGTH)]
        is_literal = inline.kind == "autolink" or inline.nested > _MAX_PARSED_INLINES
        return label_from(text if is_literal else self._plain(text, with_images=True))

    def _scan(self, text: str, offset: int, *, unescape: bool = False) -> None:
        splice = Splice.rewriting(text, _ESCAPE_IN_URL, lambda escape: escape[1]) if unescape else None
        self._found += prose_candidates(text, self._locator.locate, self._options, offset=offset, shown=splice)

    def _note_undefined(self, leaf: Leaf, inline: Inline) -> None:
        before = leaf.content[max(inline.start - 3, 0) : inline.start]
        if self._outline is not None and _is_meant_as_link(
            before, leaf.content[slice(*inline.label)], inline.definition
        ):
            location = self._locate(leaf, inline.start, inline.end)
            self._outline.undefined_references.append(Mention(inline.definition, location))

    def _report_unused(self, unused: list[_Definition]) -> None:
        # `[//]: # (remark)` is how people write a comment.
        unused = [definition for definition in unused if definition.reference not in ("#", "")]
        if self._outline is not None:
            self._outline.labels += [definition.name.text for definition in self._definitions.values()]
            self._outline.unused_definitions += [(each.name, Mention(each.reference, each.location)) for each in unused]
        if self._options.unlinked:
            self._found += [Candidate(each.original, each.reference, each.location) for each in unused]

    def _warnings(self) -> list[Notice]:
        at = self._blocks.too_deep_at
        if at is None:
            return []
        message = f"lists and quotes nest more than {MAX_NESTING // 2} deep; the deeper ones were read as plain text"
        return [Notice("too-deep", message, self._locator.locate(at, at))]

    def _plain(self, markdown: str, *, with_images: bool) -> str:
        return plain_text(markdown, self._blocks.env.get("references", {}), with_images=with_images)

    def _locate(self, leaf: Leaf, start: int, end: int) -> Location:
        return self._locator.locate(leaf.start + start, leaf.start + end)

    def _written(self, location: Location) -> str:
        return self._source[location.start : location.end]


def _is_meant_as_link(before: str, text: str, name: str) -> bool:
    """Not `rows[0][1]`, the citations `[1][2]`, the footnotes `[^a][^b]` or the pattern `[a-z][0-9]`."""
    is_subscript = re.search(r"[0-9A-Za-z_\])]\Z|\w\*+\Z", before)
    is_citation = name.startswith("^") or text.startswith("^") or (text.isdigit() and name.isdigit())
    is_pattern = re.search(r"a-z|A-Z|[01]-9", name) and re.fullmatch(r"(?:\w-\w|\W|_)+", name)
    return bool(text.strip() and name.strip()) and not (is_subscript or is_citation or is_pattern)


def _autolink_reference(written: str) -> str:
    """Backslashes escape nothing between `<` and `>`."""
    return written.replace("\\", "%5C") if ":" in written else f"mailto:{written}"
