"""A file in, and out comes who wrote it, as far as its content shows. `-o` replaces only what linksift wrote."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice

from .._audit.rules import RULES
from .._patterns import lazily_compiled
from .._records import FIELD_NAMES, SUMMARY_NAMES
from .._urls.parsing import canonical_host, parse

_HEAD = 4096  # characters
_MAX_LINE = 2**20  # characters; a file without line ends is not held whole
_FIRST_RELEASE_COLUMNS = 20

_BEGINNING = lazily_compiled(
    r"""  <!doctype[ ]html>\n (?: <[^\n]*>\n ){2,12}? <title>linksift[ ]report</title>
        | (?: \[\n[ ]{2} )? \{"source":[ ] [^\n]*? ,[ ]"format":[ ] (?: null | "\w+" ) ,[ ]"status":[ ]"
        | \[\n[ ]{2} \{"source":[ ] [^\n]*? ,[ ]"line":[ ] [^\n]*? ,[ ]"rule":[ ]" [\w-]+ ",[ ]"severity":
        | \{\n [ ]{2}"\$schema": [^\]]*? "driver":[ ]\{\s+"name":[ ]"linksift"
        | \[\]\n\Z""",
    re.VERBOSE,
)
_REPORTED_LINE = lazily_compiled(
    rf"""  (?: .* [^\d\s] : \d+ : \d+                        # a place in a text, but no time of day in a log
             | .* \. \w+ (?: !/ [^:]+ )? : [^\s/] .*         # or in another kind of document
           ) :[ ] [a-z][a-z\d+.-]* : \S .*
         | .+ [ ] \( (?: relative | rejected | alive | moved | dead | unverified | skipped | left ) (?: :[ ] .* )? \)
           (?: [ ]“ .* )?
         | .+ :[ ] \S* // .+ [ ]->[ ] \S* // .+                    # replace
         | .+ :[ ] (?: (?:partly-)? read ,[ ] [\d,]+ [ ]link | (?: unread | skipped ) [ ]\( ) .*   # --documents
         | .+ :[ ] (?: {"|".join(RULES)} ) :[ ] .*
         | :: (?: error | warning ) [ ] file= .* ,title= .*""",
    re.VERBOSE,
)


class Author(Enum):
    LINKSIFT = auto()  # or nobody: the file is empty
    ANYONE = auto()  # a bare list of URLs or hosts, which people keep by hand too
    SOMEONE_ELSE = auto()


def author_of(path: str) -> Author:
    with open(path, encoding="utf-8", errors="replace", newline="") as file:
        head = file.read(_HEAD)
    if _BEGINNING.match(head) or _has_own_columns(head):
        return Author.LINKSIFT
    author = Author.LINKSIFT
    for line in lines_of(path):
        if _is_url_or_host(line):
            author = Author.ANYONE
        elif not _REPORTED_LINE.fullmatch(line[:_HEAD]):
            return Author.SOMEONE_ELSE
    return author


def lines_of(path: str) -> Iterator[str]:
    with open(path, encoding="utf-8", errors="surrogateescape", newline="\n") as file:
        while line := file.readline(_MAX_LINE):
            yield line.removesuffix("\n")


def _has_own_columns(head: str) -> bool:
    """An earlier release had fewer. A sheet to which someone has added a column is theirs."""
    names = tuple(re.split("[,\t]", head.removeprefix("\ufeff").partition("\r\n")[0]))
    return names in (SUMMARY_NAMES, tuple(islice(FIELD_NAMES, max(len(names), _FIRST_RELEASE_COLUMNS))))


def _is_url_or_host(line: str) -> bool:
    """Just as linksift writes them, so `https://example.com` without its slash was typed."""
    is_host = re.fullmatch(r"[\w.:\[\]-]+", line) and canonical_host(line) == line.rstrip(".")
    return bool(is_host) or (" " not in line and parse(line) == line)
