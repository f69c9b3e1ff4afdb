"""Seeded fuzzing of the reader of pictures. Its decoders are native code, so coverage would guide nothing.

PYTHONPATH=tests python tests/fuzz/picture_files.py --seed 1 --seconds 3600

Only linksift's own errors may come out. The input of a traceback, a crash or a hang stays in the file that it names.
"""

import argparse
import faulthandler
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from pictures import code, pdf_of, printed, saved

import linksift

HANG = 60  # seconds
OCR_EVERY = 500  # inputs; it takes that many times as long
NUMBERS = (b"\0", b"\xff", b"\x80", b"\0\0", b"\xff\xff", b"\x7f\xff\xff\xff", b"\0\0\0\0", b"\0\0\0\1", b"\1\0\0\0")


def samples():
    one, text = code("https://example.com/tides", 2), printed("See https://example.com/tides")
    for format in ("PNG", "JPEG", "GIF", "TIFF", "BMP", "WEBP", "JPEG2000", "AVIF"):
        yield from (saved(one, format=format), saved(text.convert("RGB"), format=format))
    exif = one.getexif()
    exif[0x0112] = 6
    yield saved(one, format="JPEG", progressive=True, exif=exif)
    yield from (saved(one.convert(mode)) for mode in ("1", "P", "LA", "RGBA", "I;16"))
    yield from (saved(one.convert(mode), format="TIFF") for mode in ("CMYK", "F", "I", "RGBA"))
    yield from (saved(one, text, format="TIFF", compression=each) for each in ("raw", "tiff_lzw", "jpeg", "packbits"))
    yield saved(one.convert("1"), text.convert("1"), format="TIFF", compression="group4")
    yield from (saved(one, one.rotate(90), format=format) for format in ("GIF", "PNG", "WEBP"))
    yield pdf_of(one)


def mutated(sample, chance):
    data = bytearray(sample)
    for _ in range(chance.choice((1, 1, 2, 4, 16))):
        near = chance.randrange(200)  # headers stand at either end
        at = chance.choice((near, max(len(data) - near, 0), chance.randrange(len(data) + 1)))
        new = chance.choice((chance.randbytes(1), chance.choice(NUMBERS), sample[near : near + 12]))
        data[at : at + chance.choice((len(new),) * 12 + (0, 40, len(data)))] = new
    return bytes(data)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=int, default=120)
    given = parser.parse_args()
    chance, inputs, outcomes = random.Random(given.seed), list(samples()), Counter()
    latest, end = Path(tempfile.mkdtemp(), "latest"), time.monotonic() + given.seconds
    print(f"each input is written to {latest}", flush=True)
    faulthandler.enable()
    while time.monotonic() < end:
        latest.write_bytes(mutated(chance.choice(inputs), chance))
        faulthandler.dump_traceback_later(HANG, exit=True)
        try:
            result = linksift.extract_file(latest, qr=True, ocr=outcomes.total() % OCR_EVERY == 0)
            list(result.records(relative=True, rejected=True))
            outcomes[result.format] += 1
        except linksift.LinksiftError as error:
            outcomes[type(error).__name__] += 1
    print(f"{outcomes.total():,} inputs, no traceback or hang: {dict(outcomes)}")


if __name__ == "__main__":
    main()
