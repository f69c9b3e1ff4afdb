"""Finds the main text of a page."""

from collections.abc import Callable

from selectolax.lexbor import LexborNode

from .ancestry import Matches

Test = Callable[[LexborNode], bool]


def main_text(root: LexborNode, is_in_scope: Test | None) -> Test | None:
    """Whether a node, of any kind, stands in the main text. None for a page that has none."""
    articles = Matches([root], "article")
    return None if articles.is_empty else lambda node: bool(articles.of(node))
