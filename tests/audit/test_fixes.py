import json
import os
import shutil
import subprocess
import sys

import pytest

from linksift import DocumentError, check
from linksift._audit.auditing import Audit, Request
from linksift._audit.fixes.rounds import plan_fixes
from linksift._audit.settings import Settings


def git(*words):
    subprocess.run(
        ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *words], check=True, capture_output=True
    )


@pytest.fixture
def repository(tree, needs_git):
    """Commits the files, each with a line of its own so that git can tell them apart, and then moves some."""

    def make(files, moves=()):
        top = tree(
            {name: f"# Heading\n\nThe text of {name}.\n" if text == "" else text for name, text in files.items()}
        )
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


SETTINGS = Settings({})


def audited(drafts=None):
    return Audit(Request(["."], lambda path: SETTINGS), drafts).run()


def unsafe_fixes():
    """Of the findings that have no safe one."""
    return {each.url: written(each.fix(unsafe=True)) for each in audited().problems if not each.fix()}


def written(fix):
    return fix and fix.edit.written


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
    assert unsafe_fixes() == {"old.md": None, "new.md": "sub/new.md", "twice.md": None, "api/index.md": None}


def test_without_git_the_name_is_only_likely_and_never_in_another_edition(tree):
    tree({"en/a.md": "[a](b.md) [b](c.md) [c](d.md)", "en/sub/b.md": "", "fr/c.md": "", "en/v2/d.md": ""})
    assert unsafe_fixes() == {"b.md": "sub/b.md", "c.md": None, "d.md": None}


@pytest.mark.parametrize("step", ["", "add .", "add new", "add -u", "update-index --split-index"])
def test_a_plain_move_of_unchanged_content_is_followed(repository, step):
    top = repository({"a.md": "[a](old.md) ![b](old.png)", "old.md": "[a](a.md)", "old.png": ""})
    (top / "new").mkdir()
    os.rename("old.md", "new/page.md")
    os.rename("old.png", "new/shot.png")
    if step:
        git(*step.split())
    assert fixes() == {"old.md": "new/page.md", "old.png": "new/shot.png", "a.md": "../a.md"}


def test_a_plain_move_is_followed_where_git_changes_line_ends(repository, tree):
    repository({"a.md": "[a](old.md)", "old.md": "# Tides\n"})
    os.remove("old.md")
    tree({"new.md": "# Tides\r\n"})
    assert fixes() == {"old.md": "new.md"}


def test_under_a_split_index_an_old_file_is_not_taken_for_new(repository):
    repository({"a.md": "[a](b.md)", "sub/b.md": ""})
    git("update-index", "--split-index")
    assert unsafe_fixes() == {"b.md": None}


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize("content", [b"", b"\n"])
def test_two_empty_files_are_no_rename(repository, tree, content, is_committed):
    repository({"a.md": "[a](old.md)", "old.md": content})
    os.remove("old.md")
    tree({"other.md": content})
    if is_committed:
        git("add", "-A")
        git("commit", "-qm", "Swap")
    assert unsafe_fixes() == {"old.md": None}


def test_content_that_several_files_share_proves_no_move(repository):
    repository({"a.md": "[a](b.md)", "b.md": "To do", "c.md": "To do"}, {"b.md": "y.md", "c.md": "x.md"})
    assert fixes() == {"b.md": None}


def test_a_changed_file_is_followed_safely_only_under_its_old_name(repository, tree):
    texts = {name: f"A line of {name}.\n" * 20 for name in ("b.md", "c.md")}
    repository({"a.md": "[b](b.md) [c](c.md)"} | texts, {"b.md": "sub/b.md", "c.md": "d.md"})
    tree({"sub/b.md": texts["b.md"] + "More.", "d.md": texts["c.md"] + "More."})
    git("commit", "-qam", "Move")
    assert (fixes(), unsafe_fixes()) == ({"b.md": "sub/b.md", "c.md": None}, {"c.md": "d.md"})


@pytest.mark.parametrize(("name", "likely"), [("old.md", "new.md"), ("new.md", None)])
def test_a_rename_is_not_trusted_once_another_file_has_had_its_path(repository, tree, name, likely):
    repository({"a.md": "[a](old.md)", "old.md": ""}, {"old.md": "new.md"})
    git("commit", "-qm", "Move")
    for _ in range(2):
        os.remove(name) if os.path.exists(name) else tree({name: "Another page"})
        git("add", "-A")
        git("commit", "-qm", "Change")
    assert unsafe_fixes() == {"old.md": likely}


def test_a_link_that_came_after_its_page_moved_is_not_read_from_the_old_place(repository, tree):
    repository({"a/page.md": "", "a/intro.md": ""}, {"a/page.md": "b/page.md"})
    git("commit", "-qm", "Move")
    tree({"b/page.md": "[a](intro.md)"})
    assert unsafe_fixes() == {"intro.md": "../a/intro.md"}


def test_letter_case_is_mended_only_if_one_file_matches(tree):
    top = tree({"a.md": "[a](guide/setup.md) [b](B.MD) [c](Guide/Setpu.md)", "Guide/Setup.md": "", "b.md": ""})
    if (top / "B.md").exists():
        pytest.skip("the file system ignores letter case")
    tree({"B.md": ""})
    assert fixes() == {"guide/setup.md": "Guide/Setup.md", "B.MD": None, "Guide/Setpu.md": None}


