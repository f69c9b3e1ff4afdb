"""A shortcut to a web page gives its one target: Windows' `.url`, and Apple's `.webloc` as XML or binary."""

import plistlib
import re
from html import unescape

from .._input.decoding import decode
from .._input.document import Document
from .._model import Candidate, Location, Reading
from .._options import Options
from .._positions import Locator
from . import text as plain_text
from .shared.parts import as_damage

_SECTION = r"""(?imx) ^\[{}\] [ \t]*+
    (?: [\r\n]++ (?!\[) [^\r\n]*+ )*?      # the section's other lines
    [\r\n]++ URL [ \t]*+ = [ \t]*+ ( [^\r\n]*\S )"""
_TARGET = re.compile(_SECTION.format("InternetShortcut"))
_UNICODE_TARGET = re.compile(_SECTION.format(r"InternetShortcut\.W"))  # in UTF-7, where the code page lacks a letter
_PLIST_TARGET = re.compile(r"<key>URL</key>\s*<string>([^<]+)</string>")


def read(document: Document, options: Options) -> Reading:
    if not isinstance(document.content, str) and document.input.head.startswith(b"bplist"):
        return _read_binary(document)
    text, encoding, warnings = decode(document)
    if found := _TARGET.search(text):
        in_unicode = _UNICODE_TARGET.search(text)
        reference = in_unicode[1].encode().decode("utf-7", "replace") if in_unicode else found[1]
        escapes = ("line",)
    elif found := _PLIST_TARGET.search(text):
        reference, escapes = unescape(found[1]), ("markup",)
    else:
        return plain_text.read(document, options)
    location = Locator(text, document.source).locate(*found.span(1))
    return Reading([Candidate(found[1], reference, location, escapes=escapes)], warnings, encoding)


def _read_binary(document: Document) -> Reading:
    with as_damage("the shortcut"):
        match plistlib.load(document.input.whole()):
            case {"URL": str(target)}:
                return Reading([Candidate(target, target, Location(document.source))])
        raise ValueError("it has no address")
