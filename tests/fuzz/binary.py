"""Coverage-guided fuzzing of the readers of RTF, Word 97, Outlook's messages and mail.

pip install atheris
PYTHONPATH=tests python tests/fuzz/binary.py rtf -max_total_time=300 -timeout=10

Only linksift's own errors may come out. The fixtures of the kind are the first inputs.
"""

import shutil
import sys
import tempfile
from contextlib import suppress

import atheris
from builders import FIXTURES

with atheris.instrument_imports(include=["linksift", "olefile"]):
    import linksift

    KIND = sys.argv.pop(1)  # an extension: rtf, doc, msg, eml or mbox
    FORMAT = linksift.extract_file(FIXTURES / f"links.{KIND}").format


def one_input(data):
    with suppress(linksift.LinksiftError):
        list(linksift.extract(data, format=FORMAT, resources=True, unlinked=True).records(relative=True, rejected=True))


if __name__ == "__main__":
    inputs = tempfile.mkdtemp()
    for path in FIXTURES.rglob(f"*.{KIND}"):
        shutil.copy(path, inputs)
    atheris.Setup([*sys.argv, inputs], one_input)
    atheris.Fuzz()
