import io
import random
import zipfile

import pytest
from builders import FIXTURES, pdf, pdf_link, pdf_text, zipped

import linksift

DOCUMENTS = {path.name: path.read_bytes() for path in sorted(FIXTURES.rglob("*.*")) if path.name != "README.md"}
DOCUMENTS["uncompressed.pdf"] = pdf((pdf_text("https://example.com/"), [pdf_link("https://example.org/")]))


def mutated(data, chance):
    data = bytearray(data[: chance.randrange(1, len(data))] if chance.random() < 0.3 else data)
    for _ in range(chance.choice([0, 1, 3, 20])):
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    return bytes(data)


def with_mutated_part(data, chance):
    """A flipped byte in a ZIP only fails a checksum, so this reaches the XML."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(sorted(name for name in members if len(members[name]) > 1))
    return zipped(members | {name: mutated(members[name], chance)})


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_mutated_document_gives_a_result_or_our_own_error(name, capfd, caplog):
    chance, read = random.Random(name), 0
    for attempt in range(120):
        mutate = with_mutated_part if DOCUMENTS[name].startswith(b"PK") and attempt % 2 else mutated
        try:
            read += bool(linksift.extract(mutate(DOCUMENTS[name], chance), source=name, resources=True).links)
        except linksift.LinksiftError as error:
            message = str(error)
        else:
            continue
        assert message.startswith(f"{name}: ")
    assert read > 10
    assert (capfd.readouterr().err, caplog.records) == ("", [])
