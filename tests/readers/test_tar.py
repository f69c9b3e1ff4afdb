import bz2
import gzip
import lzma
import tarfile

import pytest
from builders import tarred, zipped

from linksift import DocumentError, Limits, UnsupportedFormatError, extract, scan

E = "https://example.com"
PACKERS = {"tar": bytes, "tar.gz": gzip.compress, "tar.bz2": bz2.compress, "tar.xz": lzma.compress}
TWO = {"./a/one.txt": f"{E}/1\n".encode(), "é" * 80 + ".html": f'<a href="{E}/2">'.encode()}
packers = pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)


def codes(result):
    return [each.code for each in result.warnings]


@pytest.mark.parametrize("extension", PACKERS)
def test_scan_gives_a_result_for_each_file_and_writes_nothing(extension, tmp_path):
    path = tmp_path / f"a.{extension}"
    path.write_bytes(PACKERS[extension](tarred(TWO | {"../up.txt": b""})))
    assert [(each.source.partition("!/")[2], each.urls, each.error) for each in scan(path)] == [
        ("a/one.txt", [f"{E}/1"], None),
        ("é" * 80 + ".html", [f"{E}/2"], None),
        ("../up.txt", [], None),
    ]
    assert list(tmp_path.iterdir()) == [path]


@packers
def test_an_archive_needs_no_name_and_may_lie_in_another(pack):
    result = extract(zipped({"a": pack(tarred({"b": pack(tarred(TWO))}))}))
    assert (result.urls, codes(result)) == ([f"{E}/1", f"{E}/2"], [])


@pytest.mark.parametrize("kind", [tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.CHRTYPE, tarfile.FIFOTYPE, tarfile.DIRTYPE])
def test_links_and_devices_are_not_followed(kind):
    entry = tarfile.TarInfo("link.txt")
    entry.type, entry.linkname = kind, "./a/one.txt"
    result = extract(tarred(TWO, entry))
    assert (len(result.occurrences), codes(result)) == (2, [])


@packers
def test_a_cut_archive_never_passes_for_whole(pack):
    data = pack(tarred(TWO)[:4096])
    for size in range(512, 3584, 128) if pack is bytes else range(len(data) * 3 // 4, len(data), 5):
        try:
            assert "damaged" in codes(extract(data[:size], source="a.tar"))
        except DocumentError:
            assert pack is not bytes


def test_a_damaged_header_or_an_early_end_is_reported():
    data = tarred(TWO)
    for broken in (data[:1024] + b"x" + data[1025:], data + data):
        assert codes(extract(broken)) == ["damaged"]


@packers
def test_a_large_entry_is_refused_before_it_is_unpacked(pack):
    result = extract(pack(tarred(TWO | {"big.txt": b" " * 2**22})), limits=Limits(max_unpacked_bytes=2**20))
    assert (len(result.urls), set(codes(result))) == (2, {"over-limit"})


@packers
def test_a_picture_counts_only_if_it_must_be_unpacked(pack):
    result = extract(pack(tarred({"a.png": b"\x89PNG" + bytes(2**22)} | TWO)), limits=Limits(max_unpacked_bytes=2**20))
    assert codes(result) == ([] if pack is bytes else ["over-limit"])


@pytest.mark.parametrize("headers", [{"a": "x" * 2**21}, {"a": "1" * 999}, {f"a{n}": "" for n in range(99)}])
def test_headers_that_would_take_long_count_as_damage(headers):
    assert codes(extract(tarred(TWO, pax_headers=headers))) == ["damaged"]


def test_an_empty_archive_has_no_links():
    result = extract(tarred({}), source="a.tar")
    assert (result.format, result.urls, codes(result)) == ("tar", [], [])


def test_other_files_in_xz_are_still_refused():
    with pytest.raises(UnsupportedFormatError, match="unpack it first"):
        extract(lzma.compress(E.encode()))
