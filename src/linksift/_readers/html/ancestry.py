"""What a node inherits from the elements around it: whether it is wanted, and its region of the page."""

from collections.abc import Callable
from typing import Generic, TypeVar

from selectolax.lexbor import LexborNode

_T = TypeVar("_T")

_BY_ELEMENT = {**{name: name for name in ("nav", "header", "footer", "aside", "main")}, "article": "main"}
_BY_ROLE = {
    "navigation": "nav",
    "banner": "header",
    "contentinfo": "footer",
    "complementary": "aside",
    "main": "main",
    "article": "main",
}


class Nearest(Generic[_T]):
    """The first answer that `ask` gives for a node or one of its ancestors. No ancestor is asked twice."""

    def __init__(self, roots: list[LexborNode], ask: Callable[[LexborNode], _T | None]) -> None:
        self._ask = ask
        self._hosts = {root.mem_id: root.parent for root in roots[1:]}  # a shadow root's nodes do not lead to these
        self._answers: dict[int, _T | None] = {}

    def of(self, node: LexborNode | None) -> _T | None:
        asked, answer = [], None
        while node is not None and answer is None:
            if node.mem_id in self._answers:
                answer = self._answers[node.mem_id]
                break
            asked.append(node.mem_id)
            answer, node = self._ask(node), self._hosts.get(node.mem_id) or node.parent
        self._answers.update(dict.fromkeys(asked, answer))
        return answer


class Matches(Nearest[bool]):
    """Whether a node is at or inside a match of a selector."""

    def __init__(self, roots: list[LexborNode], selector: str) -> None:
        matches = {node.mem_id for root in roots for node in root.css(selector)}
        self.is_empty = not matches
        super().__init__(roots, lambda node: node.mem_id in matches or None)


def landmark_of(node: LexborNode) -> str | None:
    if not node.is_element_node:
        return None
    roles = (node.attrs.get("role") or "").lower().split()
    return next((_BY_ROLE[role] for role in roles if role in _BY_ROLE), None) or _BY_ELEMENT.get(node.tag or "")
