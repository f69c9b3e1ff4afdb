"""Zola: a link is a URL, or with `@/` names a source in `content`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..._patterns import lazily_compiled
from ..configs.values import dig, is_false, is_true, list_at, table_at, text_at, texts_at
from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..paths import is_within, joined, relative
from ..site.anchors import Anchors, headings_of
from ..site.outcomes import DRAFT, Found, NotChecked, Outcome
from ..site.served import ANY_PAGE
from ..site.site import Site
from .rows import Row, generator_of

# Zola spells these out in ASCII, by a table: `ß`, other scripts, `€`, emoji. Accents and punctuation just go.
_SPELLED_OUT = lazily_compiled(r"[^\0-\x7f¡«·»¿\u2010-\u2027]+")
_SHORTCODE = lazily_compiled(r"\{[{%]\s*+(\w++)\(([^{}]*+)")
_IMAGE = lazily_compiled(r"""=\s*+["']([^"'\n:]+\.(?:avif|gif|jpe?g|png|svg|webp))["']""")
_UNSAFE = r'[<>:"/\\|?*]|[ .]+\Z'


def publish(site: Site[Any]) -> None:
    generator_of(ROW._replace(urls=partial(_served_urls, site))).publish(site)


def lower(link: Link, site: Site[Any]) -> Link | Outcome:
    target = _PLAIN.lower(link, site)
    is_draft = isinstance(target, Found) and _is_draft(target.path or "", site)
    return DRAFT if is_draft and not _is_draft(link.source, site) else target


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Any]) -> None:
    _PLAIN.add_anchors(anchors, parts, site)
    anchors.add_templated((_SPELLED_OUT.sub("{{ }}", _unaccented(each)) for each in headings_of(parts)), _slug)


def _is_draft(path: str, site: Site[Any]) -> bool:
    """A section that is a draft takes all below it along."""
    if not is_markdown(path) or not is_within(path, site.content):
        return False
    inner = f"/{relative(path, site.content)}"
    sections = (joined(site.content, f"{inner[: slash.end()]}_index.md") for slash in re.finditer("/", inner))
    pages = filter(site.project.files.first_file, (path, *sections))
    return any(is_true(dig(site.project.front_matter(each), "draft")) for each in pages)


def _served_urls(site: Site[Any], stem: str, front_matter: Any) -> list[str]:
    urls, path = _urls(site, stem, front_matter), joined(site.content, f"{stem}.md")
    if _is_draft(path, site) or is_false(dig(front_matter, "render")):
        site.urls[path] = urls[0]
        return []
    return urls


def _urls(site: Site[Any], stem: str, front_matter: Any) -> list[str]:
    """A section keeps its folder's name. A page's name may lose its date and be slugified, as the settings say."""
    original, _, language = stem.rpartition(".")
    if language in table_at(site.config, "languages") and language != dig(site.config, "default_language"):
        stem = f"/{language}{original}"
    folder, _, name = re.sub(r"/index\Z", "", stem).rpartition("/")
    if not is_true(dig(site.config, "slugify", "paths_keep_dates")):
        name = re.sub(r"\A\d{4}-\d\d-\d\d(?:T[\d:.+Z-]+?)?\s?[-_](?!\d\d:)", "", name)
    name = text_at(front_matter, "slug", default=name)
    if path := text_at(front_matter, "path"):
        url = f"/{path.strip().strip('/')}/"
    elif name.partition(".")[0] == "_index":
        url = f"{folder}/"
    elif strategy := re.fullmatch("safe|off", text_at(site.config, "slugify", "paths")):
        url = f"{folder}/{re.sub(_UNSAFE, '', name) if strategy[0] == 'safe' else name}/"
    else:
        url = f"{folder}/{_slug(name)}/"
        if _SPELLED_OUT.search(_unaccented(name)):
            site.served.add_unknown(re.escape(f"{folder}/") + ANY_PAGE)
    return [url.replace("//", "/"), *(f"/{alias.lstrip('/')}" for alias in texts_at(front_matter, "aliases"))]


def _unaccented(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def _slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", _unaccented(text).lower()).strip("-")


def _generated(site: Site[Any]) -> Iterator[str]:
    yield r".*(?:\.(?:xml|css)\Z|/page/\d)|/(?:robots\.txt|search_index|elasticlunr|processed_images/|404)"
    languages = [(f"/{code}", own) for code, own in table_at(site.config, "languages").items()]
    root = text_at(site.config, "taxonomy_root").strip("/")
    for prefix, settings in (("", site.config), *languages):
        yield re.escape(prefix) + r"/?\Z"
        for name in (text_at(each, "name") for each in list_at(settings, "taxonomies")):
            start = f"{prefix}/{root}/".replace("//", "/")
            yield from (re.escape(start + each) for each in (name, _slug(name)))
    if dig(site.config, "theme"):
        yield r".*\.(?!html|md)\w{2,5}\Z"


def _images_of_shortcodes(page: Page) -> Iterator[Link]:
    for call, offset in page.in_prose(_SHORTCODE, having="{"):
        for image in _IMAGE.finditer(call[2]):
            yield page.directive(call[1], image[1], offset + call.start(2) + image.start(1), "image")


def _lower_image(link: Link, site: Site[Any]) -> Outcome:
    """Only the template knows the folder. The image is missing if that looks for a file, and no folder has it."""
    template = site.project.text(joined(site.home, f"templates/shortcodes/{link.directive}.html")) or ""
    if not re.search(r"get_url|get_image_metadata|resize_image", template):
        return NotChecked.SHORTCODE
    target = site.file_at(*(joined(folder, link.path) for folder in (link.folder, *site.static, site.content)))
    tail = "/" + link.path.lstrip("./@")
    return (
        target
        if isinstance(target, Found) or not site.project.files.ending_in(tail, site.home)
        else NotChecked.SHORTCODE
    )


ROW = Row(
    sign=r"(?m)^base_url\s*=",
    content="content",
    static=("static",),
    theme=("templates", "themes"),
    url=lambda config: text_at(config, "base_url") or None,
    prefix="@/",
    generated=_generated,
    dialect=Dialect(directives=_images_of_shortcodes),
    lower_directive=_lower_image,
)
_PLAIN = generator_of(ROW)
GENERATOR = generator_of(ROW, publish=publish, lower=lower, add_anchors=add_anchors)
