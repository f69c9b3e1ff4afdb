"""What Sphinx makes of a link: a document, a label, a file, or an address that it leaves to the browser."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from ...._patterns import lazily_compiled
from ...configs.values import is_true, texts_at
from ...names import Names
from ...pages.kinds import is_markdown
from ...pages.links import Link, Syntax
from ...paths import folder_of, joined
from ...site.anchors import Anchors
from ...site.labels import AtLabel, WithoutLabel
from ...site.outcomes import GENERATED, External, Found, Missing, NotChecked, Outcome
from ...site.served import resolved
from ...site.site import Site
from .. import github
from .config import Config
from .labels import BUILT_IN, Labels
from .sources import Sources

_FILE_EXTENSION = lazily_compiled(r"\.(?:md|rst|ipynb|txt|py|pdf|zip|csv|json|ya?ml|toml|png|jpe?g|gif|svg|webp|mp4)")


class Sphinx(NamedTuple):
    config: Config
    sources: Sources
    labels: Labels
    anchors_of: Callable[[str], tuple[Anchors, Names]]  # of a document, by its path


def lower(link: Link, site: Site[Sphinx]) -> Link | Outcome:
    if link.has_placeholder:
        return NotChecked.TEMPLATE
    if link.syntax is Syntax.HTML or link.directive == "scheme" or site.config.sources.hosts_of(link.source):
        return _in_the_build(link, site)
    # The build leaves this file out, so it is either read on GitHub, or a part that some extension puts in place.
    target = _in_the_build(link, site)
    if isinstance(target, Found) and not isinstance(target, WithoutLabel):
        return target
    return NotChecked.IN_PARTIAL if link.directive else github.lower(link, github.on_github(site.project))


def _in_the_build(link: Link, site: Site[Sphinx]) -> Link | Outcome:
    config, sources, labels, _ = site.config
    match link.directive:
        case "ref":
            return labels.look_up(link.reference)
        case "scheme":
            is_url = link.reference.partition(":")[0] in config.url_schemes
            return labels.look_up(link.path) if not is_url and labels.is_like_label(link.path) else External.LINK
        case "doc" | "toctree":
            return _document(link, site)
        case "glob":
            globs = sources.names_of(link.path, link.source)
            if any(next(sources.matching(glob), None) for glob in globs):
                return GENERATED
            missing = _missing(globs, sources)
            return missing._replace(why="matches no document") if isinstance(missing, Missing) else missing
        case "file" | "data" | "path":
            own = [joined(link.folder, link.path)] if link.directive == "data" else []  # docutils itself opens these
            return _unless_generated(site.included(*sources.paths_of(link.path, link.source), *own), sources)
    if link.kind == "image" and (link.syntax is not Syntax.HTML or _is_html_image(link, site)):
        return _image(link, site)
    if link.syntax is Syntax.MARKDOWN and not is_true(config.values.get("myst_all_links_external")):
        return _myst_link(link, site)
    return _address(link, site)


def _document(link: Link, site: Site[Sphinx]) -> Outcome:
    config, sources, labels, _ = site.config
    suffix = next(filter(link.path.endswith, config.suffixes), "") if link.directive == "toctree" else ""
    names = sources.names_of(link.path.removesuffix(suffix), link.source)
    if path := next(filter(None, map(sources.documents.get, names)), None):
        return Found(path)
    if link.directive == "toctree" and not set(names).isdisjoint(BUILT_IN):
        return GENERATED
    if link.directive == "doc" and labels.is_in_inventory(link.path):
        return External.LINK
    missing = _missing(names, sources)
    if not isinstance(missing, Missing):
        return missing
    meant = _similar_document(link.path, missing, site)
    may_be_foreign = link.directive == "doc" and config.may_get_documents_elsewhere and link.path[0] not in "./"
    if may_be_foreign and not meant and not labels.was_file(missing.paths):
        return NotChecked.SPHINX
    return missing._replace(meant=meant)


def _missing(names: list[str], sources: Sources) -> Missing | NotChecked:
    if any(map(sources.is_generated, names)):
        return NotChecked.GENERATED_PAGES
    paths = tuple(joined(sources.content, name + suffix) for name in names for suffix in sources.config.suffixes)
    if sources.project.files.first_file(*paths):
        return Missing(why="is left out of the build by exclude_patterns")
    return Missing(paths)


def _similar_document(written: str, missing: Missing, site: Site[Sphinx]) -> str | None:
    sources, (folder, slash, name) = site.config.sources, written.rpartition("/")
    near = sources.names_in(folder_of(missing.paths[0])).nearest(name, 0.75) if missing.paths else None
    return near and folder + slash + near


def _unless_generated(target: Outcome, sources: Sources) -> Outcome:
    paths = target.paths if isinstance(target, Missing) else ()
    return NotChecked.BUILT if any(sources.may_be_written(path) for path in paths) else target


def _image(link: Link, site: Site[Sphinx]) -> Outcome:
    sources = site.config.sources
    paths = sources.paths_of(link.path, link.source)
    if link.path.endswith(".*"):  # the builder picks the format
        paths = [each for path in paths for each in sources.with_any_extension(path.removesuffix(".*"))] or paths
    return _unless_generated(site.file_at(*paths), sources)


def _is_html_image(link: Link, site: Site[Sphinx]) -> bool:
    """MyST can treat an `<img>` as an image of its own, and does so in `figure-md`."""
    config, sources, _, _ = site.config
    page, setting = sources.pages.get(link.source), "myst_enable_extensions"
    is_on = "html_image" in texts_at(config.values, setting) or config.is_computed(setting)
    may_be = page is not None and is_markdown(page.path) and (is_on or "{figure-md}" in page.text)
    return may_be and isinstance(_image(link, site), Found)


def _myst_link(link: Link, site: Site[Sphinx]) -> Link | Outcome:
    """MyST tries a file, then a document's name, a label and an object. What is left goes to the browser."""
    _, sources, labels, _ = site.config
    if not link.path:
        return _myst_anchor(link, site)
    paths = sources.paths_of(link.path, link.source)
    if found := site.project.files.first_file(*paths):
        is_left_out = sources.name_of(found) and found not in sources.parts and site.owns(found)
        return Missing(why="is left out of the build by exclude_patterns") if is_left_out else Found(found)
    names = sources.names_of(link.path, link.source)
    if document := next(filter(None, map(sources.documents.get, names)), None):
        return Found(document)
    if link.directive or _FILE_EXTENSION.fullmatch(link.extension):
        address = None if link.directive else _address(link, site)  # `html_extra_path` may serve it
        return address if isinstance(address, Found) else _unless_generated(Missing(tuple(paths)), sources)
    if defined := labels.defined(link.path):
        return defined
    if link.extension == ".html" or link.path.endswith("/"):
        return _address(link, site)
    return _unknown_name(link, _missing(names, sources), site)


