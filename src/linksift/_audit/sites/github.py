"""Files as GitHub shows them, which is also how a plain web server serves a folder of HTML."""

import os
import re
from functools import cached_property

from ..._batch.ignoring import folders_up_from
from ..findings import Unjudged
from ..pages import Page
from ..slugs import github_slugs
from .base import NO_ROOT, Anchors, LocalLink, Site, Target, explicit_ids

# A file is shown at /owner/repository/blob/branch/…, so two steps above the top are the repository's own pages.
_REPOSITORY_PAGE = re.compile(
    r"""(?: \./ )? (?: \.\./ ){2,}
        (?: actions | archive | blame | blob | branches | commits? | compare | contributors | discussions | fork
          | graphs | issues | labels | milestones? | network | packages | projects | pulls? | pulse | raw | releases
          | security | stargazers | tags | tree | wiki ) (?: / | \Z )""",
    re.VERBOSE,
)
_README_NAMES = ("README.md", "readme.md", "Readme.md")


class GitHub(Site):
    def resolve(self, link: LocalLink) -> Target:
        key = link.page.folder, link.path, link.page.is_html
        if key not in self._targets:
            self._targets[key] = self._resolve(link)
        return self._targets[key]

    @cached_property
    def _targets(self) -> dict[tuple[str, str, bool], Target]:
        return {}

    def _resolve(self, link: LocalLink) -> Target:
        path = self.on_disk(link)
        if path is None:
            return NO_ROOT
        found = self.files.find(path)
        if found is None:
            if link.page.is_html and (page := self.files.first_file(path + ".html")):
                return page
            if self._is_jekyll(link.page.folder) and (page := self.page_at(path)):
                return page
            return Unjudged("repository pages") if _REPOSITORY_PAGE.match(link.path) else self.missing(link)
        if not self.files.is_folder(found):
            return found
        names = ("index.html", *_README_NAMES) if link.page.is_html else _README_NAMES
        return self.files.first_file(*(os.path.join(found, name) for name in names)) or found

    def _is_jekyll(self, folder: str) -> bool:
        """GitHub Pages serves `about.md` as `about.html` and as `about`."""
        return any("_config.yml" in self.files.listing(above) for above in folders_up_from(folder))

    def anchors(self, page: Page) -> Anchors:
        names = {
            *github_slugs([each.text for each in page.outline.headings] + page.outline.raw_html_headings),
            *(name.lower() for name in explicit_ids(page)),
        }
        if os.path.basename(page.path) in _README_NAMES:
            names.add("readme")
        return Anchors(names, ignores_case=True)
