"""Measures the streams that reading a page's text will unpack, since PDFium has no limit of its own."""

import zlib
from collections.abc import Iterator
from operator import getitem
from typing import Any

from pypdf.errors import LimitReachedError
from pypdf.generic import StreamObject

from ..._errors import LimitError
from ..._input.allowance import Allowance
from .glyphs import Ligatures, without_subset_tag
from .objects import Damage, call, entry, items

_CHUNK = 2**20
_SIGNS = {"colon": ":", "slash": "/", "period": ".", "hyphen": "-"}


class Unpacking:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._seen: dict[int, None] = {}  # in order
        self.ligatures: Ligatures = {}  # of the fonts so far

    def measure(self, pages: Any, number: int) -> list[Damage] | LimitError:
        """What is wrong with the page's content, or why it must be left packed."""
        known = len(self._seen)
        try:
            with self._allowance.refunding():
                self._allowance.take(1)  # once it is spent, nothing more is unpacked
                return self._count_page(call(getitem, pages, number - 1))
        except Damage as damage:
            return [damage]
        except LimitError as error:
            while len(self._seen) > known:  # the form or font that is too large may be on other pages too
                self._seen.popitem()
            return error

    def _count_page(self, page: Any) -> list[Damage]:
        contents = entry(page, "/Contents")
        found = []
        for stream in items(contents) if isinstance(contents, list) else [contents]:
            if isinstance(stream, StreamObject):
                found.append(self._count(stream))
            elif stream is None and "/Contents" in page:
                found.append(Damage("its content is missing"))
        for stream in self._resource_streams(page):
            self._count(stream)
        return [damage for damage in found if damage]

    def unpacked(self, stream: StreamObject) -> bytes:
        """Of an attachment. Raises `LimitError` before more than the allowance is held."""
        if damage := self._count(stream):
            raise damage
        return bytes(call(stream.get_data))

    def _resource_streams(self, page: Any) -> Iterator[StreamObject]:
        """Forms and fonts, each once. Pictures are never unpacked, so they do not count."""
        holders = [page]
        while holders:
            resources = entry(holders.pop(), "/Resources", dict)
            for form in self._unseen(entry(resources, "/XObject", dict)):
                if isinstance(form, StreamObject) and entry(form, "/Subtype") == "/Form":
                    holders.append(form)
                    yield form
            for font in self._unseen(entry(resources, "/Font", dict)):
                self.ligatures |= _ligatures_of(font)
                descriptors = [
                    entry(each, "/FontDescriptor") for each in (font, *items(entry(font, "/DescendantFonts", list)))
                ]
                files = [entry(each, f"/FontFile{kind}") for each in descriptors for kind in ("", "2", "3")]
                yield from (each for each in (entry(font, "/ToUnicode"), *files) if isinstance(each, StreamObject))

    def _unseen(self, resources: Any) -> list[Any]:
        if resources is None or id(resources) in self._seen:
            return []
        fresh = [resource for resource in items(resources) if id(resource) not in self._seen]
        self._seen |= dict.fromkeys(map(id, (resources, *fresh)))
        return fresh

    def _count(self, stream: StreamObject) -> Damage | None:
        try:
            for size in _unpacked_sizes(stream):
                self._allowance.spend(size)
        except Damage as damage:
            if isinstance(damage.__cause__, LimitReachedError):
                raise self._allowance.exhausted() from None
            return damage
        return None


def _ligatures_of(font: Any) -> Ligatures:
    """PDFium does not know that a glyph named `f_f_i` is those letters (Adobe Glyph List Specification)."""
    ligatures, code = {}, 0
    name = without_subset_tag((entry(font, "/BaseFont", str) or "").removeprefix("/"))
    for each in entry(entry(font, "/Encoding"), "/Differences", list) or ():
        if isinstance(each, str) and "_" in each:
            letters = [_SIGNS.get(part, part) for part in each[1:].partition(".")[0].split("_")]
            if all(len(letter) == 1 for letter in letters):
                ligatures[name, code] = "".join(letters)
        code = each if isinstance(each, int) else code + 1
    return ligatures


def _unpacked_sizes(stream: StreamObject) -> Iterator[int]:
    if entry(stream, "/Filter") not in ("/FlateDecode", ["/FlateDecode"]):
        yield len(call(stream.get_data))
        return
    # pypdf would keep the output, and repair a broken stream without a word.
    packed, inflater = StreamObject.get_data(stream), zlib.decompressobj()
    for start in range(0, len(packed), _CHUNK):
        pending = packed[start : start + _CHUNK]
        while pending and not inflater.eof:
            yield len(call(inflater.decompress, pending, _CHUNK))
            pending = inflater.unconsumed_tail
