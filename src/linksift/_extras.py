"""Whether the extras that read pictures are installed. It imports none of them, so that asking costs nothing."""

from importlib.util import find_spec
from typing import Any

from ._errors import needs_extra
from ._validation import instance

_NEEDS = {"ocr": ("reading scans", "rapidocr onnxruntime PIL"), "qr": ("reading QR codes", "zxingcpp PIL")}


def if_installed(name: str, value: Any) -> bool:
    """The check of a switch that has its extra's name. It fails at the call, and not once for each file."""
    extra = name.removeprefix("--")
    what, modules = _NEEDS[extra]
    if instance(name, value, bool):
        if not all(map(find_spec, modules.split())):
            raise ImportError(needs_extra(what, extra))
        if extra == "ocr":
            ocr_models()
    return bool(value)


def ocr_models() -> list[str]:
    """The paths of the two that come with RapidOCR: one detects lines, and one recognises their letters."""
    from pathlib import Path

    spec = find_spec("rapidocr")
    folder = Path((spec and spec.origin) or "").parent / "models"
    found = [max(folder.glob(f"PP-OCR*_{task}_small.onnx"), default=None) for task in ("det", "rec")]
    if not all(found):
        raise ImportError(f"a model for OCR is missing from {folder}: pip install --force-reinstall rapidocr")
    return list(map(str, found))
