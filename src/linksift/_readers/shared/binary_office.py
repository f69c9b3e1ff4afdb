"""What `.doc`, `.xls` and `.ppt` have in common: their hyperlink base, and how damage to one piece is told."""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager

from ..._errors import DocumentError, damaged
from ..._input.compound import Storage
from ..._model import Location, Notice, as_warning
from .officeart import wide_text

_CUSTOM_PROPERTIES = 64  # where the stream has their offset


@contextmanager
def warning_of_damage(what: str, place: Location, warnings: list[Notice]) -> Iterator[None]:
    """Around the reading of a sheet, a slide or a record, which then costs only itself."""
    try:
        yield
    except (struct.error, IndexError):
        warnings.append(as_warning(damaged(what, ValueError("a record ends early")), place))
    except ValueError as error:
        warnings.append(as_warning(damaged(what, error), place))


def hyperlink_base(storage: Storage, place: Location, warnings: list[Notice]) -> str | None:
    try:
        return wide_text(custom_property(storage, "_PID_LINKBASE")).strip() or None
    except (struct.error, DocumentError):
        warnings.append(Notice("damaged", "its hyperlink base cannot be read", place))
        return None


def custom_property(storage: Storage, name: str) -> bytes:
    """The stream from where its value begins, or nothing. Damage raises `struct.error` or `DocumentError`.

    MS-OLEPS: a table of numbers and offsets leads to each value. olefile pairs names and values by their order.
    """
    summary = storage.read("\x05DocumentSummaryInformation")
    # In the dictionary, a name follows its number and its length, in a code page or in UTF-16.
    spelling = rb"\0?".join(bytes([each]) for each in name.encode())
    named = re.search(rb"(....)" + re.escape(struct.pack("<I", len(name) + 1)) + spelling, summary, re.DOTALL)
    if not named:
        return b""
    properties = summary[struct.unpack_from("<I", summary, _CUSTOM_PROPERTIES)[0] :]
    (count,) = struct.unpack_from("<I", properties, 4)
    start = dict(struct.iter_unpack("<4sI", properties[8 : 8 + 8 * count])).get(named[1])
    return properties[start + 8 :] if start else b""  # after its type and size
