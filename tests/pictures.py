"""Small pictures for tests: QR codes, and printed lines."""

import io
import zlib

import zxingcpp
from builders import pdf, pdf_stream
from PIL import Image, ImageDraw, ImageFont


def code(text, scale=3):
    drawn = zxingcpp.write_barcode_to_image(zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode), scale)
    view = memoryview(drawn)
    return Image.frombytes("L", view.shape[::-1], view.tobytes())


def printed(*lines):
    picture = Image.new("L", (400, 20 + 26 * len(lines)), "white")
    for number, line in enumerate(lines):
        ImageDraw.Draw(picture).text((12, 10 + 26 * number), line, font=ImageFont.load_default(20))
    return picture


def saved(first, *others, format="PNG", **settings):
    file = io.BytesIO()
    first.save(file, format, **settings, **({"save_all": True, "append_images": others} if others else {}))
    return file.getvalue()


def pdf_of(picture, pages=1):
    """Each page is nothing but the picture."""
    width, height = picture.size
    kind = f"/Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceGray /BitsPerComponent 8"
    stream = pdf_stream(zlib.compress(picture.tobytes()), f"{kind} /Filter /FlateDecode")
    drawing = f"{width} 0 0 {height} 50 400 cm /I Do".encode()
    return pdf(*[drawing] * pages, objects=[stream], resources="/XObject << /I 4 0 R >>")
