"""The limit on a picture's size, for files and for the pictures on a PDF's page."""

from ..._errors import over_limit
from ..._options import Limits


def refuse_oversized_picture(width: int, height: int, limits: Limits) -> None:
    if width * height > limits.max_pixels:
        raise over_limit(f"a picture of {width:,} by {height:,} pixels is too large", "max_pixels", limits.max_pixels)
