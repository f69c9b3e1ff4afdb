import csv
import gzip
import io
import json
import os
import pickle

import pytest
from builders import (
    FIXTURES,
    E,
    codes,
    docx,
    paragraph,
    pdf,
    pdf_stream,
    pdf_text,
    places,
    slashed,
    warc,
    warc_record,
    zipped,
)
from compound_files import compound, packaged

import linksift
from linksift import Limits, extract, scan

MIXED = zipped(
    {
        "../notes/a.md": f"[a]({E}/a)",
        "cut.pdf": b"%PDF-1.7\n",
        "photo": b"\x89PNG",
        "__MACOSX/._a.md": b"\0\5\26\7",
        "inner.zip": zipped({"b.docx": docx(paragraph(f"{E}/b"))}),
    }
)


def test_extract_merges_a_zips_members_and_warns_of_a_bad_one():
    result = extract(MIXED, source="x.zip", format="zip")
    assert places(result) == [("x.zip!/../notes/a.md:1:5", "/a"), ("x.zip!/inner.zip!/b.docx:body paragraph 1", "/b")]
    assert (result.format, codes(result)) == ("zip", [("damaged", "x.zip!/cut.pdf")])


@pytest.mark.parametrize("jobs", [1, 2])
def test_scan_gives_a_result_per_member_and_one_for_an_empty_archive(tree, jobs):
    folder = tree({"in/x": MIXED, "in/y.zip": zipped({})})
    rows = [(slashed(each.source), each.summary()["status"]) for each in scan("in", jobs=jobs, skipped=True)]
    assert rows == [
        ("in/x!/../notes/a.md", "read"),
        ("in/x!/cut.pdf", "unread"),
        ("in/x!/photo", "skipped"),
        ("in/x!/inner.zip!/b.docx", "read"),
        ("in/y.zip", "read"),
    ]
    assert len(list(folder.rglob("*"))) == 3


@pytest.mark.parametrize("name", ["links.zip", "links.mbox"])
def test_without_members_an_archive_is_one_result_with_a_warning(name):
    [result] = scan(FIXTURES / name, members=False)
    assert (result.urls, [notice.code for notice in result.warnings]) == ([], ["not-read"])


def test_a_zip_in_a_crawl_is_still_one_result(tree):
    tree({"c.warc": warc([warc_record(f"{E}/x?y", MIXED, "Content-Type: application/zip")])})
    [result] = scan("c.warc")
    assert (result.source, result.urls) == (f"{E}/x?y", [f"{E}/a", f"{E}/b"])


@pytest.mark.parametrize("jobs", [1, 2])
def test_all_members_share_one_allowance_at_every_depth(tree, jobs):
    text = f"{E}/a ".ljust(6000)
    members = {"a.docx": docx(paragraph(text)), "b.txt": text, "c.txt": f"{E}/c", "p": b"\x89PNG" + bytes(10**5)}
    tree({"x.zip": zipped(members | {"d.gz": gzip.compress(text.encode())})})
    results = scan("x.zip", limits=Limits(max_unpacked_bytes=10_000), jobs=jobs)
    assert [isinstance(each.error, linksift.LimitError) for each in results] == [False, True, False, True]


def test_nesting_and_the_number_of_members_have_named_limits():
    data = f"{E}/a".encode()
    for _ in range(3):
        data = zipped({"z": data})
    assert extract(data, limits=Limits(max_nesting=3)).urls == [f"{E}/a"]
    assert "max_nesting" in extract(data, limits=Limits(max_nesting=2)).warnings[0].message
    assert "max_members" in extract(data, limits=Limits(max_members=2)).warnings[0].message
    with pytest.raises(linksift.LimitError, match="max_members"):
        extract(zipped(dict.fromkeys("abcd", "")), limits=Limits(max_members=3))


