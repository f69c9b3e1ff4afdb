"""The library's inline rules for links, code and tags, wrapped so that their tokens say where they stand."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt, rules_inline
from markdown_it.helpers import parseLinkDestination, parseLinkLabel
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# The state, and whether only to step over what the rule matches.
InlineRule = Callable[[StateInline, bool], bool]

# Where a rule of any dialect can begin.
_NOT_TEXT = re.compile(r"[\[\]<`\\${]|!\[")
_PLAIN_LINK = re.compile(
    r"""\[ (?P<label> (?: [^\[\]<`\\${^]++ | (?<!`) ` [^\[\]`]++ ` (?!`) )++ ) \]   # words and code
        \( (?P<destination> [^\x00-\x20\x7f()<\\&]++ ) \)""",
    re.VERBOSE,
)
_GAP = re.compile(r"[ \t\n]*+")
_SECOND_LABEL = re.compile(r"\[(?P<name>(?:[^\[\]\\]|\\.){0,999}+)\]", re.DOTALL)


def placed_inlines(md: MarkdownIt) -> None:
    md.options["store_labels"] = True
    md.disable(["newline", "emphasis", "entity", "balance_pairs", "fragments_join"])  # no link depends on them
    ruler = md.inline.ruler
    ruler.at("text", _text)
    ruler.at("backticks", _with_span(rules_inline.backtick, "`"))
    ruler.at("link", _with_label(rules_inline.link, "["))
    ruler.at("image", _with_label(rules_inline.image, "!["))
    ruler.at("autolink", _with_span(rules_inline.autolink, "<"))
    ruler.before("link", "plain_link", _plain_link)
    ruler.at("html_inline", _with_span(rules_inline.html_inline, "<"))


def destination_span(text: str, start: int, decoded: str) -> tuple[int, int]:
    """Of the destination that begins at `start` and means `decoded`, without the `<` and `>` around it."""
    end = start + len(decoded)
    if text.startswith(decoded, start) and text[end : end + 1] in ("", ")", " ", "\t", "\n"):
        return start, end  # nothing in it is escaped
    end = parseLinkDestination(text, start, len(text)).pos
    return (start + 1, end - 1) if text[start] == "<" else (start, end)


def add_delimited(state: StateInline, kind: str, opener: str, closer: str, silent: bool) -> bool:
    """A rule for all from `opener` to the next `closer`."""
    start = state.pos
    if not state.src.startswith(opener, start) or (state, closer) in state.env.get("unclosed", ()):
        return False
    end = state.src.find(closer, start + len(opener)) + len(closer)
    if end < len(closer):
        # Without this note, each of many openers would search to the end again.
        state.env.setdefault("unclosed", set()).add((state, closer))
        return False
    return end <= state.posMax and _add(state, kind, end, silent)


def add_match(state: StateInline, kind: str, pattern: re.Pattern[str], silent: bool) -> bool:
    """A rule for what `pattern` matches."""
    match = pattern.match(state.src, state.pos, state.posMax)
    return match is not None and _add(state, kind, match.end(), silent)


def _add(state: StateInline, kind: str, end: int, silent: bool) -> bool:
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta["span"] = state.src[state.pos : end], (state.pos, end)
    state.pos = end
    return True


def _text(state: StateInline, silent: bool) -> bool:
    """Steps over plain text, and makes no token of it: it is what lies between the spans of the others."""
    stop = _NOT_TEXT.search(state.src, state.pos, state.posMax)
    start, state.pos = state.pos, stop.start() if stop else state.posMax
    return state.pos > start


def _plain_link(state: StateInline, silent: bool) -> bool:
    """A shortcut for most links. The library's rule reads label and destination twice, a character at a time."""
    link = _PLAIN_LINK.match(state.src, state.pos, state.posMax)
    if link is None:
        return False
    if not silent:
        token = state.push("link_open", "a", 0)
        token.attrs["href"] = link["destination"]
        token.meta.update(span=link.span(), text=link.span("label"), destination=link.span("destination"))
    state.pos = link.end()
    return True


def _with_span(rule: InlineRule, opener: str) -> InlineRule:
    def placed(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if state.src[start] != opener or not rule(state, silent):
            return False
        if token := _first_since(count, state):
            token.meta["span"] = start, state.pos
        return True

    return placed


def _with_label(rule: InlineRule, opener: str) -> InlineRule:
    def placed(state: StateInline, silent: bool) -> bool:
        if not state.src.startswith(opener, state.pos):
            return False
        if silent:
            return rule(state, silent)
        start, count = state.pos, len(state.tokens)
        text_start = start + len(opener)
        text_end = parseLinkLabel(state, text_start - 1)
        if text_end < 0:
            return False
        if not rule(state, silent):
            _note_undefined(state, start, text_start, text_end)
            return False
        token = _first_since(count, state)
        assert token, "the rule has added a link or an image"
        token.meta["span"], token.meta["text"] = (start, state.pos), (text_start, text_end)
        if "label" not in token.meta:
            gap = _GAP.match(state.src, text_end + len("]("))
            assert gap, "the pattern matches an empty text"
            token.meta["destination"] = destination_span(state.src, gap.end(), target_of(token))
        return True

    return placed


def target_of(link: Token) -> str:
    return str(link.attrs["src" if link.type == "image" else "href"])


def _note_undefined(state: StateInline, start: int, text_start: int, text_end: int) -> None:
    """`[text][name]` or `[name][]` that did not become a link. It gets a token, though it stays text."""
    second = _SECOND_LABEL.match(state.src, text_end + 1, state.posMax)
    is_of_image = state.src[start - 1 : start + 1] == "![" and state.tokens and state.tokens[-1].type == "undefined"
    if second and not is_of_image:
        token = state.push("undefined", "", 0)
        token.content = state.src[text_start:text_end]
        token.meta = {"label": second["name"] or token.content, "at": (start, second.end())}


def _first_since(count: int, state: StateInline) -> Token | None:
    """The first token that a rule has added. Before it, the library flushes any text that was pending."""
    for token in state.tokens[count : count + 2]:
        if token.type != "text":
            return token
    return None
