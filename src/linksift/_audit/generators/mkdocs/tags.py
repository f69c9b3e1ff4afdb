"""The anchors that Material's tags plugin gives a page on which it lists the tags."""

import os
import re
from collections.abc import Iterator

from ...._patterns import lazily_compiled
from ...configs.values import is_true, text_at, texts_at
from ...pages.page import Page
from ...paths import joined
from ...site.anchors import ANYTHING, Anchors
from ...site.site import Site
from .config import Config

_OLD_MARKER = lazily_compiled(r"^\[TAGS\]", re.MULTILINE)


def add_tag_anchors(anchors: Anchors, parts: list[Page], site: Site[Config]) -> None:
    for options in site.config.instances_of("tags") or ([{}] if site.config.is_zensical else []):
        directive = re.escape(text_at(options, "listings_directive", default="material/tags"))
        is_named = parts[0].path == joined(site.content, text_at(options, "tags_file"))
        is_old = is_named or any(_OLD_MARKER.search(part.prose) for part in parts)
        if not is_old and not any(re.search(rf"<!--\s*{directive}", part.prose) for part in parts):
            continue
        if "tags_slugify" in options or site.config.makes_pages:
            anchors.generated.append(ANYTHING)
        form = text_at(options, "tags_slugify_format", default="tag:{slug}")
        separator = text_at(options, "tags_slugify_separator", default="-")
        parting = text_at(options, "tags_hierarchy_separator") or "/"
        for tag in _tags(site, text_at(options, "tags_name_property", default="tags")):
            names = tag.split(parting) if is_true(options.get("tags_hierarchy")) else [tag]
            slugs = [re.sub(r"[^\w\- ]", "", name.strip().lower()).replace(" ", separator) for name in names]
            for slug in (parting.join(slugs[: depth + 1]) for depth in range(len(slugs))):
                anchors.names.add(form.replace("{slug}", slug))
                anchors.names.update([slug] if is_old else [])  # as before Material 9.6


def _tags(site: Site[Config], key: str) -> Iterator[str]:
    """A page has its own, and those of the `.meta.yml` files above it."""
    project = site.project
    for path in project.files.below(site.content, hidden=True):
        if path in site.urls:
            yield from texts_at(project.front_matter(path), key)
        elif os.path.basename(path) == ".meta.yml":
            yield from texts_at(project.data(path), key)
