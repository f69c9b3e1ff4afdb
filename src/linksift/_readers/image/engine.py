"""RapidOCR, as two functions: where the lines of a picture are, and what one line says. It never uses the network."""

import os
import threading
from functools import cache
from math import sqrt
from typing import Any

from PIL import Image

from ..._errors import LinksiftError, UnsupportedFormatError, describe, is_lack_of_memory, out_of_memory
from ..._extras import ocr_models

Outline = list[complex]  # the four corners of a line, each as x + yj

# Finding lines takes memory for each pixel, so it gets a smaller copy. Their letters are read from the original.
_MAX_PIXELS = 2_000_000
_MAX_ENLARGEMENT = 2
_GRID = 32  # pixels; the model takes multiples of it
_MAX_SIDE = 16_000
_SIGNS_OF_MEMORY = ("bad_alloc", "bad allocation", "to allocate", "failed to map segment")
_lock = threading.Lock()  # the engine remembers which steps were asked for


def outlines_in(pixels: Image.Image) -> list[Outline]:
    scale = min(sqrt(_MAX_PIXELS / (pixels.width * pixels.height)), _MAX_SIDE / max(pixels.size), _MAX_ENLARGEMENT)
    width, height = (max(round(side * scale / _GRID), 1) * _GRID for side in pixels.size)
    boxes = getattr(_run(pixels.resize((width, height)), use_det=True, use_rec=False), "boxes", None)
    across, down = pixels.width / width, pixels.height / height
    return [] if boxes is None else [[complex(x * across, y * down) for x, y in box] for box in boxes.tolist()]


def text_in(line: Image.Image) -> tuple[str, float]:
    """With the model's confidence, from 0 to 1."""
    found = _run(line, use_det=False, use_rec=True)
    return (found.txts[0].strip(), float(found.scores[0])) if found.txts else ("", 0.0)


def _run(pixels: Image.Image, **steps: bool) -> Any:
    try:
        with _lock:
            return _engine()(pixels.convert("RGB"), use_cls=False, **steps)
    except Exception as error:  # ONNX Runtime and OpenCV have no common class
        raise _explained(error) from None


def _explained(error: Exception) -> LinksiftError:
    if is_lack_of_memory(error) or any(sign in str(error) for sign in _SIGNS_OF_MEMORY):
        return out_of_memory()
    return UnsupportedFormatError(f"OCR failed ({describe(error.__cause__ or error)}); install the extra `ocr` again")


@cache
def _engine() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # else ONNX Runtime reports to its maker
    from rapidocr import RapidOCR

    detector, recogniser = ocr_models()
    return RapidOCR(
        params={
            # It downloads what it is given no path for. The alphabet is inside the model.
            "Det.model_path": detector,
            "Rec.model_path": recogniser,
            "Rec.rec_keys_path": recogniser,
            "Global.log_level": "critical",
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Det.limit_side_len": _GRID,
            # The workers already use all cores, and each thread would count against their memory.
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )
