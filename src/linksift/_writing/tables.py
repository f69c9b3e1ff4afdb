"""Whether an edit keeps a table of reStructuredText whole. Its columns are drawn, so text in them must not move."""

from bisect import bisect
from functools import lru_cache

from .._positions import with_plain_line_ends
from .editing import Edit


def breaks_table(edit: Edit, text: str) -> bool:
    spans = _aligned_in(text)
    index = bisect(spans, (edit.start, len(text) + 1)) - 1
    if index < 0 or edit.start >= spans[index][1]:
        return False
    return edit.end > spans[index][1] or len(edit.written) != edit.end - edit.start


@lru_cache(maxsize=1)  # the edits of one text come together
def _aligned_in(text: str) -> list[tuple[int, int]]:
    from .._readers.rst.tables import aligned_spans

    return list(aligned_spans(with_plain_line_ends(text)))
