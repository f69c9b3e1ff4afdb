"""The one table of warning codes. The summaries and the report read it, and a test holds the manual to it."""

from typing import NamedTuple


class Code(NamedTuple):
    title: str
    meaning: str  # "it" is the file
    may_miss_links: bool = True


CODES = {
    "no-text": Code("Scanned pages", "Some pages are pictures. Their links can be found only with --ocr."),
    "encrypted": Code("Encrypted part", "Part of it needs a password or a key, and was not read."),
    "damaged": Code("Damaged part", "Part of it could not be read, so links may be missing."),
    "cut-off": Code("Cut off", "The file ends too early, so links may be missing."),
    "over-limit": Code("Part too large", "Something inside it passes a limit, and was not read."),
    "not-read": Code("Part not read", "Something in it is of a kind that is not read, or was not asked for."),
    "misnamed": Code("Not what its name says", "Its content does not fit its name. It may be a failed download."),
    "bad-bytes": Code("Garbled text", "Some of its characters are invalid, so a link there may be cut."),
    "too-deep": Code("Nested too deeply", "Part of it nests too deeply to be read as Markdown."),
    "no-match": Code("Nothing selected", "No part of the page matches the selector that was given."),
    "no-article": Code("No main text", "The page has no main text, so it has no article's links.", False),
    "passed-over": Code("Passed over", "It is hidden, ignored or excluded, so it was not opened."),
    "not-a-document": Code("Not a document", "It is a picture or other data, in which no links were looked for."),
    "encoding-guessed": Code("Encoding guessed", "It does not name its encoding, so accents may be wrong.", False),
    "untrusted-base": Code("Base ignored", "The base that it gives its relative links was not trusted.", False),
    # Only `check` gives these.
    "bad-comment": Code("Unknown comment", "A comment to linksift names an unknown command or rule.", False),
    "bad-configuration": Code("Configuration not read", "The generator's configuration could not be read in full."),
    "unused-setting": Code("Setting not used", "A setting is given twice, or where it is not read.", False),
    "stale-baseline": Code("Stale baseline", "Some findings in the baseline no longer occur.", False),
}
