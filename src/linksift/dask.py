"""Links as a lazy Dask DataFrame, for more documents than one machine should read."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Unpack

from . import _defaults
from ._batch.tasks import Found, Task, results_of, run_here
from ._batch.workers import run_on_workers
from ._batch.workforce import Workforce
from ._errors import needs_extra
from ._formats.refusals import is_never_a_document
from ._formats.sniffing import chosen_format, crawl_by_name, is_archive_by_name
from ._input.walking import Entry, Paths, Walker, path_list
from ._options import ExtractOptions, Options
from ._records import FIELDS, Record
from ._urls.parsing import without_surrogates
from ._validation import instance, positive, seconds

try:
    import dask.dataframe as dd
    import fsspec
    import pandas
    import pyarrow
    from fsspec.implementations.local import LocalFileSystem

    from ._batch.columns import WordsDtype
except ImportError as error:
    raise ImportError(needs_extra("linksift.dask", "dask")) from error

__all__ = ["read_links"]

_ARROW_TYPES = {
    str: pyarrow.string(),
    int: pyarrow.int64(),
    bool: pyarrow.bool_(),
    list: pyarrow.list_(pyarrow.string()),
}
_SCHEMA = pyarrow.schema({field.name: _ARROW_TYPES[field.type] for field in FIELDS})
_MAX_FILES_PER_PARTITION = 200
_WANTED_PARTITIONS = 64


def read_links(
    urlpath: Paths,
    *,
    relative: bool = False,
    rejected: bool = False,
    files_per_partition: int | None = None,
    storage_options: Mapping[str, Any] | None = None,
    timeout: float = _defaults.TIMEOUT,
    max_memory: int = _defaults.MAX_MEMORY,
    **options: Unpack[ExtractOptions],
) -> dd.DataFrame:
    """The `records()` of every document under fsspec paths, folders or globs, with a fixed schema.

    Only the listing happens here; workers open the files. One that cannot be read is an `error` row,
    and so is one that takes over `timeout` seconds or `max_memory` bytes.
    """
    if "source" in options:
        raise TypeError("read_links names each document after its path, so it takes no source")
    checked = Options(options)
    chosen_format(checked)  # so that a wrong name fails at the call
    workforce = Workforce(1, seconds("timeout", timeout), positive("max_memory", max_memory))
    rows = {
        "relative": instance("relative", relative, bool),
        "rejected": instance("rejected", rejected, bool),
    }
    files = [task for path in path_list(urlpath) for task in _tasks(path, storage_options or {}, checked)]
    has_archives = any(is_archive_by_name(file.source) for file in files)
    if not any(crawl_by_name(file.source) for file in files):
        checked.require_base()
    if files_per_partition is None:
        files_per_partition = 1 if has_archives else min(len(files) // _WANTED_PARTITIONS + 1, _MAX_FILES_PER_PARTITION)
    size = positive("files_per_partition", files_per_partition)
    groups = [files[start : start + size] for start in range(0, len(files), size)] or [[]]
    frame: dd.DataFrame = dd.from_map(  # type: ignore[no-untyped-call]
        _partition, groups, args=[rows, workforce], meta=_frame([]), label="read-links", enforce_metadata=False
    )
    return frame


def _tasks(path: str, storage_options: Mapping[str, Any], options: Options) -> Iterator[Task]:
    """For the files that `scan` would read. Only a local folder has git's rules."""
    filesystem, inner = fsspec.url_to_fs(path, **storage_options)
    files = _local(inner) if isinstance(filesystem, LocalFileSystem) else _remote(filesystem, inner)
    if not files:
        raise FileNotFoundError(f"no file matches {path}")
    for file, is_named in files:
        if is_named or not is_never_a_document(file):
            name = filesystem.unstrip_protocol(file).removeprefix("file://")
            found = Found.BY_NAME if is_named else Found.IN_FOLDER
            # A file system may work only in Dask's own process, so a child that can be killed gets just the bytes.
            yield Task(partial(filesystem.open, file, "rb"), name, options, found, stays_here=True)


def _local(path: str) -> list[tuple[str, bool]]:
    return [(each.path, each.is_named) for each in Walker().entries(path) if not each.left_out and _is_kept(each)]


def _is_kept(entry: Entry) -> bool:
    """What a folder lists but cannot be opened stays, to become an error row. A pipe or a device does not."""
    if os.path.isfile(entry.path):
        return True
    return not entry.is_named and (entry.error is not None or not os.path.exists(entry.path))


def _remote(filesystem: Any, path: str) -> list[tuple[str, bool]]:
    if filesystem.isfile(path):
        return [(path, True)]
    if fsspec.core.has_magic(path) and not filesystem.exists(path):
        top = re.split(r"[*?\[]", path)[0].rpartition("/")[0]
        matches = filesystem.glob(path, detail=True).items()
        is_deep = "**" in path  # then it has matched the files in its folders already
        paths = {each for match, about in matches for each in _files_at(filesystem, match, about, is_deep)}
    else:
        top, paths = path.rstrip("/"), filesystem.find(path)
    names_hidden = "/." in path.removeprefix(top)
    shown = (each for each in paths if names_hidden or "/." not in each.removeprefix(top))
    return [(each, False) for each in sorted(shown, key=lambda each: each.split("/"))]


def _files_at(filesystem: Any, path: str, about: Mapping[str, Any], is_deep: bool) -> list[str]:
    if about["type"] != "directory":
        return [path]
    return [] if is_deep else filesystem.find(path)


def _partition(tasks: list[Task], rows: dict[str, bool], workforce: Workforce) -> Any:
    outcomes = run_on_workers(tasks, workforce) if os.name == "posix" else run_here(tasks)
    return _frame([record for result in results_of(outcomes) for record in result.records(**rows)])


def _frame(records: list[Record]) -> Any:
    for record in records:  # Arrow's strings are strict UTF-8, which an odd file name is not
        record.update(
            {key: without_surrogates(record[key]) for key in ("source", "message", "part", "sheet") if record[key]}
        )
    table = pyarrow.Table.from_pylist(records, schema=_SCHEMA)
    return table.to_pandas(
        types_mapper=lambda kind: WordsDtype() if kind == _ARROW_TYPES[list] else pandas.ArrowDtype(kind)
    )
