"""What stands between the tags: URLs that are written but not linked, and comments."""

import re
from collections.abc import Iterator

from ..._model import Candidate, Mention
from ..._options import Options
from ..._positions import Locate, Splice
from ..._prose import prose_candidates
from ..shared.entities import add_decoded
from .syntax import RAW_TEXT, TOKEN, end_of_raw_text, value_span

# A URL goes on across these, as in `https://example.com/<wbr>long` or a search hit in bold.
_WITHIN_A_WORD = frozenset({"wbr", "b", "strong", "i", "em", "mark", "u"})


def written_links(source: str, options: Options, locate: Locate, *, is_xhtml: bool = False) -> Iterator[Candidate]:
    return prose_candidates(source, locate, options, shown=_visible_text(source, is_xhtml), escapes=("bare", "markup"))


def comments(source: str, locate: Locate) -> Iterator[Mention]:
    for token, _ in tokens(source):
        if token["comment"]:
            yield Mention(token["comment"], locate(*token.span()))


def tokens(source: str, is_xhtml: bool = False) -> Iterator[tuple[re.Match[str], int]]:
    """Each tag or comment, and where the text after it begins."""
    position = 0
    while token := TOKEN.search(source, position):
        position = token.end()
        name = (token["name"] or "").lower()
        if name in RAW_TEXT and not token["closing"] and not (is_xhtml and token[0].endswith("/>")):
            position = end_of_raw_text(source, position, name)
        yield token, position


def _visible_text(source: str, is_xhtml: bool) -> Splice:
    """The text outside links, scripts and templates, with a line end wherever a tag parts two words."""
    visible, done, in_link, templates = Splice(), 0, False, 0
    for token, resume in tokens(source, is_xhtml):
        if not in_link and not templates:
            add_decoded(visible, source, done, token.start())
        name, done = (token["name"] or "").lower(), resume
        if name.endswith(":") and not in_link and not templates:  # `<https://example.com>` was never meant as a tag
            visible.add(token[0], *token.span())
        elif name not in _WITHIN_A_WORD:
            visible.add("\n", token.start(), resume)
        if name == "a":
            in_link = not token["closing"] and value_span(source, token.end("name"), "href") is not None
        elif name == "template" and (templates or not value_span(source, token.end("name"), "shadowrootmode")):
            templates = max(templates + (-1 if token["closing"] else 1), 0)
    if not in_link and not templates:
        add_decoded(visible, source, done, len(source))
    return visible
