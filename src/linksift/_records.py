"""The one table of record fields. Records, masking, CSV, the Dask schema and the report all follow it.

The order of the rows is the order of keys and columns, so a new field goes at the end.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from ._model import Location
from ._secrets import mask, mask_label, mask_written

Record = dict[str, Any]


class Field(NamedTuple):
    name: str
    type: type  # a `list` holds strings, and is empty where another field would be None
    masked: Callable[[str, str], str] | None = None  # if it can hold a secret; takes the value and the record's URL


def _as_text(value: str, url: str) -> str:
    return mask(value)


FIELDS = (
    Field("source", str, _as_text),
    Field("format", str),
    Field("status", str),
    Field("url", str, _as_text),
    Field("original", str, mask_written),
    Field("text", str, mask_label),
    Field("kind", str),
    Field("rel", list),
    Field("host", str),
    Field("line", int),
    Field("column", int),
    Field("start", int),
    Field("end", int),
    Field("page", int),
    Field("part", str, _as_text),
    Field("paragraph", int),
    Field("used_line", int),
    Field("flags", list),
    Field("reason", str),
    Field("message", str, _as_text),
    Field("domain", str),
    Field("sheet", str, _as_text),
    Field("cell", str),
    Field("slide", int),
    Field("element", str),
    Field("region", str),
    Field("context", str, mask_label),
    Field("state", str),
    Field("code", int),
    Field("final_url", str, _as_text),
    Field("base_url", str, _as_text),
    Field("internal", bool),
    Field("new_url", str, _as_text),
)
FIELD_NAMES = tuple(field.name for field in FIELDS)
SUMMARY_NAMES = ("source", "format", "status", "links", "relative", "rejected", "warnings", "message")

_LISTS = [field.name for field in FIELDS if field.type is list]
_MASKS = {field.name: field.masked for field in FIELDS if field.masked}
_BLANK = dict.fromkeys(FIELD_NAMES)


def new_record(location: Location, **values: Any) -> Record:
    return _BLANK | {name: [] for name in _LISTS} | location._asdict() | values


def location_of(record: Record) -> Location:
    return Location._make(record[name] for name in Location._fields)


def redacted(record: Record) -> Record:
    """`record` with userinfo and token values masked wherever they might stand."""
    return record | {
        name: masked(record[name], record.get("url") or "") for name, masked in _MASKS.items() if record.get(name)
    }
