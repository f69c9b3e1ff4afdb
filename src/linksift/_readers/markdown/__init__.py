"""Markdown as GitHub reads it, and MkDocs blocks, with every destination at its place in the source.

markdown-it-py finds the blocks. Its inline tokens carry no position, so links are then found in
each block by `inlines`, which follows the same specification and uses the library's own parts.
"""

from ..._model import Outline, Reading
from ..._options import Options
from .document import Document


def read(text: str, options: Options, encoding: str | None, outline: Outline | None) -> Reading:
    return Document(text, options, outline).read()
