"""Finds the main text of a page. A tree goes in; a test of its nodes comes out.

The page is cut into blocks. Prose counts for a block and for those around it, and links outside prose count against
them. The block with the best balance is the main text, less the furniture and the lists of links within it.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from selectolax.lexbor import LexborNode

from .ancestry import Nearest

Test = Callable[[LexborNode], bool]

# Lengths are in bytes of UTF-8, so a Chinese character, which says more than a letter, counts as three.
_SENTENCE = 50
_SUMMARY = 300  # the most prose that a teaser has
_ARTICLE = 200  # the least prose of a main text, unless the page declares it
_DECAY = 0.9  # a wider block must add prose to win
_DOUBT = 0.4  # in furniture prose counts for less, but not for nothing, since a name can mislead

_BODY = "[itemprop~=articleBody], .entry-content, .post-content, .article-body"
_MAIN = "main, [role=main]"
_TEXTLESS = {"head", "script", "style", "noscript", "template", "svg", "iframe", "select", "textarea", "button"}
_INLINE = {"abbr", "b", "br", "cite", "code", "em", "font", "i", "img", "small", "span", "strong", "sub", "sup", "u"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_PARTS_OF_TEXT = {"p", "pre", "blockquote", "ul", "ol", "li", "dl", "dd"}
_JUDGED_WHOLE = {"ul", "ol", "dl", "table", "blockquote"}
_FURNITURE_TAGS = {"nav", "aside", "footer", "header", "dialog", "label", "h1"}
_FURNITURE_NAME = re.compile(
    r"""\b(?: ads? | advert\w* | sponsor\w* | promo\w* | banner | cta | newsletter | subscri\w+ | signup | login
    | nav | navbar | navigation | menu | breadcrumbs? | pager | pagination | prev | previous | toolbar
    | sidebar | complementary | footer | contentinfo | copyright | cookies? | consent | modal | popup | dialog | tooltip
    | share\w* | sharing | social | comments? | commentlist | respond | replies
    | related\w* | recommend\w* | teasers? | trending | popular | read\ ?(?:more|also) | gallery
    | byline | authors? | bio | date | meta | metadata | tags | categories | credits? )\b""",
    re.VERBOSE,
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
# `tag-cookies` says what a post is about, `has-sidebar` what stands beside it, and `social-embed` what it quotes.
_DESCRIPTION = re.compile(r"(?<!\S)(?:(?:tag|category|has|with|no)-|\S*embed)\S*")
_SHARING_NAME = re.compile(r"(?<![a-z])shar(?:e|ing)(?![a-z])")
_SHARING = re.compile(r"/(?:share|sharer|shareArticle|intent/tweet|pin/create)\b[^?]{0,20}\?|^mailto:\?|^whatsapp:")


@dataclass(slots=True, eq=False)
class _Block:
    node: LexborNode
    tag: str
    parent: "_Block | None" = None
    is_furniture: bool = False
    is_declared: bool = False  # at or in an element that the page calls its main text
    trust: float = 1
    # The rest begin as the block's own lines, and then take in the blocks within it, except furniture.
    plain: int = 0
    linked: int = 0
    prose: int = 0
    balance: float = 0
    headlines: int = 0  # headings that lead to another page
    teasers: list["_Block"] = field(default_factory=list)


def main_text(roots: list[LexborNode], is_in_scope: Test | None) -> Test | None:
    """Whether a node, of any kind, stands in the main text. None for a page that has none.

    A shadow root, which is any but the first, goes with the element that holds it.
    """
    blocks = _blocks_of(roots[0], is_in_scope)
    _add_up(blocks)
    best = _best_of(blocks)
    if best is None:
        return None
    kept = {best: False}  # each with whether it is in a list, table or quotation that was kept whole
    for block in blocks:
        if block.parent in kept and not block.is_furniture:
            is_part = kept[block.parent]
            if is_part or not _is_list_of_links(block):
                kept[block] = is_part or block.tag in _JUDGED_WHOLE
    answers = {block.node.mem_id: block in kept for block in blocks}
    nearest = Nearest(roots, lambda node: answers.get(node.mem_id))
    return lambda node: bool(nearest.of(node)) and not _is_button(node)


def _blocks_of(root: LexborNode, is_in_scope: Test | None) -> list[_Block]:
    """Each block comes before those within it."""
    body, main = _sole(root, _BODY), root.css(_MAIN)
    # What holds the main text is no furniture, even as `<div class="content-sidebar-wrap">`.
    wrappers = _at_or_above([*body, *_sole(root, "article"), *main, *_sole(root, "body")])
    # A login form may fill `<main>`, and have a sentence beside it.
    declared = {node.mem_id for node in (*body, *main, *root.css("article"))}
    declared -= _at_or_above(root.css("input[type=password]"))
    blocks = [_Block(root, "")]
    pending = [(root, blocks[0], "")]
    while pending:
        element, block, href = pending.pop()
        for node in element.iter(include_text=True):
            tag = node.tag or ""
            if tag == "-text":
                if (text := (node.text_content or "").strip()) and (not is_in_scope or is_in_scope(node)):
                    _count(text, block, href)
            elif tag == "a":
                pending.append((node, block, node.attrs.get("href") or href))
            elif tag not in _TEXTLESS and node.is_element_node:
                is_furniture = _is_furniture(node, tag) and node.mem_id not in wrappers
                is_furniture = is_furniture and (not is_in_scope or is_in_scope(node))
                inner = block
                if is_furniture or tag not in _INLINE:
                    inner = _Block(node, tag, block, is_furniture, block.is_declared or node.mem_id in declared)
                    blocks.append(inner)
                if not (is_furniture and tag in ("nav", "footer")):  # much of a page, and never its main text
                    pending.append((node, inner, href))
    return blocks


def _count(text: str, block: _Block, href: str) -> None:
    # An address that is spelled out, as in a list of sources, is there to be read.
    if not href or text.startswith(("http://", "https://", "www.")):
        block.plain += len(text.encode())
    else:
        block.linked += len(text.encode())
        if block.tag in _HEADINGS and not href.startswith("#"):
            block.headlines = 1


def _sole(root: LexborNode, selector: str) -> list[LexborNode]:
    """The match, if there is just one. Several `<article>`s may well be teasers or comments."""
    matches = root.css(selector)
    return matches if len(matches) == 1 else []


def _at_or_above(nodes: Iterable[LexborNode | None]) -> set[int]:
    ids: set[int] = set()
    for node in nodes:
        while node is not None and node.mem_id not in ids:
            ids.add(node.mem_id)
            node = node.parent
    return ids


def _is_furniture(node: LexborNode, tag: str) -> bool:
    attributes = node.attributes
    if tag in _FURNITURE_TAGS or "hidden" in attributes:
        return True
    if not attributes:
        return False
    names = f"{attributes.get('class', '')} {attributes.get('id', '')} {attributes.get('role', '')}"
    return _names_furniture(names[:300])


@lru_cache(maxsize=4096)
def _names_furniture(names: str) -> bool:
    """`share-bar` and `relatedPosts`, but not `download`, for all its `ad`."""
    return bool(_FURNITURE_NAME.search(" ".join(_WORD.findall(_DESCRIPTION.sub("", names))).lower()))


def _add_up(blocks: list[_Block]) -> None:
    for block in blocks:
        if block.plain:  # a heading with words of its own is no headline, whatever it links to
            block.headlines = 0
        block.prose = block.plain if block.plain >= max(_SENTENCE, block.linked / 3) else 0
        block.balance = block.prose or -block.linked
    for block in reversed(blocks):
        is_listing = len(block.teasers) >= 3
        for teaser in block.teasers:
            if is_listing:
                teaser.is_furniture = True
            else:
                _take_in(block, teaser)
        if block.parent and not block.is_furniture:
            if _may_be_teaser(block):
                block.parent.teasers.append(block)
            else:
                _take_in(block.parent, block)


def _take_in(outer: _Block, inner: _Block) -> None:
    outer.plain += inner.plain
    outer.linked += inner.linked
    outer.prose += inner.prose
    outer.balance += inner.balance * _DECAY
    outer.headlines += inner.headlines


def _best_of(blocks: list[_Block]) -> _Block | None:
    for block in blocks:
        if block.parent:
            block.trust = block.parent.trust * (_DOUBT if block.is_furniture else 1)

    rivals = (block for block in blocks if block.balance > 0 and _is_long_enough(block))
    best = max(rivals, key=lambda block: block.balance * block.trust, default=None)
    # A paragraph is no rival to the article that it stands in, however short the others are.
    while best and best.parent and best.tag in _PARTS_OF_TEXT and not best.is_furniture:
        best = best.parent
    return None if best is None or _is_introduced_listing(best) else best


def _is_introduced_listing(block: _Block) -> bool:
    """An index: a sentence of welcome, and then the links."""
    return block.prose < _ARTICLE and block.linked > 3 * block.prose


def _is_long_enough(block: _Block) -> bool:
    """A notice about cookies is no article, though it may be all the prose of a login page."""
    if block.trust < 1:
        return block.prose * block.trust >= _ARTICLE
    return block.prose >= (_SENTENCE if block.is_declared else _ARTICLE)


def _may_be_teaser(block: _Block) -> bool:
    """A linked heading with a line or two of summary, as on a front page or under "You may also like"."""
    return block.headlines == 1 and block.prose <= _SUMMARY and block.tag not in _HEADINGS


def _is_list_of_links(block: _Block) -> bool:
    """A menu, or a line such as "Read also: ⟨a headline⟩"."""
    return not block.prose and block.linked > 3 * block.plain


def _is_button(node: LexborNode) -> bool:
    """A link that shares the page, an empty one that a style sheet gives an icon, or an advertisement's fallback."""
    if node.tag != "a":
        return False
    is_fallback = node.parent is not None and node.parent.tag == "noscript"
    shares = _SHARING.search(node.attrs.get("href") or "") or _SHARING_NAME.search(node.attrs.get("class") or "")
    return is_fallback or node.first_child is None or bool(shares)