def test_an_encrypted_entry_is_named_and_the_rest_is_read():
    data = bytearray(zipped({"secret.txt": "x" * 50, "open.txt": f"{E}/a"}))
    data[data.index(b"PK\1\2") + 8] |= 1
    for password in (None, "wrong"):
        result = extract(data, source="x.zip", password=password)
        assert (result.urls, codes(result)) == ([f"{E}/a"], [("encrypted", "x.zip!/secret.txt")])


def test_a_pdfs_attachments_are_read_once_each_from_its_list_and_its_pages():
    files = [pdf_stream(pdf(pdf_text(f"{E}/listed"))), pdf_stream(f"{E}/pinned".encode())]
    listed = "<< /F (a.pdf) /EF << /F 4 0 R >> >>"
    pinned = "<< /Subtype /FileAttachment /FS << /UF (b.txt) /EF << /F 5 0 R >> >> >>"
    catalog = f"/Names << /EmbeddedFiles << /Kids [<< /Names [(a) {listed}] >>] >> >> /AF [{listed}]"
    result = extract(pdf((pdf_text("x"), [pinned]), catalog=catalog, objects=files), source="x.pdf")
    assert places(result) == [("x.pdf!/a.pdf:page 1", "/listed"), ("x.pdf!/b.txt:1:1", "/pinned")]


def test_words_imported_content_and_embedded_files_are_members():
    parts = {
        "word/chunk.html": f"<a href={E}/chunk>",
        "word/embeddings/a.docx": docx(paragraph(f"{E}/word")),
        "word/embeddings/b.bin": compound({"\1Ole10Native": bytes(4) + packaged("b.txt", f"{E}/packaged".encode())}),
        "word/embeddings/c.bin": compound({"Equation Native": b"x"}),
    }
    result = extract(docx('<w:altChunk r:id="c"/>', {"c": ("aFChunk", "chunk.html")}, parts), source="x")
    assert [place.partition(":")[0] for place, _ in places(result)] == ["x!/chunk.html", "x!/a.docx", "x!/b.bin"]
    assert result.warnings == ()


def test_limits_can_be_pickled():
    assert pickle.loads(pickle.dumps(Limits(max_nesting=2))) == Limits(max_nesting=2)


DRIVE = {
    "drive/.hidden.txt": "",
    "drive/Thumbs.db": compound({"Catalog": b"x"}),
    "drive/clean.txt": "",
    "drive/links.txt": f"{E}/a {E}/a ftp://example.com/",
    "drive/old.xls": compound({"Workbook": b"x"}),
    "drive/A&B.rtf": r"{\rtf1 {",
}


def test_documents_accounts_for_every_file_in_every_output_format(command, tree):
    tree(DRIVE)
    status, output, _ = command("drive", "--documents", "-f", "json")
    rows = json.loads(output)
    assert (status, rows) == (2, [result.summary() for result in scan("drive", skipped=True)])
    assert [row["status"] for row in rows] == ["skipped", "partly-read", "skipped", "read", "read", "unread"]
    assert list(rows[4].values()) == [f"drive{os.sep}links.txt", "text", "read", 1, 0, 1, 0, None]
    assert slashed(command("drive", "--documents")[1]).splitlines()[4] == "drive/links.txt: read, 1 link, 1 rejected"
    table = list(csv.reader(io.StringIO(command("drive", "--documents", "-f", "csv")[1].lstrip("\ufeff"))))
    assert (table[0], len(table)) == (list(rows[0]), 7)
    assert '"firstView":"documents"' in command("drive", "--documents", "-f", "html")[1]


def test_a_long_text_is_one_row_of_documents_however_many_blocks_it_has(command, tree):
    tree({"a.log.gz": gzip.compress(f"{E}/a {'.' * 1000}\n".encode() * 1000)[:-4]})
    rows = json.loads(command("a.log.gz", "a.log.gz", "--documents", "-f", "json")[1])
    assert [(row["status"], row["links"]) for row in rows] == [("partly-read", 1)] * 2
