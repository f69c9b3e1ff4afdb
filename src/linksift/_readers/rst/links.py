"""The visitor that turns blocks into candidates, and notes the outline on its way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from operator import itemgetter

from ..._context import UNASKED, Surroundings, around
from ..._model import TARGET, Candidate, Directive, Heading, Location, Mention, Outline, label_from
from ..._options import Options
from ..._positions import Locate, Splice
from ..._prose import may_hold_links, prose_candidates
from ..shared.directives import CODE
from .blocks import NAME, Block, Blocks, Kind
from .inlines import Inline, embedded_in, id_of, inlines_in, name_of, plain, unescaped
from .lines import Line, spliced

_CODE_ROLES = frozenset({"code", "literal", "samp", "file", "math", "command", "kbd", "regexp"})
_ALIAS = re.compile(rf"(?:(?P<word>{NAME})|`(?P<phrase>[^`]++)`)_\Z")
_EMAIL = re.compile(r"[\w.+-]++@[\w-]++(?:\.[\w-]++)++\Z")
_SPACE_IN_URL = re.compile(r"\\(.)|\s", re.DOTALL)  # only an escaped space is part of it
_ESCAPE_IN_URL = re.compile(r"\\([_*|])")
_ESCAPES = ("rst",)
_ANONYMOUS = "_"
_MAX_PARAGRAPH = 20_000  # characters; in a longer one, a link's context is its label


@dataclass(eq=False)
class _Target:
    """It leads to a URL, to where the target `alias` leads, or else to its own place in the page."""

    link: Candidate | None = None
    alias: str | None = None


@dataclass
class _Use:
    name: str  # as written
    label: str
    location: Location
    surroundings: Surroundings = UNASKED
    may_be_code: bool = False


class LinkVisitor:
    """Once it is made, `found` has the links in document order, and `outline` all but the text."""

    def __init__(self, lines: list[Line], locate: Locate, options: Options) -> None:
        self._locate, self._options = locate, options
        self.found: list[Candidate] = []
        self.outline = Outline()
        self._named: dict[str, _Target] = {}
        self._places: set[str] = set()  # the names of sections and notes, which give way to a target's
        self._targets: list[_Target] = []  # those that stand on their own
        self._anonymous: list[_Target] = []
        self._waiting: list[tuple[str, _Target]] = []  # the empty targets just above, which lead where the next does
        self._uses: list[_Use] = []
        self._anonymous_uses: list[_Use] = []
        self._block = Block(Kind.TEXT, [])
        for self._block in Blocks(lines):
            self._visit(self._block)
        self._end_targets()
        self._connect()
        self.found.sort(key=Candidate.offset)

    def _visit(self, block: Block) -> None:
        if block.kind is not Kind.TARGET:
            self._end_targets()
        match block.kind:
            case Kind.TEXT:
                self._text(block.lines)
            case Kind.TITLE:
                title = plain(block.lines[0].text)
                self.outline.headings.append(Heading(1, title, block.lines[0].text))
                self._add_place(title)
                self._text(block.lines)
            case Kind.NOTE:
                self._add_place(block.name)
            case Kind.TARGET:
                self._target(block)
            case Kind.DIRECTIVE:
                self._directive(block)
            case Kind.COMMENT:
                remark = " ".join(line.text for line in block.lines).removeprefix("..").strip()
                last = next(line for line in reversed(block.lines) if line.text)
                # In the form that a comment has in Markdown and HTML.
                self.outline.comments.append(
                    Mention(f"<!-- {remark} -->", self._locate(block.lines[0].start, last.end))
                )
                self._code(block.lines)
            case Kind.CODE:
                self._code(block.lines)

    def _add_place(self, name: str) -> None:
        self._places.add(name_of(name))
        self.outline.ids.add(id_of(name))

    def _target(self, block: Block) -> None:
        target = self._destination(block.lines, "" if block.name == _ANONYMOUS else unescaped(block.name))
        if block.name == _ANONYMOUS:
            self._anonymous.append(target)
        else:
            self._named.setdefault(name_of(block.name), target)
        self._waiting.append((block.name, target))
        if block.lines:
            for _, above in self._waiting:
                above.link, above.alias = target.link, target.alias
            self._targets.append(target)
            self._waiting = []

    def _end_targets(self) -> None:
        for name, _ in self._waiting:
            if name != _ANONYMOUS:
                self.outline.ids.add(id_of(name))
                self.outline.directives.append(Directive(TARGET, unescaped(name), 0, {}, []))
        self._waiting = []

    def _destination(self, lines: list[Line], label: str) -> _Target:
        if not lines:
            return _Target()
        written, location = "\n".join(line.text for line in lines), self._locate(lines[0].start, lines[-1].end)
        if alias := _ALIAS.match(written):
            name = alias["word"] or alias["phrase"]
            self._uses.append(_Use(name, "", location, may_be_code=self._block.may_be_code))
            return _Target(alias=name_of(name))
        return _Target(_candidate(written, location, label))

    def _directive(self, block: Block) -> None:
        name, options, body = block.name, block.options or {}, block.body or []
        values = {key: " ".join(line.text for line in lines) for key, lines in options.items()}
        self.outline.directives.append(as_directive(name, block.lines, options, [] if CODE.fullmatch(name) else body))
        if "name" in values:
            self._add_place(values["name"])
        if name in ("image", "figure"):
            self._image(block.lines, options.get("target", []), values.get("alt", ""))
        elif name == "raw" and block.lines and "html" in block.lines[0].text.lower().split():
            self._html([*block.lines[1:], *body])
        elif CODE.fullmatch(name):
            self._code([*block.lines, *body])
        else:
            if name == "contents":
                self._add_place(block.lines[0].text if block.lines else "contents")
            self._text(block.lines)
            self._scan(body)
        for key, lines in options.items():
            if key != "target" or name not in ("image", "figure"):
                (self._text if key == "caption" else self._scan)(lines)

    def _image(self, source: list[Line], target: list[Line], alt: str) -> None:
        if source and self._options.resources:
            location = self._locate(source[0].start, source[-1].end)
            self.found.append(_candidate("\n".join(line.text for line in source), location, alt, "image"))
        destination = self._destination(target, alt)
        if destination.link:
            self.found.append(destination.link)
        elif destination.alias:
            self._uses[-1].label = label_from(alt) or self._uses[-1].name

    def _html(self, lines: list[Line]) -> None:
        from ..html.elements import Tree  # the parser is slow to load, and few pages need it
        from ..html.visible import written_links

        splice = spliced(lines)
        tree, locate = Tree(splice.text(), self._options), splice.locating(self._locate)
        found = tree.links(locate)
        self.outline.ids |= tree.ids()
        self.outline.raw_html_links |= {each.location for each in found}
        self.found += found
        if self._options.unlinked:
            self.found += written_links(splice.text(), self._options, locate)

    def _code(self, lines: list[Line]) -> None:
        if self._options.unlinked:
            self._scan(lines)

    def _scan(self, lines: list[Line]) -> None:
        if lines:
            splice = spliced(lines)
            self.found += prose_candidates(splice.text(), splice.locating(self._locate), self._options)

    def _text(self, lines: list[Line]) -> None:
        text = "\n".join(line.text for line in lines)
        may_be_bare = may_hold_links(text, self._options)
        if not (may_be_bare or "`" in text or "_" in text):
            return  # a shortcut for most paragraphs
        splice, first = spliced(lines), (len(self.found), len(self._uses), len(self._anonymous_uses))
        hidden = [span for inline in inlines_in(text) for span in self._inline(inline, text, splice)]
        if may_be_bare:
            rest = Splice.edited(text, ((start, end, " " * (end - start)) for start, end in hidden)).text()
            shown = Splice.rewriting(rest, _ESCAPE_IN_URL, itemgetter(1)) if "\\" in rest else None
            self.found += prose_candidates(rest, splice.locating(self._locate), self._options, shown=shown)
        if self._options.context and len(text) <= _MAX_PARAGRAPH:
            paragraph = plain(text)
            for found in self.found[first[0] :]:
                found.surroundings = _around(found.text or found.original, paragraph)
            for use in (*self._uses[first[1] :], *self._anonymous_uses[first[2] :]):
                use.surroundings = _around(use.label, paragraph)

    def _inline(self, inline: Inline, text: str, splice: Splice) -> list[tuple[int, int]]:
        """Gives the spans in which no bare URL is to be looked for."""
        kind, (start, end), (first, last), role = inline
        inner, signs = text[first:last], [(start, first), (last, end)]
        if kind == "target":
            self._add_place(inner)
        elif kind == "role":
            lines = [Line(splice.source_span(at, at)[0], 0, each) for at, each in _lines_at(inner, first)]
            self.outline.directives.append(as_role(role, lines))
        elif kind in ("reference", "anonymous"):
            self._reference(inline, inner, splice.locating(self._locate))
            return [inline.span]
        is_code = kind == "code" or role in _CODE_ROLES
        return [inline.span] if is_code and not self._options.unlinked else signs

    def _reference(self, inline: Inline, inner: str, locate: Locate) -> None:
        embedded, may_be_code = embedded_in(inner), self._block.may_be_code
        if not embedded:
            use = _Use(inner, label_from(unescaped(inner)), locate(*inline.span), may_be_code=may_be_code)
            (self._uses if inline.kind == "reference" else self._anonymous_uses).append(use)
            return
        written, (start, end) = embedded["destination"], embedded.span("destination")
        label, location = inner[: embedded.start()].strip(), locate(inline.inner[0] + start, inline.inner[0] + end)
        if written.endswith("_") and not written.endswith("\\_") and "://" not in written:
            name = written[:-1].strip("`")
            self._uses.append(_Use(name, label_from(unescaped(label or name)), location, may_be_code=may_be_code))
            target = _Target(alias=name_of(name))
        else:
            self.found.append(link := _candidate(written, location, unescaped(label or written)))
            target = _Target(link)
        if inline.kind == "reference" and target.alias != name_of(label):
            self._named.setdefault(name_of(label or written), target)

    def _connect(self) -> None:
        """Gives each reference the link of its target."""
        self.outline.labels = [*self._named, *sorted(self._places)]
        named = ((use, self._named.get(name_of(use.name))) for use in self._uses)
        used = set()
        for use, target in (*named, *zip_longest(self._anonymous_uses, self._anonymous[: len(self._anonymous_uses)])):
            if target is None:
                if name_of(use.name) not in self._places and not use.may_be_code:
                    self.outline.undefined_references.append(Mention(" ".join(use.name.split()), use.location))
            elif use.label and (link := self._link_of(target)):
                used.add(link.location)
                self.found.append(replace(link, text=use.label, used_at=use.location, surroundings=use.surroundings))
        # Another file, which includes this one, may refer to the rest.
        self.found += (each.link for each in self._targets if each.link and each.link.location not in used)

    def _link_of(self, target: _Target) -> Candidate | None:
        """Follows aliases, each only once."""
        way = [target]
        while (alias := way[-1].alias) is not None:
            way[-1].alias = None
            way.append(self._named.get(alias) or _Target())
        for each in way:
            each.link = way[-1].link
        return target.link


def as_directive(name: str, argument: list[Line], options: dict[str, list[Line]], body: list[Line]) -> Directive:
    values = {key: (lines[0].start if lines else 0, _joined(lines)) for key, lines in options.items()}
    entries = [(line.start, line.text) for line in body if line.text]
    return Directive(name, _joined(argument), argument[0].start if argument else 0, values, entries)


def as_role(name: str, lines: list[Line]) -> Directive:
    """Of ``:doc:`Title <target>` ``, the argument is the target."""
    splice = spliced(lines)
    text = splice.text().removesuffix("\n")
    embedded = re.search(r"(?<!\\)<([^<>]++)>\Z", text)
    start, end = embedded.span(1) if embedded else (0, len(text))
    start, end = splice.source_span(start, end)
    return Directive(f":{name}:", embedded[1] if embedded else text, start, {}, [], end)


def _joined(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _lines_at(text: str, start: int) -> Iterator[tuple[int, str]]:
    for line in text.split("\n"):
        yield start, line
        start += len(line) + 1


def _candidate(written: str, location: Location, label: str, kind: str = "link") -> Candidate:
    reference = _SPACE_IN_URL.sub(lambda found: found[1] or "", written)
    reference = f"mailto:{reference}" if kind == "link" and _EMAIL.match(reference) else reference
    return Candidate(written, reference, location, kind, label_from(label), escapes=_ESCAPES)


def _around(shown: str, paragraph: str) -> Surroundings:
    start = paragraph.find(shown)
    return around(paragraph, start, start + len(shown)) if start >= 0 else UNASKED
