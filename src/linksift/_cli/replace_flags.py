"""The flags and the help of `linksift replace`."""

from .._declarations import Topic
from .._options import Limits
from .._validation import path, string
from .arguments import Parser, output_format
from .extract_flags import FLAGS, OUTPUT_FORMATS

_DESCRIPTION = """\
Move links from an old host or address to a new one: in text, HTML, Markdown, reStructuredText,
notebooks, Word, Excel, PowerPoint, OpenDocument and PDF. Whatever still names the old value is
listed as left, with the cause. No file changes without --write."""
_EXAMPLES = """\
examples:
  linksift replace drive/ --from old.example.com --to new.example.org    list what would change
  linksift replace drive/ --map moves.csv --write -o changes.csv         change the files
  linksift replace drive/ --map moves.csv --into changed/                write changed copies instead

exit status: 0 nothing is left; 1 something is; 2 a wrong call, or a file could not be read or written"""

_MOVING = Topic.MOVING
_AS_IN_EXTRACT = "output redact quiet ocr qr format encoding password exclude no_ignore hidden jobs timeout max_memory"
_FLAGS = {
    "old": _MOVING.several("OLD", string, "a host, also with www., or the beginning of a URL", flags="--from"),
    "new": _MOVING.several("NEW", string, "what takes its place; the rest of each URL is kept", flags="--to"),
    "map": _MOVING.one("FILE", path, "old and new values in two columns, as a spreadsheet saves them"),
    "write": _MOVING.switch("change the files"),
    "into": _MOVING.one("FOLDER", path, "write changed copies there, and overwrite nothing"),
    "output_format": output_format(OUTPUT_FORMATS),
} | {name: FLAGS[name] for name in (*_AS_IN_EXTRACT.split(), *Limits._declarations)}


def parser() -> Parser:
    usage = "linksift replace (--from OLD --to NEW | --map FILE) [--write | --into FOLDER] [options] PATH ..."
    texts = {"usage": usage, "description": _DESCRIPTION, "epilog": _EXAMPLES}
    return Parser(_FLAGS, "files, folders or globs", prog="linksift replace", **texts)
