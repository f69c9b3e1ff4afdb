"""What must hold for any input. The property tests and the fuzzer share it."""

from itertools import pairwise

import ada_url
from builders import everything

import linksift


def check_text(text, format, **options):
    result = linksift.extract(text, format=format, **options)
    found = [each for each in everything(result) if each.location.start is not None]
    for each in found:
        at = each.location
        assert text[at.start : at.end] == each.original
        lines = text[: at.start].replace("\r\n", "\n").replace("\r", "\n").split("\n")
        assert (at.line, at.column) == (len(lines), len(lines[-1]) + 1)
    if result.format == "text":
        assert all(left.location.end <= right.location.start for left, right in pairwise(found))
    for url in result.urls:
        assert ada_url.normalize_url(url) == url
    assert len(list(result.records(relative=True, rejected=True))) == len(everything(result)) + len(result.warnings)
    return result
