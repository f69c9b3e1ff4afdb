"""The four things that can become of a link."""

from enum import Enum
from typing import NamedTuple


class Found(NamedTuple):
    path: str | None  # absolute; None if the build makes the page out of no one file


class Missing(NamedTuple):
    paths: tuple[str, ...] = ()  # the files that would have made the link good, the likeliest first
    why: str = "does not exist"
    url: str | None = None  # within the site, where that is what was looked up
    meant: str | None = None  # what the link should say, where that is plain


class NotChecked(Enum):
    """The link may be right or wrong. Each value completes "3 not checked: …"."""

    BASE = "under a <base>"
    BASE_ELSEWHERE = "under a <base> elsewhere"
    BLOG_POST = "relative to a blog post's URL"
    BUILT = "written by a build"
    COMPONENT = "a component's URL and no known generator"
    COMPUTED_ROUTES = "routes that the configuration computes"
    GENERATED_ANCHORS = "generated anchors"
    GENERATED_PAGES = "generated pages"
    INCLUDE_OUTSIDE = "includes from outside the repository"
    IN_PARTIAL = "relative to a page that includes this one"
    LABEL = "defined by a plugin or an include"
    LINKED_FILES = "files beside an office file, without missing-linked-file"
    MODULE_FILES = "files of a module"
    NO_SITE_URL = "a leading / and no site-url"
    OFFICE_TARGETS = "targets that an office program works out"
    OTHER_ADDRESSES = "another generator's addresses"
    OTHER_ANCHORS = "anchors in other kinds of file"
    OTHER_FOLDERS = "folders outside the repository"
    OTHER_GENERATORS_ANCHORS = "another generator's anchors"
    OTHER_VERSIONS = "other versions"
    OUTSIDE = "outside the site"
    PATHNAME = "pathname:// links"
    PERMALINKS = "permalinks with tokens that are not known"
    RENDER_HOOK = "handled by a render hook"
    REPOSITORY_PAGES = "repository pages"
    SERVER = "handled by a server"
    SHORTCODE = "a shortcode's argument"
    SNIPPETS = "snippets"
    SOURCE_LINES = "lines of a file"
    SPARSE = "left out of a sparse checkout"
    SPHINX = "Sphinx's labels and addresses"
    SUBMODULE = "in a submodule that is not checked out"
    TEMPLATE = "template placeholders"
    THEME_FILES = "files of the theme"
    THEME_INCLUDES = "includes of the theme"
    UNKNOWN_BASE = "below a base path; give site-url"
    UNKNOWN_GENERATOR = "no generator is known for site-url"
    UNKNOWN_ROOT = "a leading / and no known generator"
    UNREADABLE = "anchors in unreadable files"
    VITE_ALIASES = "aliases of Vite"
    WILDCARD = "redirected by a wildcard"


class External(Enum):
    LINK = "external"


Outcome = Found | Missing | NotChecked | External

GENERATED = Found(None)
DRAFT = Missing(why="is a draft, which is not published")
OUT_OF_REPOSITORY = Missing(why="leads out of the repository")
