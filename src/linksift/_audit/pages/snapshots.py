"""What reading a page gave, as JSON: for the way back from a worker, and for the cache.

It holds offsets where it can, and so little of the page's text. That comes from the file again.
"""

import json
from codecs import BOM_UTF8
from typing import Any

from ..._model import Candidate, Heading, Location, Mention, Outline
from ..._results import Occurrence, Result
from ..._secrets import mask
from ..._urls.verdicts import Verdict
from .page import Page


class _StoredOutline(Outline):
    """Headings and paragraphs are most of a snapshot, and are needed only of a page that is linked into."""

    __slots__ = ("blocks",)
    blocks: bytes

    def __getattr__(self, name: str) -> Any:
        if name not in ("headings", "paragraphs"):
            raise AttributeError(name)
        headings, self.paragraphs = json.loads(self.blocks)
        self.headings = list(map(Heading._make, headings))
        return getattr(self, name)


def snapshot_of(page: Page) -> bytes | None:
    """None for a page that gave a warning, is not UTF-8, is mail, or has a link without a place. Those are rare."""
    result, outline = page.result, page.outline
    is_odd = any(each.location.start is None or each._candidate.is_from_mail for each in result._found)
    if result.warnings or result.encoding != "utf-8" or is_odd:
        return None
    values = [
        result.format,
        page.declared_base,
        [_flat_link(each, outline) for each in result._found],
        outline.raw_html_headings,
        sorted(outline.ids),
        outline.fences,
        outline.labels,
        _flat_mentions([each for each in outline.comments if "linksift" in each.text]),  # no other is looked at
        _flat_mentions(outline.wiki_links),
        _flat_mentions(outline.undefined_references),
        [list(outline.voided_labels), _flat_mentions(list(outline.voided_labels.values()))],
        [_flat_mentions(list(pair)) for pair in outline.unused_definitions],
    ]
    lines = (
        json.dumps(each, ensure_ascii=False, check_circular=False, separators=(",", ":"))
        for each in (values, [outline.headings, outline.paragraphs])
    )
    return "\n".join(lines).encode(errors="surrogatepass")


def holds_secret(snapshot: bytes, page: Page) -> bool:
    texts = snapshot.decode(errors="replace"), "\n".join(each.url for each in page.result._found)
    return any(mask(text) != text for text in texts)


def page_from(snapshot: bytes, data: bytes, path: str, name: str) -> Page:
    """`data` is the file that the snapshot was taken of."""
    values, _, blocks = snapshot.partition(b"\n")
    format, base, links, raw_headings, ids, fences, labels, *mentioned = json.loads(values)
    comments, wiki_links, undefined, voided, unused = mentioned
    text = data.removeprefix(BOM_UTF8).decode()

    def mentions(flat: list[Any]) -> list[Mention]:
        return [Mention(each[0], _location(name, each[1])) for each in flat]

    outline = _StoredOutline(
        text,
        raw_html_headings=raw_headings,
        ids=set(ids),
        fences=fences,
        comments=mentions(comments),
        wiki_links=mentions(wiki_links),
        labels=labels,
        undefined_references=mentions(undefined),
        voided_labels=dict(zip(voided[0], mentions(voided[1]), strict=True)),
        unused_definitions=[(label, destination) for label, destination in map(mentions, unused)],
    )
    outline.blocks = blocks
    del outline.headings, outline.paragraphs  # until they are asked for
    found = [_occurrence(each, name, outline) for each in links]
    return Page(path, Result(name, format, "utf-8", found), outline, base)


def _flat_link(occurrence: Occurrence, outline: Outline) -> list[Any]:
    """An audit has no use for its label."""
    found, verdict = occurrence._candidate, occurrence._verdict
    return [
        _flat_location(found.location),
        None if found.reference == found.original else found.reference,
        None if verdict.url == found.reference else verdict.url,
        verdict.status,
        found.kind,
        found.escapes,
        sorted(found.rel),
        found.used_at and _flat_location(found.used_at),
        found.location in outline.raw_html_links,
        found.location in outline.component_links,
    ]


def _occurrence(flat: list[Any], name: str, outline: Outline) -> Occurrence:
    place, reference, url, status, kind, escapes, rel, used_at, is_raw_html, is_of_component = flat
    location = _location(name, place)
    original = outline.text[location.start : location.end]
    found = Candidate(original, original if reference is None else reference, location, kind, escapes=tuple(escapes))
    if rel:
        found.rel = frozenset(rel)
    if used_at:
        found.used_at = _location(name, used_at)
    if is_raw_html:
        outline.raw_html_links.add(location)
    if is_of_component:
        outline.component_links.add(location)
    return Occurrence(found, Verdict(found.reference if url is None else url, status))


def _flat_mentions(mentions: list[Mention]) -> list[Any]:
    return [(text, _flat_location(location)) for text, location in mentions]


def _flat_location(at: Location) -> tuple[Any, ...]:
    """Only a notebook's has more than its place in the text."""
    return at[1:] if at.cell else (at.line, at.column, at.start, at.end)


def _location(name: str, flat: list[Any]) -> Location:
    return Location(name, *flat)
