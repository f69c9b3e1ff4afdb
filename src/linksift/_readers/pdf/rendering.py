"""A page of PDFium in, its grey pixels out, within the limits on pictures and on time."""

from math import ceil, sqrt
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from ..._errors import damaged
from ..._input.pace import PageClock
from ..._options import Limits
from ..image.sizes import refuse_oversized_picture

_POINTS_PER_INCH = 72
_MIN_PIXELS, _MAX_PIXELS = 2_000_000, 16_000_000  # a slide or a poster has whatever size its program liked
_MAX_SIDE = 30_000  # pixels
_WHITE = (255, 255, 255, 255)


def rendered(page: Any, dpi: int, limits: Limits, clock: PageClock) -> Image.Image:
    try:
        for picture in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]):
            width, height = picture.get_px_size()
            refuse_oversized_picture(width, height, limits)
        bitmap = pypdfium2.PdfBitmap.new_native(*_size_in_pixels(page, dpi), pdfium.FPDFBitmap_Gray)
        try:
            _draw(page, bitmap, clock)
            pixels: Image.Image = bitmap.to_pil().copy()
        finally:
            bitmap.close()
    except pypdfium2.PdfiumError as error:
        raise damaged("the page", error) from None
    return pixels


def _size_in_pixels(page: Any, dpi: int) -> tuple[int, int]:
    width, height = (max(side, 1) for side in page.get_size())
    pixels = min(max(width * height * (dpi / _POINTS_PER_INCH) ** 2, _MIN_PIXELS), _MAX_PIXELS)
    scale = min(sqrt(pixels / (width * height)), _MAX_SIDE / max(width, height))
    return ceil(width * scale), ceil(height * scale)


def _draw(page: Any, bitmap: Any, clock: PageClock) -> None:
    """In steps, since `page.render` cannot be stopped. Annotations are drawn too, as a stamp may be a QR code."""
    area = (0, 0, bitmap.width, bitmap.height)
    bitmap.fill_rect(_WHITE, *area)
    pause = pdfium.IFSDK_PAUSE(version=1)
    pause.NeedToPauseNow = type(pause.NeedToPauseNow)(lambda _: True)  # Python cannot raise from within this
    try:
        status = pdfium.FPDF_RenderPageBitmap_Start(bitmap, page, *area, 0, pdfium.FPDF_ANNOT, pause)
        while status == pdfium.FPDF_RENDER_TOBECONTINUED:
            clock.check()
            status = pdfium.FPDF_RenderPage_Continue(page, pause)
    finally:
        pdfium.FPDF_RenderPage_Close(page)
    if status != pdfium.FPDF_RENDER_DONE:
        raise pypdfium2.PdfiumError("it cannot be drawn")
