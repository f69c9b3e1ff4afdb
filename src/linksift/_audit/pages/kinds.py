"""Which files are pages, by their names."""

from functools import lru_cache

from ..._formats.sniffing import format_by_name


def is_page(path: str) -> bool:
    return _format_name(path) in ("markdown", "html", "rst") or is_notebook(path)


def is_markdown(path: str) -> bool:
    return _format_name(path) == "markdown"


def is_html(path: str) -> bool:
    return _format_name(path) == "html"


def is_rst(path: str) -> bool:
    return _format_name(path) == "rst"


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


@lru_cache(maxsize=2**16)
def _format_name(path: str) -> str | None:
    format = None if path.lower().endswith(".gz") else format_by_name(path)
    return format.name if format else None
