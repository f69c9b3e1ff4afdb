"""Broken links of an office file or a PDF: to a place within it, or to a file beside it."""

import os

from ..._readers.jumps import Jump
from ..findings import WARNING
from ..pages.links import Link
from ..paths import joined
from ..project.project import Project
from ..site.outcomes import Found, Missing, NotChecked
from .missing import MISSING_ANCHOR
from .rule import Problem, Rule

MISSING_LINKED_FILE = Rule(
    "missing-linked-file",
    WARNING,
    "An office file's link to a file beside it that is not there",
    "Put the file there, or link to where it is published.",
    is_off=True,  # documents are mostly published without the files that lay beside them
)


def broken_jump(jump: Jump) -> Problem:
    message = f"leads to a {jump.landing.value} that is not in this file"
    return Problem(MISSING_ANCHOR, jump.location, message, f"#{jump.name}")


def linked_file(link: Link, project: Project) -> Found | Missing | NotChecked:
    """The reader's own system opens it, and no server, so that also decides whether letter case matters."""
    if link.base:
        return NotChecked.BASE
    path = joined(link.folder, link.path)
    if link.is_absolute or not project.boundary.holds(path):
        return NotChecked.OTHER_FOLDERS
    return Found(path) if project.files.find(path) or os.path.exists(path) else Missing((path,))
