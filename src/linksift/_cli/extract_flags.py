"""The flags and the help of `linksift extract`."""

from .. import _defaults
from .._formats.table import BY_NAME, titles
from .arguments import Flags, Parser, add_host_rules, add_online, size, written_size

OUTPUT_FORMATS = ("text", "jsonl", "json", "csv", "html", "tsv")
PASSWORD_VARIABLE = "LINKSIFT_PASSWORD"

_DESCRIPTION = f"""\
List the links in {titles()}.
Nothing is fetched without --online. To audit documentation, see: linksift check --help"""
_EXAMPLES = """\
examples:
  linksift notes.txt page.html report.pdf     one distinct URL a line
  linksift docs/ --locations                  every occurrence, with its place
  curl -s https://example.com | linksift --base-url https://example.com
  linksift inbox/ --unwrap --refang -o links.csv
  linksift drive/ --documents                 which files were read, and which not
  linksift papers/ --online -o report.html    which links have died
  linksift crawl/*.warc.gz --same-site --strip-tracking -f jsonl -j 8

exit status: 0 done, also with no links; 2 a wrong call, or an input could not be read"""


def parser() -> Parser:
    parser = Parser("linksift", "linksift [extract] [options] [PATH ...]", _DESCRIPTION, _EXAMPLES)
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="files, folders or globs; none, or -, is standard input"
    )
    _add_output(Flags(parser, "output"))
    _add_finding(Flags(parser, "what to find"))
    _add_cleaning(Flags(parser, "resolving and cleaning"))
    _add_policy(Flags(parser, "policy"))
    add_online(Flags(parser, "network"))
    _add_input(Flags(parser, "input"))
    _add_limits(Flags(parser, "workers and limits"))
    return parser


def _add_output(flags: Flags) -> None:
    flags.add("-f", "--output-format", choices=OUTPUT_FORMATS, help="default: text, or by the extension of -o")
    flags.add("-o", "--output", metavar="FILE", help="write here; nothing but an earlier output is replaced")
    flags.switch("--locations", "list every occurrence, with its place")
    flags.switch("--hosts", "list distinct hosts instead of URLs")
    flags.switch("--documents", "list files instead of links: whether each was read, and its counts")
    flags.switch("--relative", "also show links that need a base")
    flags.switch("--rejected", "also show links that the policy rejected, with the reason")
    flags.switch("--all", "every link with its status: --relative, --rejected and --unlinked")
    flags.toggle("--redact", "mask passwords and tokens (default: in a report)")
    flags.add("-q", "--quiet", action="store_true", help="no warnings, progress or closing line; errors still show")


def _add_finding(flags: Flags) -> None:
    flags.switch("--bare-domains", "also example.com/x, without a scheme or www.")
    flags.switch("--emails", "also addresses, as mailto:")
    flags.switch("--resources", "also images, scripts, styles, frames, media and linked templates")
    flags.switch("--unlinked", "also URLs only written: in HTML's text, in code, in mail headers")
    flags.switch("--refang", "read hxxps://example[.]com")
    flags.repeatable(
        "--select", "SELECTOR", "of HTML, only the links at or inside a match of this CSS selector", dest="select"
    )
    flags.repeatable("--skip", "SELECTOR", "of HTML, no links at or inside a match", dest="skip")
    flags.toggle("--context", "also the text around each link, and its HTML element (default: in a report)")
    flags.toggle("--join-lines", "join URLs that a PDF's layout or a mailer wrapped (default: yes)")
    flags.toggle("--members", "read attachments, embedded files and archives' entries (default: yes)")


def _add_cleaning(flags: Flags) -> None:
    flags.value("--base-url", "URL", "the address of the document")
    flags.value("--root-url", "URL", "the address of the folder given; each file's base follows from it")
    flags.switch("--trust-document-base", "obey a <base> on any site, as a browser does")
    flags.value("--assume-scheme", "SCHEME", f"for www. links and bare domains (default: {_defaults.ASSUMED_SCHEME})")
    flags.add(
        "--no-assume-scheme",
        dest="assume_scheme",
        action="store_const",
        const=None,
        help="reject them instead",
    )
    flags.switch("--unwrap", "replace Safe Links, URL Defense and other redirects by their target")
    flags.switch("--strip-tracking", "remove utm_*, fbclid and the like")
    flags.repeatable("--strip-param", "NAME", "remove this query parameter")
    flags.switch("--strip-query", "remove the whole query")
    flags.switch("--strip-fragment", "remove the fragment")


def _add_policy(flags: Flags) -> None:
    flags.repeatable("--scheme", "SCHEME", "accept only this scheme, instead of http and https")
    add_host_rules(flags)
    flags.repeatable("--deny-extension", "EXTENSION", "reject paths that end so, such as pdf or tar.gz")
    flags.switch("--allow-credentials", "accept URLs with a user name or password")
    flags.switch("--same-site", "accept only the registrable domain of the base")


def _add_input(flags: Flags) -> None:
    flags.value("--input-format", "FORMAT", f"one of {', '.join(BY_NAME)} (default: sniffed)", dest="format")
    flags.value("--content-type", "TYPE", "an HTTP header's value, to guide sniffing and decoding")
    flags.value("--encoding", "NAME", "default: detected")
    flags.value("--source", "NAME", "what to call the input; its extension guides sniffing")
    flags.value("--password", "PASSWORD", f"for PDF and ZIP; or set {PASSWORD_VARIABLE}, which other users cannot see")
    flags.repeatable("--exclude", "PATTERN", "leave out paths, written as in .gitignore", dest="exclude")
    flags.switch("--no-ignore", "also read what git ignores")
    flags.switch("--hidden", "also read hidden files and folders")


def _add_limits(flags: Flags) -> None:
    flags.add("-j", "--jobs", metavar="N", type=int, help="worker processes (default: one per core)")
    flags.value("--timeout", "SECONDS", f"for one document (default: {_defaults.TIMEOUT:g})", type=float)
    for flag, help, default in (
        ("--max-memory", "for one document", _defaults.MAX_MEMORY),
        ("--max-bytes", "of a document held whole", _defaults.MAX_BYTES),
        ("--max-unpacked-bytes", "of what a document unpacks to", _defaults.MAX_UNPACKED_BYTES),
    ):
        flags.value(flag, "SIZE", f"{help} (default: {written_size(default)})", type=size)
    for flag, help, default in (
        ("--max-url-length", "longer ones are rejected", _defaults.MAX_URL_LENGTH),
        ("--max-links", "in one document", _defaults.MAX_LINKS),
        ("--max-depth", "of HTML and RTF nesting", _defaults.MAX_DEPTH),
        ("--max-members", "in one archive or message", _defaults.MAX_MEMBERS),
        ("--max-nesting", "of files inside files", _defaults.MAX_NESTING),
    ):
        flags.value(flag, "N", f"{help} (default: {default})", type=int)
