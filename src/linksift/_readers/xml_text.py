"""XML of no known kind, as the scanner should see it: references decoded, and names that look like URLs left out."""

import re

from .._pipeline.document import Document
from .._positions import Splice
from .entities import add_decoded

_EXTENSIONS = ("xml", "svg", "xsd", "xsl", "xslt", "rdf", "opml", "kml", "gpx")
# A `schemaLocation` names a namespace first, and then the file that describes it.
_NAMESPACE = re.compile(r"""(?:xmlns(?::[\w.-]{1,99})?|[nN]amespace|schemaLocation)[ \t]*=[ \t]*["'][^\s"'<>]*""")


def is_xml(document: Document, beginning: str) -> bool:
    media_type = (document.content_type or "").partition(";")[0].strip().lower()
    return document.extension in _EXTENSIONS or beginning.startswith("<?xml") or media_type.endswith(("/xml", "+xml"))


def without_xml_syntax(text: str) -> Splice:
    shown, done = Splice(), 0
    for namespace in _NAMESPACE.finditer(text):
        add_decoded(shown, text, done, namespace.start())
        shown.add(" ", *namespace.span())
        done = namespace.end()
    add_decoded(shown, text, done, len(text))
    return shown
