"""One module or package per format, each with `read(document, options) -> Reading`.

A reader knows its format and nothing of policy. The table in `_formats/table.py` names it, and
imports it, with its library, when its format is first met.
"""
