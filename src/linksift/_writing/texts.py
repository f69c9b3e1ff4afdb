"""The writer of the textual formats: changes in, and out come the edits that make them."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import eq

from .._model import Candidate
from .._readers.shared.json_strings import value_of
from .editing import Edit
from .escaping import spelling
from .labels import relabelling
from .tables import breaks_table

_NEEDS_NO_ESCAPE = re.compile(r"[A-Za-z0-9.:/-]*+(?:[_%~][A-Za-z0-9.:/-]++)*+")
_HAS_HOST = re.compile(r"(?:\w+:)?//|www\.")


class Text:
    def __init__(self, text: str, format: str, encoding: str | None) -> None:
        self._text, self._format = text, format
        self._is_unicode = encoding is None or encoding.startswith("utf-")

    def head_edit(self, found: Candidate, new: str) -> Edit | None:
        """Where only the beginning differs and needs no escapes, the rest keeps the author's own."""
        kept = sum(takewhile(bool, map(eq, reversed(found.reference), reversed(new))))  # the length of the common end
        old_head, new_head = found.reference[: -kept or None], new[: -kept or None]
        is_plain = all(map(_NEEDS_NO_ESCAPE.fullmatch, (old_head, new_head))) and "latex" not in found.escapes
        is_absolute, start = all(map(_HAS_HOST.match, (found.reference, new))), found.location.start or 0
        if is_plain and is_absolute and self._text.startswith(old_head, start) and (kept or found.original == old_head):
            return Edit(start, start + len(old_head), new_head)
        return None

    def edit(self, found: Candidate, new: str) -> Edit:
        """`found` has a span."""
        if edit := self.head_edit(found, new):
            return edit
        start, end = found.location.start or 0, found.location.end or 0
        if within_json := self._format == "notebook":
            found = replace(found, original=value_of(found.original))
        return Edit(start, end, spelling(new, found, self._text, is_unicode=self._is_unicode, within_json=within_json))

    def moves_columns(self, found: Candidate, new: str) -> bool:
        return self._format == "rst" and breaks_table(self.edit(found, new), self._text)

    def edits(self, changes: Sequence[tuple[Candidate, str]], links: Iterable[Candidate]) -> list[Edit]:
        """One for each span, however many links share it. `links` are all that the text has."""
        edits = {self.edit(found, new) for found, new in changes}
        return list(_apart(sorted([*edits, *self._of_labels(changes, links)])))

    def _of_labels(self, changes: Sequence[tuple[Candidate, str]], links: Iterable[Candidate]) -> Iterator[Edit]:
        """A label that is a link itself, as in a code span, is left to its own change."""
        starts = sorted(each.location.start or 0 for each in links)
        for label, new in filter(None, (relabelling(found, new, self._text) for found, new in changes)):
            start, end = label.location.start or 0, label.location.end or 0
            if bisect(starts, start - 1) == bisect(starts, end - 1) and not self.moves_columns(label, new):
                yield self.edit(label, new)


def _apart(edits: list[Edit]) -> Iterator[Edit]:
    """Of a link within a link, only the first can be written. Reading again shows what became of the other."""
    done = 0
    for edit in edits:
        if edit.start >= done:
            done = edit.end
            yield edit
