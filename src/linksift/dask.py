"""Links as a lazy Dask DataFrame, for more documents than one machine should read."""

from collections.abc import Mapping, Sequence
from typing import IO, Any, NamedTuple, Unpack

from ._batch.tasks import Found, Task, results_of, run_here
from ._batch.walking import Paths, path_list
from ._options import ExtractOptions, Options
from ._pipeline.sniffing import crawl_by_name, is_archive_by_name
from ._records import FIELDS, Record
from ._urls.parsing import without_surrogates
from ._validation import instance, positive

try:
    import dask.dataframe as dd
    import fsspec
    import pandas
    import pyarrow
except ImportError as error:
    raise ImportError('linksift.dask needs the dask extra: in linksift\'s folder, run pip install ".[dask]"') from error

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
    **options: Unpack[ExtractOptions],
) -> dd.DataFrame:
    """The `records()` of every document under fsspec paths, folders or globs, with a fixed schema.

    Only the listing happens here; workers open the files. One that cannot be read is an `error` row.
    """
    if "source" in options:
        raise TypeError("read_links names each document after its path, so it takes no source")
    checked = Options(options)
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
    groups = [files[start : start + size] for start in range(0, len(files), size)]
    frame: dd.DataFrame = dd.from_map(  # type: ignore[no-untyped-call]
        _partition, groups, args=[checked, rows], meta=_frame([]), label="read-links", enforce_metadata=False
    )
    return frame


class _Listed(NamedTuple):
    filesystem: Any
    path: str

    def open(self) -> IO[bytes]:
        file: IO[bytes] = self.filesystem.open(self.path, "rb")
        return file

    @property
    def name(self) -> str:
        return str(self.filesystem.unstrip_protocol(self.path)).removeprefix("file://")


def _files(path: str, storage_options: Mapping[str, Any]) -> list[_Listed]:
    filesystem, inner = fsspec.url_to_fs(path, **storage_options)
    if fsspec.core.has_magic(inner) and not filesystem.exists(inner):
        paths = [each for each, about in filesystem.glob(inner, detail=True).items() if about["type"] != "directory"]
    else:
        # As in `scan`, a folder's hidden files are left out.
        paths = [each for each in filesystem.find(inner) if "/." not in each.removeprefix(inner.rstrip("/"))]
    if not paths:
        raise FileNotFoundError(f"no file matches {path}")
    return [_Listed(filesystem, each) for each in sorted(paths)]


def _partition(files: Sequence[_Listed], options: Options, rows: dict[str, bool]) -> Any:
    tasks = (Task(file.open, file.name, options, Found.IN_FOLDER) for file in files)
    return _frame([record for result in results_of(run_here(tasks)) for record in result.records(**rows)])


def _frame(records: list[Record]) -> Any:
    for record in records:  # Arrow's strings are strict UTF-8, which an odd file name is not
        record.update(
            {key: without_surrogates(record[key]) for key in ("source", "message", "part", "sheet") if record[key]}
        )
    table = pyarrow.Table.from_pylist(records, schema=_SCHEMA)
    return table.to_pandas(types_mapper=pandas.ArrowDtype)
