"""git itself is the reference."""

import os
import random
import subprocess
from pathlib import Path

import pytest

from linksift import scan
from linksift._cli import main

FILES = ["a.md", "b.txt", "#x", "d/a.md", "d/keep.md", "d/b1.txt", "d/e/a.md", "d/e/d/c.txt", "e/d", "e/a b.md"]
PATTERNS = r"""* */ *.md /a.md d d/ /d d/** d/* d/**/ **/e **/d/ d/**/a.md keep.md d/keep.md d/e *.txt b[0-9].txt
b[[:digit:]].txt [!a].* [^a].* ?.md \#x #x a\ b.md [ e/ ** d/e/"""


@pytest.fixture
def repository(tree, monkeypatch, needs_git):
    for name in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tree({}) / ".home"))
    tree(dict.fromkeys(FILES, ""))
    subprocess.run(["git", "init", "-q", "--template="], check=True)


def listed_by_git():
    words = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.run(words, capture_output=True, text=True, check=True).stdout.split("\0")
    return sorted(name for name in names if name in FILES)


def listed_by_scan(folder="."):
    return sorted(result.source.replace(os.sep, "/") for result in scan(folder))


@pytest.mark.parametrize("lines", ["*\n!*/\n!*.md", "d/**\n!d/keep.md", "d/\n!d/keep.md", "*.md  \r\n!/d"])
def test_taking_back_works_as_in_git(repository, tree, lines):
    tree({".gitignore": lines})
    assert listed_by_scan() == listed_by_git()


@pytest.mark.parametrize("has_git", [True, False])
def test_random_rules_agree_with_git(repository, tree, monkeypatch, has_git):
    if not has_git:
        monkeypatch.setattr("linksift._git.ignoring.ask", lambda *words: None)
    chance, patterns = random.Random(1), PATTERNS.replace("\\ ", "\0").split()
    for _ in range(100):
        rules = {
            name: "\n".join(
                chance.choice(["", "!"]) + each.replace("\0", "\\ ") for each in chance.sample(patterns, count)
            )
            for name, count in ((".gitignore", 4), ("d/.gitignore", 1))
        }
        tree(rules)
        assert listed_by_scan() == listed_by_git(), rules


def test_an_anchored_exclusion_does_not_reach_a_file_that_is_named_elsewhere(tree):
    tree({"README.md": "", "docs/README.md": ""})
    assert [result.source for result in scan(["README.md", "docs/README.md"], exclude=["/README.md"])] == [
        "docs/README.md"
    ]


@pytest.mark.parametrize("version", ["2", "3", "4"])
def test_tracked_files_and_the_other_lists_of_patterns_count_as_in_git(repository, tree, version):
    tree({".gitignore": "d/", "d/.gitignore": "!b1.txt", ".git/info/exclude": "b.txt", ".home/git/ignore": "a*.md"})
    subprocess.run(["git", "add", "-f", "d/e/a.md", "d/keep.md", "a.md"], check=True)
    subprocess.run(["git", "add", "-f", "--intent-to-add", "d/e/d/c.txt"], check=True)
    subprocess.run(["git", "update-index", "--index-version", version], check=True)
    assert listed_by_scan() == listed_by_git() == ["#x", "a.md", "d/e/a.md", "d/e/d/c.txt", "d/keep.md", "e/d"]
    assert listed_by_scan("e") == ["e/d"]


def test_a_subfolder_keeps_the_rules_that_ignore_a_folder_above_it_only_in_part(repository, tree):
    tree({".gitignore": "*\n!*/\n!*.md"})
    assert listed_by_scan("d/e") == ["d/e/a.md"]


def test_every_folder_is_walked_where_all_files_have_the_number_0(tree, monkeypatch):
    tree({"in/a/a.txt": "https://example.com/a", "in/b/b.txt": "https://example.com/b", "out.txt": ""})
    real = os.stat
    monkeypatch.setattr(
        os, "stat", lambda *path, **more: os.stat_result(((status := real(*path, **more))[0], 0, *status[2:]))
    )
    assert main(["in", "-o", "out.txt"]) == 0
    assert len(Path("out.txt").read_text().split()) == 2


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
def test_a_scan_starts_no_monitor_that_the_repository_names(repository, tree):
    subprocess.run(["git", "add", "a.md"], check=True)
    subprocess.run(["git", "config", "core.fsmonitor", "touch ran; false"], check=True)
    assert "a.md" in listed_by_scan()
    assert not Path("ran").exists()


def test_without_git_a_pattern_that_would_take_for_ever_is_passed_over(tree):
    tree({".git/HEAD": "", ".gitignore": "*a" * 20 + "\n*.md", "a" * 20: "", "b.md": ""})
    assert listed_by_scan() == ["a" * 20]
