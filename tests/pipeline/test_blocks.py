"""A stream gives what the whole file gives."""

import gzip
import io
import json

import pytest
from builders import E
from hypothesis import given
from hypothesis import strategies as st

import linksift
from linksift import extract, iter_occurrences, scan
from linksift._input import inputs
from linksift._pipeline import blocks

WORDS = [
    f"{E}/9",
    f"{E}/a?b&amp;c",
    "www.example.org/é",
    "https:\\/\\/example.com\\/j",
    "a, b, c",
    "1;2",
    '"',
    ";",
    ",",
]
WORDS += [" ", "\n", "\r\n", "\r", '<?xml version="1.0"?>', "<", ">", "é", f"<{E}/w", "|", "\x1b[1m"]
PIECES = st.lists(st.sampled_from(WORDS), max_size=30).map(lambda words: "".join(words).encode())


@given(data=PIECES, size=st.integers(1, 40), source=st.sampled_from(["a.csv", "a.txt", "a.xml"]))
def test_wherever_the_blocks_end(data, size, source):
    whole = extract(data, source=source)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(inputs, "_BLOCK_SIZE", size)
        streamed = extract(gzip.compress(data), source=source)
    assert streamed == whole


@pytest.mark.parametrize("source", ["a.csv", "a.json"])
def test_a_line_without_end_is_cut_between_links_and_outside_quoted_cells(monkeypatch, source):
    for module, name in ((blocks, "_LONG_LINE"), (inputs, "_BLOCK_SIZE")):
        monkeypatch.setattr(module, name, 1500)
    data = "".join(f'{E}/{number},"é {E}/a,{number} ",' for number in range(2000)).encode()
    assert extract(gzip.compress(data), source=source) == extract(data, source=source)


def test_a_long_line_of_minified_json_is_read():
    data = json.dumps({"picture": "A" * 10**7, "url": f"{E}/a"}).encode()
    assert [found.url for found in iter_occurrences(io.BytesIO(data))] == [f"{E}/a"]


@pytest.mark.parametrize("lines", [30, 60_000])
@pytest.mark.parametrize(("name", "line"), [("a.log.gz", "{}\n"), ("a.html.gz", '<a href="{}">a</a>\n')])
def test_cut_off_gzip_gives_the_whole_links_before_the_cut(tree, command, lines, name, line):
    urls = [f"{E}/{number}/end" for number in range(lines)]
    tree({name: gzip.compress("".join(map(line.format, urls)).encode())[:-20]})
    result, [scanned] = linksift.extract_file(name), scan(name)
    assert len(result.urls) > lines / 3
    assert result.urls == scanned.urls == urls[: len(result.urls)]
    assert ([each.code for each in result.warnings], type(scanned.error)) == (["cut-off"], linksift.DocumentError)
    status, output, _ = command(name)
    assert (status, output.split()) == (2, result.urls)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "cp1251"])
@pytest.mark.parametrize("size", [1, 2, 23])
def test_a_block_may_end_in_the_first_characters_beyond_ascii(monkeypatch, encoding, size):
    data = f"{E}/é/Таблица_приливов\n".encode(encoding, "ignore")
    monkeypatch.setattr(inputs, "_BLOCK_SIZE", size)
    assert extract(gzip.compress(data)) == extract(data)
