"""Reads a field's instruction, such as `HYPERLINK "https://example.com/" \\l "top" \\o "A tip"`."""

import re

_KINDS = {
    "HYPERLINK": "link",
    **dict.fromkeys(("INCLUDEPICTURE", "IMPORT"), "image"),
    **dict.fromkeys(("INCLUDETEXT", "INCLUDE", "LINK"), "resource"),
}
_NAME = re.compile(r"\s*([A-Za-z]+)")
_ARGUMENT = re.compile(
    r"""\\(?P<switch>[A-Za-z]++|\*)(?![^\s"])|["“](?P<quoted>(?:[^"”\\]++|\\.?)*+)["”]?|(?P<bare>[^\s"]++)"""
)
_SWITCHES_WITH_VALUE = frozenset("lotc*")  # and all longer ones, which other programs add


def destination_of(instruction: str) -> tuple[str, str] | None:
    """The address and kind, or None for a field that leads nowhere outside the document."""
    name = _NAME.match(instruction)
    kind = _KINDS.get(name[1].upper()) if name else None
    if not name or not kind:
        return None
    values: dict[str, str] = {}
    switch = ""
    arguments = _ARGUMENT.finditer(instruction, name.end())
    if name[1].upper() == "LINK":
        next(arguments, None)  # the program that owns the file, such as `Excel.Sheet.12`
    for argument in arguments:
        if letters := argument["switch"]:
            switch = letters.lower() if letters.lower() in _SWITCHES_WITH_VALUE or len(letters) > 1 else ""
        else:
            values.setdefault(switch, argument["bare"] or re.sub(r'\\([\\"])', r"\1", argument["quoted"]))
            switch = ""
    address = with_anchor(values.get("", ""), values.get("l"))
    return (address, kind) if address else None


def with_anchor(address: str, anchor: str | None) -> str:
    """Word keeps a URL's fragment apart. An anchor alone is a bookmark, which is no link to report."""
    address = address.strip()
    if not address or address.startswith("#"):
        return ""
    return f"{address.partition('#')[0]}#{anchor}" if anchor else address
