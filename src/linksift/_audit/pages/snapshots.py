"""A page as two lines of JSON: for the way back from a worker, and for the cache. Its text comes from the file again.

The second line has the page's blocks. It is the longer one, and is decoded only if they are asked for.
"""

import json
from codecs import BOM_UTF8
from functools import partial
from typing import Any

from ..._model import Directive, Heading, Location, Mention
from .links import Link, Syntax
from .page import Blocks, Page
from .reading import Unread

_SYNTAXES = {syntax.value: syntax for syntax in Syntax}


def snapshot_of(page: Page) -> bytes | None:
    """None for a page that gave a warning or is not UTF-8. Those are rare."""
    if page.warnings or page.encoding != "utf-8":
        return None
    values = [
        [[_flat(link.location), link.used_at and _flat(link.used_at), *_rest_of(link)] for link in page.links],
        [page.raw_html_headings, page.ids, page.fences, page.labels],
        page.comments,
        page.undefined_references,
        page.voided_labels,
        page.unused_definitions,
        page.directives,
    ]
    lines = (json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in (values, page.blocks()))
    return "\n".join(lines).encode(errors="surrogatepass")


def page_from(snapshot: bytes, data: bytes, unread: Unread) -> Page:
    """`data` is the file that the snapshot was taken of, perhaps under another name."""
    values, _, blocks = snapshot.partition(b"\n")
    links, plain, comments, undefined, voided, unused, directives = json.loads(values)
    path, name, _ = unread

    def mention(flat: list[Any]) -> Mention:
        return Mention(flat[0], Location(name, *flat[1][1:]))

    def link(flat: list[Any]) -> Link:
        at, used_at, reference, syntax, kind, directive, base, typed, escapes, may_be_visited = flat
        known = reference if typed is True else typed, tuple(escapes), used_at and Location(name, *used_at)
        return Link(
            path, reference, Location(name, *at), _SYNTAXES[syntax], kind, directive, base, *known, may_be_visited
        )

    raw_html_headings, ids, fences, labels = plain
    return Page(
        path,
        name,
        data.removeprefix(BOM_UTF8).decode(),
        list(map(link, links)),
        partial(_blocks_from, blocks),
        raw_html_headings,
        ids,
        fences,
        labels,
        list(map(mention, comments)),
        list(map(mention, undefined)),
        {label: mention(each) for label, each in voided.items()},
        [(mention(label), mention(destination)) for label, destination in unused],
        list(map(Directive._make, directives)),
    )


def _blocks_from(line: bytes) -> Blocks:
    headings, paragraphs = json.loads(line)
    return Blocks(list(map(Heading._make, headings)), paragraphs)


def _rest_of(link: Link) -> tuple[Any, ...]:
    typed = link.typed == link.reference or link.typed  # as a rule it is the same, and is then not stored twice
    return link.reference, link.syntax, link.kind, link.directive, link.base, typed, link.escapes, link.may_be_visited


def _flat(at: Location) -> tuple[Any, ...]:
    """Only a notebook's has more than its place in the text."""
    return at[1:] if at.cell or at.part else (at.line, at.column, at.start, at.end)
