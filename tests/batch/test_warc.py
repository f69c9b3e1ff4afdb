import csv
import gzip
import sys
import zlib

import brotli
import pytest
from builders import warc, warc_record

import linksift
from linksift import Limits, Policy, scan

PAGE = b'<a href="next">n</a><a href="https://example.org/">o</a>'
HTML = "Content-Type: text/html"


def chunked(body):
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in (body[:11], body[11:], b""))


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("jobs", [1, 2])
def test_each_response_is_a_result_with_its_own_base(tree, packed, jobs):
    bodies = {
        "plain": (PAGE, HTML),
        "chunked": (chunked(gzip.compress(PAGE)), f"{HTML}\r\nTransfer-Encoding: chunked\r\nContent-Encoding: gzip"),
        "deflate": (zlib.compress(PAGE), f"{HTML}\r\nContent-Encoding: deflate"),
        "brotli": (brotli.compress(PAGE), f"{HTML}\r\nContent-Encoding: br"),
        "decoded": (PAGE, f"{HTML}\r\nContent-Encoding: gzip"),
        "wide": (PAGE.decode().encode("utf-16-be"), f"{HTML}; charset=utf-16be"),
    }
    records = [warc_record(f"https://example.com/{name}/", *message) for name, message in bodies.items()]
    records += [
        warc_record("https://example.com/", b"", kind="request"),
        warc_record("https://example.com/p", b"\x89PNG", "A: b"),
    ]
    name = "crawl.warc" + ".gz" * packed
    tree({name: warc(records, packed)})
    *pages, picture = scan(name, policy=Policy(same_site=True), jobs=jobs)
    assert [(result.source, result.urls) for result in pages] == [
        (f"https://example.com/{name}/", [f"https://example.com/{name}/next"]) for name in bodies
    ]
    assert (picture.error, picture.warnings[0].code) == (None, "not-a-document")


@pytest.mark.parametrize("packed", [False, True])
def test_a_cut_off_archive_gives_its_whole_records_then_an_error(tree, packed, capfd):
    record = warc([warc_record("https://example.com/", PAGE)], packed)
    for kept in range(2, len(record) - 14):
        tree({"crawl.warc": record * 2 + record[:kept]})
        errors = [type(result.error) for result in scan("crawl.warc")]
        assert errors == [type(None), type(None), linksift.DocumentError], kept
    assert capfd.readouterr().err == ""


def test_a_response_that_unpacks_to_too_much_costs_only_itself(tree):
    bomb = warc_record("https://example.com/big", brotli.compress(b" " * 10**6), "Content-Encoding: br")
    tree({"crawl.warc": warc([bomb, warc_record("https://example.com/", PAGE)])})
    big, small = scan("crawl.warc", limits=Limits(max_unpacked_bytes=1000))
    assert (type(big.error), len(small.urls)) == (linksift.LimitError, 2)


def test_a_missing_extra_says_how_to_install_it(tree, monkeypatch):
    monkeypatch.setitem(sys.modules, "warcio.limitreader", None)
    tree({"crawl.warc": b""})
    assert 'pip install "linksift[warc]"' in str(next(scan("crawl.warc")).error)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_archive_without_a_name_is_known_by_its_content(tree, jobs):
    tree({"crawl": warc([warc_record(f"https://example.com/{number}", PAGE) for number in range(40)], packed=True)})
    sources = [result.source for result in scan(["crawl", "crawl"], jobs=jobs)]
    assert sources == [f"https://example.com/{number}" for number in range(40)] * 2


def test_the_format_option_is_for_the_responses(tree):
    tree({"crawl.warc": warc([warc_record("https://example.com/", PAGE)])})
    assert [(result.source, result.format) for result in scan("crawl.warc", format="text")] == [
        ("https://example.com/", "text")
    ]
    with pytest.raises(linksift.UnsupportedFormatError, match=r"scan\(\)"):
        linksift.extract_file("crawl.warc")


def plain_record(kind, address, body, headers="Content-Type: text/plain"):
    head = f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {address}\r\n{headers}\r\nContent-Length: {len(body)}"
    return f"{head}\r\n\r\n".encode() + body + b"\r\n\r\n"


@pytest.mark.parametrize("name", ["a.warc.wet.gz", "a.warc.gz.open"])
def test_resources_extracted_text_early_hints_and_padded_gzip_are_read(tree, name):
    final = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + PAGE
    records = [
        plain_record("resource", "<https://example.com/r/>", PAGE, HTML),
        plain_record("resource", "metadata://gnu.org/software/wget/warc/wget.log", b"https://example.net/"),
        plain_record("conversion", "https://example.com/c", b"See https://example.com/c/next."),
        plain_record("response", "https://example.com/h/", b"HTTP/1.1 103 Early Hints\r\nLink: <a>\r\n\r\n" + final),
        warc_record("https://example.com/g/", gzip.compress(PAGE) + b"\n", f"{HTML}\r\nContent-Encoding: gzip"),
    ]
    tree({name: warc(records, packed=True)})
    results = [(each.urls[0], each.error, each.warnings) for each in scan(name, policy=Policy(same_site=True))]
    assert results == [(f"https://example.com/{folder}/next", None, ()) for folder in "rchg"]


@pytest.mark.parametrize(("coding", "pack"), [("", bytes), ("gzip", gzip.compress), ("deflate", zlib.compress)])
def test_a_truncated_response_gives_its_links_and_one_warning(tree, coding, pack):
    message = f"HTTP/1.1 200 OK\r\n{HTML}\r\nContent-Encoding: {coding}\r\n\r\n".encode()
    body = pack(PAGE + str(list(range(500))).encode())[:-100]
    tree({"a.warc": plain_record("response", "https://example.com/", message + body, "WARC-Truncated: length")})
    [result] = scan("a.warc")
    assert (len(result.urls), result.error, [notice.code for notice in result.warnings]) == (2, None, ["cut-off"])


def test_standard_error_is_never_replaced(tree):
    tree({"a.warc": warc([warc_record("https://example.com/", PAGE)])})
    seen = set()
    sys.setprofile(lambda *event: seen.add(sys.stderr))
    try:
        list(scan("a.warc"))
    finally:
        sys.setprofile(None)
    assert seen == {sys.stderr}


def test_a_crawl_gives_each_pages_next_page_and_address(tree, command):
    page = b'<a href="/about">About</a> <a rel="next" href="?page=2">Next</a>'
    tree({"a.warc": warc([warc_record(f"https://example.{each}/news", page) for each in ("com", "org")])})
    rows = csv.DictReader(command("a.warc", "--only", "next-page", "-f", "csv")[1].lstrip("\ufeff").splitlines())
    assert [(row["base_url"], row["url"], row["internal"]) for row in rows] == [
        (f"https://example.{each}/news", f"https://example.{each}/news?page=2", "true") for each in ("com", "org")
    ]
