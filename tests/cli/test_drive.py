"""Every file of a drive is read, or counted."""

import csv
import os
import plistlib
from pathlib import Path

import pytest

from linksift import UnsupportedFormatError, extract, rewrite, scan

URL = "https://example.com/"
needs_links = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")


def sources(paths, **options):
    return [result.source.replace(os.sep, "/") for result in scan(paths, **options)]


def test_the_closing_line_counts_what_the_walk_left_out(command, tree):
    tree({".git/HEAD": "", ".gitignore": "build/"})
    tree(dict.fromkeys(["a.txt", ".old/a.txt", ".trash/a.txt", "build/a.txt", "b.bak"], URL))
    assert command(".", "--exclude", "*.bak")[2] == (
        "linksift: 2 hidden folders and 1 hidden file left out (see --hidden); "
        "1 git-ignored folder left out (see --no-ignore); 1 excluded file left out; 1 .git folder left out\n"
    )


@pytest.mark.parametrize("paths", ["d", "d/*", "d/**/*.txt"])
def test_hidden_files_and_folders_are_counted_or_read(command, tree, paths):
    tree({"d/a.txt": URL, "d/.b.txt": f"{URL}b", "d/.c/c.txt": f"{URL}c"})
    assert "1 hidden folder and 1 hidden file" in command(paths)[2]
    assert command(paths, "--hidden")[1:] == (f"{URL}b\n{URL}c\n{URL}\n", "")
    assert len(sources(paths, hidden=True)) == 3


def test_a_gitignore_outside_a_repository_hides_nothing(tree):
    tree({"d/.gitignore": "*", "d/a.txt": URL})
    assert sources("d") == ["d/a.txt"]


@needs_links
def test_the_real_path_of_a_folder_wins_over_a_link_to_it(tree):
    tree({"d/real/a.txt": URL})
    Path("d/alias").symlink_to("real")
    assert sources("d") == ["d/real/a.txt"]
    assert sources("d", exclude=["real"]) == []


@needs_links
def test_a_link_does_not_get_round_an_exclusion(tree):
    tree({"d/private/a.txt": URL, "elsewhere/private/b.txt": URL, "elsewhere/open/c.txt": URL})
    Path("d/a.txt").symlink_to("private/a.txt")
    Path("d/b").symlink_to("../elsewhere/private")
    Path("d/c").symlink_to("../elsewhere/open")
    assert sources("d", exclude=["private/"]) == ["d/c/c.txt"]


@pytest.mark.parametrize("pattern", ["**/*.txt", "d/*.txt", "d/a*.Txt", "*/[A-C].txt"])
def test_a_glob_matches_in_any_letter_case(tree, pattern):
    tree({"d/A.TXT": URL})
    assert sources(pattern) == ["d/A.TXT"]


@pytest.mark.parametrize(
    ("content", "advice"),
    [(b"ITSF\3\0\0\0", "unpack"), (b"AT&TFORM\0\0", "PDF"), (b"Tides".ljust(60, b"\0") + b"BOOKMOBI", "EPUB")],
)
def test_a_document_without_a_reader_is_listed_with_advice(tree, content, advice):
    tree({"d/book": content + bytes(range(32)) * 9})
    (result,) = scan("d")
    assert isinstance(result.error, UnsupportedFormatError)
    assert advice in str(result.error)


def shortcuts(target):
    yield "a.url", f"[{{000214A0}}]\r\nA=1\r\n[InternetShortcut]\r\nIconFile={URL}i.ico\r\nURL={target}\r\n".encode()
    yield "a.url", f"[DEFAULT]\nBASEURL={URL}base\n[InternetShortcut]\nURL={target}".encode("utf-16")
    yield "a.webloc", plistlib.dumps({"URL": target})
    yield "a.webloc", plistlib.dumps({"URL": target}, fmt=plistlib.FMT_BINARY)


@pytest.mark.parametrize(("name", "content"), list(shortcuts(f"{URL}Shared Documents/R&D Inc.")))
def test_a_shortcut_gives_exactly_its_target(name, content):
    for result in (extract(content, source=name), extract(content)):
        assert (result.urls, result.warnings) == ([f"{URL}Shared%20Documents/R&D%20Inc."], ())


@pytest.mark.parametrize(("name", "content"), list(shortcuts("file:///C:/My plans/a.docx")))
def test_a_shortcut_to_a_file_is_rejected(name, content):
    assert [each.url for each in extract(content, source=name).rejected] == ["file:///C:/My%20plans/a.docx"]


def test_a_shortcut_has_its_foreign_letters_in_a_section_of_their_own():
    content = f"[InternetShortcut]\nURL={URL}?\n[InternetShortcut.W]\nURL={URL}+BDQ-\n"
    assert extract(content).urls == [f"{URL}%D0%B4"]


def test_a_shortcut_can_be_rewritten():
    for name, content in list(shortcuts(f"{URL}a"))[:3]:
        assert extract(rewrite(content, lambda link: f"{URL}?a&b", source=name)).urls == [f"{URL}?a&b"]


def test_all_gives_every_link_with_its_status(command):
    page = f'<a href="b.html">b</a> <a href="file://server/c">c</a> <a href="mailto:d@example.com">d</a> {URL}typed'
    assert command("--all", stdin=page.encode())[1].splitlines() == [
        "b.html (relative)",
        "file://server/c (rejected: scheme)",
        "mailto:d@example.com (rejected: scheme)",
        f"{URL}typed",
    ]


def test_all_finds_typed_links_to_files_and_mailboxes(command):
    lines = command("--all", stdin=b"See file:///C:/a.docx, smb://server/b or mailto:c@example.com. File: none")[1]
    assert lines.split()[::3] == ["file:///C:/a.docx", "smb://server/b", "mailto:c@example.com"]


def test_selectors_can_be_repeated(command):
    page = "".join(f'<{name}><a href="{URL}{name}">a</a></{name}>' for name in ("nav", "main", "footer")).encode()
    assert command("--skip", "nav", "--skip", "footer", stdin=b"<body>" + page)[1] == f"{URL}main\n"
    assert command("--select", "nav", "--select", "main", stdin=b"<body>" + page)[1] == f"{URL}nav\n{URL}main\n"


def test_tsv_has_the_records_of_csv_and_can_be_written_again(command, tree):
    tree({"a.md": f'[=a, "b"]({URL})'})
    for name in ("out.csv", "out.tsv", "out.tsv"):
        assert command("a.md", "-o", name)[0] == 0
    with open("out.csv", encoding="utf-8-sig") as commas, open("out.tsv", encoding="utf-8-sig") as tabs:
        assert list(csv.reader(tabs, delimiter="\t")) == list(csv.reader(commas))
