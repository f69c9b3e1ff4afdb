"""Finds the one link to the next page of a listing."""

from selectolax.lexbor import LexborNode


def next_link(elements: list[LexborNode], page_url: str | None, base: str | None) -> LexborNode | None:
    """`elements` are the `<a>`, `<area>` and `<link>` that have an `href`, which counts from `base`."""
    return next((each for each in elements if "next" in (each.attrs.get("rel") or "").lower().split()), None)
