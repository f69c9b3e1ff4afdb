"""Why a link or a document needs a look, in words for a reader who has not seen the manual."""

from typing import NamedTuple

from ...._records import Record

_SUSPICIOUS = frozenset({"secret", "text-mismatch", "lookalike-host", "unusual-ip", "refanged", "credentials"})
# Any other scheme that was rejected starts a program, or opens a file.
_EVERYDAY_SCHEMES = ("http:", "https:", "ftp:", "mailto:", "tel:", "sms:", "fax:", "callto:", "geo:", "cid:", "urn:")
_PICTURE_AS_DATA = "data:image/"
_NETWORK_SHARE = "\\\\"


class Cause(NamedTuple):
    title: str
    sentence: str
    weight: str  # `alarm` and `caution` need a look; a `note` does not


def _alarm(title: str, sentence: str) -> Cause:
    return Cause(title, sentence, "alarm")


def _caution(title: str, sentence: str) -> Cause:
    return Cause(title, sentence, "caution")


def _note(title: str, sentence: str) -> Cause:
    return Cause(title, sentence, "note")


CAUSES = {
    "text-mismatch": _alarm("Misleading label", "Its label shows one site, and it leads to another."),
    "lookalike-host": _alarm("Look-alike name", "Its host mixes alphabets, which can imitate a well-known name."),
    "credentials": _alarm("Name before the host", "It has a user name or password, which can disguise its real host."),
    "secret": _alarm("Holds a secret", "It seems to hold a password, a token or a key."),
    "unusual-ip": _alarm("Disguised address", "Its numeric address is written in an unusual form, as if to hide it."),
    "refanged": _alarm("Marked as dangerous", "It was written so that it cannot be clicked, as in a threat report."),
    "not-web": _alarm("Opens a file or program", "It opens a file, a network share or a program, and no web page."),
    "dead": _alarm("Dead", "The server says that the page is gone, or the server's name does not exist."),
    "unverified": _caution("Not verified", "The server gave no clear answer. The link may still work in a browser."),
    "moved": _note("Moved", "The page has a new address for good."),
    "maybe-cut": _caution("Perhaps cut short", "It ends with a line of a PDF or at a space in a cell, and may go on."),
    "invalid": _caution("Not a valid address", "No browser could open it as it is written."),
    "too-long": _caution("Too long", "It is longer than the limit for an address."),
    "no-scheme": _caution("No scheme", "It does not begin with https:// or the like, and none was to be assumed."),
    "scheme": _caution("Another kind of address", "It is not of a kind that was asked for, such as https."),
    "port": _caution("Port not allowed", "It uses a port that the policy does not allow."),
    "private": _caution("Private address", "It leads to this computer or into a private network."),
    "domain": _caution("Domain not allowed", "It leads to a domain that the policy does not allow."),
    "off-site": _caution("On another site", "It leaves the site that the document belongs to."),
    "pattern": _caution("Ruled out by a pattern", "The policy's patterns do not allow it."),
    "extension": _caution("File type not allowed", "It ends in an extension that the policy does not allow."),
    "relative": _note("Relative", "It is only part of an address. Where it leads depends on where the document is."),
    "scheme-assumed": _note("Scheme assumed", "It was written without https:// or the like, so that was added."),
    "joined": _note("Joined", "It was put together from several lines or words."),
    "unwrapped": _note("Unwrapped", "It was taken out of a redirect, such as a mail gateway's."),
    "template": _note("Has a placeholder", "Part of it, such as {id}, is meant to be filled in."),
    "unread": _alarm("Could not be read", "The file gave an error, so some or all of its links are unknown."),
    "no-text": _caution("Scanned pages", "Some pages are pictures. Their links can be found only after OCR."),
    "encrypted": _caution("Encrypted part", "Part of it needs a password or a key, and was not read."),
    "damaged": _caution("Damaged part", "Part of it could not be read, so links may be missing."),
    "cut-off": _caution("Cut off", "The file ends too early, so links may be missing."),
    "over-limit": _caution("Part too large", "Something inside it passes a limit, and was not read."),
    "not-read": _caution("Part not read", "Something in it is of a kind that is not read, or was not asked for."),
    "misnamed": _caution("Not what its name says", "Its content does not fit its name. It may be a failed download."),
    "bad-bytes": _caution("Garbled text", "Some of its characters are invalid, so a link there may be cut."),
    "too-deep": _caution("Nested too deeply", "Part of it nests too deeply to be read as Markdown."),
    "no-match": _caution("Nothing selected", "No part of the page matches the selector that was given."),
    "passed-over": _caution("Passed over", "It is hidden, ignored or excluded, so it was not opened."),
    "not-a-document": _caution("Not a document", "It is a picture or other data, in which no links were looked for."),
    "encoding-guessed": _note("Encoding guessed", "It does not say how its text is encoded, so accents may be wrong."),
    "untrusted-base": _note("Base ignored", "It names an address for its relative links, which was not trusted."),
}


def causes_of(record: Record) -> list[str]:
    """The gravest first."""
    names = {*record["flags"], record["status"], record["reason"], record["state"]}
    if _is_no_web_page(record):
        names = names - {"scheme", "relative"} | {"not-web"}
    return sorted(names & CAUSES.keys(), key=_RANKS.__getitem__)


def is_suspicious(record: Record) -> bool:
    return not _SUSPICIOUS.isdisjoint((*record["flags"], record["reason"])) or _is_no_web_page(record)


def _is_no_web_page(record: Record) -> bool:
    url: str = record["url"]
    if record["reason"] == "scheme":
        return not url.startswith(_EVERYDAY_SCHEMES) and not (
            record["kind"] == "image" and url.startswith(_PICTURE_AS_DATA)
        )
    return record["status"] == "relative" and url.startswith(_NETWORK_SHARE)


_RANKS = {name: rank for rank, name in enumerate(CAUSES)}
