import struct

import pytest
from builders import FIXTURES, E, codes, places
from compound_files import SECTOR, compound, word_97

import linksift
from linksift import extract


def test_a_word_97_file_is_put_together_from_narrow_and_wide_pieces():
    tree = word_97(b"One\rhttps://exam", "ple.com/я \x13HYPERLINK “https://example.com/b”\x14Ti", b"des\x15\r")
    result = extract(compound(tree), source="a")
    assert places(result) == [("a:body paragraph 2", "/%D1%8F"), ("a:body paragraph 2", "/b")]
    assert result.links[1].text == "Tides"


def test_a_tracked_deletion_does_not_glue_two_urls():
    assert linksift.extract_file(FIXTURES / "layout/tracked-change.doc").urls == [f"{E}/new"]


def test_a_floating_shapes_link_and_an_embedded_word_file_are_read():
    moniker = bytes.fromhex("e0c9ea79f9bace118c8200aa004ba90b") + bytes(4) + f"{E}/shape\0".encode("utf-16-le")
    pool = {"_1": word_97(f"{E}/inner"), "_2": {"Equation Native": b"x"}, "_3": {"VisioDocument": b"x"}}
    result = extract(compound(word_97("x", shapes=moniker) | {"ObjectPool": pool}), source="a")
    assert places(result) == [("a:shape", "/shape"), ("a!/_1:body paragraph 1", "/inner")]
    assert codes(result) == [("not-read", "a!/_3")]


def test_word_95_has_its_text_in_one_run():
    main, text = bytearray(0x300), f"See {E}/old\r".encode()
    struct.pack_into("<HH20xII20xI", main, 0, 0xA5DC, 104, len(main), len(main) + len(text), len(text))
    assert extract(compound({"WordDocument": bytes(main) + text})).urls == [f"{E}/old"]


def test_an_encrypted_word_97_file_is_refused():
    with pytest.raises(linksift.EncryptedError):
        extract(compound(word_97("x", flags=0x100)))


def test_a_chain_of_sectors_that_loops_ends_in_an_error():
    data = bytearray(compound(word_97("x" * 5000)))
    struct.pack_into("<I", data, len(data) - SECTOR + 4, 0)  # the second sector leads back to the first
    struct.pack_into("<I", data, data.index("WordDocument".encode("utf-16-le")) + 120, 2**32 - 1)  # its size
    with pytest.raises(linksift.DocumentError, match="loop"):
        extract(data)
