"""Why a link or a document needs a look, in words for a reader who has not seen the manual."""

import re

from ...._records import Record
from ...._warnings import CODES

_SUSPICIOUS = frozenset({"secret", "text-mismatch", "lookalike-host", "unusual-ip", "refanged", "credentials"})
# Any other scheme that was rejected starts a program, or opens a file.
_EVERYDAY_SCHEMES = ("http:", "https:", "ftp:", "mailto:", "tel:", "sms:", "fax:", "callto:", "geo:", "cid:", "urn:")
_SHARE_BUTTONS = ("whatsapp://send", "fb-messenger://share", "viber://forward", "tg://msg")
_PICTURE_AS_DATA = "data:image/"
_NETWORK_SHARE = "\\\\"
# What pages write where a button or a frame needs an address and has none.
_LEADS_NOWHERE = r"""(?xi) about: (?: blank | srcdoc ) (?: [?\#] .* )?
    | javascript: (?: void | return | false | true | null | undefined | %20 | [\s\d();'"/\#] )*+"""

Cause = tuple[str, str, str]


# A title, a sentence and a weight. An `alarm` or a `caution` needs a look; a `note` does not. The gravest come first.
# A `gap` says why something was not checked.
CAUSES: dict[str, Cause] = {
    "text-mismatch": ("Misleading label", "Its label shows one site, and it leads to another.", "alarm"),
    "lookalike-host": ("Look-alike name", "Its host mixes alphabets, which can imitate a well-known name.", "alarm"),
    "credentials": (
        "Name before the host",
        "It has a user name or password, which can disguise its real host.",
        "alarm",
    ),
    "secret": ("Holds a secret", "It seems to hold a password, a token or a key.", "alarm"),
    "unusual-ip": (
        "Disguised address",
        "Its numeric address is written in an unusual form, as if to hide it.",
        "alarm",
    ),
    "refanged": ("Marked as dangerous", "It was written so that it cannot be clicked, as in a threat report.", "alarm"),
    "not-web": ("Opens a file or program", "It opens a file, a network share or a program, and no web page.", "alarm"),
    "script": ("Runs a script", "It runs a script, and opens no web page.", "alarm"),
    "dead": ("Dead", "The server says that the page is gone, or the server's name does not exist.", "alarm"),
    "unverified": ("Not verified", "The server gave no clear answer. The link may still work in a browser.", "caution"),
    "moved": ("Moved", "The page has a new address for good.", "note"),
    "maybe-cut": (
        "Perhaps cut short",
        "It ends with a line of a PDF or at a space in a cell, and may go on.",
        "caution",
    ),
    "invalid": ("Not a valid address", "No browser could open it as it is written.", "caution"),
    "too-long": ("Too long", "It is longer than the limit for an address.", "caution"),
    "no-scheme": ("No scheme", "It does not begin with https:// or the like, and none was to be assumed.", "caution"),
    "scheme": ("Another kind of address", "It is not of a kind that was asked for, such as https.", "caution"),
    "port": ("Port not allowed", "It uses a port that the policy does not allow.", "caution"),
    "private": ("Private address", "It leads to this computer or into a private network.", "caution"),
    "domain": ("Domain not allowed", "It leads to a domain that the policy does not allow.", "caution"),
    "off-site": ("On another site", "It leaves the site that the document belongs to.", "caution"),
    "pattern": ("Ruled out by a pattern", "The policy's patterns do not allow it.", "caution"),
    "extension": ("File type not allowed", "It ends in an extension that the policy does not allow.", "caution"),
    "relative": ("Relative", "It is only part of an address. Where it leads depends on where the document is.", "note"),
    "scheme-assumed": ("Scheme assumed", "It was written without https:// or the like, so that was added.", "note"),
    "joined": ("Joined", "It was put together from several lines or words.", "note"),
    "ocr": ("Read from a picture", "It was read by OCR, so a letter may be wrong.", "note"),
    "qr": ("In a QR code", "It is held by a QR code, so a reader cannot see where it leads.", "note"),
    "unwrapped": ("Unwrapped", "It was taken out of a redirect, such as a mail gateway's.", "note"),
    "template": ("Has a placeholder", "Part of it, such as {id}, is meant to be filled in.", "note"),
    "nowhere": ("Leads nowhere", "It stands in for an address, as in a button that a script handles.", "note"),
    "mention-target": ("Links to the domain", "It leads to a domain that was searched for.", "note"),
    "mention-resource": ("Loads from the domain", "It loads a picture or another part from that domain.", "note"),
    "mention-label": ("Domain in the label", "Its label names that domain, wherever it leads.", "note"),
    "mention-wrapped": ("Domain inside the URL", "It carries that domain in a redirect or a query.", "note"),
    "mention-mailto": ("Mail to the domain", "It is a mail address that names that domain.", "note"),
    "mention-file": ("File on the domain", "It is a file or a network share that names that domain.", "note"),
    "mention-password": ("Login to the domain", "It leads to that domain with a user name or password.", "note"),
    "mention-bare": ("Bare name of the domain", "It names that domain without https:// or the like.", "note"),
    "mention-base": ("Base on the domain", "The document's relative links count from that domain.", "note"),
    "unread": ("Could not be read", "The file gave an error, so some or all of its links are unknown.", "alarm"),
    **{name: (each.title, each.meaning, "caution" if each.may_miss_links else "note") for name, each in CODES.items()},
}


def causes_of(record: Record) -> list[str]:
    """The gravest first."""
    names = {*record["flags"], record["status"], record["reason"], record["state"]}
    if _leads_nowhere(record):
        names = names - {"scheme"} | {"nowhere"}
    elif _is_no_web_page(record):
        names = names - {"scheme", "relative"} | {"script" if record["url"].startswith("javascript:") else "not-web"}
    return sorted(names & CAUSES.keys(), key=_RANKS.__getitem__)


def is_suspicious(record: Record) -> bool:
    return not _SUSPICIOUS.isdisjoint((*record["flags"], record["reason"])) or _is_no_web_page(record)


def _leads_nowhere(record: Record) -> bool:
    return record["reason"] == "scheme" and bool(re.fullmatch(_LEADS_NOWHERE, record["url"]))


def _is_no_web_page(record: Record) -> bool:
    url: str = record["url"]
    if _leads_nowhere(record):
        return False
    if record["reason"] == "scheme":
        return not url.startswith(_EVERYDAY_SCHEMES + _SHARE_BUTTONS) and not (
            record["kind"] == "image" and url.startswith(_PICTURE_AS_DATA)
        )
    return record["status"] == "relative" and url.startswith(_NETWORK_SHARE)


_RANKS = {name: rank for rank, name in enumerate(CAUSES)}