@pytest.mark.parametrize(
    ("target", "fragment", "safe", "likely"),
    [
        ("# Set up", "Set_Up", "set-up", None),
        ("# Step 1 1", "step_1_1", "step-1-1", None),
        ('<a id="größe_2"></a>', "Größe-2", "größe_2", None),
        ("# Step 11", "step-1-1", None, "step-11"),
        ("# パス", "バス", None, "パス"),
        ("# Café rules", "Café_Rules", None, "café-rules"),
        ("# C++\n# C", "c_", None, "c"),
        ("# Installation", "instalation", None, "installation"),
        ("# Installation step 2", "installation-step-3", None, None),
    ],
)
def test_an_anchor_is_safe_only_with_the_same_plain_words(tree, target, fragment, safe, likely):
    tree({"a.md": f"{target}\n\n[a](#{fragment})"})
    (problem,) = audited().problems
    assert problem.finding().fix == (safe and f"#{safe}")
    assert written(problem.fix(unsafe=True)) == ((safe or likely) and f"#{safe or likely}")


@pytest.mark.parametrize(("flags", "link"), [([], "B.md#cafe"), (["--unsafe-fixes"], "B.md#café")])
def test_a_safe_path_is_written_without_an_unsafe_anchor(tree, command, flags, link):
    page = tree({"a.md": "[a](b.MD#cafe)", "B.md": "# Café"}) / "a.md"
    summary = command("check", "--fix", *flags)[2]
    assert (page.read_text("utf-8"), "1 can be fixed with --fix --unsafe-fixes" in summary) == (
        f"[a]({link})",
        not flags,
    )


def test_a_backslash_becomes_a_slash_and_is_counted_once(tree, command):
    page = tree({"a.md": r"[d](docs\b.md) [e](docs\gone.md)", "docs/b.md": ""}) / "a.md"
    summary = command("check", "--fix")[2]
    assert (page.read_text(), "; 1 fixed" in summary) == (r"[d](docs/b.md) [e](docs\gone.md)", True)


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
    assert ("+  - Old: sub/new.md # first\n" in diff, "3 can be fixed with --fix" in summary) == (True, True)
    status, findings, summary = command("check", "--fix")
    assert (status, findings, "3 fixed" in summary) == (0, "", True)
    assert (top / "docs/index.md").read_bytes() == page.replace("old.md", "sub/new.md").replace("old", "new").encode()
    assert (top / "docs/index.md").stat().st_mode == mode
    assert "fixed" not in command("check", "--fix")[2]


SECRET_LINE = "https://ann:Zq81s3cr3t@example.com/\n"


@pytest.mark.parametrize("tool", ["git apply", "patch -p1 --fuzz=0"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "\ufeff[a](B.md)\r\nmore\r\n".encode()),
        ("a.md", "Café, thé, crème brûlée\n[a](B.md) à côté".encode("windows-1252")),
        ("a.md", "one\n[a](B.md)\ntwo\n".encode("utf-16")),
        ("my page é.md", b"[a](B.md)\n\n[b](B.md)\n\n\n\n[c](B.md)\n"),
        ("a.md", f"one\n{SECRET_LINE}[a](B.md)\n{SECRET_LINE}two\n".encode()),
        ("a.html", b'one\n<a href="https://example.com/\n?utm_source=x">\n'),
    ],
    ids=["mark", "windows-1252", "utf-16", "name", "password", "line end"],
)
def test_the_patch_applies_and_does_what_fix_does(tree, needs_git, tool, name, content):
    if shutil.which(tool.split()[0]) is None:
        pytest.skip("needs patch")
    page = tree({name: content, "b.md": ""}) / name
    words = [sys.executable, "-m", "linksift", "check", "--ignore-rule=secret", "--enable-rule=tracking-parameter"]
    subprocess.run(tool.split(), input=subprocess.run([*words, "--diff"], capture_output=True).stdout, check=True)
    patched = page.read_bytes()
    page.write_bytes(content)
    assert (subprocess.run([*words, "--fix"]).returncode, page.read_bytes()) == (0, patched)


def test_the_patch_shows_no_secret_that_it_can_do_without_and_what_is_left_is_listed(tree, command):
    tree({"a.md": f"one\n{SECRET_LINE}[a](B.md) [b](gone.md)\n", "b.md": ""})
    _, patch, left = command("check", "--diff")
    assert ("Zq81" in patch + left, "`gone.md` does not exist" in left, "`B.md`" in left) == (False, True, False)


def test_the_patch_has_the_links_of_a_chapter_that_only_a_fix_brings_back(repository, command):
    files = {
        "book.toml": "[book]",
        "src/SUMMARY.md": "- [A](a.md)\n- [B](b.md)",
        "src/a.md": "[b](b.md)",
        "src/b.md": "",
    }
    repository(files, {"src/a.md": "src/sub/a.md"})
    assert [line for line in command("check", "--diff")[1].splitlines() if line[:2] in ("+-", "+[")] == [
        "+- [A](sub/a.md)",
        "+[b](../b.md)",
    ]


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
    (draft,) = plan_fixes(audited(), audited, unsafe=False).drafts
    tree({"a.md": "[a](B.md), and more"})
    with pytest.raises(DocumentError, match=r"a\.md: it has changed"):
        draft.write()
    assert (sorted(os.listdir(top)), (top / "a.md").read_text()) == (["a.md", "b.md"], "[a](B.md), and more")


def test_git_starts_no_program_of_the_repository(repository):
    top = repository({"a.md": "[b](b.md)", "b.md": "", ".gitattributes": "* filter=x diff=x"}, {"b.md": "c.md"})
    for key in ("core.fsmonitor", "filter.x.clean", "diff.x.textconv", "diff.external", "core.pager"):
        git("config", key, "touch ran #")
    assert (fixes(), (top / "ran").exists()) == ({"b.md": "c.md"}, False)
