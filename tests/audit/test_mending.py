import json
import os
import subprocess

import pytest

from linksift import DocumentError, Policy, check
from linksift._audit.auditing import Audit
from linksift._audit.mending.writing import mendings_of
from linksift._audit.settings import Settings


def git(*words):
    subprocess.run(
        ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *words], check=True, capture_output=True
    )


@pytest.fixture
def repository(tree, needs_git):
    """Commits the files, each with a line of its own so that git can tell them apart, and then moves some."""

    def make(files, moves=()):
        top = tree({name: text or f"# Heading\n\nThe text of {name}.\n" for name, text in files.items()})
        git("init", "-q")
        git("add", "-A")
        git("commit", "-qm", "Start")
        for old, new in dict(moves).items():
            (top / new).parent.mkdir(parents=True, exist_ok=True)
            git("mv", old, new)
        return top

    return make


def fixes(path=".", **settings):
    return {finding.url: finding.fix for finding in check(path, **settings)}


@pytest.mark.parametrize(
    ("config", "link", "fix"),
    [
        ({}, "guide/old.md#heading", "api/new%20one.md#heading"),
        ({}, "./guide/old.md?plain=1", "./api/new%20one.md?plain=1"),
        ({}, "/docs/guide/old.md", "/docs/api/new%20one.md"),
        ({"mkdocs.yml": "site_name: a"}, "guide/old/", "api/new%20one/"),
        ({"docs/.vitepress/config.js": "export default {}"}, "/guide/old.html", "/api/new%20one.html"),
        ({"docs/.vitepress/config.js": "export default {}"}, "./guide/old", "./api/new%20one"),
    ],
)
def test_a_renamed_page_is_followed_in_the_style_of_the_link(repository, config, link, fix):
    files = {"docs/index.md": f"[a]({link})", "docs/guide/old.md": "", "docs/guide/other.md": ""}
    repository(config | files, {"docs/guide/old.md": "docs/api/new one.md"})
    assert fixes() == {link: fix}


def test_committed_renames_are_followed_to_their_end(repository):
    repository(
        {"README.md": "[a](a/x.md) [b](a/) ![c](c.png)", "a/x.md": "", "c.png": ""}, {"a": "b", "c.png": "d.png"}
    )
    git("commit", "-qm", "Move")
    git("mv", "d.png", "e.png")
    assert fixes() == {"a/x.md": "b/x.md", "a/": "b/", "c.png": "e.png"}


def test_a_moved_page_gets_its_own_links_back(repository):
    files = {"a.md": "[b](b.md) [c](c.md#heading) [gone](gone.md)", "b.md": "", "c.md": ""}
    repository(files, {"a.md": "deep/a.md", "c.md": "other/d.md"})
    assert fixes() == {"b.md": "../b.md", "c.md#heading": "../other/d.md#heading", "gone.md": None}


def test_a_file_of_the_same_name_counts_only_if_it_is_new_and_alone(repository, tree):
    repository({"a.md": "[a](old.md) [b](new.md) [c](twice.md) [d](api/index.md)", "sub/old.md": ""})
    tree({"sub/new.md": "", "one/twice.md": "", "two/twice.md": "", "sub/index.md": ""})
    assert fixes() == {"old.md": None, "new.md": "sub/new.md", "twice.md": None, "api/index.md": None}


def test_without_git_the_name_is_enough_but_never_in_another_edition(tree):
    tree({"en/a.md": "[a](b.md) [b](c.md) [c](d.md)", "en/sub/b.md": "", "fr/c.md": "", "en/v2/d.md": ""})
    assert fixes() == {"b.md": "sub/b.md", "c.md": None, "d.md": None}


def test_case_and_spelling_are_mended_and_a_near_miss_is_not(tree):
    links = ["guide/setup.md", "Guide/Setup.md#Café_Rules", "guide/SETUP.md#cafe-rules", "#tide", "Guide/Setpu.md"]
    tree({"a.md": "# Tides\n" + " ".join(f"[a]({link})" for link in links), "Guide/Setup.md": "# Café rules"})
    assert list(fixes().values()) == ["Guide/Setup.md", *["Guide/Setup.md#café-rules"] * 2, None, None]


