"""XML of no known kind, as the scanner should see it: references decoded, and names that look like URLs left out."""

from ..._input.document import Document
from ..._patterns import lazily_compiled
from ..._positions import Splice

_EXTENSIONS = ("xml", "svg", "xsd", "xsl", "xslt", "rdf", "opml", "kml", "gpx")
# A `schemaLocation` names a namespace first, and then the file that describes it.
_NAMESPACE = lazily_compiled(r"""(?:xmlns(?::[\w.-]{1,99})?|[nN]amespace|schemaLocation)[ \t]*=[ \t]*["'][^\s"'<>]*""")


def is_xml(document: Document, beginning: str) -> bool:
    if document.content_type and document.content_type.partition(";")[0].strip().lower().endswith(("/xml", "+xml")):
        return True
    return document.extension in _EXTENSIONS or beginning.startswith("<?xml")


def without_xml_syntax(text: str) -> Splice:
    from .entities import add_decoded  # its table is slow to load, and most text is no XML

    shown, done = Splice(), 0
    for namespace in _NAMESPACE.finditer(text):
        add_decoded(shown, text, done, namespace.start())
        shown.add(" ", *namespace.span())
        done = namespace.end()
    add_decoded(shown, text, done, len(text))
    return shown
