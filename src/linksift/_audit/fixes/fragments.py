"""A fragment that a page lacks in, and out comes the anchor that was meant: for certain, or only likely."""

import re
import unicodedata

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
