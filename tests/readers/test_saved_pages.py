import plistlib
import struct

import pytest
from builders import E, codes, pdf, pdf_text, places

import linksift
from linksift import extract

PAGE = f"<nav><a href={E}/menu>Menu</a> {E}/typed</nav><main><a href={E}/story>Story</a></main>"
SAVED_FROM = f"<!doctype html>\n<!-- saved from url=(0025){E}/news/ -->\n"


def mhtml(*pages):
    parts = "".join(f"--b\nContent-Type: text/html\n\n{page}\n" for page in pages)
    return f"MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n{parts}--b--\n".encode()


def frame(data, path="", kind="text/html", frames=(), charset="UTF-8"):
    resource = {"Data": data, "URL": f"{E}/{path}", "MIMEType": kind, "TextEncodingName": charset}
    resource = {f"WebResource{key}": value for key, value in resource.items()}
    return {"WebMainResource": resource, "WebSubframeArchives": list(frames)}


def webarchive(first, *others):
    return plistlib.dumps(
        frame(first.encode(), frames=[frame(each.encode()) for each in others]), fmt=plistlib.FMT_BINARY
    )


@pytest.mark.parametrize("spelling", [plistlib.FMT_BINARY, plistlib.FMT_XML])
def test_safaris_archive_gives_its_page_and_its_frames_each_with_its_own_address(spelling):
    inner = frame("<a href=я>".encode("koi8-r"), "inner/", charset="KOI8-R")
    frames = [
        frame(b"<a href=b>", "frame/", frames=[inner]),
        {},
        frame(pdf(pdf_text(f"{E}/c")), "t.pdf", "application/pdf"),
    ]
    data = plistlib.dumps(frame(b"<a href=a>", "news/", frames=frames), fmt=spelling)
    result = extract(data, source="s", trust_document_base=True)
    assert places(result) == [
        ("s:html:1:9", "/news/a"),
        ("s:html 2:1:9", "/frame/b"),
        ("s:html 3:1:9", "/inner/%D1%8F"),
        ("s!/t.pdf:page 1", "/c"),
    ]
    assert (codes(result), extract(data).urls) == ([("damaged", "s")], [f"{E}/c"])


def test_a_frame_that_holds_itself_ends():
    page = frame(f"{E}/a".encode())
    page["WebSubframeArchives"].append(page)
    assert extract(plistlib.dumps(page, fmt=plistlib.FMT_BINARY)).urls == [f"{E}/a"]


def test_a_list_whose_objects_overlap_is_damaged():
    objects = b"bplist00" + b"\x4f\x10\xc8" + bytes(200) + b"\xa9" + bytes(range(1, 10))
    data = objects + bytes([211, *[8] * 9]) + struct.pack(">6xBBQQQ", 1, 1, 10, 0, len(objects))
    with pytest.raises(linksift.DocumentError, match="overlap"):
        extract(data, source="a.webarchive")


@pytest.mark.parametrize("holding", [mhtml, webarchive])
def test_select_and_skip_apply_to_each_page_and_one_match_is_enough(holding):
    data = holding("<p>Cover", PAGE)
    for result in (extract(data, select="main"), extract(data, skip="nav")):
        assert (result.urls, codes(result)) == ([f"{E}/story"], [])
    assert codes(extract(data, select="article")) == [("no-match", None)]


@pytest.mark.parametrize(
    ("base", "url"),
    [
        ("", f"{E}/news/a"),
        ("<base href=old/>", f"{E}/news/old/a"),
        ("<base href=//example.org>", "https://example.org/a"),
    ],
)
def test_the_address_that_a_page_was_saved_from_is_a_declared_base(base, url):
    page = f"{SAVED_FROM}{base}<a href=a>"
    assert extract(page, trust_document_base=True).urls == [url]
    assert (extract(page).urls, codes(extract(page))) == ([], [("untrusted-base", None)])


@pytest.mark.parametrize(
    "page",
    [
        "<!-- saved from url=(0014)about:internet --><a href=a>",
        f"<script>'{SAVED_FROM}'</script><a href=a>",
        f"{SAVED_FROM}<a href={E}/a>",
    ],
)
def test_a_saved_from_comment_that_says_nothing_of_use_is_passed_over(page):
    assert codes(extract(page, format="html")) == []


def test_check_goes_by_the_files_and_not_by_where_a_page_was_saved_from(tree):
    tree({"index.html": f"{SAVED_FROM}<a href=gone.html>"})
    assert [finding.rule for finding in linksift.check("index.html")] == ["missing-file"]
