"""The pictures in an office file's ZIP, as members in which QR codes are looked for."""

import re
from collections.abc import Iterator
from functools import partial

from ..._model import Member, Parsed
from ..._options import Options
from ..refusals import NotADocumentError, is_picture
from ..shared.zipped import Zip

_FOLDER = re.compile(r"/(?:media|pictures)/")  # not the thumbnail, which shows the first page again
_HEAD = 64  # bytes


def pictures_in(archive: Zip, options: Options) -> Iterator[Member]:
    if options.qr:
        for name in sorted(filter(_FOLDER.search, archive.parts), key=lambda name: (len(name), name)):
            yield Member(archive.parts[name].filename.rpartition("/")[2], partial(_loaded, archive, name))


def _loaded(archive: Zip, name: str) -> Parsed:
    with archive.open_entry(archive.parts[name], "the picture") as stream:
        if not is_picture(stream.read(_HEAD)):  # before a film costs any of the allowance
            raise NotADocumentError("a drawing, sound or video")
    return Parsed("image", archive.read(name))
