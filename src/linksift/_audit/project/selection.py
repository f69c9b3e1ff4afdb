"""Which of the files in a folder an audit reads, which it counts as unread, and which are no documents."""

import os

from ..._patterns import lazily_compiled

# Documents that have links, by extension.
_UNREAD_KINDS = {
    ".rst": "reStructuredText",
    **dict.fromkeys((".adoc", ".asciidoc"), "AsciiDoc"),
    **dict.fromkeys((".qmd", ".rmd"), "Quarto or R Markdown"),
    **dict.fromkeys((".docx", ".doc", ".odt"), "word processor"),
    ".mdoc": "Markdoc",
    ".org": "Org",
    ".textile": "Textile",
    ".rdoc": "RDoc",
    ".pod": "POD",
    ".mediawiki": "MediaWiki",
    ".pdf": "PDF",
}
# Their text is pasted into an issue, so their links are followed from there, and are often placeholders.
_ISSUE_TEMPLATE = lazily_compiled(r"(?i)(?:issue|pull_request|merge_request|discussion)_templates?(?:\.\w+)?")


def is_hidden(name: str) -> bool:
    """`.github` holds the contributors' guide; `node_modules` holds other people's documentation."""
    return (name.startswith(".") and name != ".github") or name == "node_modules"


def unread_kind(path: str) -> str | None:
    return _UNREAD_KINDS.get(os.path.splitext(path)[1].lower())


def is_issue_template(path: str) -> bool:
    folder, name = os.path.split(path)
    return any(_ISSUE_TEMPLATE.fullmatch(each) for each in (name, os.path.basename(folder)))
