"""`linksift extract`: documents in, links out, and a word on standard error for all that was left out."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from typing import Any

from .. import _defaults
from .._batch.running import Batch, Pipe
from .._batch.tasks import Outcome
from .._batch.workforce import Workforce, automatic_jobs
from .._input.walking import LeftOut, Walker
from .._options import Options
from .._results import Result
from .arguments import Parser
from .extract_flags import PASSWORD_VARIABLE
from .formats import Selection, format_by_extension, write
from .output import Output
from .progress import with_progress
from .terminal import DONE, TROUBLE, complain, counted, say, until_reader_leaves

_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".parquet", ".pdf", ".docx")
_MANY_FILES = 4
_FLAGS_TO_READ = {LeftOut.HIDDEN: "--hidden", LeftOut.IGNORED: "--no-ignore"}
_STANDARD_INPUT = Pipe("<stdin>", lambda: open(sys.stdin.fileno(), "rb", closefd=False))  # noqa: SIM115


def run(given: dict[str, Any], parser: Parser) -> int:
    if "all" in given:
        given = given | {"relative": True, "rejected": True, "unlinked": True}
    paths, quiet = given.get("paths") or ["-"], "quiet" in given
    format = given.get("output_format") or format_by_extension(given.get("output"))
    # A bare list of URLs may have been typed by hand, so the cache remembers those that linksift wrote.
    output = Output(given.get("output"), uses_cache=format == "text" and "no_cache" not in given)
    selection, lists_all = _selection(given, format, parser), "documents" in given or format == "html"
    try:
        _refuse_contradictions(given, paths, format, output)
        walker = Walker(given.get("exclude", ()), no_ignore="no_ignore" in given, hidden="hidden" in given)
        inputs = [_STANDARD_INPUT if path == "-" else path for path in paths]
        options = Options._from({"context": format == "html", "password": os.environ.get(PASSWORD_VARIABLE)} | given)
        batch = Batch(inputs, walker, options, given.get("root_url"), in_blocks=True)
        workforce, ask = _workforce(given, batch), None
        if "online" in given:
            from .online import Asker

            ask = Asker(options.policy, given)
    except (ImportError, TypeError, ValueError) as error:
        parser.error(str(error))
    output.refuse_to_destroy(
        lambda: any(output.is_same_file(entry.path) for entry in batch.entries()),
        has_any_lines=format == "text" and selection.relative,
    )
    if "paths" not in given and not quiet and sys.stdin and sys.stdin.isatty():
        say("reading standard input; end it with Ctrl-D, or see linksift --help")
    tally = _Tally(quiet, selection, lists_all, options.mentions)
    shows_progress = not quiet and "-" not in paths and sys.stderr.isatty()
    with until_reader_leaves(sys.stdout):
        with (
            output.opened() as stream,
            ExitStack() as bar,
            closing(batch.outcomes(workforce, output.files())) as outcomes,
        ):
            followed = with_progress(outcomes, batch, bar) if shows_progress else outcomes
            results: Iterable[Result] = tally.watch(followed, flush=stream.flush)
            if ask:
                results = list(results)
                bar.close()
                selection = selection._replace(status_of=ask.about(results))
                tally.online = ask.summary()
            write(format, results, stream, selection)
            if tally.unread and not tally.has_opened:
                output.keep_earlier()
        tally.close()
    return TROUBLE if tally.unread else DONE


def _selection(given: dict[str, Any], format: str, parser: Parser) -> Selection:
    selection = Selection(**{name: given[name] for name in Selection._fields if name in given})
    if "mentions" in given:
        selection = selection._replace(relative=True, rejected=True, locations=not selection.hosts)
    if format == "html":  # a report that left links out could give a false all-clear
        redact = given.get("redact", True)  # it is made to be passed on
        return selection._replace(relative=True, rejected=True, redact=redact, command=parser.command_line())
    is_by_place = given.get("context", False) and not selection.hosts  # each occurrence has its own context
    return selection._replace(locations=selection.locations or is_by_place)


def _refuse_contradictions(given: dict[str, Any], paths: list[str], format: str, output: Output) -> None:
    if "hosts" in given and (format != "text" or given.keys() & {"locations", "relative", "rejected"}):
        raise ValueError("--hosts is a plain list; it goes with no other output format or selection")
    if "documents" in given and given.keys() & {"hosts", "locations", "relative", "rejected"}:
        raise ValueError("--documents lists files instead of links; it goes with no selection of links")
    if "online" in given and given.keys() & {"hosts", "documents"}:
        raise ValueError("--online tells of each link; it goes with neither --hosts nor --documents")
    if "base_url" in given and "root_url" in given:
        raise ValueError("give --base-url for one address, or --root-url for a folder's, not both")
    if "source" in given and (len(paths) > 1 or os.path.isdir(paths[0])):
        raise ValueError("--source names one input, not several")
    refuse_unknown_output(given, output)
    if any(path.startswith(("http://", "https://")) for path in paths):
        raise ValueError(
            "linksift reads no document from the web; download the page, or pipe it in and give --base-url"
        )
    # Among other paths an earlier output is passed over, since a shell's `*.txt` names it on the second run.
    if all(map(output.is_same_file, paths)) or ("-" in paths and output.is_same_file(0)):
        raise ValueError(f"{output.path} is both an input and the output; choose another file for -o")


def refuse_unknown_output(given: dict[str, Any], output: Output) -> None:
    if "output_format" not in given and (output.path or "").lower().endswith(_NOT_WRITTEN):
        raise ValueError("-o writes .txt, .jsonl, .json, .csv, .tsv or .html; a spreadsheet opens .csv")


def _workforce(given: dict[str, Any], batch: Batch) -> Workforce | None:
    """Workers hold each document to its limits. A few plain texts need none: they take linear time and memory."""
    if not given.keys() & {"timeout", "max_memory"} and batch.is_plain_text(_MANY_FILES):
        return None
    timeout, max_memory = given.get("timeout", _defaults.TIMEOUT), given.get("max_memory", _defaults.MAX_MEMORY)
    return Workforce(given.get("jobs", automatic_jobs(for_ocr="ocr" in given)), timeout, max_memory)


class _Tally:
    """Reports errors and warnings as they pass, and counts the rest for the closing line."""

    def __init__(self, quiet: bool, selection: Selection, lists_all: bool, domains: frozenset[str]) -> None:
        self._domains, self._mentions = domains, 0
        self._quiet, self._selection, self._lists_all = quiet, selection, lists_all
        self.unread = self._passed_over = self._relative = self._rejected = 0
        self._left_out: Counter[tuple[LeftOut, bool]] = Counter()  # by reason, and whether it is a folder
        self._has_seen_file = self.has_opened = False
        self.online: str | None = None  # what came of asking

    def watch(self, outcomes: Iterable[Outcome], flush: Callable[[], None]) -> Iterator[Result]:
        for outcome in outcomes:
            if isinstance(outcome, Result):
                self._note(outcome)
                yield outcome
                flush()  # whoever follows a log wants its links now
                continue
            if outcome.entry and outcome.entry.left_out:
                self._left_out[outcome.entry.left_out, outcome.entry.is_folder] += 1
            else:
                self._has_seen_file = True
                self._passed_over += 1
            if self._lists_all:
                yield outcome.as_result()

    def _note(self, result: Result) -> None:
        self._has_seen_file = True
        self.has_opened = self.has_opened or not isinstance(result.error, OSError)
        self._mentions += len(result._found)
        self._relative += len(result.relative)
        self._rejected += len(result.rejected)
        if result.error:
            self.unread += 1
            complain(result.error)
        if not self._quiet:
            for notice in result.warnings:
                say(f"warning: {notice}")

    def close(self) -> None:
        selection = self._selection
        if selection.documents and self._has_seen_file:
            return  # the rows already say what was left out
        parts = [] if self._has_seen_file else ["no file to read"]
        if self._domains:
            parts.append(f"{counted(self._mentions, 'mention')} of {' or '.join(sorted(self._domains))}")
        if self.online:
            parts.append(self.online)
        if self._relative and not selection.relative:
            hint = "--relative shows them, --base-url resolves them"
            parts.append(f"{counted(self._relative, 'relative link')} left out ({hint})")
        if self._rejected and not selection.rejected:
            parts.append(f"{counted(self._rejected, 'rejected link')} left out (--rejected shows why)")
        if self._passed_over:
            parts.append(f"{counted(self._passed_over, 'non-document')} passed over")
        parts += count_left_out(self._left_out)
        if parts and not self._quiet:
            say("; ".join(parts))


def count_left_out(left_out: Counter[tuple[LeftOut, bool]]) -> Iterator[str]:
    """`2 hidden folders and 1 hidden file left out (see --hidden)`, for each reason."""
    for reason in LeftOut:
        word, flag = reason.value[0], _FLAGS_TO_READ.get(reason)
        kinds = {"folder": left_out[reason, True], "file": left_out[reason, False]}
        if counts := " and ".join(counted(count, f"{word} {kind}") for kind, count in kinds.items() if count):
            yield f"{counts} left out (see {flag})" if flag else f"{counts} left out"
