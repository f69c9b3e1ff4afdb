"""The prose scanner: any text in, the spans of its links out, in order and never overlapping.

Text, Markdown, PDF and Word all find their unmarked links here. It matches generously and trims
carefully; whether the result is a valid URL is for the parser to say, later.
"""

from .scanner import Span, last_boundary, may_hold_links, scan

__all__ = ["Span", "last_boundary", "may_hold_links", "scan"]
