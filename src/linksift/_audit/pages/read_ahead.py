"""How the command reads many pages quickly: the unchanged ones from the cache, and the others on all cores.

What fails here is left for the audit to read in its usual way, so none of this can change an answer.
"""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec

from ... import __version__
from ..._cache import Cache, key_of
from ..._errors import LinksiftError
from ..._input.inputs import GZIP_MAGIC
from .page import Page, Unread, parsed_page
from .snapshots import holds_secret, page_from, snapshot_of

_LIFETIME = 30 * 24 * 3600  # seconds
_MAX_PAGE = 2**24  # bytes; a larger one is not held twice
_PARCEL = 2**17  # bytes for a worker at a time
_WORTH_WORKERS = 2**19  # bytes; less is read before they would be up
_PARSERS = ("linksift", "markdown_it", "mdit_py_plugins", "selectolax", "ada_url", "publicsuffixlist")

_Loaded = tuple[Unread, bytes]


def read_quickly(unread: list[Unread], *, jobs: int, uses_cache: bool) -> Iterator[Page]:
    loaded = {each: data for each in unread if (data := _content_of(each.name)) is not None}
    store = Cache("pages", _LIFETIME) if uses_cache else None
    keys = {each: _key_of(each, data) for each, data in loaded.items()} if store else {}
    kept = store.get(list(keys.values())) if store else {}
    for each in [each for each, key in keys.items() if key in kept]:
        yield page_from(kept[keys[each]], loaded.pop(each), each.path, each.name)
    fresh = []
    for each, snapshot in _snapshots(list(loaded.items()), jobs):
        yield (page := page_from(snapshot, loaded[each], each.path, each.name))
        if store and not holds_secret(snapshot, page):
            fresh.append((keys[each], snapshot))
    if store:
        store.put(fresh)


def _content_of(name: str) -> bytes | None:
    """Only of a plain file: a pipe can be read only once."""
    with suppress(OSError, ValueError):
        status = os.stat(name)
        if stat.S_ISREG(status.st_mode) and status.st_size < _MAX_PAGE:
            with open(name, "rb", buffering=0) as file:
                data = file.readall()
            return None if data.startswith(GZIP_MAGIC) else data
    return None


def _key_of(unread: Unread, data: bytes) -> bytes:
    return key_of(_version(), unread.dialect, os.path.splitext(unread.name)[1], data)


@cache
def _version() -> bytes:
    """Of all the code that reads a page. Its files' times tell two builds of one release apart."""
    specs = (find_spec(name) for name in _PARSERS)
    folders = [os.path.dirname(spec.origin) for spec in specs if spec and spec.origin]
    paths = [os.path.join(folder, "__init__.py") for folder in folders]
    paths += (
        os.path.join(top, name) for top, _, names in os.walk(folders[0]) for name in names if name.endswith(".py")
    )
    return key_of(__version__, repr(sorted((path, os.stat(path).st_mtime_ns) for path in paths)))


def _snapshots(loaded: list[_Loaded], jobs: int) -> Iterator[tuple[Unread, bytes]]:
    if jobs == 1 or sum(len(data) for _, data in loaded) < _WORTH_WORKERS:
        yield from _snapshots_here(loaded)
        return
    from ..._batch.workers import map_on_workers

    yield from _snapshots_here(loaded[:1])  # so that the parser is loaded before the workers are forked
    for answer in map_on_workers(_snapshots_here, _parcels(loaded[1:]), jobs):
        yield from answer


def _parcels(loaded: list[_Loaded]) -> Iterator[list[_Loaded]]:
    start = size = 0
    for end, (_, data) in enumerate(loaded, 1):
        size += len(data)
        if size >= _PARCEL or end == len(loaded):
            yield loaded[start:end]
            start, size = end, 0


def _snapshots_here(loaded: list[_Loaded]) -> list[tuple[Unread, bytes]]:
    snapshots = []
    for unread, data in loaded:
        with suppress(LinksiftError):
            if snapshot := snapshot_of(parsed_page(io.BytesIO(data), unread)):
                snapshots.append((unread, snapshot))
    return snapshots
