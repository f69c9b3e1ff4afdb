"""Takes back the HTML that Outlook wrapped in RTF (MS-OXRTFEX)."""

from collections.abc import Iterable

from .tokens import CLOSE, OPEN, TEXT, Token

_NO_TEXT = frozenset({"*", "fonttbl", "colortbl", "stylesheet", "info", "pict"})


def wrapped_html(tokens: Iterable[Token]) -> str:
    """Tags stand in `\\htmltag` groups. Text between `\\htmlrtf` and `\\htmlrtf0` is only for RTF readers."""
    pieces: list[str] = []
    outer: list[tuple[bool, bool]] = []
    is_skipped = is_only_rtf = False
    for name, number, text in tokens:
        if name == OPEN:
            outer.append((is_skipped, is_only_rtf))
        elif name == CLOSE:
            is_skipped, is_only_rtf = outer.pop()
        elif name == "htmltag":
            is_skipped = is_only_rtf = False
        elif name == "htmlrtf":
            is_only_rtf = number != 0
        elif name in _NO_TEXT:
            is_skipped = True
        elif name in (TEXT, "par") and not is_skipped and not is_only_rtf:
            pieces.append(text if name == TEXT else "\n")
    return "".join(pieces)
