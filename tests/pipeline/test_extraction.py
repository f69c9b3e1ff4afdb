import gzip
import io
import json
import pickle
from pathlib import Path

import pytest
from builders import FIXTURES

import linksift
from linksift import Limits, Policy, extract, extract_file, extract_urls, iter_occurrences

PAGE = """<a href="/a" rel="nofollow noopener"></a><a href="https://EXAMPLE.com:443/a" rel=nofollow>Second</a>
<a href="https://example.com/A">case</a><a href="ftp://ann:s3cr3t-pw@example.com/">old</a>"""


class Trickle(io.RawIOBase):
    """A stream that cannot seek and gives a few bytes at a time."""

    def __init__(self, data, size):
        self.data, self.size = io.BytesIO(data), size

    def read(self, size=-1):
        return self.data.read(self.size)


def test_a_link_gathers_its_occurrences():
    first, second = extract(PAGE, base_url="https://example.com/").links
    assert (first.url, first.original, first.text, first.rel) == ("https://example.com/a", "/a", "Second", {"nofollow"})
    assert [found.original for found in first.occurrences] == ["/a", "https://EXAMPLE.com:443/a"]
    assert (second.url, second.host, second.domain) == ("https://example.com/A", "example.com", "example.com")


def test_without_a_base_a_relative_link_is_kept_apart():
    result = extract('<a href="../a?x=1&amp;y">.</a><a href="//cdn.example/x">.</a><a href="www.example.net">.</a>')
    assert result.links == ()
    assert [found.url for found in result.relative] == ["../a?x=1&y", "//cdn.example/x", "www.example.net"]


def test_the_base_passes_on_its_query_but_not_its_userinfo():
    assert extract_urls('<a href="#top">', base_url="https://u:p@example.com/?q=1") == ["https://example.com/?q=1#top"]


@pytest.mark.parametrize(
    ("declared", "options", "urls", "warned"),
    [
        ("//cdn.example.com/v2/", {"base_url": "https://example.com/"}, ["https://cdn.example.com/v2/a"], False),
        ("https://evil.example/", {"base_url": "https://example.com/"}, ["https://example.com/a"], True),
        ("https://b.github.io/", {"base_url": "https://a.github.io/"}, ["https://a.github.io/a"], True),
        ("http://10.8.0.1/", {"base_url": "http://10.9.0.1/"}, ["http://10.9.0.1/a"], True),
        ("https://example.org/", {}, [], True),
        ("https://u:p@example.org/", {"trust_document_base": True}, ["https://example.org/a"], False),
        ("data:,", {"base_url": "https://example.com/", "trust_document_base": True}, ["https://example.com/a"], True),
    ],
)
def test_a_declared_base_is_obeyed_only_where_trusted(declared, options, urls, warned):
    result = extract(f'<base href="{declared}"><a href="a">', **options)
    assert result.urls == urls
    assert [notice.code for notice in result.warnings] == ["untrusted-base"] * warned


def test_records_are_flat_ordered_and_mask_rejected_rows():
    records = list(extract(PAGE, source="p.html").records(relative=True, rejected=True))
    assert [record["status"] for record in records] == ["relative", "accepted", "accepted", "rejected"]
    assert " ".join(records[0]) == (
        "source format status url original text kind rel host line column start end page part paragraph used_line "
        "flags reason message domain sheet cell slide element region context state code final_url base_url internal "
        "new_url"
    )
    assert json.loads(json.dumps(records)) == records
    assert records[3]["url"] == records[3]["original"] == "ftp://***@example.com/"


def test_a_warning_is_a_record():
    (record,) = extract("café".encode("cp1252")).records()
    assert (record["status"], record["reason"]) == ("warning", "encoding-guessed")


def test_reprs_mask_secrets_and_attributes_do_not():
    result = extract("https://ann:s3cr3t@example.com/?token=Zq8s3cr3t", policy=Policy(allow_credentials=True))
    assert "s3cr3t" not in repr([result, result.links, result.occurrences])
    assert result.urls == ["https://ann:s3cr3t@example.com/?token=Zq8s3cr3t"]


def test_results_are_immutable_hashable_and_picklable():
    result = extract(PAGE, base_url="https://example.com/")
    for value, name in [(result, "links"), (result.links[0], "url"), (result.rejected[0], "url"), (Policy(), "ports")]:
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy)) == (value, hash(value))
        with pytest.raises(AttributeError):
            setattr(value, name, None)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"strip_trackng": True}, TypeError, "did you mean `strip_tracking`"),
        ({"unwrap": "no"}, TypeError, "unwrap must be of type bool"),
        ({"format": "xlsb"}, ValueError, "format must be one of"),
        ({"format": "pdf"}, TypeError, "as bytes"),
        ({"base_url": "example.com"}, ValueError, "absolute URL"),
        ({"encoding": "zip"}, ValueError, "unknown encoding"),
        ({"strip_params": "ref"}, TypeError, "collection"),
        ({"assume_scheme": "https://"}, ValueError, "scheme's name"),
        ({"policy": Policy(same_site=True)}, ValueError, "needs a base_url"),
    ],
)
def test_a_wrong_option_fails_at_the_call(options, error, message):
    with pytest.raises(error, match=message):
        extract("", **options)


