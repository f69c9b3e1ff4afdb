"""A copy that is cut off gives all the links, a warning or an error."""

import gzip
import plistlib
import random
from base64 import encodebytes

import pytest
from builders import FIXTURES, E, warc, warc_record, zipped
from compound_files import compound, outlook

from linksift import LinksiftError, extract, scan

PAGES = [f'<p>{"tide " * 40}<a href="{E}/{number}">a</a></p>\n'.encode() for number in range(3)]
HEADERS = b"From: a@example.com\nSubject: Tides\nMIME-Version: 1.0\n"
FROM_LINE = b"From a@example.com Thu Jan  1 10:00:00 2026\n"


def multipart(boundary, *parts):
    body = b"".join(b"--%s\n%s\n" % (boundary, each) for each in parts)
    return b"Content-Type: multipart/mixed; boundary=%s\n\n%s--%s--\n" % (boundary, body, boundary)


def attached(kind, data):
    return b"Content-Type: %s\nContent-Transfer-Encoding: base64\n\n%s" % (kind, encodebytes(data))


MAIL = HEADERS + multipart(
    b"outer",
    multipart(b"inner", b"Content-Type: text/html\n\n" + PAGES[0], attached(b"text/html", PAGES[1])),
    attached(b"application/zip", zipped({"a.html": PAGES[2]})),
)
PLAIN = HEADERS + b"\n" + b"".join(PAGES)
RECORDS = [warc_record(f"{E}/page{number}", page) for number, page in enumerate(PAGES)]
SAVED = {"WebMainResource": {"WebResourceData": b"".join(PAGES)}}
WHOLE = {
    "a.eml": MAIL,
    "a.emlx": b"%d\n%s<?xml?><plist/>" % (len(PLAIN), PLAIN),
    "a.mbox": FROM_LINE + MAIL,
    "a.msg": compound(outlook({"1013": PAGES[0] * 30}, [{"3701": page * 20} for page in PAGES])),
    "b.msg": (FIXTURES / "links.msg").read_bytes(),
    "a.epub": (FIXTURES / "links.epub").read_bytes(),
    "a.webarchive": plistlib.dumps(SAVED, fmt=plistlib.FMT_BINARY),
    "b.webarchive": plistlib.dumps(SAVED),
    "a.html.gz": gzip.compress(b"".join(PAGES)),
    "a.txt.gz": gzip.compress(b"".join(PAGES)),
    "a.mbox.gz": gzip.compress((FROM_LINE + PLAIN + b"\n") * 2),
}


def cuts_of(data):
    """Fewer than three bytes do not even show that a file is gzip."""
    return [data[:size] for size in random.Random(0).sample(range(3, len(data)), min(len(data) - 3, 120))]


@pytest.mark.parametrize("name", WHOLE)
def test_no_link_is_lost_in_silence(name):
    whole = extract(WHOLE[name], source=name)
    assert whole.urls
    assert not whole.warnings
    for cut in cuts_of(WHOLE[name]):
        try:
            result = extract(cut, source=name)
        except LinksiftError:
            continue
        assert result.urls == whole.urls or result.summary()["status"] != "read", len(cut)


@pytest.mark.parametrize("name", ["links.eml", "links.mbox"])
def test_a_message_of_one_part_shows_a_cut_within_a_line(name):
    for cut in cuts_of((FIXTURES / name).read_bytes()):
        assert cut.endswith(b"\n") or b"</html>" in cut or extract(cut, source=name).warnings, len(cut)


def test_a_page_that_is_a_mails_only_part_shows_a_cut_between_lines():
    assert extract(HEADERS + b"Content-Type: text/html\n\n<!DOCTYPE html>\n<p>\n").warnings[0].code == "cut-off"


@pytest.mark.parametrize("packed", [False, True])
def test_a_crawl_shows_a_cut_within_a_record(tree, packed):
    between_records = {warc(RECORDS[:count], packed).rstrip(b"\r\n") for count in (1, 2, 3)}
    cuts = [
        cut
        for cut in cuts_of(warc(RECORDS, packed))
        if not any(0 <= len(cut) - len(each) <= 5 for each in between_records)
    ]
    tree({f"{len(cut)}.warc": cut for cut in cuts})
    failed = {result.source for result in scan(".", jobs=1) if result.error}
    assert len(failed) == len(cuts) > 100
