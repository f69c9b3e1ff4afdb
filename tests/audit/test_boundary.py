"""What lies outside the repository is neither read nor named."""

import os

import pytest

from linksift import check

OUTSIDE = {"private/salaries.md": "# Layoffs\n\n[a](unreleased-product.md)", "private/nav.yml": "nav: [merger.md]"}


def said(*paths):
    return "\n".join(map(str, check(paths, enable_rules=["not-judged"])))


@pytest.mark.parametrize(
    "link", ["../private/salaries.md", "../private/salary.md", "../private/salaries.md#layoff", "../repo/a.md"]
)
def test_a_link_that_leaves_the_repository_is_reported_without_a_hint(tree, link):
    tree(OUTSIDE | {"repo/.git/HEAD": "", "repo/a.md": f"[a]({link})"})
    assert [finding.message for finding in check("repo")] == [f"`{link}` leads out of the repository"]


def test_githubs_own_pages_may_be_linked(tree):
    tree(
        {"repo/.git/HEAD": "", "repo/docs/a.md": "[a](../../../issues) [b](../../main/docs/a.md) [c](../../../wiki/A)"}
    )
    assert check("repo") == []


def test_symbolic_links_and_configurations_lead_no_further(tree):
    files = {"docs/index.md": "[a](page.md#layoff) [b](folder/salary.md)", "mkdocs.yml": "INHERIT: ../private/nav.yml"}
    top = tree(OUTSIDE | {f"repo/{name}": text for name, text in (files | {".git/HEAD": ""}).items()})
    os.symlink(top / "private/salaries.md", "repo/docs/page.md")
    os.symlink(top / "private", "repo/docs/folder")
    for findings in (said("repo"), said("repo/docs/page.md", "repo/docs/folder", "repo/docs/index.md")):
        assert [word for word in ("layoffs", "salaries", "unreleased", "merger") if word in findings] == []
        assert (findings.count("leads out of the repository"), findings.count("symbolic link out")) == (2, 2)


def test_a_submodule_is_inside_the_repository_that_is_checked(tree):
    tree({".git/HEAD": "", "a.md": "[b](sub/b.md#b)", "sub/.git": "gitdir: x", "sub/b.md": "# B\n[a](../a.md)"})
    assert said(".") == ""


def test_without_a_repository_links_are_followed_but_hints_stay_near(tree, monkeypatch):
    tree(
        OUTSIDE
        | {"work/a.md": "[a](../private/salaries.md) [b](../private/salary.md) [c](nots.md)", "work/notes.md": ""}
    )
    monkeypatch.chdir("work")
    assert [each.message.partition(" does not exist")[2] for each in check(".")] == ["", "; did you mean `notes.md`?"]


def test_only_the_caller_can_put_the_root_outside(tree, command, monkeypatch):
    files = {"repo/.git/HEAD": "", "repo/linksift.toml": 'root = "../private"', "repo/a.md": "[a](/salaries.md#layoff)"}
    monkeypatch.chdir(tree(OUTSIDE | files) / "repo")
    _, output, errors = command("check")
    assert ("#layoffs" in output, "`root` lies outside the repository" in errors) == (False, True)
    for flags in (["--root", "../private"], ["--config", "linksift.toml"]):
        assert "#layoffs" in command("check", *flags)[1]
