"""Reads a field's instruction, such as `HYPERLINK "https://example.com/" \\l "top" \\o "A tip"`."""

import re

from ..._options import Options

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


def destination_of(instruction: str, options: Options) -> tuple[str, str]:
    """The address and kind. The address is empty if the field is not wanted, or stays within the document."""
    name = _NAME.match(instruction)
    kind = _KINDS.get(name[1].upper()) if name else None
    if not name or not kind or (kind != "link" and not options.resources):
        return "", "link"
    values = {switch: value_of(argument) for switch, argument in arguments_of(instruction).items()}
    return with_anchor(values.get("", ""), values.get("l")), kind


def arguments_of(instruction: str) -> dict[str, re.Match[str]]:
    """By their switches. The address has none."""
    name = _NAME.match(instruction)
    if not name or name[1].upper() not in _KINDS:
        return {}
    by_switch: dict[str, re.Match[str]] = {}
    switch = ""
    arguments = _ARGUMENT.finditer(instruction, name.end())
    if name[1].upper() == "LINK":
        next(arguments, None)  # the program that owns the file, such as `Excel.Sheet.12`
    for argument in arguments:
        if letters := argument["switch"]:
            switch = letters.lower() if letters.lower() in _SWITCHES_WITH_VALUE or len(letters) > 1 else ""
        else:
            by_switch.setdefault(switch, argument)
            switch = ""
    return by_switch


def value_of(argument: re.Match[str]) -> str:
    return argument["bare"] or re.sub(r'\\([\\"])', r"\1", argument["quoted"])


def with_anchor(address: str, anchor: str | None = None) -> str:
    """Word keeps a URL's fragment apart. An anchor alone is a bookmark, which is no link to report."""
    address = address.strip()
    if not address or address.startswith("#"):
        return ""
    return f"{address.partition('#')[0]}#{anchor}" if anchor else address
