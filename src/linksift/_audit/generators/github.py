"""Files as GitHub shows them. That is also the guess for pages whose generator, if they have one, is unknown."""

import os
import posixpath
import re
from typing import NamedTuple
from urllib.parse import unquote

from ..._git.asking import folders_up_from
from ..._patterns import lazily_compiled
from ..findings import Unjudged
from ..pages.links import OUT_OF_REPOSITORY, LocalLink, Missing, Syntax, Target
from ..pages.page import Page, is_markdown, is_notebook
from ..project.files import composed, is_within, joined, relative
from ..project.project import Workspace
from ..repository import default_branches
from ..site.anchors import Anchors, attribute_ids, without_footnote_marks
from ..site.site import Site
from ..site.slugs import github_slug, numbered

# A file is shown at /owner/repository/blob/branch/…, so two steps above the top are the repository's own pages.
_REPOSITORY_PAGE = lazily_compiled(
    r"""(?: \./ )? (?: \.\./ ){2,}
        (?: actions | archive | blame | blob | branches | commits? | compare | contributors | discussions | fork
          | graphs | issues | labels | milestones? | network | packages | projects | pulls? | pulse | raw | releases
          | security | stargazers | tags | tree | wiki ) (?: / | \Z )""",
    re.VERBOSE,
)
_README_NAMES = ("README.md", "readme.md", "Readme.md")
_STATIC_FOLDERS = ("", "public", "static", "assets", "docs", "src", ".vuepress/public")
_NOT_A_FILE = lazily_compiled(r"(?:\.html?|\.php|\.aspx?|\.\d+|\.x)?")  # the extension of a URL, or of `/v1.2`
_REPOSITORY_PAGES = Unjudged("repository pages")
_UNKNOWN_ROOT = Unjudged("a leading / and no known generator")
_SLUGGED_TWO_WAYS = lazily_compiled(r"[\u200c\u200d]|\[\^")  # a joiner, or a footnote's mark
_NOTEBOOK_CELL = lazily_compiled(r"scrollTo=|cell-id=")
_GITBOOK = frozenset({".gitbook", ".gitbook.yaml", ".gitbook.yml", "book.json", "SUMMARY.md"})
_DOCSIFY_ID = lazily_compiled(r"(?m)^#.* :id=(\S+)")


class _Roots(NamedTuple):
    """What a leading `/` might mean to the pages of one folder."""

    above: list[str]  # the folders from the top of the repository down to it
    by_name: dict[str, list[str]]  # those and their static folders, under each name that they hold


def is_docsify(workspace: Workspace, folder: str) -> bool:
    names = workspace.files.listing(folder)
    page = workspace.text(os.path.join(folder, "index.html")) if "index.html" in names else None
    return "_sidebar.md" in names or "$docsify" in (page or "") or "/docsify.min.js" in (page or "")


