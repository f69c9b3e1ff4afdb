"""The report: one page that needs no other file. Its data travels as JSON, and its scripts show that only as text."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files
from typing import IO

from ...._results import Result
from .. import Selection
from .data import write_data

# In this order they make one script.
_SCRIPTS = ("data", "address", "elements", "overview", "tables", "handover", "main")


def write_html(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = _asset("page.html").replace("@DIGEST@", digest).replace("/*STYLE*/", _asset("style.css"))
    before, after = page.replace("/*SCRIPT*/", script).split("@DATA@")
    stream.write(before)
    write_data(results, stream, selection)
    stream.write(after)


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