def _unknown_name(link: Link, document: Missing | NotChecked, site: Site[Sphinx]) -> Outcome:
    """`[a](name)` leads nowhere in the site. `document` is the outcome if a document was meant, and not a label."""
    labels = site.config.labels
    label = labels.look_up(link.path, may_be_object=True)
    if isinstance(document, NotChecked):
        return document
    is_path = link.path.startswith((".", "/")) or not document.paths or labels.was_file(document.paths)
    meant = None if labels.is_like_object(link.path) else _similar_document(link.path, document, site)
    if isinstance(label, WithoutLabel):
        is_path = is_path or (bool(meant or "/" in link.path) and not label.missing.meant)
    elif isinstance(label, NotChecked):
        is_path = is_path or meant is not None
    return document._replace(meant=meant) if is_path else label


def _myst_anchor(link: Link, site: Site[Sphinx]) -> Outcome:
    """`#name` is an anchor of this page, or else a label anywhere."""
    _, sources, labels, anchors_of = site.config
    hosts = sources.hosts_of(link.source) or [link.source]
    if host := next((each for each in hosts if anchors_of(each)[0].has(link.fragment)), None):
        return Found(host)
    target = labels.look_up(unquote(link.fragment), may_be_object=True, beside=anchors_of(hosts[0])[1])
    if isinstance(target, WithoutLabel):
        return Found(hosts[0])  # which lacks the anchor, so that a hint and a fix are looked for as for any other
    return AtLabel(target.path) if isinstance(target, Found) else target


def _address(link: Link, site: Site[Sphinx]) -> Link | Outcome:
    """Only the command that builds the site says whether `a.rst` is served as `a.html` or as `a/`."""
    url = site.urls.get(link.source)
    if not link.path:
        return Found(next(iter(site.config.sources.hosts_of(link.source)), link.source))
    if url and not link.is_absolute and link.extension != ".html":
        as_folder = url.removesuffix(".html").removesuffix("/index") + "/"
        for page_url in (url, as_folder):
            found = site.served.find(resolved(page_url, link.path)[0].rstrip("/") or "/")
            if isinstance(found, Found):
                return found
    return link
