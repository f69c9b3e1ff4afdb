"""How the command reads many pages quickly: the unchanged ones from the cache, and the others on all cores.

What fails here is left for the check to read in its usual way, so none of this can change an answer.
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
from ..._secrets import mask
from .page import Page
from .reading import Unread, parsed_page
from .snapshots import page_from, snapshot_of

_LIFETIME = 30 * 24 * 3600  # seconds
_MAX_PAGE = 2**24  # bytes; a larger one is not held twice
_PARCEL = 16  # pages for a worker at a time
_WORTH_WORKERS = 2**19  # bytes; less is read before they would be up
_PARSERS = ("linksift", "markdown_it", "mdit_py_plugins", "selectolax", "ada_url", "publicsuffixlist")


def read_quickly(unread: list[Unread], *, jobs: int, uses_cache: bool) -> Iterator[tuple[Unread, Page]]:
    loaded = {each: data for each in unread if (data := _content_of(each.name)) is not None}
    store = Cache("pages", _LIFETIME) if uses_cache else None
    keys = {each: _key_of(each, data) for each, data in loaded.items()} if store else {}
    kept = store.get(list(keys.values())) if store else {}
    for each in [each for each, key in keys.items() if key in kept]:
        yield each, page_from(kept[keys[each]], loaded.pop(each), each)
    fresh = []
    for each, snapshot in zip(loaded, _snapshots(loaded, jobs), strict=False):
        if snapshot:
            yield each, (page := page_from(snapshot, loaded[each], each))
            if store and not _holds_secret(snapshot, page):
                fresh.append((keys[each], snapshot))
    if store:
        store.put(fresh)


def _holds_secret(snapshot: bytes, page: Page) -> bool:
    texts = snapshot.decode(errors="replace"), "\n".join(link.reference for link in page.links)
    return any(mask(text) != text for text in texts)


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
    return key_of(
        _version(),
        unread.dialect.markdown,
        unread.dialect.directives.__module__,
        os.path.splitext(unread.name)[1],
        data,
    )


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


def _snapshots(loaded: dict[Unread, bytes], jobs: int) -> Iterator[bytes | None]:
    pages = list(loaded.items())
    if jobs == 1 or sum(map(len, loaded.values())) < _WORTH_WORKERS:
        yield from map(_snapshot, pages)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    yield _snapshot(pages[0])  # so that the parser is loaded before the workers are forked
    with suppress(BrokenExecutor, OSError), ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(_snapshot, pages[1:], chunksize=_PARCEL)


def _snapshot(loaded: tuple[Unread, bytes]) -> bytes | None:
    with suppress(LinksiftError):
        return snapshot_of(parsed_page(io.BytesIO(loaded[1]), loaded[0]))
    return None
