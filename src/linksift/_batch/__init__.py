"""Many documents in one call: folders, globs and crawl archives, on worker processes if asked."""

from collections.abc import Iterable, Iterator
from typing import Unpack

from .._input.walking import Paths, Walker, path_list
from .._options import ExtractOptions, Options
from .._results import Result
from .._validation import instance, positive, seconds, strings
from .running import Batch
from .tasks import results_of
from .workforce import Workforce


def scan(
    paths: Paths,
    *,
    root_url: str | None = None,
    exclude: Iterable[str] = (),
    no_ignore: bool = False,
    jobs: int = 1,
    timeout: float | None = None,
    max_memory: int | None = None,
    skipped: bool = False,
    hidden: bool = False,
    **options: Unpack[ExtractOptions],
) -> Iterator[Result]:
    """Yield a result per document in files, folders and globs. One that cannot be read has `error` set.

    `root_url` is the address of the folder given, from which each file's base follows. `exclude`
    takes patterns as in `.gitignore`; `no_ignore` disregards git's rules, and `hidden` reads hidden
    files and folders. More than one job, a `timeout` in seconds or a `max_memory` in bytes, each per
    document, moves the work to processes. Each member of a ZIP or a mailbox is a document. `skipped`
    adds a result for each file that is passed over, such as a picture or a hidden one.
    See `extract` for the other options.
    """
    if "source" in options:
        raise TypeError("scan names each document after its path, so it takes no source")
    walker = Walker(
        strings("exclude", exclude),
        no_ignore=instance("no_ignore", no_ignore, bool),
        hidden=instance("hidden", hidden, bool),
    )
    workforce = Workforce(
        positive("jobs", jobs),
        None if timeout is None else seconds("timeout", timeout),
        None if max_memory is None else positive("max_memory", max_memory),
    )
    batch = Batch(path_list(paths), walker, Options(options), root_url)
    return results_of(
        batch.outcomes(workforce if workforce != Workforce() else None), skipped=instance("skipped", skipped, bool)
    )
