"""The report: one page that needs no other file. Its data travels as JSON, and its scripts show that only as text.

`page` writes it. `scan`, `check` and `replace` each give it rows, and a TOML file that describes views and columns.
"""

from .scan import write_html

__all__ = ["write_html"]
