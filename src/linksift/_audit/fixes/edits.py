"""A link and its new destination in, and out comes the smallest change to the text."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..._model import Candidate
from ..._patterns import lazily_compiled
from ..._writing.editing import Edit
from ..._writing.escaping import spelling
from ..._writing.tables import breaks_table
from ..pages.kinds import is_notebook, is_rst
from ..pages.links import Link, Syntax

_PLAIN = lazily_compiled(r"[\w./%#?=~@+-]*")  # what needs no escape anywhere


def edit_for(link: Link, new: str, text: str) -> Edit | None:
    """None if it needs escapes in a generator's own syntax, where those are not known, or would break a table."""
    edit = _smallest_edit(link, new, text)
    is_in_rst = is_rst(link.source) or link.syntax in (Syntax.RST, Syntax.NAME)
    return None if edit and is_in_rst and breaks_table(edit, text) else edit


def _smallest_edit(link: Link, new: str, text: str) -> Edit | None:
    start, end = link.location.start, link.location.end
    if start is None or end is None:
        return None
    written = text[start:end]
    for old, changed in _differences(link.reference, new):
        may_have_spaces = link.syntax in (Syntax.WIKI, Syntax.COMPONENT, Syntax.NAME)
        is_plain = _PLAIN.fullmatch(changed.replace(" ", "") if may_have_spaces else changed)
        if old and is_plain and written.count(old) == 1:
            return Edit(start, end, written.replace(old, changed))
    if link.typed is None or "{" in written:
        return None
    found = Candidate(written, link.typed, link.location, escapes=link.escapes)
    spelled = spelling(new, found, text, within_json=is_notebook(link.source))
    return None if spelled == written else Edit(start, end, spelled)


def _differences(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Both whole; then without the ends that they share, which may hold a template's tag or an escape."""
    yield old, new
    start = len(_shared_start(old, new))
    start = max(old.rfind(sign, 0, start) for sign in " \"'}") + 1
    shared = _shared_start(old[start:][::-1], new[start:][::-1])[::-1]
    end = re.search(r"""[ "'&#?]|\Z""", shared)
    kept = len(shared) - end.start() if end else 0
    yield old[start : len(old) - kept], new[start : len(new) - kept]
    yield old[start : len(old) - kept].lstrip("/"), new[start : len(new) - kept].lstrip("/")  # a sidebar's entry


def _shared_start(first: str, second: str) -> str:
    return "".join(one for one, _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))
