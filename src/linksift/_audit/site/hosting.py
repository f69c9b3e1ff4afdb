"""The redirects that a site declares to its host: `_redirects`, `netlify.toml` and `vercel.json`."""

import os
import re
from collections.abc import Iterator
from urllib.parse import unquote

from ..._patterns import lazily_compiled
from ..configs.values import list_at, text_at
from ..project.project import Project

_LINE = lazily_compiled(r"^[ \t]*(/\S*)[ \t]+(\S+)(?:[ \t]+(\d{3}))?", re.MULTILINE)
_REST_OF_PATH = lazily_compiled(r":(\w+)(?:[*+]|\(\.\*\))|\(\.\*\)")  # Vercel's spellings of `*`


def declared_redirects(project: Project, folders: list[str]) -> Iterator[tuple[str, str]]:
    """From and to, for the files in any of `folders`."""
    for folder in dict.fromkeys(folders):
        for url, destination, status in _in_folder(project, folder):
            if url.startswith("/") and not status.startswith("4"):
                yield unquote(url), unquote(destination)


def _in_folder(project: Project, folder: str) -> Iterator[tuple[str, str, str]]:
    names = project.files.listing(folder)
    if "_redirects" in names:
        yield from _LINE.findall(project.text(os.path.join(folder, "_redirects")) or "")
    if "netlify.toml" in names:
        for rule in list_at(project.data(os.path.join(folder, "netlify.toml")), "redirects"):
            yield text_at(rule, "from"), text_at(rule, "to"), str(rule.get("status") if isinstance(rule, dict) else "")
    if "vercel.json" in names:
        settings = project.data(os.path.join(folder, "vercel.json"))
        for rule in (each for key in ("redirects", "rewrites") for each in list_at(settings, key)):
            if isinstance(rule, dict) and "has" not in rule:
                destination = _REST_OF_PATH.sub(":splat", text_at(rule, "destination")).replace("$1", ":splat")
                yield _REST_OF_PATH.sub("*", text_at(rule, "source")), destination, ""
