import codecs
import gzip

import pytest

from linksift import extract

TEXT = "Menü\r\nhttps://example.com/café\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    result = extract(TEXT.encode(encoding))
    assert result.occurrences == extract(TEXT).occurrences
    assert [notice.code for notice in result.warnings] == ["encoding-guessed"] * (encoding == "cp1252")


@pytest.mark.parametrize("page", ["{}", "<p>{}</p><textarea><meta charset=latin1></textarea>"])
@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Таблица приливов на этот год", "cp1251"),
        ("今年の潮見表はこちらをご覧ください", "shift_jis"),
        ("今年の潮見表はこちらをご覧ください", "euc_jp"),
        ("올해의 조석표입니다", "cp949"),
        ("Приливы", "cp866"),
        ("今年の潮見表", "iso2022_jp"),
        ("naïve", "cp1252"),
    ],
)
def test_an_undeclared_encoding_is_sniffed(page, words, encoding):
    url = f"https://example.com/{words.replace(' ', '_')}"
    result = extract(page.format(f"{words} {url}").encode(encoding), unlinked=True)
    assert (result.links[0].original, [each.code for each in result.warnings]) == (url, ["encoding-guessed"])


def test_a_charset_in_an_attribute_declares_nothing():
    assert extract(b'<iframe srcdoc="<meta charset=koi8-r>"></iframe>', format="html").encoding == "utf-8"


def test_a_bad_byte_does_not_turn_utf8_into_windows_1252():
    result = extract(b"\xff " + TEXT.encode())
    assert (result.encoding, result.urls) == ("utf-8", ["https://example.com/caf%C3%A9"])
    assert result.warnings[0].code == "bad-bytes"


def test_the_encoding_option_overrides_all_but_a_mark():
    assert extract("https://example.com/я".encode("koi8-r"), encoding="koi8-r").urls == ["https://example.com/%D1%8F"]
    assert extract(codecs.BOM_UTF8 + b"x", encoding="koi8-r").encoding == "utf-8"


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["whole", "streamed"])
@pytest.mark.parametrize(("encoding", "name"), [("utf-8", "utf-8"), ("cp1252", "windows-1252")])
def test_the_first_accent_may_come_late(pack, encoding, name):
    result = extract(pack(b"plain line\n" * 200_000 + TEXT.encode(encoding)))
    assert (result.encoding, result.urls) == (name, ["https://example.com/caf%C3%A9"])


def test_a_late_line_in_another_encoding_is_reported_as_bad_bytes():
    result = extract(TEXT.encode() + b"plain line\n" * 10_000 + TEXT.encode("cp1252"))
    assert (result.encoding, [each.code for each in result.warnings]) == ("utf-8", ["bad-bytes"])
