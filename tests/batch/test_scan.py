import gzip
import os

import pytest
from builders import FIXTURES, zipped

import linksift
from linksift import Policy, scan

URL = "https://example.com/"


def sources(*arguments, **options):
    return [result.source.replace(os.sep, "/") for result in scan(*arguments, **options)]


def test_folders_are_walked_in_a_stable_order(tree):
    tree(dict.fromkeys(["d/b.txt", "d/a/z.md", "d/c.html", "d/.hidden.txt", "d/.git/x.txt", "e.txt"], URL))
    assert sources(["e.txt", "d"]) == ["e.txt", "d/a/z.md", "d/b.txt", "d/c.html"]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("*.md", ["a.md"]),
        ("**/*.md", ["a.md", "d/b.md", "d/e/c.md"]),
        ("d/**/c.*", ["d/e/c.md"]),
        ("[x].txt", ["[x].txt"]),
    ],
)
def test_globs(tree, pattern, expected):
    tree(dict.fromkeys(["a.md", "[x].txt", "d/b.md", "d/b.txt", "d/e/c.md"], URL))
    assert sources(pattern) == expected


def test_gitignore_and_exclude(tree):
    tree({".git/HEAD": "", ".gitignore": "\ufeff*.log\r\nbuild/\r\n!\r\n", "d/.gitignore": "!keep.log\n/top.txt"})
    tree(dict.fromkeys(["d/a.log", "d/keep.log", "d/top.txt", "d/e/top.txt", "d/build/a.txt"], URL))
    assert sources("d") == ["d/e/top.txt", "d/keep.log"]
    assert sources("d/build") == ["d/build/a.txt"]
    assert len(sources("d", no_ignore=True)) == 5
    assert sources("d", exclude=["e/"]) == sources("d", exclude=["d/e"]) == ["d/keep.log"]


@pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and byte names")
def test_loops_dead_links_pipes_and_odd_names_are_survived(tree):
    odd = os.fsdecode(b"caf\xe9\n.txt")
    folder = tree({f"d/{odd}": URL}) / "d"
    (folder / "loop").symlink_to(folder)
    (folder / "dead.txt").symlink_to("nowhere")
    os.mkfifo(folder / "pipe")
    for paths in ("d", "d/**/*"):
        assert [(result.urls, type(result.error)) for result in scan(paths)] == [
            ([URL], type(None)),
            ([], FileNotFoundError),
        ]


def test_pictures_are_passed_over_but_unread_documents_are_reported(tree):
    tree(
        {
            "a.png": b"\x89PNG",
            "b.svg": URL,
            "~$a.docx": "lock",
            "c.xlsb": zipped({"xl/workbook.bin": ""}),
            "d.pdf": "%PDF-1.7\n",
        }
    )
    tree({"e.log.gz": gzip.compress(URL.encode())})
    workbook, damaged, log = scan(".")
    assert isinstance(workbook.error, linksift.UnsupportedFormatError)
    assert [(row["status"], row["reason"]) for row in damaged.records()] == [("error", "DocumentError")]
    assert log.urls == [URL]
    assert isinstance(next(scan("a.png")).error, linksift.UnsupportedFormatError)


@pytest.mark.parametrize("path", ["absent.txt", "*.absent"])
def test_a_path_that_matches_nothing_is_an_error(tree, path):
    assert [type(result.error) for result in scan(path)] == [FileNotFoundError]


def test_each_base_follows_from_the_root_url(tree):
    tree({"site/a b/c#.html": '<a href="../x">.</a><a href="">.</a><a href="//example.org">.</a>'})
    (result,) = scan("site", root_url="https://example.com/docs", policy=Policy(same_site=True))
    assert result.urls == ["https://example.com/docs/x", "https://example.com/docs/a%20b/c%23.html"]


@pytest.mark.parametrize(
    "options",
    [
        {"jobs": 0},
        {"timeout": -1},
        {"exclude": "x"},
        {"source": "x"},
        {"root_url": URL, "base_url": URL},
        {"unwarp": True},
    ],
)
def test_a_wrong_option_fails_before_the_first_result(options):
    with pytest.raises((TypeError, ValueError)):
        scan(FIXTURES, **options)
