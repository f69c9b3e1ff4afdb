"""The cache and the workers of `check` never change an answer."""

import shutil
import sqlite3

import pytest
from builders import ROOT

from linksift._audit.pages import read_ahead
from linksift._cli import main

EVERYTHING = [
    "-f",
    "json",
    "--enable-rule",
    "not-judged",
    "--enable-rule",
    "unused-definition",
    "--enable-rule",
    "orphan",
]


@pytest.fixture
def check(capsys):
    return lambda *words: (main(["check", *words, *EVERYTHING]), *capsys.readouterr())


@pytest.fixture
def parsed(monkeypatch):
    """The names of the pages that were parsed for the cache."""
    names, parse = [], read_ahead.parsed_page
    monkeypatch.setattr(
        read_ahead, "parsed_page", lambda file, unread: names.append(unread.name) or parse(file, unread)
    )
    return names


def test_every_way_of_reading_gives_the_same(tree, check, monkeypatch):
    shutil.copytree(
        ROOT / "tests/audit/generators", tree({"a.ipynb": (ROOT / "fixtures/links.ipynb").read_bytes()}) / "sites"
    )
    monkeypatch.setattr(read_ahead, "_WORTH_WORKERS", 0)
    monkeypatch.setattr(read_ahead, "_PARCEL", 2000)
    on_workers, from_cache = check("-j", "2"), check()
    monkeypatch.setattr("linksift._cli.check.read_quickly", lambda unread, **_: ())
    assert on_workers == from_cache == check()
    assert from_cache[1].count("missing-anchor") > 5


def test_only_what_changed_is_parsed_again_but_all_is_judged_again(tree, check, parsed):
    tree({"a.md": "[b](b.md#old)", "b.md": "# Old"})
    assert check()[0] == 0
    tree({"b.md": "# New"})
    assert (check()[0], parsed) == (1, ["a.md", "b.md", "b.md"])
    tree({"mkdocs.yml": "docs_dir: ."})
    check()
    assert parsed[3:] == ["a.md", "b.md"]  # in another dialect


def test_a_run_from_the_cache_loads_no_parser(tree, command):
    tree({"a.md": "[b](b.md#b)", "b.md": "# B"})

    def loaded():
        _, _, report = command("check", PYTHONPROFILEIMPORTTIME="1")
        return {line.rpartition("|")[2].strip() for line in report.splitlines()}

    assert "markdown_it" in loaded()
    assert not {"markdown_it", "selectolax", "linksift._prose", "tomllib", "yaml"} & loaded()


def test_it_holds_no_secret(tree, check, cache_folder):
    secret = "a1b2c3d4e5"
    tree({"a.md": f"[a](https://example.com/?x&amp;token={secret})", "b.md": f"# `https://bob:{secret}@example.com`"})
    assert check() == check()
    assert secret.encode() not in (cache_folder / "pages.sqlite").read_bytes()


@pytest.mark.parametrize("damage", ["entry", "file", "folder"])
def test_damage_costs_only_time(tree, check, cache_folder, damage):
    tree({"a.md": "[b](b.md)"})
    expected, file = check(), cache_folder / "pages.sqlite"
    if damage == "entry":
        with sqlite3.connect(file) as database:
            database.execute("UPDATE entries SET value = CAST(replace(value, 'relative', 'accepted') AS BLOB)")
        database.close()
    elif damage == "file":
        file.write_bytes(file.read_bytes()[:5000])
    else:
        shutil.rmtree(cache_folder)
        cache_folder.write_text("no folder")
    assert check() == check() == expected


def test_no_cache_leaves_none(tree, check, cache_folder):
    tree({"a.md": ""})
    assert (check("--no-cache")[0], cache_folder.exists()) == (0, False)
