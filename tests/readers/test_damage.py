"""A damaged container gives what can be read, and says so. A part past a limit costs only itself."""

import gzip
import io
import random
import struct
import zipfile

import pytest
from builders import FIXTURES, E, codes, docx, paragraph, word_part, zipped

from linksift import DocumentError, Limits, LinksiftError, extract, scan

KINDS = ("zip", "docx", "xlsx", "pptx", "odt", "ods", "odp", "doc", "xls", "ppt", "rtf", "pdf")


def fixture(kind):
    return (FIXTURES / f"links.{kind}").read_bytes()


def entries_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def stored(entries):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def loses_in_silence(data, urls, source):
    try:
        result = extract(data, source=source)
    except LinksiftError:
        return False
    return not result.warnings and not set(urls) <= set(result.urls)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("is_named", [True, False])
def test_a_truncated_copy_gives_all_its_links_a_warning_or_an_error(kind, is_named):
    data, chance, source = fixture(kind), random.Random(kind), f"a.{kind}" if is_named else None
    whole = extract(data, source=source)
    assert (len(whole.urls) > 2, whole.warnings) == (True, ())
    cuts = [*chance.sample(range(16, len(data)), 60), *range(len(data) - 30, len(data))]
    assert [cut for cut in cuts if loses_in_silence(data[:cut], whole.urls, source)] == []


@pytest.mark.parametrize("kind", ["docx", "xlsx", "pptx", "odt", "ods", "odp"])
def test_a_part_that_is_truncated_or_absent_loses_no_link_in_silence(kind):
    entries, chance, urls = entries_of(fixture(kind)), random.Random(kind), extract(fixture(kind)).urls
    for name in (each for each in entries if each.endswith((".xml", ".rels")) and entries[each]):
        cut = entries | {name: entries[name][: chance.randrange(len(entries[name]))]}
        absent = {other: content for other, content in entries.items() if other != name}
        assert not any(loses_in_silence(zipped(each), urls, f"a.{kind}") for each in (cut, absent)), name


def test_a_truncated_zip_does_not_pass_for_the_one_that_is_stored_in_it():
    data = stored({"a.docx": docx(paragraph(f"{E}/a")), "b.txt": f"{E}/b"})
    result = extract(data[: data.rindex(b"/b")])
    assert (result.urls, codes(result)) == ([f"{E}/a"], [("damaged", None)])


def with_last_entry_unlisted(data):
    """The comment of the entry before it grows over it."""
    last = data.rindex(b"PK\x01\x02")
    edited = bytearray(data)
    struct.pack_into("<H", edited, data.rindex(b"PK\x01\x02", 0, last) + 32, data.index(b"PK\x05\x06") - last)
    return bytes(edited)


def test_a_directory_that_lists_too_few_entries_gives_those_and_says_so(tree):
    data = with_last_entry_unlisted(zipped({"a.txt": f"{E}/a", "b.txt": f"{E}/b"}))
    assert (extract(data).urls, codes(extract(data))) == ([f"{E}/a"], [("damaged", None)])
    tree({"x.zip": data})
    listed, archive = scan("x.zip")
    assert (listed.urls, archive.source, type(archive.error)) == ([f"{E}/a"], "x.zip", DocumentError)


@pytest.mark.parametrize("kind", ["docx", "xlsx", "pptx", "odt"])
def test_an_office_files_directory_is_held_to_its_count_too(kind):
    result = extract(with_last_entry_unlisted(zipped(entries_of(fixture(kind)) | {"last": "x"})))
    assert (result.urls, codes(result)) == (extract(fixture(kind)).urls, [("damaged", None)])


def test_the_count_of_a_zip64_is_in_its_own_record(monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
    data = zipped({"a.txt": f"{E}/a", "b.txt": f"{E}/b"})
    assert extract(data[:-14] + b"\xff" * 4 + data[-10:]).warnings == ()


@pytest.mark.parametrize(
    ("kind", "main"),
    [
        ("odt", "content.xml"),
        ("docx", "word/document.xml"),
        ("xlsx", "xl/workbook.xml"),
        ("pptx", "ppt/presentation.xml"),
    ],
)
def test_a_package_without_its_main_part_is_no_sound_zip(kind, main):
    entries = {
        name: content
        for name, content in entries_of(fixture(kind)).items()
        if name not in (main, "[Content_Types].xml")
    }
    with pytest.raises(DocumentError, match=f"{main} .*missing"):
        extract(stored(entries))


def test_the_footer_of_a_file_without_its_body_is_read():
    word = docx("", {"f": ("footer", "f.xml")}, {"word/f.xml": word_part("ftr", paragraph(f"{E}/footer"))})
    writer = (FIXTURES / "layout/hiding-places.odt").read_bytes()
    for data, main in ((word, "word/document.xml"), (writer, "content.xml")):
        result = extract(stored({name: content for name, content in entries_of(data).items() if name != main}))
        assert (f"{E}/footer" in result.urls, codes(result)) == (True, [("damaged", None)])


def test_a_mere_zip_under_a_documents_name_is_misnamed():
    assert codes(extract(zipped({"a.txt": E}), source="a.docx")) == [("misnamed", "a.docx")]


@pytest.mark.parametrize(
    ("name", "content"), [("big.txt", bytes(10**6)), ("big.gz", gzip.compress(b" " * 10**6))], ids=["plain", "gzip"]
)
def test_an_entry_past_the_limit_costs_only_itself(tree, name, content):
    data, limits = zipped({"a.txt": f"{E}/a", name: content, "c.txt": f"{E}/c"}), Limits(max_unpacked_bytes=10**5)
    result = extract(data, source="x.zip", limits=limits)
    assert (result.urls, codes(result)) == ([f"{E}/a", f"{E}/c"], [("over-limit", f"x.zip!/{name}")])
    tree({"x.zip": data})
    assert [each.urls for each in scan("x.zip", limits=limits)] == [[f"{E}/a"], [], [f"{E}/c"]]


def test_many_entries_past_the_limit_use_it_up():
    bombs = {f"{number}.gz": gzip.compress(b" " * 10**6) for number in range(4)}
    assert extract(zipped(bombs | {"c.txt": f"{E}/c"}), limits=Limits(max_unpacked_bytes=10**5)).urls == []


@pytest.mark.parametrize(
    ("kind", "part"), [("odt", "styles.xml"), ("pptx", "ppt/slides/slide1.xml"), ("xlsx", "xl/worksheets/sheet1.xml")]
)
def test_a_part_past_the_limit_is_a_warning(kind, part):
    entries = entries_of(fixture(kind))
    result = extract(zipped(entries | {part: entries[part] + b" " * 10**6}), limits=Limits(max_unpacked_bytes=10**6))
    assert codes(result) == [("over-limit", None)]