def test_tracking_is_mended_where_its_rule_is_on(tree, command):
    page = tree({"a.html": '<a href="https://example.com?a=1&amp;utm_source=x&amp;b=2#c">'}) / "a.html"
    assert command("check", "--fix")[0] == 0
    assert "utm_source" in page.read_text()
    command("check", "--fix", "--enable-rule", "tracking-parameter")
    assert page.read_text() == '<a href="https://example.com?a=1&amp;b=2#c">'


def test_the_diff_is_what_fix_does_and_a_second_run_does_nothing(repository, command):
    page = "\ufeff[a][b], [a][b] and <img src='old.png'>\r\n\r\n[b]: <old.md> 'é'"
    files = {
        "mkdocs.yml": "nav:\n  - Old: old.md # first\n",
        "docs/index.md": page,
        "docs/old.md": "",
        "docs/old.png": "",
    }
    top = repository(files, {"docs/old.md": "docs/sub/new.md", "docs/old.png": "docs/new.png"})
    (top / "docs/index.md").chmod(0o640)
    mode = (top / "docs/index.md").stat().st_mode
    status, diff, summary = command("check", "--diff")
    assert (status, (top / "mkdocs.yml").read_text()) == (1, files["mkdocs.yml"])
    assert ("+  - Old: sub/new.md # first\n" in diff, "3 can be mended with --fix" in summary) == (True, True)
    status, findings, summary = command("check", "--fix")
    assert (status, findings, "3 mended" in summary) == (0, "", True)
    assert (top / "docs/index.md").read_bytes() == page.replace("old.md", "sub/new.md").replace("old", "new").encode()
    assert (top / "docs/index.md").stat().st_mode == mode
    assert "mended" not in command("check", "--fix")[2]


def test_templates_wiki_links_and_notebooks_keep_their_syntax(repository, command):
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": ["[a](vault/Old%20note.md)"]}]})
    files = {
        "site/_config.yml": "baseurl: /x",
        "site/index.md": "---\n---\n[a]({{ site.baseurl }}/old.html#heading) [b]({% link old.md %})",
        "site/old.md": "---\n---\n# Heading",
        "vault/.obsidian/app.json": "{}",
        "vault/Home.md": "[[Old note#Heading|label]]",
        "vault/Old note.md": "",
        "a.ipynb": notebook,
    }
    top = repository(files, {"site/old.md": "site/sub/new.md", "vault/Old note.md": "vault/sub/New note.md"})
    assert command("check", "--fix")[0] == 0
    assert (top / "site/index.md").read_text() == files["site/index.md"].replace("old", "sub/new")
    assert (top / "vault/Home.md").read_text() == "[[New note#Heading|label]]"
    assert (top / "a.ipynb").read_text() == notebook.replace("Old", "sub/New")


def test_nothing_is_written_through_a_link_or_outside_the_paths(repository, command):
    files = {"mkdocs.yml": "nav: [old.md]", "docs/old.md": "", "elsewhere/a.md": "[a](old.md)"}
    top = repository(files, {"docs/old.md": "docs/new.md"})
    os.symlink("../elsewhere/a.md", top / "docs/linked.md")
    status, findings, _ = command("check", "docs", "--fix")
    assert (status, findings.count("did you mean `new.md`?")) == (1, 2)
    assert [(top / name).read_text() for name in ("mkdocs.yml", "elsewhere/a.md")] == ["nav: [old.md]", "[a](old.md)"]


def test_a_file_that_changed_meanwhile_is_left_alone(tree):
    top = tree({"a.md": "[a](B.md)", "b.md": ""})
    (mending,) = mendings_of(Audit(Settings.checked(policy=Policy()), ["."]).run())
    tree({"a.md": "[a](B.md), and more"})
    with pytest.raises(DocumentError, match=r"a\.md: it has changed"):
        mending.write()
    assert (sorted(os.listdir(top)), (top / "a.md").read_text()) == (["a.md", "b.md"], "[a](B.md), and more")


def test_git_starts_no_program_of_the_repository(repository):
    top = repository({"a.md": "[b](b.md)", "b.md": "", ".gitattributes": "* filter=x diff=x"}, {"b.md": "c.md"})
    for key in ("core.fsmonitor", "filter.x.clean", "diff.x.textconv", "diff.external", "core.pager"):
        git("config", key, "touch ran #")
    assert (fixes(), (top / "ran").exists()) == ({"b.md": "c.md"}, False)
