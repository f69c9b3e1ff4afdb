"""A picture file in, the grey pixels of each page out, by Pillow. A page's size is known before it is decoded."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from ..._errors import LimitError, LinksiftError, UnsupportedFormatError, damaged
from ..._options import Limits
from .sizes import refuse_oversized_picture

_FORMATS = ("PNG", "JPEG", "GIF", "TIFF", "BMP", "WEBP", "JPEG2000", "AVIF")  # of the others, EPS starts a program
_WHITE, _BLACK, _LIGHT = 255, 0, 200
_lock = threading.Lock()  # Python's filter of warnings is shared by all threads


class Picture:
    def __init__(self, file: IO[bytes], limits: Limits) -> None:
        if file.read(12)[4:] == b"ftypheic":
            raise UnsupportedFormatError("a HEIC picture, which linksift does not read; save it as JPEG")
        self._limits = limits
        with _decoding():
            self._image = Image.open(file, formats=_FORMATS)
            # The frames of an animation are no pages.
            self.has_pages = self._image.format == "TIFF" and getattr(self._image, "is_animated", False)

    def turn_to(self, index: int) -> bool:
        """Whether there is such a page."""
        if index and self.has_pages:
            with _decoding(), suppress(EOFError):
                self._image.seek(index)
                return True
        return not index

    def pixels(self) -> Image.Image:
        refuse_oversized_picture(*self._image.size, self._limits)
        with _decoding():
            self._image.draft("L", None)  # spares decoding a JPEG's colours
            grey = _grey(self._image)
            with suppress(Exception):  # a camera's notes are often damaged where its picture is whole
                ImageOps.exif_transpose(grey, in_place=True)
            return grey


def _grey(image: Image.Image) -> Image.Image:
    image.load()
    if image.mode.startswith(("I", "F")):  # Pillow would cut off all that is above 255
        deep = image.convert("F")
        scale = _WHITE / max(deep.getextrema()[1], 1)  # type: ignore[operator]
        return deep.point(lambda value: value * scale).convert("L")
    if image.mode == "LAB":
        return image.getchannel("L")
    if not image.has_transparency_data:
        return image.convert("L")
    grey, opacity = image.convert("RGBA").convert("LA").split()
    is_for_dark_paper = ImageStat.Stat(grey, opacity).extrema[0][0] > _LIGHT
    paper = Image.new("L", image.size, _BLACK if is_for_dark_paper else _WHITE)
    paper.paste(grey, mask=opacity)
    paper.info = image.info
    return paper


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with _lock, warnings.catch_warnings(action="ignore"):
            yield
    except LinksiftError:
        raise
    except Image.DecompressionBombError:
        raise LimitError("the picture has too many pixels, whatever max_pixels is; scale it down to read it") from None
    except UnidentifiedImageError:
        raise damaged("the picture", ValueError("its header makes no sense")) from None
    except Exception as error:  # Pillow's decoders raise many kinds
        raise damaged("the picture", error) from None
