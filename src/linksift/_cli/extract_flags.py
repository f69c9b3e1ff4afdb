"""The flags and the help of `linksift extract`."""

from functools import partial
from textwrap import fill

from .._declarations import Topic, flattened
from .._defaults import MAX_MEMORY, TIMEOUT
from .._formats.table import BY_NAME, titles
from .._online.manners import ONLINE, REACH_PRIVATE
from .._options import CLEANING, INPUT, LIMITS, Options
from .._urls.parsing import base_address
from .._validation import choice, path, positive, seconds, string
from .arguments import ASKING, NO_CACHE, Parser, output_format

# Each with its module in `formats`, which has a function `write_NAME`.
OUTPUT_FORMATS = {"text": "text", "jsonl": "json", "json": "json", "csv": "csv", "html": "html", "tsv": "csv"}
PASSWORD_VARIABLE = "LINKSIFT_PASSWORD"

_DESCRIPTION = f"""\
{fill(f"List the links in {titles()}.", 100)}
Nothing is fetched without --online. To check documentation, see: linksift check --help
To move links to a new domain, see: linksift replace --help"""
_EXAMPLES = """\
examples:
  linksift notes.txt page.html report.pdf     one distinct URL a line
  linksift docs/ --locations                  every occurrence, with its place
  curl -s https://example.com | linksift --base-url https://example.com
  linksift inbox/ --unwrap --refang -o links.csv
  linksift drive/ --documents                 which files were read, and which not
  linksift drive/ --mentions old.example.com  every place that names a domain
  linksift papers/ --online -o report.html    which links have died
  linksift crawl/*.warc.gz --same-site --strip-tracking -f jsonl -j 8

exit status: 0 done, also with no links; 2 a wrong call, or an input could not be read"""


_OUTPUT = Topic.OUTPUT
FLAGS = flattened(Options) | {
    # What the command says otherwise than Python.
    "format": INPUT.one(
        "FORMAT", partial(choice, allowed=BY_NAME), f"{', '.join(BY_NAME)} (default: detected)", flags="--input-format"
    ),
    "password": INPUT.one("PASSWORD", string, f"for PDF and ZIP; or set {PASSWORD_VARIABLE}, which others cannot see"),
    # What only the command has.
    "output_format": output_format(OUTPUT_FORMATS),
    "output": _OUTPUT.one("FILE", path, "write here; only an earlier output is replaced", flags="-o --output"),
    "locations": _OUTPUT.switch("list every occurrence, with its place"),
    "hosts": _OUTPUT.switch("list distinct hosts instead of URLs"),
    "documents": _OUTPUT.switch("list files instead of links: whether each was read, and its counts"),
    "relative": _OUTPUT.switch("also show links that need a base"),
    "rejected": _OUTPUT.switch("also show links that the policy rejected, with the reason"),
    "all": _OUTPUT.switch("every link with its status: --relative, --rejected and --unlinked"),
    "redact": _OUTPUT.toggle("mask passwords and tokens (default: in a report)"),
    "quiet": _OUTPUT.switch("no warnings, progress or closing line; errors still show", flags="-q --quiet"),
    "root_url": CLEANING.one("URL", base_address, "the address of the folder given; each file's base follows from it"),
    "online": ONLINE,
    "reach_private": REACH_PRIVATE,
    **ASKING,
    "no_cache": NO_CACHE,
    "exclude": INPUT.several("PATTERN", string, "leave out paths, written as in .gitignore"),
    "no_ignore": INPUT.switch("also read what git ignores"),
    "hidden": INPUT.switch("also read hidden files and folders"),
    "jobs": LIMITS.one("N", positive, "worker processes (default: one per core)", flags="-j --jobs"),
    "timeout": LIMITS.one("SECONDS", seconds, "for one document", TIMEOUT),
    "max_memory": LIMITS.one("SIZE", positive, "for one document", MAX_MEMORY),
}


def parser() -> Parser:
    paths, usage = "files, folders or globs; none, or -, is standard input", "linksift [extract] [options] [PATH ...]"
    parser = Parser(FLAGS, paths, prog="linksift", usage=usage, description=_DESCRIPTION, epilog=_EXAMPLES)
    parser.groups[CLEANING].add_argument(
        "--no-assume-scheme", dest="assume_scheme", action="store_const", help="reject www. links and bare domains"
    )
    return parser
