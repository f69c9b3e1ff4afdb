"""A fragment that a page lacks in, and out comes the anchor that was meant: for certain, or only likely."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from ..._model import Heading
from ..names import Names
from ..pages.page import Page
from ..site.anchors import Anchors, attribute_ids, letters_of

_PLAIN_HEADING = re.compile(r"[A-Za-z0-9]+(?: [A-Za-z0-9]+)*")  # all generators spell it with the same words
_NEAR = 0.85  # one slip in seven letters


class Spellings:
    def __init__(self, page: Page, anchors: Anchors) -> None:
        self._anchors = anchors
        self._names = Names(anchors.by_letters)
        headings = [each.text for each in page.headings]
        ids = {_words_of(each) for each in (*page.ids, *attribute_ids(page))}
        plain = {_words_of(each) for each in headings if _PLAIN_HEADING.fullmatch(each)}
        # Beside the heading `C`, the anchor `c` may be that of `C++`.
        shared = {letters_of(each) for each in headings if not _PLAIN_HEADING.fullmatch(each)}
        self._known = ids | {words for words in plain if "".join(words) not in shared}

    def certain(self, fragment: str) -> str | None:
        """`Set_Up` for `set-up`; but `step-1-1` is not `step-11`."""
        words = _words_of(fragment)
        names = [name for name in self._anchors.by_letters.get(letters_of(fragment), ()) if _words_of(name) == words]
        return names[0] if len(names) == 1 and words in self._known and not self._anchors.is_assumed else None

    def likely(self, fragment: str) -> str | None:
        """The same letters, or a slip in them. Another number means another section."""
        letters = letters_of(fragment)
        nearest = self._names.nearest(letters, _NEAR) if letters else None
        if nearest is None or re.findall(r"\d+", nearest) != re.findall(r"\d+", letters):
            return None
        name, *others = self._anchors.by_letters[nearest]
        return None if others else name


def _words_of(text: str) -> tuple[str, ...]:
    return tuple(filter(None, re.split(r"[\s_.-]+", unicodedata.normalize("NFC", text).lower())))


def renamed(fragment: str, page: Page, anchors: Anchors, earlier: Iterable[Page]) -> str | None:
    """The anchor of the heading that stands where an `earlier` version of the page had the one of `fragment`."""
    wanted, now = letters_of(fragment), [heading.written for heading in page.headings]
    for old in earlier:
        found = [index for index, heading in enumerate(old.headings) if wanted in _letters_of_anchors(heading)]
        if len(found) != 1:
            continue
        changes = SequenceMatcher(None, [heading.written for heading in old.headings], now, False).get_opcodes()
        for kind, start, end, new_start, new_end in changes:
            if kind == "replace" and start <= found[0] < end and end - start == new_end - new_start:
                heading = page.headings[new_start + found[0] - start]
                names = (anchors.by_letters.get(letters, ()) for letters in _letters_of_anchors(heading))
                return min(next(filter(None, names), ()), default=None)
        return None
    return None


def _letters_of_anchors(heading: Heading) -> list[str]:
    """Of its own id if it has one, and of its text."""
    return [letters_of(each) for each in (*re.findall(r"\{[^}]*#([^\s}*]+)", heading.written), heading.text)]
