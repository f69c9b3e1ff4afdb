"""The prose scanner: any text in, its unmarked links out, in order and never overlapping.

Every reader finds such links here. The scanner matches generously and trims carefully; whether
the result is a valid URL is for the parser to say, later.
"""

from .candidates import besides, prose_candidates, typed_in
from .enclosures import MAX_WRAPPED_LENGTH, ends_in_open_link
from .scanner import last_boundary, may_hold_links

__all__ = [
    "MAX_WRAPPED_LENGTH",
    "besides",
    "ends_in_open_link",
    "last_boundary",
    "may_hold_links",
    "prose_candidates",
    "typed_in",
]
