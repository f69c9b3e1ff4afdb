"""Coverage-guided fuzzing of the readers of RTF, old Office files, Outlook's messages, mail and tar.

pip install atheris
PYTHONPATH=tests python tests/fuzz/binary.py xls -seed=1 -max_total_time=300 -timeout=10 [FOLDER]

Only linksift's own errors may come out. The first inputs are the fixtures of the kind, and its files in FOLDER.
"""

import bz2
import gzip
import io
import lzma
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
from builders import FIXTURES
from compound_files import compound

KIND = sys.argv.pop(1)  # an extension: rtf, doc, xls, ppt, msg, eml, mbox or tar
STREAM = {"xls": "Workbook", "ppt": "PowerPoint Document"}.get(KIND)
PACKERS = (bytes, gzip.compress, bz2.compress, lzma.compress)
LARGEST = 2**15  # bytes of a first input


def first_inputs(folders):
    if KIND == "tar":
        for format in (tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT):
            file = io.BytesIO()
            with tarfile.open(fileobj=file, mode="w", format=format) as archive:
                for name in ("a.txt", "é" * 40 + "/" + "b" * 40):
                    entry = tarfile.TarInfo(name)
                    entry.size = 20
                    archive.addfile(entry, io.BytesIO(b"https://example.com/"))
            yield from (pack(file.getvalue()[:4096]) for pack in PACKERS)
    for path in sorted(path for folder in folders for path in Path(folder).rglob(f"*.{KIND}")):
        yield path.read_bytes()
        if STREAM:
            with suppress(linksift.LinksiftError):
                yield Storage.root_of(io.BytesIO(path.read_bytes())).read(STREAM)


def with_checksums(data):
    """Else nearly every change to a header of a tar would end the reading."""
    blocks = [data[start : start + 512] for start in range(0, len(data), 512)]
    for block in blocks:
        rest = block[:148] + b" " * 8 + block[156:]
        yield block[:148] + b"%06o\0 " % sum(rest) + block[156:] if block.startswith(b"ustar", 257) else block


def files_of(data):
    """A changed stream gets a sound container, and so reaches the reader."""
    if STREAM and not data.startswith(b"\xd0\xcf"):
        return [compound({STREAM: data})]
    return [data, b"".join(with_checksums(data))] if KIND == "tar" else [data]


with atheris.instrument_imports(include=["linksift", "olefile"]):
    import linksift
    from linksift._input.compound import Storage

    FORMAT = "tar" if KIND == "tar" else linksift.extract_file(FIXTURES / f"links.{KIND}").format
    linksift.extract(next(first_inputs([FIXTURES])), format=FORMAT)  # readers are imported on first use
if KIND == "tar":
    for function in vars(tarfile.TarInfo).values():
        if hasattr(function := getattr(function, "__func__", function), "__code__"):
            atheris.instrument_func(function)


def one_input(data):
    for file in files_of(data):
        with suppress(linksift.LinksiftError):
            result = linksift.extract(file, format=FORMAT, resources=True, unlinked=True)
            list(result.records(relative=True, rejected=True))


if __name__ == "__main__":
    inputs = tempfile.mkdtemp()
    flags = [each for each in sys.argv[1:] if each.startswith("-")]
    for number, data in enumerate(first_inputs([FIXTURES, *(each for each in sys.argv[1:] if each not in flags)])):
        if len(data) <= LARGEST:
            Path(inputs, str(number)).write_bytes(data)
    atheris.Setup([sys.argv[0], *flags, inputs], one_input)
    atheris.Fuzz()