class GitHub(Site):
    name = "github"
    has_urls = False

    def __init__(self, workspace: Workspace, home: str = "", content: str = "") -> None:
        super().__init__(workspace, home, content)
        self._targets: dict[tuple[str, str, Syntax, bool], Target] = {}
        self._roots: dict[str, _Roots] = {}
        self._names: dict[str, set[str]] = {}

    def rewrite(self, link: LocalLink) -> Target:
        page = self.workspace.pages.read(link.source)
        if isinstance(page, Page) and page.declared_base is not None:
            return Unjudged("under a <base>")
        if not link.path:
            return link.source
        is_html = isinstance(page, Page) and page.is_html
        key = link.folder, link.path, link.syntax, is_html
        if key not in self._targets:
            self._targets[key] = self._from_the_top(link, is_html) if link.is_absolute else self._beside(link, is_html)
        return self._targets[key]

    def lists(self, page: str) -> bool:
        return os.path.splitext(os.path.basename(page))[0] == "index" or f"{os.sep}.github{os.sep}" in page

    def at(self, path: str, *, indexes: tuple[str, ...] = _README_NAMES) -> Target:
        """A file, or a folder, which shows its README."""
        found = self.files.find(path)
        if found is None:
            return Missing((path,))
        if not self.files.is_folder(found):
            return found
        return self.files.first_file(*(os.path.join(found, name) for name in indexes)) or found

    def served_from(self, path: str) -> str | None:
        """What any generator might serve for `path`."""
        stem = path.removesuffix(".html")
        pages = [stem + extension for extension in (".md", ".mdx", ".markdown", ".html")]
        indexes = [os.path.join(path, name) for name in ("index.md", "index.mdx", "index.html", *_README_NAMES)]
        return self.files.first_file(path, *pages, *indexes) or self.files.find(path)

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        page = parts[0]
        if page.is_html:
            return
        headings = [each.text for each in page.outline.headings] + page.outline.raw_html_headings
        anchors.names = {name.lower() for name in anchors.names | attribute_ids(page)}
        anchors.names.update(numbered(github_slug(text, keeps_joiners=True) for text in headings))
        if _SLUGGED_TWO_WAYS.search("".join(headings)):
            anchors.names.update(
                numbered(github_slug(without_footnote_marks(text), keeps_joiners=False) for text in headings)
            )
        if os.path.basename(page.path) in _README_NAMES:
            anchors.names.add("readme")
        if is_notebook(page.path):  # Jupyter changes nothing but the spaces
            anchors.names.update(unquote(heading).lower().replace(" ", "-") for heading in headings)
            anchors.generated.append(_NOTEBOOK_CELL)
        anchors.fold = lambda fragment: fragment.lower().removeprefix("user-content-")
        if self._is_in_book(os.path.dirname(page.path)):
            anchors.is_assumed = True
            anchors.names.update(_DOCSIFY_ID.findall(page.text))
            anchors.names.update([f"id-{name}" for name in anchors.names if name[:1].isdigit()])  # as GitBook does

    def _is_in_book(self, folder: str) -> bool:
        """GitBook and docsify show the same files as GitHub, with other anchors."""
        top = self.workspace.repositories.top_of(folder) or ""
        above = (each for each in folders_up_from(folder) if is_within(each, top))
        return any(_GITBOOK & self.files.listing(each).keys() or is_docsify(self.workspace, each) for each in above)

    def _beside(self, link: LocalLink, is_html: bool) -> Target:
        path = joined(link.folder, link.path)
        if link.syntax is Syntax.COMPONENT and _NOT_A_FILE.fullmatch(link.extension):
            return Unjudged("a component's URL and no known generator")
        if (target := self._past_the_top(link)) is not None:
            return target
        target = self.at(path, indexes=("index.html", *_README_NAMES) if is_html else _README_NAMES)
        if not isinstance(target, Missing):
            return target
        if _REPOSITORY_PAGE.match(link.path):
            return _REPOSITORY_PAGES
        return (is_html and self.files.first_file(f"{path}.html")) or target

    def _past_the_top(self, link: LocalLink) -> Target | None:
        """Also if it comes back in by the folder's name, which another clone need not have."""
        tops = [each for each in self.workspace.boundary.tops if is_within(link.folder, each)]
        top = min(tops, key=len, default=None) or self.workspace.repositories.top_of(link.folder)
        if top is None or ".." not in link.path:
            return None
        from_top = posixpath.normpath(posixpath.join(relative(link.folder, top), link.path))
        if not f"{from_top}/".startswith("../"):
            return None
        # One step up is the branch's name.
        is_on_github = _REPOSITORY_PAGE.match(from_top) or f"{from_top}/".split("/")[1] in default_branches(top)
        return _REPOSITORY_PAGES if is_on_github else Missing((joined(link.folder, link.path),), OUT_OF_REPOSITORY.why)

    def _from_the_top(self, link: LocalLink, is_html: bool) -> Target:
        """GitHub means the repository. A generator that we do not know may mean its own folder, or a static one."""
        top = self.workspace.repositories.top_of(link.folder)
        if top and self.workspace.settings.site == self.name:
            return self.at(joined(top, link.path))
        if top is None or is_html or _NOT_A_FILE.fullmatch(link.extension):
            return _UNKNOWN_ROOT
        folders, roots = self._roots_for(link.folder, top)
        first = composed(posixpath.normpath(link.path).lstrip("/").partition("/")[0])
        if found := self.files.first_file(*(joined(root, link.path) for root in roots.get(first, ()))):
            return found
        is_elsewhere = not is_markdown(link.path) and os.path.basename(link.path) in self._names_in(top)
        is_in_repository = link.path.count("/") == 1 or self.files.find(joined(top, link.path.split("/")[1]))
        if is_elsewhere and not is_in_repository:
            return _UNKNOWN_ROOT
        return Missing(tuple(joined(folder, link.path) for folder in folders))

    def _roots_for(self, folder: str, top: str) -> _Roots:
        if folder not in self._roots:
            roots = _Roots([each for each in folders_up_from(folder) if is_within(each, top)][::-1], {})
            places = (joined(each, static) for static in _STATIC_FOLDERS for each in roots.above)
            for root in filter(None, map(self.files.find, places)):
                for name in self.files.listing(root):
                    roots.by_name.setdefault(name, []).append(root)
            self._roots[folder] = roots
        return self._roots[folder]

    def _names_in(self, top: str) -> set[str]:
        if top not in self._names:
            self._names[top] = {path.rpartition(os.sep)[2] for path in self.files.below(top, hidden=True)}
        return self._names[top]
