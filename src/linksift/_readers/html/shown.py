"""A parsed page's visible text, and which stretch of it each element covers."""

from collections.abc import Iterable

from selectolax.lexbor import LexborNode

from ..._context import around
from .parsing import unmarked
from .syntax import RAW_TEXT, tag_names

_UNSEEN = frozenset({*RAW_TEXT, "template"})
_INLINE = tag_names(
    "a abbr b bdi bdo big cite code data del dfn em font i ins kbd label mark nobr q s samp small span strike strong "
    "sub sup time tt u var wbr"
)


class ShownText:
    def __init__(self, roots: Iterable[LexborNode]) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._spans: dict[int, tuple[int, int]] = {}
        for root in roots:
            self._walk(root)
        self._text = "".join(self._pieces)

    def around(self, node: LexborNode, length: int = 0) -> str | None:
        """`length` is that of the text which follows `node`, if that is only a mark."""
        start, end = self._spans.get(node.mem_id, (0, 0))
        return around(self._text, start, end + length).text

    def _walk(self, root: LexborNode) -> None:
        pending: list[tuple[LexborNode, int | None]] = [(root, None)]  # with its start, once it has been entered
        while pending:
            node, start = pending.pop()
            if node.is_text_node:
                self._add(unmarked(node.text_content or ""))
                continue
            if start is not None:
                self._spans[node.mem_id] = start, self._length
            if node.is_element_node and node.tag not in _INLINE:
                self._add(" ")
            if start is None:
                pending.append((node, self._length))
                if node.tag not in _UNSEEN:
                    pending += [(child, None) for child in reversed(list(node.iter(include_text=True)))]

    def _add(self, text: str) -> None:
        if text.isspace():  # indentation would crowd the words out
            text = "" if self._pieces and self._pieces[-1] == " " else " "
        if text:
            self._pieces.append(text)
            self._length += len(text)
