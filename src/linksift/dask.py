"""Links as a lazy Dask DataFrame, for more documents than one machine should read."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import IO, Any, NamedTuple, Unpack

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

    from ._batch.columns import WordsDtype
except ImportError as error:
    raise ImportError(needs_extra("linksift.dask", "dask")) from error

__all__ = ["read_links"]

_ARROW_TYPES = {str: pyarrow.string(), int: pyarrow.int64(), list: pyarrow.list_(pyarrow.string())}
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
    files = [file for path in path_list(urlpath) for file in _files(path, storage_options or {})]
    has_archives = any(is_archive_by_name(file.path) for file in files)
    if not any(crawl_by_name(file.path) for file in files):
        checked.require_base()
    if files_per_partition is None:
        files_per_partition = 1 if has_archives else min(len(files) // _WANTED_PARTITIONS + 1, _MAX_FILES_PER_PARTITION)
    size = positive("files_per_partition", files_per_partition)
    groups = [files[start : start + size] for start in range(0, len(files), size)] or [[]]
    frame: dd.DataFrame = dd.from_map(  # type: ignore[no-untyped-call]
        _partition, groups, args=[checked, rows, workforce], meta=_frame([]), label="read-links", enforce_metadata=False
    )
    return frame


class _Listed(NamedTuple):
    filesystem: Any
    path: str
    is_named: bool = False  # by the caller, so that it is an error for being a picture

    def open(self) -> IO[bytes]:
        file: IO[bytes] = self.filesystem.open(self.path, "rb")
        return file

    @property
    def name(self) -> str:
        return str(self.filesystem.unstrip_protocol(self.path)).removeprefix("file://")


def _files(path: str, storage_options: Mapping[str, Any]) -> list[_Listed]:
    """The same that `scan` would read. Only a local folder has git's rules."""
    filesystem, inner = fsspec.url_to_fs(path, **storage_options)
    found = _local(inner) if "file" in _protocols_of(filesystem) else _remote(filesystem, inner)
    if not found:
        raise FileNotFoundError(f"no file matches {path}")
    return [
        _Listed(filesystem, each, is_named) for each, is_named in found if is_named or not is_never_a_document(each)
    ]


def _protocols_of(filesystem: Any) -> Sequence[str]:
    return [filesystem.protocol] if isinstance(filesystem.protocol, str) else list(filesystem.protocol)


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


def _partition(files: Sequence[_Listed], options: Options, rows: dict[str, bool], workforce: Workforce) -> Any:
    """A file system may work only in this process, so files are opened here, and a child that can be killed parses."""
    tasks = (
        Task(file.open, file.name, options, Found.BY_NAME if file.is_named else Found.IN_FOLDER, stays_here=True)
        for file in files
    )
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
