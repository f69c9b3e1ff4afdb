"""Grey pixels in, the links in their QR codes out, by zxing-cpp."""

import re
from collections.abc import Iterator
from functools import partial

import zxingcpp
from PIL import Image

from ..._model import Candidate, Location
from ..._options import Options
from ..._prose import typed_in

_SMALL = 600  # pixels; below it, a code's squares may be too fine to be told apart
_MAX_SIDE = 65_535  # pixels; zxing-cpp takes no more
# `WIFI:` and `BEGIN:VCARD` only look like schemes.
_ONE_URL = re.compile(r"(?i)(?:[a-z][a-z\d+.-]*://|(?:mailto|tel|sms|geo|data|javascript):)\S+")
_CARD = re.compile(r"(?i)(?:MECARD|MEBKM|BIZCARD|MATMSG):")
_SIGN_IN_CARD = re.compile(r"\\(.)|;")


def links_in_codes(pixels: Image.Image, place: Location, options: Options) -> Iterator[Candidate]:
    for text in _texts(pixels):
        for candidate in _links_in(text.strip(), place, options):
            candidate.flags |= {"qr"}
            yield candidate


def _texts(pixels: Image.Image) -> list[str]:
    """From the top down."""
    if max(pixels.size) > _MAX_SIDE:
        pixels = pixels.reduce(max(pixels.size) // _MAX_SIDE + 1)
    codes = _codes(pixels)
    if not codes and max(pixels.size) < _SMALL:
        codes = _codes(pixels.resize((pixels.width * 3, pixels.height * 3)))
    return [code.text for code in sorted(codes, key=lambda code: (code.position.top_left.y, code.position.top_left.x))]


def _codes(pixels: Image.Image) -> list[zxingcpp.Barcode]:
    kinds = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    read = partial(zxingcpp.read_barcodes, pixels, kinds, text_mode=zxingcpp.TextMode.Plain)
    return read() or read(binarizer=zxingcpp.Binarizer.GlobalHistogram)  # which is better for a blurred photo


def _links_in(text: str, place: Location, options: Options) -> Iterator[Candidate]:
    """A code that is one URL keeps its last dot or bracket, which in prose would belong to the sentence."""
    if _ONE_URL.fullmatch(text):
        return iter([Candidate(text, text, place)])
    if _CARD.match(text):  # `MEBKM:TITLE:Tides;URL:https\://example.com;;`
        text = _SIGN_IN_CARD.sub(lambda sign: sign[1] or "\n", text)
    return typed_in(text, place, options)
