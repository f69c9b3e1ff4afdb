"""Which of the files in a folder a check reads, which it counts as unread, and which are no documents."""

import errno
import os
from dataclasses import dataclass, field

from ..._input.walking import Entry, LeftOut, Walker
from ..._patterns import lazily_compiled
from ..office import office_kind
from ..pages.kinds import is_page
from .boundary import Boundary
from .project import Project

# Documents that have links, by extension.
_UNREAD_KINDS = {
    **dict.fromkeys((".adoc", ".asciidoc"), "AsciiDoc"),
    ".rmd": "R Markdown",
    ".mdoc": "Markdoc",
    ".org": "Org",
    ".textile": "Textile",
    ".rdoc": "RDoc",
    ".pod": "POD",
    ".mediawiki": "MediaWiki",
}
# Their text is pasted into an issue, so their links are followed from there, and are often placeholders.
_ISSUE_TEMPLATE = lazily_compiled(r"(?i)(?:issue|pull_request|merge_request|discussion)_templates?(?:\.\w+)?")


@dataclass
class Selection:
    """The keys are absolute paths. Of two names for a file, findings use the first."""

    pages: dict[str, Entry] = field(default_factory=dict)
    office: dict[str, Entry] = field(default_factory=dict)  # read if they were named, or the settings say so
    unread: dict[str, tuple[str, str]] = field(default_factory=dict)  # each one's name, and its kind
    others: dict[str, str] = field(default_factory=dict)  # the names of the files that are no documents
    configurations: list[str] = field(default_factory=list)  # other files that were named, which may have navigation
    named: list[str] = field(default_factory=list)  # the folders and files that the caller named or matched
    errors: list[Exception] = field(default_factory=list)


def is_hidden(name: str) -> bool:
    """`.github` holds the contributors' guide; `node_modules` holds other people's documentation."""
    return (name.startswith(".") and name != ".github") or name == "node_modules"


def select(paths: list[str], walker: Walker, project: Project, *, as_walked: bool = False) -> Selection:
    """With `as_walked`, a file that is named counts only if a walk of the current folder would have found it."""
    selection, boundary = Selection(), project.boundary
    for path in paths:
        if as_walked and os.path.isfile(path) and _is_off_the_walk(path, project):
            continue
        entries = list(walker.entries(path))
        if office_kind(path) and not os.path.isdir(path):  # `*.docx`, where no shell expands it, names its files too
            entries = [entry._replace(is_named=True) for entry in entries]
        documents = [entry for entry in entries if not entry.left_out and _sort_in(entry, selection, boundary)]
        named = [path] if os.path.isdir(path) else [entry.path for entry in documents]
        selection.named += map(os.path.abspath, named)
        # A hook may hand over only files that the settings exclude, which is no typo.
        is_excluded = os.path.exists(path) and any(entry.left_out is LeftOut.EXCLUDED for entry in entries)
        if os.path.isfile(path) and not documents and not is_excluded:
            selection.configurations.append(path)
            selection.named.append(os.path.abspath(path))
        elif not documents and not is_excluded:
            selection.errors.append(nothing_to_check(path))
    return selection


def nothing_to_check(path: str) -> FileNotFoundError:
    cause = (
        "No Markdown, reStructuredText, HTML or notebook there" if os.path.exists(path) else os.strerror(errno.ENOENT)
    )
    return FileNotFoundError(errno.ENOENT, cause, path)


def _is_off_the_walk(path: str, project: Project) -> bool:
    """A hidden folder may hold a configuration, as `.vitepress` does."""
    names = (name for name in os.path.relpath(path).split(os.sep) if name != os.pardir)
    is_document = is_page(path) or office_kind(path) is not None
    return (is_document and any(map(is_hidden, names))) or project.ignored_part(os.path.abspath(path)) is not None


def _sort_in(entry: Entry, selection: Selection, boundary: Boundary) -> bool:
    """Tells whether it is a document."""
    path = os.path.abspath(entry.path)
    if entry.error:
        selection.errors.append(entry.error)
    elif not boundary.holds(path):
        if not is_page(path) and not office_kind(path) and not os.path.isdir(path):
            return False
        selection.unread.setdefault(path, (entry.path, "symbolic link out of the repository"))
    elif is_page(path) and (entry.is_named or os.path.isfile(path)):
        if _is_issue_template(path):
            selection.unread.setdefault(path, (entry.path, "issue template"))
        else:
            selection.pages.setdefault(path, entry)
    elif office_kind(path) and os.path.isfile(path):
        if entry.is_named or path not in selection.office:
            selection.office[path] = entry
    elif (kind := _UNREAD_KINDS.get(os.path.splitext(path)[1].lower())) and os.path.isfile(path):
        selection.unread.setdefault(path, (entry.path, kind))
    else:
        selection.others[path] = entry.path
        return False
    return True


def _is_issue_template(path: str) -> bool:
    folder, name = os.path.split(path)
    return any(_ISSUE_TEMPLATE.fullmatch(each) for each in (name, os.path.basename(folder)))
