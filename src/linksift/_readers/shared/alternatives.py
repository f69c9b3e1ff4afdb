"""Of the versions that `mc:AlternateContent` offers, a reader takes one (ECMA-376, part 3)."""

from .xml import Element

_NAMESPACE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
ALTERNATIVES = (f"{_NAMESPACE}Choice", f"{_NAMESPACE}Fallback")
_KNOWN_TO_OFFICE = (
    "http://schemas.microsoft.com/",
    "http://schemas.openxmlformats.org/",
    "http://purl.oclc.org/ooxml/",
    "urn:schemas-microsoft-com:",
)


def is_taken(alternative: Element) -> bool:
    """The first whose namespaces Office knows. A fallback requires none."""
    return _is_understood(alternative) and not any(map(_is_understood, alternative.itersiblings(preceding=True)))


def _is_understood(alternative: Element) -> bool:
    prefixes = alternative.get("Requires", "").split()
    return all(alternative.nsmap.get(prefix, "").startswith(_KNOWN_TO_OFFICE) for prefix in prefixes)
