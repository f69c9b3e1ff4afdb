import random

import pytest
from builders import FIXTURES, zipped
from compound_files import compound

import linksift
from linksift import extract


@pytest.mark.parametrize(
    ("content", "format"),
    [
        ("<!-- saved -->\n<!DOCTYPE html><p>[a](b)", "html"),
        ("<div>hello</div>", "html"),
        ('<p align="center">Logo</p>\n\n# Title', "markdown"),
        ("Read [this](guide.md).", "markdown"),
        ("Read [this].\n\n[this]: https://example.com", "markdown"),
        ("# a comment\n    https://example.com\n<https://example.org>", "text"),
        ("handlers[name](event)\n[worker]: https://example.com", "text"),
        ('<?xml version="1.0"?><places><loc>https://example.com/</loc></places>', "text"),
        ("2026-01-01 10:00 [a](b.md)\n\n    https://example.com", "text"),
        ('{"html": "<a href=\\"https://example.com/\\">"}', "text"),
        ("commit 1\n\n    Fix [the tables](tables.md)\n\n    See https://example.com", "text"),
        ("%PDF-1.4 is how such a file starts", "text"),
    ],
)
def test_content_decides_only_on_real_evidence(content, format):
    assert extract(content).format == extract(content.encode()).format == format


def test_prose_that_is_sniffed_as_html_keeps_the_urls_around_an_anchor():
    text = 'GET <https://example.com/a> gave <a href="https://example.com/b">moved</a>'
    assert extract(text).urls == ["https://example.com/a", "https://example.com/b"]


def test_option_then_magic_then_content_type_then_extension():
    pdf = (FIXTURES / "links.pdf").read_bytes()
    assert extract(pdf, format="text").format == "text"
    assert extract(pdf, content_type="text/html", source="a.html").format == "pdf"
    assert extract(b"x", content_type=b"Text/HTML; charset=utf-8", source="a.md").format == "html"
    assert extract(b"<html>", content_type="application/octet-stream", source="A.MD").format == "markdown"


@pytest.mark.parametrize(
    ("content", "source", "error", "message"),
    [
        (compound({"WordDocument": b"x"})[:600], "a.doc", linksift.DocumentError, "cut off"),
        (
            compound({"Workbook": b"", "MBD1": {"WordDocument": b""}}),
            "a.doc",
            linksift.DocumentError,
            "the Excel file is damaged",
        ),
        (compound({"PP40": b""}), "a", linksift.UnsupportedFormatError, "as .pptx"),
        (compound({"EncryptedPackage": b""}), "a.docx", linksift.EncryptedError, "password"),
        (compound({"Catalog": b""}), "Thumbs.db", linksift.UnsupportedFormatError, "not a document"),
        (zipped({"_rels/.rels": "", "xl/workbook.bin": ""}), "a", linksift.UnsupportedFormatError, "Excel"),
        (zipped({"a.class": ""}), "a.jar", linksift.UnsupportedFormatError, "software"),
        (b"%!PS-Adobe-2.0\n(https://exam)h(ple.com)", "a.ps", linksift.UnsupportedFormatError, "PostScript"),
        (b"7z\xbc\xaf", "a", linksift.UnsupportedFormatError, "archive"),
        (b"\x89PNG\r\n", "a.txt", linksift.UnsupportedFormatError, "image"),
        (random.Random(1).randbytes(3000), "a", linksift.UnsupportedFormatError, "binary"),
        (b"<html>Not found", "a.pdf", linksift.DocumentError, "web page"),
        (b"", "a.docx", linksift.DocumentError, "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_refused_by_name(content, source, error, message):
    with pytest.raises(error, match=f"^{source}: .*{message}"):
        extract(content, source=source)


@pytest.mark.parametrize("before", [bytes(90_000), b"up\n" * 20 + bytes(300)], ids=["rotated", "crashed"])
def test_a_log_with_a_hole_of_nuls_is_text(before):
    assert extract(before + b"restarted at https://example.com/\0 ok").urls == ["https://example.com/"]


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("links.*")), ids=lambda path: path.name)
def test_every_format_is_known_without_its_name(path):
    named, nameless = linksift.extract_file(path), extract(path.read_bytes())
    if named.format == "rst":  # it has no signature, and as text it loses no URL
        assert set(named.urls) <= set(nameless.urls)
    else:
        assert (nameless.format, nameless.urls) == (named.format, named.urls)


@pytest.mark.parametrize("kind", ["eml", "mbox", "rtf", "ipynb"])
@pytest.mark.parametrize("encoding", [None, "utf-8-sig", "utf-16"])
def test_a_textual_format_may_come_as_str_or_be_saved_again_by_an_editor(kind, encoding):
    text = (FIXTURES / f"links.{kind}").read_text("utf-8")
    assert extract(text.encode(encoding) if encoding else text).urls == extract(text.encode()).urls != []


@pytest.mark.parametrize(
    ("source", "warnings"),
    [("a.dot", []), ("a.xls", []), ("a.rtf", []), ("a.doc", ["misnamed"]), ("a.pdf", ["misnamed"])],
)
def test_text_is_never_refused_for_its_name(source, warnings):
    result = extract(b'digraph { a [URL="https://example.com/"] }', source=source)
    assert (result.format, result.urls) == ("text", ["https://example.com/"])
    assert [notice.code for notice in result.warnings] == warnings


def test_a_note_that_quotes_headers_is_mail_only_without_a_name_or_with_mime():
    note = "From: a@example.com\nTo: b@example.com\nSubject: Tides\n\nText"
    assert [extract(note, source=source).format for source in (None, "a.txt", "a.md")] == ["mail", "text", "markdown"]
    assert extract(f"MIME-Version: 1.0\n{note}", source="a.txt").format == "mail"
    assert extract("From here on\nDate: 1\nURL: https://example.com/\n").format == "text"
