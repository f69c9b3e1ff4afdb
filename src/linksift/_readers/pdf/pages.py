"""One page's links: annotations with their labels, and the printed URLs that no annotation covers."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from ..._context import Surroundings, around
from ..._model import MAX_LABEL_LENGTH, Candidate, Location, label_from
from ..._options import Options
from ..._positions import offsets
from ..._prose import prose_candidates, typed_in
from ..._urls.parsing import has_scheme
from .actions import action_candidate
from .joining import GLYPHS, Course, NextPage, as_read, courses
from .pagetext import LINE_END_HYPHEN, PageText
from .structure import Annotation

_BETWEEN_PIECES = re.compile(rf"[\s\-\xad{LINE_END_HYPHEN}]{{0,8}}")
_NOT_SPELLED = re.compile(rf"^\w+://|[\s\-\xad/.{LINE_END_HYPHEN}]")
_LINE_END = re.compile(r"[ \t]*\r?\n")


@dataclass(slots=True)
class _Linked:
    """A stretch of the page's text that lies under an annotation."""

    start: int
    end: int
    targets: tuple[str, ...]
    holders: list[int]


def links_of_page(
    page: PageText,
    next_page: NextPage,
    annotations: list[Annotation],
    location: Location,
    options: Options,
    with_labels: bool = False,
) -> list[Candidate]:
    text = page.text
    links = _merged(sorted(_placed(page, annotations), key=lambda link: link.start), text)
    found = [(link.start, each) for link in links for each in _annotated(link, text, location, options)]
    labels = _Labels([] if with_labels else [link for link in links if not all(map(_is_mangled, link.targets))])
    printed = _printed(page, courses(page, next_page), location, options)
    found += [(start, each) for start, end, each in printed if not labels.cover(start, end, each.reference)]
    return [candidate for _, candidate in sorted(found, key=lambda pair: pair[0])]


def _is_mangled(target: str) -> bool:
    """As `url(https://example.com)`, which leads nowhere. The URL that is printed under it is the one to give."""
    return "://" in target and not has_scheme(target.strip())


def _annotated(link: _Linked, text: str, location: Location, options: Options) -> Iterator[Candidate]:
    for nth, target in enumerate(link.targets):
        candidate = action_candidate(target, location, _label(text[link.start : link.end], target), link.holders, nth)
        if options.context and link.start < len(text):
            context = around(text, link.start, link.end).text or ""
            candidate.surroundings = Surroundings(context.replace(LINE_END_HYPHEN, "-"))
        yield candidate


def _placed(page: PageText, annotations: list[Annotation]) -> list[_Linked]:
    links = []
    for targets, boxes, holder in annotations:
        spans = [span for box in boxes if (span := page.span_under(box))] or [(len(page.text),) * 2]
        links.append(_Linked(min(start for start, _ in spans), max(end for _, end in spans), targets, [holder]))
    return links


def _merged(pieces: list[_Linked], text: str) -> list[_Linked]:
    """A link that wraps has an annotation for each line."""
    links: list[_Linked] = []
    for piece in pieces:
        if links and links[-1].targets == piece.targets and _goes_on(links[-1], piece, text):
            links[-1].end = max(links[-1].end, piece.end)
            links[-1].holders += piece.holders
        else:
            links.append(piece)
    return links


def _goes_on(link: _Linked, piece: _Linked, text: str) -> bool:
    if piece.start < link.end or piece.start == piece.end == link.end:
        return True
    label = text[max(link.start, link.end - MAX_LABEL_LENGTH) : link.end]
    more = text[piece.start : piece.end]  # in a line that runs to the left, a URL's last `/` has a box of its own
    is_repeat = label == more or (_spelling(label) == _spelling(link.targets[0]) and more != "/")
    return not is_repeat and _BETWEEN_PIECES.fullmatch(text, link.end, piece.start) is not None


def _printed(
    page: PageText, found: Iterable[Course], location: Location, options: Options
) -> Iterator[tuple[int, int, Candidate]]:
    """The URLs in the page's text, each with its start and end."""
    text, by_start = page.text, {}
    edits: list[tuple[int, int, str]] = []
    for course in found:
        by_start[course.start] = course
        if options.join_lines:
            edits += course.joins
        if course.is_parted:
            edits.append((course.end, course.end, " "))
    shown = as_read(text, edits)
    for candidate in prose_candidates(text, offsets, options, shown=shown):
        start, end = candidate.location.start or 0, candidate.location.end or 0
        candidate.location = location  # offsets in a page's text mean nothing to a reader of the PDF
        candidate.original = _LINE_END.sub("\n", candidate.original.replace(LINE_END_HYPHEN, "-\n")).rstrip()
        if start in by_start:
            _finish(candidate, by_start[start], options)
        if page.is_unknown(end) and text[end] != " ":  # such as a ligature without a name
            candidate.flags |= {"maybe-cut"}
        if "\n" in candidate.original:
            candidate.flags |= {"joined"}
        yield start, end, candidate


def _finish(candidate: Candidate, course: Course, options: Options) -> None:
    if course.may_go_on or (not options.join_lines and (course.joins or course.overleaf)):
        candidate.flags |= {"maybe-cut"}
    if course.overleaf and options.join_lines:
        whole = next(iter(typed_in(course.url + course.overleaf, candidate.location, options)), candidate)
        rest = whole.reference[len(course.url) :]
        if rest:
            trimmed = course.url[len(candidate.reference) :]  # such as the dot of `/a.⏎html`
            candidate.reference, candidate.original = whole.reference, f"{candidate.original}{trimmed}\n{rest}"


class _Labels:
    """Tells which printed URLs are only the labels of annotations."""

    def __init__(self, links: list[_Linked]) -> None:
        labelled = [link for link in links if link.start < link.end]
        self._starts = [link.start for link in labelled]
        self._longest = list(accumulate(labelled, partial(max, key=lambda link: link.end)))  # so far
        # Without geometry, or where an annotation sits beside its text, the spelling must tell the twins.
        self._unplaced = sorted(_spelling(each) for link in links if link.start == link.end for each in link.targets)

    def cover(self, start: int, end: int, reference: str) -> bool:
        before, spelled = bisect_left(self._starts, start + len("www.")), _spelling(reference)
        twin = bisect_left(self._unplaced, spelled)
        is_unplaced_twin = twin < len(self._unplaced) and self._unplaced[twin].startswith(spelled)
        return is_unplaced_twin or (before > 0 and _is_label(start, end, reference, self._longest[before - 1]))


def _is_label(start: int, end: int, reference: str, link: _Linked) -> bool:
    """An annotation over a whole passage does not make the other URLs in it its label."""
    if link.end <= start:
        return False
    spelled = _spelling(reference)
    is_twin = any(spelled in target or spelled.startswith(target) for target in map(_spelling, link.targets))
    return is_twin or link.end - link.start < 2 * (end - start)


def _label(text: str, target: str) -> str:
    """A label that is a wrapped URL is made whole, or it would seem to name another site."""
    text = text.translate(GLYPHS)
    whole = _LINE_END.sub("", text)
    if whole.replace(LINE_END_HYPHEN, "") in target:
        return label_from(whole.replace(LINE_END_HYPHEN, ""))
    is_url = whole.startswith(("http", "www.")) and " " not in whole
    return label_from((whole if is_url else text).replace(LINE_END_HYPHEN, "-"))


def _spelling(url: str) -> str:
    """What stays the same between a URL and its print."""
    return _NOT_SPELLED.sub("", url).lower()