def test_content_and_files_are_not_confused():
    with pytest.raises(TypeError, match="extract_file"):
        extract(Path("a.txt"))
    with pytest.raises(TypeError, match="use extract"):
        extract_file(b"text")
    with pytest.raises(TypeError, match="binary mode"):
        extract_file(io.StringIO(""))
    with pytest.raises(FileNotFoundError):
        extract_file("no-such-file.txt")


@pytest.mark.parametrize("content", ["", b"", b"\xef\xbb\xbf", " \n"])
def test_empty_text_is_no_error(content):
    assert list(extract(content).records()) == []


def test_one_bad_link_does_not_cost_the_others():
    result = extract('<a href="http://[bad"></a><a href="https://example.com/\ud800"></a>')
    assert (result.urls, result.rejected[0].reason) == (["https://example.com/%EF%BF%BD"], "invalid")


@pytest.mark.parametrize("limits", [{"max_bytes": 20}, {"max_links": 2}])
@pytest.mark.parametrize("name", ["links.txt", "links.md", "links.html", "links.pdf", "links.docx"])
def test_a_limit_names_the_file_and_itself(name, limits):
    with pytest.raises(linksift.LimitError, match=rf"{name}: .*{next(iter(limits))}") as caught:
        extract_file(FIXTURES / name, limits=Limits(**limits))
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize("name", ["links.txt", "links.md", "links.html", "links.pdf", "links.docx"])
def test_a_pipe_or_gzip_reads_like_the_file(name):
    data, expected = (FIXTURES / name).read_bytes(), extract_file(FIXTURES / name).urls
    assert extract_file(Trickle(data, 100)).urls == expected
    assert extract(gzip.compress(data), source=f"{name}.gz").urls == expected
    assert [found.url for found in iter_occurrences(FIXTURES / name)] == expected


def test_gzipped_text_streams_and_other_formats_are_limited():
    limits = Limits(max_unpacked_bytes=100)
    assert extract_urls(gzip.compress(b"x\n" * 500 + b"https://example.com"), limits=limits) == ["https://example.com/"]
    with pytest.raises(linksift.LimitError, match="max_unpacked_bytes"):
        extract(gzip.compress(b"<html>" + b"x" * 500), limits=limits)


@pytest.mark.parametrize("separator", ["\n", "\r\n", "\r", " ", '"'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_blocks_split_no_link_and_shift_no_position(separator, encoding):
    text = separator.join(f"é{'.' * (number % 400)}https://example.com/{number}/é" for number in range(6000))
    streamed = list(iter_occurrences(Trickle(text.encode(encoding), 4093), format="text"))
    assert len(streamed) == 6000
    assert streamed == list(extract(text, format="text").occurrences)


def test_a_stream_does_not_hold_an_endless_word():
    with pytest.raises(linksift.LimitError, match="without a space"):
        list(iter_occurrences(io.BytesIO(b"a" * 3_000_000), limits=Limits(max_bytes=2_000_000)))


@pytest.mark.parametrize(
    "function", [extract_file, lambda file: list(iter_occurrences(file)), lambda file: extract_urls(file.read())]
)
def test_running_out_of_memory_is_a_limit(function, monkeypatch):
    def read(document, options):
        raise MemoryError

    monkeypatch.setattr("linksift._readers.text.read", read)
    monkeypatch.setattr("linksift._readers.text.skim", read)
    with pytest.raises(linksift.LimitError, match=r"<input>: .*memory"):
        function(io.BytesIO(b"a"))


def test_records_say_whether_a_link_has_the_domain_of_the_base():
    page = '<a href="a">a</a><a href="//shop.example.co.uk">b</a><a href="//other.co.uk">c</a><a href="tel:1">d</a>'
    records = list(extract(page, base_url="https://www.example.co.uk/?token=s3cr3tvalue123").records(rejected=True))
    assert [record["internal"] for record in records] == [True, True, False, False]
    assert {record["base_url"] for record in records} == {"https://www.example.co.uk/?token=***"}


def test_without_a_base_no_link_is_internal_or_external():
    assert [(each["base_url"], each["internal"]) for each in extract("https://example.com").records()] == [(None, None)]
