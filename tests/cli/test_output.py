"""What `-o` may replace."""

import os
import subprocess
import sys

import pytest
from builders import FIXTURES

from linksift._cli import main

LINK = "See https://example.com/new and <a href='my file.html'>this</a>.\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "name", "content"),
    [
        ("drive -o drive/register.csv", "drive/register.csv", "name,url\r\nTides,https://example.com/\r\n"),
        ("*.txt -o notes.txt", "notes.txt", "Read https://example.com/ first.\n"),
        ("*.txt -o urls.txt", "urls.txt", "https://example.com/mine\n"),
        ("a.txt -o urls.txt", "urls.txt", "https://example.com/mine\nask Finance about this one\n"),
        ("a.txt --relative -o notes.txt", "notes.txt", "Buy milk\n"),
        ("a.txt -o app.log", "app.log", "2026-01-05 10:00:00: https://example.com/\n"),
        ("-o a.eml a.txt", "a.eml", (FIXTURES / "links.eml").read_bytes()),
        ("a.txt -f csv -o a.docx", "a.docx", (FIXTURES / "links.docx").read_bytes()),
        ("a.txt -o page.html", "page.html", "<!doctype html>\n<title>Tides</title>\n"),
        ("a.txt -o data.json", "data.json", '[\n  {"source": "river"}\n]\n'),
        ("check a.md -o mkdocs.yml", "mkdocs.yml", "site_name: Tides\n"),
    ],
    ids=lambda value: value if isinstance(value, str) and " -" in f" {value}" else "",
)
def test_a_file_that_someone_else_wrote_is_kept(tree, capsys, words, name, content):
    folder = tree({"a.txt": LINK, "a.md": "[a](gone.md)", "drive/a.txt": LINK, name: content})
    before = contents(folder)
    assert main(words.split()) == 2
    assert (contents(folder), f"{name}: -o would replace" in capsys.readouterr().err) == (before, True)


def test_an_earlier_output_that_was_given_a_column_is_kept(tree):
    report = tree({"a.txt": LINK}) / "links.csv"
    main(["a.txt", "-o", "links.csv"])
    report.write_bytes(report.read_bytes().replace(b"\r\n", b",owner\r\n"))
    assert main(["a.txt", "-o", "links.csv"]) == 2


def test_the_only_input_is_never_the_output(tree, command):
    listed = tree({"s.txt": "https://example.com/\n"}) / "s.txt"
    with listed.open() as file:
        done = subprocess.run([sys.executable, "-m", "linksift", "--hosts", "-o", "s.txt"], stdin=file)
    assert (done.returncode, command("s.txt", "-o", "s.txt")[0], listed.read_text()) == (2, 2, "https://example.com/\n")


@pytest.mark.parametrize(
    "words",
    [
        *(f"-o out.{extension}" for extension in ("txt", "csv", "json", "jsonl")),
        "-o out.txt --hosts",
        "-o out.txt --relative --rejected",
        "-o out.txt --locations --context --relative --rejected",
        "-o out.txt --documents",
        "-o out.csv --documents",
        "-o out.json --allow-domain none.example",
    ],
)
def test_a_command_can_be_run_again_without_the_cache_and_does_not_read_its_output(tree, words):
    folder = tree({path.name: path.read_bytes() for path in FIXTURES.glob("links.*")} | {"a.html": LINK, "b.png": ""})
    assert main([".", "--no-cache", "-j", "1", *words.split()]) == 0
    first = contents(folder)
    assert (main([".", "--no-cache", "-j", "1", *words.split()]), contents(folder)) == (0, first)


@pytest.mark.parametrize("words", [". -o out.txt", "a.txt out.txt -o out.txt", ". -o out.html"])
def test_a_link_that_is_gone_leaves_the_output(tree, words):
    folder = tree({"a.txt": "https://example.com/old"})
    main(["a.txt", "-o", words.split()[-1]])
    tree({"a.txt": LINK})
    assert main(words.split()) == 0
    written = (folder / words.split()[-1]).read_text("utf-8")
    assert ("example.com/new" in written, "example.com/old" in written) == (True, False)


def test_a_bare_list_away_from_the_inputs_counts_as_an_earlier_output(tree):
    folder = tree({"drive/a.txt": LINK, "links.txt": "https://example.com/old\n"})
    assert (main(["drive", "-o", "links.txt"]), (folder / "links.txt").read_text()) == (0, "https://example.com/new\n")


@pytest.mark.parametrize("format", ["text", "json", "github", "sarif"])
def test_findings_replace_earlier_findings(tree, format):
    folder = tree({"a.md": "[a](gone.md)", "b.rst": ""})
    words = ["check", "--enable-rule", "not-judged", "-f", format, "-o", "findings.out"]
    main(words)
    tree({"a.md": "[a](lost.md)"})
    assert (main(words), "lost.md" in (folder / "findings.out").read_text()) == (1, True)


@pytest.mark.parametrize("command_name", ["extract", "check"])
def test_the_earlier_output_stays_when_no_input_could_be_opened(tree, command_name):
    folder = tree({"drive/a.md": "[a](gone.md) https://example.com/"})
    main([command_name, "drive", "-o", "out.txt"])
    earlier = (folder / "out.txt").read_text()
    assert main([command_name, "drvie", "-o", "out.txt"]) == 2
    assert ((folder / "out.txt").read_text(), sorted(os.listdir())) == (earlier, ["drive", "out.txt"])
    assert earlier
