"""A page that Safari saved: a property list with the page, its frames and what they load, each with its address."""

import io
import plistlib
from collections.abc import Iterator
from functools import partial
from typing import Any

from .._errors import LinksiftError, damaged
from .._input.allowance import Allowance
from .._input.document import Document
from .._model import Location, Member, Reading, as_warning
from .._options import Options
from .._urls.parsing import split
from .html import read_html
from .shared.parts import as_damage, read_part


def read(document: Document, options: Options) -> Reading:
    with as_damage("the web archive"):
        archive = plistlib.load(_BoundedFile(document.input.whole().read()))
    parts: list[Reading] = []
    members, warnings = [], []
    for frame in _frames(archive, document.allowance):
        try:
            data, address, content_type = _main_resource(frame, document.allowance)
        except LinksiftError as error:
            warnings.append(as_warning(error, Location(document.source)))
            continue
        if "html" in content_type:
            read_page = partial(_read_page, data, address, content_type, document, options)
            parts.append(read_part(read_page, f"html {len(parts) + 1}" if parts else "html", document.source))
        else:  # a frame may show a PDF or a text
            members.append(Member(split(address)[0].rpartition("/")[2] or "frame", partial(bytes, data), content_type))
    return Reading((), warnings, parts=parts, members=members)


class _BoundedFile(io.BytesIO):
    """The objects of a binary list may overlap, so that a small one would fill the memory."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._bytes_left = 2 * len(data)

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise RuntimeError("its objects overlap")  # plistlib would put its own words for a ValueError
        return data


def _frames(archive: Any, allowance: Allowance) -> Iterator[Any]:
    """In document order. In a binary list, one may hold itself."""
    waiting, seen, count = [archive], set(), 0
    while waiting:
        frame = waiting.pop()
        yield frame
        inner = frame.get("WebSubframeArchives") if isinstance(frame, dict) else None
        if isinstance(inner, list) and id(inner) not in seen:
            seen.add(id(inner))
            count += len(inner)
            allowance.expect_members(count)
            waiting += reversed(inner)


def _main_resource(frame: Any, allowance: Allowance) -> tuple[bytes, str, str]:
    """Its data, address and content type."""
    match frame:
        case {"WebMainResource": {"WebResourceData": bytes(data)} as resource}:
            address, kind, charset = (
                value if isinstance(value := resource.get(f"WebResource{key}"), str) else ""
                for key in ("URL", "MIMEType", "TextEncodingName")
            )
            allowance.take(len(data) + len(address) + len(kind) + len(charset))
            return data, address, f"{kind.lower() or 'text/html'}; charset={charset}"
    raise damaged("the web archive", ValueError("a page is missing"))


def _read_page(data: bytes, address: str, content_type: str, document: Document, options: Options) -> Reading:
    return read_html(document.inner(data, options, content_type), options, address=address)
