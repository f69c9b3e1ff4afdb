"""Follows the manual's recipe in a copy of the package: one new module, and one new row of the table."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from builders import zipped

import linksift

# A ZIP that Word's reader must not get, and an archive whose members are its lines.
READERS = {
    "toy": """
import zipfile
from .._model import Candidate, Location, Reading

def read(document, options):
    lines = zipfile.ZipFile(document.input.whole()).read("toy/links").decode().split()
    places = (Location(document.source, page=page) for page in range(1, len(lines) + 1))
    return Reading([Candidate(line, line, place) for line, place in zip(lines, places)])
""",
    "bag": """
from .._model import Member, Reading

def read(document, options):
    lines = document.input.whole().read().splitlines()[1:]
    return Reading(members=[Member(str(number), lambda line=line: line) for number, line in enumerate(lines, 1)])
""",
}
ROWS = """
    Format("toy", "Toy", extensions="toy", signature=signatures.zip_with("toy/links"), is_binary=True),
    Format("bag", "Bag", signature=signatures.starts_with(b"BAG"), is_archive=True),
"""
TOY = zipped({"_rels/.rels": "", "toy/links": "https://example.com/?gclid=1 ftp://example.com/"})


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    copy = shutil.copytree(Path(linksift.__file__).parent, folder / "linksift")
    for name, code in READERS.items():
        (copy / f"_readers/{name}.py").write_text(code)
    table = copy / "_formats/table.py"
    table.write_text(table.read_text().replace("\nFORMATS = (\n", f"\nfrom . import signatures\nFORMATS = ({ROWS}"))
    return {"PYTHONPATH": str(folder)}


def test_extract_knows_it_by_its_content_and_sifts_its_links(package):
    code = f"import linksift; print(linksift.extract({TOY!r}, strip_tracking=True))"
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | package, capture_output=True, text=True)
    assert done.stdout == "<Result None (toy): 1 links, 0 relative, 1 rejected, 0 warnings>\n"


@pytest.mark.parametrize("workers", [[], ["--timeout", "60"]], ids=["here", "on a worker"])
def test_the_command_reads_it(package, command, tree, workers):
    tree({"a.toy": TOY, "b": b"BAG\n<a href=https://example.org/>\nhttps://example.net/"})
    records = json.loads(command("a.toy", "b", "-f", "json", *workers, **package)[1])
    assert [(record["source"], record["format"], record["url"]) for record in records] == [
        ("a.toy", "toy", "https://example.com/?gclid=1"),
        ("b!/1", "html", "https://example.org/"),
        ("b!/2", "text", "https://example.net/"),
    ]


def test_help_and_messages_follow_from_the_row(package, command, tree):
    tree({"empty.toy": b"", "photo.png": b"\x89PNG"})
    assert "List the links in Toy, Bag, plain text" in command("--help", **package)[1]
    empty, photo = command("empty.toy", "photo.png", **package)[2].splitlines()
    assert "should be a Toy file but is empty" in empty
    assert "linksift reads Toy, Bag, plain text" in photo
