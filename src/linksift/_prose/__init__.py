"""The prose scanner: any text in, its unmarked links out, in order and never overlapping.

Every reader finds such links here. The scanner matches generously and trims carefully; whether
the result is a valid URL is for the parser to say, later.
"""

from .candidates import besides, mentions_in_source, prose_candidates, prose_references, typed_in
from .scanner import may_hold_links

__all__ = ["besides", "may_hold_links", "mentions_in_source", "prose_candidates", "prose_references", "typed_in"]
