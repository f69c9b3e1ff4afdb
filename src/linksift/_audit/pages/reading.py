"""Parses each page once, however many link to it."""

import io
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import IO, NamedTuple

from ..._errors import LinksiftError
from ..._formats.table import BY_NAME, Format
from ..._input.document import Document
from ..._model import Outline, name_source
from ..._options import Options
from ..._pipeline.dispatching import format_of, reading_of
from ..._pipeline.reading import result_of
from ..._results import Occurrence
from .kinds import is_notebook
from .links import Link, Syntax
from .page import Blocks, Dialect, Page

_OPTIONS = Options({"resources": True})
_NOTEBOOK = Format("notebook", "Jupyter notebook", "linksift._readers.notebook.markdown_cells")
_TO_A_CHECKER = re.compile("linksift|markdown-link-check")
_REFRESH = re.compile(r"""(?i)url\s*=\s*['"]?\Z""")  # `content="0; url=` leads to a page
_ONLY_HINTS = frozenset({"preconnect", "dns-prefetch"})  # such a `<link>` names a host, and no page of it


class Unread(NamedTuple):
    path: str  # absolute
    name: str  # in findings
    dialect: Dialect


PageReader = Callable[[list[Unread]], Iterable[tuple[Unread, Page]]]


class Pages:
    def __init__(self, drafts: Mapping[str, bytes]) -> None:
        self._drafts = drafts
        self._read: dict[tuple[str, Dialect], Page | Exception] = {}

    def read(self, path: str, dialect: Dialect, name: str | None = None) -> Page | Exception:
        if (path, dialect) not in self._read:
            self._read[path, dialect] = self._parse(Unread(path, name or path, dialect))
        return self._read[path, dialect]

    def read_ahead(self, unread: list[Unread], reader: PageReader) -> None:
        """Lets `reader` get as many of the files as it can in a quicker way."""
        for each, page in reader([each for each in unread if each.path not in self._drafts]):
            self._read[each.path, each.dialect] = page

    def _parse(self, unread: Unread) -> Page | Exception:
        draft = self._drafts.get(unread.path)
        try:
            with open(unread.name, "rb") if draft is None else io.BytesIO(draft) as file:
                return parsed_page(file, unread)
        except LinksiftError as error:
            name_source(error, unread.name)
            return error
        except OSError as error:
            return error


def parsed_page(file: IO[bytes], unread: Unread) -> Page:
    path, name, (markdown, directives, adjusted, chosen) = unread
    document = Document.of(file, _OPTIONS, source=name)
    document.dialect = "audited mdx" if path.endswith(".mdx") and markdown == "audited" else markdown
    format = _NOTEBOOK if is_notebook(path) else BY_NAME[chosen] if chosen else format_of(document, _OPTIONS)
    reading = reading_of(document, format, _OPTIONS)
    result, outline = result_of(reading, document, format, _OPTIONS), reading.outline()
    links = [_link(each, path, outline, format, reading.declared_base) for each in result._found]
    links = list(map(adjusted, links)) if adjusted else links
    links += (Link(path, target, location, Syntax.WIKI) for target, location in outline.wiki_links)
    links += (
        Link(path, typed, location, Syntax.VOID, kind, typed=typed, escapes=("destination",))
        for kind, (typed, location) in outline.voided_links
    )
    page = Page(
        path,
        name,
        outline.text,
        links,
        partial(Blocks, outline.headings, outline.paragraphs),
        outline.raw_html_headings,
        sorted(outline.ids),
        outline.fences,
        outline.labels,
        [comment for comment in outline.comments if _TO_A_CHECKER.search(comment.text)],  # no other is looked at
        outline.undefined_references,
        outline.voided_labels,
        outline.unused_definitions,
        outline.directives,
        [notice for notice in result.warnings if notice.code != "untrusted-base"],
        result.encoding,
    )
    links += list(directives(page))
    return page


def _link(found: Occurrence, path: str, outline: Outline, format: Format, base: str | None) -> Link:
    written, location = found._candidate, found.location
    if location in outline.component_links:
        syntax = Syntax.COMPONENT
    elif format.name == "html" or location in outline.raw_html_links:
        syntax = Syntax.HTML
    else:
        syntax = Syntax.RST if format.name == "rst" else Syntax.MARKDOWN
    start = location.start or 0
    is_refresh = written.kind == "resource" and _REFRESH.search(outline.text, max(start - 10, 0), start)
    kind = "link" if written.kind == "bare" or is_refresh else written.kind
    may_be_visited = written.rel.isdisjoint(_ONLY_HINTS) and not written.is_from_mail
    known = written.reference, written.escapes, written.used_at, may_be_visited
    return Link(path, found.url, location, syntax, kind, "", base, *known)
