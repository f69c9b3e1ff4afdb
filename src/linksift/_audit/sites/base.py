"""What the audit asks of a site: where a link leads, and which anchors a page has."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from ..._validation import did_you_mean
from ..files import Files, joined
from ..findings import Fault, Unjudged
from ..pages import Page

Target = str | Fault | Unjudged  # a file that is there, or why not

NO_ROOT = Unjudged("a leading / and no --root")
OUTSIDE = Unjudged("outside the site")

# `{#id}`, `{: #id .wide }`, and MDX's `{/* #id */}`
_ATTRIBUTES = re.compile(r"\{(?::|/\*)?[^{}\n#]{0,200}+(?<![^\s{:*])#([^\s{}*]++)[^{}\n]{0,200}+\}")
_STYLE_ONLY = re.compile(r"\s+\{:?\s*[.\w][^{}\n]{0,200}+\}\s*\Z")
_FOOTNOTE_ANCHOR = re.compile(r"(?:user-content-)?fn(?:ref)?\d*[:-]|__tabbed_|__codelineno|__span")


class LocalLink(NamedTuple):
    page: Page
    path: str  # decoded, without query and fragment
    is_raw: bool  # written in HTML, which generators pass through as it is


@dataclass(slots=True)
class Anchors:
    names: Collection[str]
    ignores_case: bool = False
    is_partial: bool = False  # a plugin or an included file adds more

    def has(self, fragment: str) -> bool:
        return fragment in self.names or (
            self.ignores_case and fragment.lower().removeprefix("user-content-") in self.names
        )

    def may_have(self, fragment: str) -> bool:
        # `#/route` and `#!route` belong to a script.
        return self.is_partial or fragment.startswith(("/", "!")) or _FOOTNOTE_ANCHOR.match(fragment) is not None

    def suggestion(self, fragment: str) -> str:
        return did_you_mean(fragment.lower(), self.names, "#")


class Site:
    """`content` is the folder whose documents it serves; `root`, what a leading `/` means."""

    dialect: str | None = None

    def __init__(self, content: str, files: Files, root: str | None) -> None:
        self.content, self.files, self.root = content, files, root

    def resolve(self, link: LocalLink) -> Target:
        raise NotImplementedError

    def anchors(self, page: Page) -> Anchors:
        raise NotImplementedError

    def may_define_labels(self, page: Page) -> bool:
        """Whether a reference that the page does not define may still become a link."""
        return False

    def on_disk(self, link: LocalLink) -> str | None:
        """The path that the link spells, or None if that takes a root and there is none."""
        start = self.root if link.path.startswith("/") else link.page.folder
        return joined(start, link.path) if start else None

    def page_at(self, address: str) -> str | None:
        """The source of what a generator serves at `address`, given as a path on disk."""
        stem = address.removesuffix(".html")
        pages = [stem + extension for extension in (".md", ".mdx", ".markdown")]
        indexes = [os.path.join(address, name) for name in ("index.md", "index.mdx", "README.md", "index.html")]
        return self.files.first_file(address, *pages, *indexes)

    def missing(self, link: LocalLink) -> Fault:
        path = self.on_disk(link._replace(path=link.path.replace("\\", "/"))) or link.page.folder
        return Fault("missing-file", f"does not exist{self.files.suggestion(path, link.page.folder)}")


def explicit_ids(page: Page) -> set[str]:
    """From HTML, and from attribute lists on headings and in the text."""
    texts = (text for text in (page.prose, *(each.text for each in page.outline.headings)) if "{" in text)
    return page.outline.ids | {match[1].replace("\\", "") for text in texts for match in _ATTRIBUTES.finditer(text)}


def headings_without_ids(page: Page) -> list[str]:
    """The headings that a generator slugs, without their attribute lists."""
    plain = (
        heading for _, heading, _ in page.outline.headings if "{" not in heading or not _ATTRIBUTES.search(heading)
    )
    return [_STYLE_ONLY.sub("", heading) if "{" in heading else heading for heading in plain]
