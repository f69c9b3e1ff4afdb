"""The address in a Hyperlink Object (MS-OSHARED 2.3.7), which a cell or a shape has."""

from ..shared.fields import with_anchor
from ..shared.officeart import wide_text
from .records import Cursor

_HAS_TARGET, _HAS_ANCHOR, _HAS_LABEL, _HAS_FRAME, _TARGET_IS_TEXT = 0x01, 0x08, 0x10, 0x80, 0x100
_URL, _FILE = bytes.fromhex("e0c9ea79f9bace118c8200aa004ba90b"), bytes.fromhex("0303000000000000c000000000000046")
_CLASS_ID, _VERSION, _UNUSED = 16, 4, 24  # bytes
_MAX_FOLDERS_UP = 100


def address_and_label(cursor: Cursor) -> tuple[str, str]:
    """The address is empty for a jump within the workbook."""
    cursor.take(_CLASS_ID + _VERSION)
    flags = cursor.number(4)
    label = _text(cursor) if flags & _HAS_LABEL else ""
    if flags & _HAS_FRAME:
        _text(cursor)
    if not flags & _HAS_TARGET:
        return "", label
    target = _text(cursor) if flags & _TARGET_IS_TEXT else _moniker(cursor)
    return with_anchor(target, _text(cursor) if flags & _HAS_ANCHOR and not cursor.is_at_end() else None), label


def _text(cursor: Cursor) -> str:
    return wide_text(cursor.take(2 * cursor.number(4)))


def _moniker(cursor: Cursor) -> str:
    kind = cursor.take(_CLASS_ID)
    if kind == _URL:
        return wide_text(cursor.take(cursor.number(4)))
    if kind != _FILE:
        raise ValueError("its address is of an unknown kind")
    folders_up = min(cursor.number(2), _MAX_FOLDERS_UP)
    path = cursor.take(cursor.number(4)).partition(b"\0")[0].decode("cp1252", "replace")
    cursor.take(_UNUSED)
    if wide := cursor.take(cursor.number(4)):  # the whole name, after its size and a key
        path = wide_text(wide[6:])
    return "../" * folders_up + path
