"""Quarto's includes, and its cross-references, which reach across a page with all that it includes, or a whole book."""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ...._patterns import lazily_compiled
from ...pages.kinds import is_html
from ...pages.links import Link
from ...pages.page import Page
from ...paths import joined
from ...site.labels import WithoutLabel
from ...site.outcomes import GENERATED, NotChecked, Outcome
from ...site.site import Site

SOURCES = (".qmd", ".md", ".markdown", ".ipynb", ".Rmd", ".rmd")

# An include has a line to itself, and is obeyed even in a block of code, unless that turns shortcodes off.
_INCLUDE = lazily_compiled(
    r"""(?m)^[ \t]*+(?:(?P<fence>`{3,}+)[^\n`]*shortcodes="?false(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)"""
    r"""|\{\{< *+include ++["']?(?P<path>[^\s"'>]++(?: [^\s"'>]++)*+)["']? *+>\}\}[ \t\r]*+$)"""
)
_KINDS = "sec|fig|tbl|lst|eq|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|nte|tip|wrn|imp|cau"
_NAME = r"\w++(?:[-:.]\w++)*+"
_COMMENT_OR_ATTRIBUTE = r'<!--(?s:.*?)(?:-->|\Z)|\w="[^"]*+"'
_REFERENCE = lazily_compiled(rf"{_COMMENT_OR_ATTRIBUTE}|(?<![\w/\\])@(?P<label>(?i:{_KINDS})-{_NAME})")
# `{#fig-a}`, `#| label: fig-a`, knitr's `{r fig-a}`, `id="fig-a"` and `{{< embed b.ipynb#fig-a >}}`.
_LABEL = lazily_compiled(
    rf"""(?:\{{(?:[^{{}}\n#]{{0,300}}\s)?\#|\blabel *[:=] *\\?["']?|\{{r[ ,]+|\bid=["']|embed [^\s#]+\#)({_NAME})"""
)


def directives(page: Page) -> Iterator[Link]:
    for found in _INCLUDE.finditer(page.text):
        if found["path"]:
            yield page.directive("include", found["path"], found.start("path"), "include")
    for found, offset in page.in_prose(_REFERENCE, having="@"):
        if found["label"]:
            yield page.directive("reference", found["label"], offset + found.start("label"), "link")


def documents_with(path: str, site: Site[Any]) -> list[str]:
    """The rendered pages that show a file's text. Its relative links are followed from those."""
    is_whole_html = is_html(path) and "<html" in (site.project.text(path) or "").lower()
    return [path] if is_whole_html else _documents(site).get(path, [])


def included(link: Link, site: Site[Any]) -> Outcome:
    documents = documents_with(link.source, site)
    if not documents and not link.is_absolute:
        return NotChecked.IN_PARTIAL
    return site.included(*(_path_of(link.path, each, site) for each in (*documents, link.source)))


def lower_reference(link: Link, site: Site[Any]) -> Outcome:
    documents = documents_with(link.source, site)
    if not documents:
        return NotChecked.IN_PARTIAL
    label = link.reference[0].lower() + link.reference[1:]  # `@Fig-a` begins a sentence
    figure, _, number = label.rpartition("-")  # a cell with several figures numbers them
    defining = _labels(site).get(label) or (_labels(site).get(figure, set()) if number.isdigit() else set())
    if not defining.isdisjoint(documents):
        return GENERATED
    if not (chapters := _chapters(site)):
        return WithoutLabel(site.home, None)
    if chapters.isdisjoint(documents):
        return NotChecked.IN_PARTIAL
    return WithoutLabel(site.home, None) if chapters.isdisjoint(defining) else GENERATED


def labels_in(text: str) -> list[str]:
    return _LABEL.findall(text)


def _path_of(written: str, document: str, site: Site[Any]) -> str:
    return joined(site.home if written.startswith("/") else os.path.dirname(document), written)


@lru_cache(maxsize=8)
def _documents(site: Site[Any]) -> dict[str, list[str]]:
    documents = defaultdict(list, {page: [page] for page in site.urls})
    for page in site.urls:
        parts = [page]
        for part in parts:  # it grows, since an included file may include others
            for written in (each["path"] for each in _INCLUDE.finditer(site.project.text(part) or "") if each["path"]):
                found = site.project.files.first_file(_path_of(written, page, site), _path_of(written, part, site))
                if found and page not in documents[found][-1:] and found != page:
                    parts.append(found)
                    documents[found].append(page)
    return documents


@lru_cache(maxsize=8)
def _chapters(site: Site[Any]) -> set[str]:
    is_book = any("book" in config for config in site.config)
    return {joined(site.home, link.path) for link in site.navigation if is_book}


@lru_cache(maxsize=8)
def _labels(site: Site[Any]) -> dict[str, set[str]]:
    """Each label, with the rendered pages that have it."""
    labels = defaultdict(set)
    for path, documents in _documents(site).items():
        for label in labels_in(site.project.text(path) or ""):
            labels[label].update(documents)
    return labels
