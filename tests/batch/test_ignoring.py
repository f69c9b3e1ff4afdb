"""git itself is the reference."""

import os
import random
import subprocess

import pytest

from linksift import scan

FILES = ["a.md", "b.txt", "#x", "d/a.md", "d/keep.md", "d/b1.txt", "d/e/a.md", "d/e/d/c.txt", "e/d", "e/a b.md"]
PATTERNS = r"""* */ *.md /a.md d d/ /d d/** d/* d/**/ **/e **/d/ d/**/a.md keep.md d/keep.md d/e *.txt b[0-9].txt
b[[:digit:]].txt [!a].* [^a].* ?.md \#x #x a\ b.md [ e/ ** d/e/"""


@pytest.fixture
def repository(tree):
    tree(dict.fromkeys(FILES, ""))
    subprocess.run(["git", "init", "-q", "--template="], check=True)


def listed_by_git():
    words = ["git", "-c", f"core.excludesFile={os.devnull}", "ls-files", "-z", "--others", "--exclude-standard"]
    names = subprocess.run(words, capture_output=True, text=True, check=True).stdout.split("\0")
    return sorted(name for name in names if name in FILES)


def listed_by_scan():
    return sorted(result.source.replace(os.sep, "/") for result in scan("."))


@pytest.mark.parametrize("lines", ["*\n!*/\n!*.md", "d/**\n!d/keep.md", "d/\n!d/keep.md", "*.md  \r\n!/d"])
def test_taking_back_works_as_in_git(repository, tree, lines):
    tree({".gitignore": lines})
    assert listed_by_scan() == listed_by_git()


def test_random_rules_agree_with_git(repository, tree):
    chance, patterns = random.Random(1), PATTERNS.replace("\\ ", "\0").split()
    for _ in range(200):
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
