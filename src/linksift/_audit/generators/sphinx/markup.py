"""The directives, roles and targets of one page, in reStructuredText or MyST, and the links that they make."""

import re
from collections.abc import Iterator

from ...._model import TARGET, Directive
from ...._options import Options
from ...._patterns import lazily_compiled
from ...._readers.rst.inlines import unescaped
from ...._readers.rst.lines import Line, lines_of
from ...._readers.rst.links import LinkVisitor, as_directive, as_role
from ...._readers.shared.directives import LISTS
from ...pages.kinds import is_notebook
from ...pages.links import Link, Syntax
from ...pages.page import Dialect, Page

_FENCE = lazily_compiled(r"[`~:]++\s*+(?:\{(?P<name>[^\s{}]++)\}|eval_rst\b)")
_OPTION = lazily_compiled(r":?(?P<name>[\w-]++):(?!\S)")
_ROLE = lazily_compiled(r"(?<!\\)\{(?P<name>[\w:+-]++)\}(?P<code>`++)")  # in prose, all of a code span is backticks
_TITLED = lazily_compiled(r"<(?P<target>[^<>]++)>\Z")
_MYST_SCHEME = lazily_compiled(r"(?!(?:https?|ftp|mailto|inv):)(?P<scheme>[a-zA-Z][\w+.-]*+):(?!//)(?P<rest>.+)")
_OPTIONS = Options({"resources": True})

# What each directive or role makes of its argument: the name for `lower`, and the link's kind.
_ARGUMENTS = {
    ":doc:": ("doc", "document"),
    ":ref:": ("ref", "label"),
    ":numref:": ("ref", "label"),
    ":download:": ("file", "resource"),
    "literalinclude": ("file", "resource"),
    "graphviz": ("file", "resource"),
    "include": ("file", "include"),
    "mdinclude": ("file", "include"),
}


def directives_in(page: Page) -> list[Directive]:
    return [*page.directives, *(each for each in _in_myst(page) if isinstance(each, Directive))]


def links_in(page: Page) -> Iterator[Link]:
    for each in (*page.directives, *_in_myst(page)):
        if isinstance(each, Link):
            yield each
        else:
            yield from links_of(each, page)


def links_of(directive: Directive, page: Page) -> Iterator[Link]:
    name, options = directive.name.replace(":std:", ":"), directive.options

    def link(written: str, start: int, how: str, kind: str, end: int = 0) -> Iterator[Link]:
        target = " ".join((unescaped(written) if name.startswith(":") else written).split())
        # `!` turns a role off, and `<name>` is a file of docutils. The reader has found the URLs.
        if target and not target.startswith(("!", "<")) and "://" not in target and not target.startswith("mailto:"):
            location = page.locate(start, end or start + len(written))
            yield Link(page.path, target, location, Syntax.NAME, kind, how, may_be_visited=False)

    if name in _ARGUMENTS:
        how, kind = _ARGUMENTS[name]
        kind = "resource" if "literal" in options or "code" in options else kind
        yield from link(directive.argument, directive.start, how, kind, directive.end)
    elif name == "toctree":
        for start, entry in directive.entries:
            if titled := _TITLED.search(entry):
                yield from link(titled["target"], start + titled.start("target"), "toctree", "document")
            elif entry != "self":
                is_glob = "glob" in options and re.search(r"[*?\[]", entry)
                yield from link(entry, start, "glob" if is_glob else "toctree", "document")
    elif name in ("raw", "csv-table") and "file" in options:
        yield from link(options["file"][1], options["file"][0], "data", "resource")
    elif "link" in options and (role := f":{options.get('link-type', (0, ''))[1]}:") in _ARGUMENTS:  # a card
        yield from link(options["link"][1], options["link"][0], *_ARGUMENTS[role])


def _in_myst(page: Page) -> Iterator[Directive | Link]:
    """With the ordinary links that stand in directives, where the reader of Markdown does not look."""
    if is_notebook(page.path):  # its offsets count within cells
        return
    for start, text in page.fences:
        if text.startswith("("):
            yield Directive(TARGET, text.rstrip()[1:-2].strip(), start, {}, [])
        elif fence := _FENCE.match(text):
            first, *rest = lines_of(text, start)
            name = (fence["name"] or "eval-rst").lower()
            yield from (
                _in_rst(rest, page) if name == "eval-rst" else _in_fence(name, first.part(fence.end()), rest, page)
            )
    for role, offset in page.in_prose(_ROLE, having="}`"):
        code = page.text[offset + role.start("code") : offset + role.end()]
        if inner := code.strip("`").strip():
            yield as_role(role["name"].lower(), lines_of(inner, offset + role.start("code") + code.index(inner)))


def _in_rst(lines: list[Line], page: Page) -> Iterator[Directive | Link]:
    visitor = LinkVisitor(lines, page.locate, _OPTIONS)
    yield from visitor.outline.directives
    for each in visitor.found:
        kind, typed = "link" if each.kind == "bare" else each.kind, each.reference
        syntax = Syntax.HTML if each.location in visitor.outline.raw_html_links else Syntax.RST
        if "scheme-assumed" not in each.flags:
            yield Link(page.path, typed, each.location, syntax, kind, "", None, typed, each.escapes, each.used_at)


def _in_fence(name: str, argument: Line, lines: list[Line], page: Page) -> Iterator[Directive | Link]:
    options: dict[str, list[Line]] = {}
    is_yaml, count = bool(lines) and lines[0].text == "---", 0
    for count, line in enumerate(lines, 1):
        if (option := _OPTION.match(line.text)) and (is_yaml or line.text.startswith(":")):
            value = line.part(option.end())
            options[option["name"]] = [value.part(1, -1) if value.text.startswith(("'", '"')) else value]
        elif not is_yaml or (count > 1 and line.text == "---"):
            count -= not is_yaml
            break
    directive = as_directive(name, [argument], options, lines[count:] if name in LISTS else [])
    yield directive
    ordinary = [(directive.start, directive.argument, "image")] if name in ("image", "figure") else []
    for key in directive.options.keys() & {"target", "link"}:
        start, written = directive.options[key]
        ordinary += [(start, written, "link")] if "://" in written else []
    for start, entry in directive.entries:
        if url := re.search(r"(?<![^\s<])\w++://[^\s<>]++", entry):
            ordinary.append((start + url.start(), url[0], "link"))
    for start, written, kind in ordinary:
        if written:
            location = page.locate(start, start + len(written))
            yield Link(page.path, written, location, Syntax.RST, kind, typed=written, escapes=("bare",))


def _without_scheme(link: Link) -> Link:
    """MyST's `project:` and `path:` say how to look for a file, and a label too may have a colon."""
    found = _MYST_SCHEME.fullmatch(link.typed or "") if link.syntax is Syntax.MARKDOWN else None
    if found and found["scheme"] in ("project", "path"):
        return link._replace(reference=found["rest"], directive=found["scheme"], typed=None)
    return link._replace(directive="scheme") if found and link.kind == "link" else link


DIALECT = Dialect("myst", links_in, _without_scheme)
