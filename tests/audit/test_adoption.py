"""The baseline, and the rule `orphan`."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from builders import slashed

from linksift import check

KNOWN = "[a](gone.md) [b](gone.md) [c][nothing] <https://example.com/?token=a1b2c3d4e5>\n"


@pytest.fixture
def adopted(tree, command):
    top = tree({"docs/a.md": KNOWN, "docs/b.md": "[a](lost.md)", "linksift.toml": 'baseline = "known.json"'})
    assert command("check", "--update-baseline")[:2] == (0, "")
    return top


def test_a_baseline_outlasts_other_edits_and_holds_no_secret(adopted, tree, command, monkeypatch):
    tree({"docs/a.md": f"# New\n\n[nothing else]: https://example.com\n\nNow {KNOWN}"})
    monkeypatch.chdir("docs")
    status, findings, summary = command("check", "--strict")
    assert (status, findings, "5 known from the baseline" in summary) == (0, "", True)
    assert "a1b2c3" not in (adopted / "known.json").read_text()


@pytest.mark.parametrize(
    "files",
    [
        {"docs/a.md": KNOWN + "[d](gone.md)"},
        {"docs/a.md": KNOWN.replace("a1b2", "z9y8")},
        {"docs/b.md": "[a](gone.md)"},
        {"docs/c.md": "[a](lost.md)"},
    ],
    ids=["once more", "another secret", "another link", "another file"],
)
def test_a_baseline_hides_no_new_fault(adopted, tree, files):
    tree(files)
    assert [slashed(finding.location.source) for finding in check(".", baseline="known.json")] == list(files)


def test_stale_entries_are_told_and_only_those_of_checked_files_go(adopted, tree, command):
    tree({"docs/b.md": ""})
    assert "stale" not in command("check", "docs/a.md")[2]
    status, _, errors = command("check")
    assert (status, "1 entry is stale" in errors) == (0, True)
    command("check", "docs/b.md", "--update-baseline")
    assert {each["source"] for each in json.loads((adopted / "known.json").read_text())["findings"]} == {"docs/a.md"}


def test_updates_at_the_same_time_lose_no_entry(tree, command):
    pages = {f"{number}.md": "[a](gone.md)" for number in range(6)}
    top = tree(pages)
    with ThreadPoolExecutor(len(pages)) as threads:
        runs = list(threads.map(lambda page: command("check", page, "--baseline=k.json", "--update-baseline"), pages))
    assert [status for status, _, _ in runs] == [0] * len(pages)
    assert [each["source"] for each in json.loads((top / "k.json").read_text())["findings"]] == list(pages)
    assert {path.name for path in top.iterdir()} == {*pages, "k.json"}


def test_an_entry_matches_although_its_link_is_masked_now(tree):
    link = "gone.md?otp=482913"
    entry = {"source": "a.md", "rule": "missing-file", "subject": link, "count": 1}
    tree({"a.md": f"[a]({link})", "known.json": json.dumps({"linksift-baseline": 1, "findings": [entry]})})
    assert ([each.url for each in check(".")], check(".", baseline="known.json")) == (["gone.md?otp=***"], [])


def test_version_1_stays_readable(tree):
    """`stored/baseline-1.json` pins the format. Never write it again."""
    shutil.copy(Path(__file__).parent / "stored/baseline-1.json", tree({"docs/a.md": KNOWN}) / "known.json")
    assert (len(check(".")), check(".", baseline="known.json")) == (4, [])


def test_entries_that_release_1_1_made_of_messages_still_match(tree):
    page = "[a][nothin] [b][x]\n\n[nothing]: b.md\n\n[y[]: b.md\n[x]: b.md\n"
    folder = tree({"docs/a.md": page, "docs/c.rst": "hi"})
    shutil.copy(Path(__file__).parent / "stored/baseline-1-messages.json", folder / "known.json")
    rules = ["orphan", "not-judged", "unused-definition"]
    new = check(".", enable_rules=rules, baseline="known.json")
    # That release did not read reStructuredText, so it could not tell that the page is an orphan.
    assert [(each.rule, Path(each.location.source).name) for each in new] == [("orphan", "c.rst")]
    assert len(check(".", enable_rules=rules)) == 5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such baseline"),
        ("<<<<<<< HEAD", "cannot be read"),
        ('{"linksift-baseline": 2, "findings": []}', "later linksift"),
        ('{"linksift-baseline": 1, "findings": [{}]}', "entry 1"),
    ],
)
def test_a_bad_baseline_is_an_error(tree, content, cause):
    tree({"a.md": ""} | ({"known.json": content} if content else {}))
    with pytest.raises(ValueError, match=rf"^known\.json: .*{cause}"):
        check(".", baseline="known.json")


def test_updating_overwrites_no_other_file(tree, command):
    tree(
        {"repo/.git/HEAD": "", "repo/a.md": "", "repo/linksift.toml": 'baseline = "../out.json"', "package.json": "{}"}
    )
    assert "inside the repository" in command("check", "repo", "--update-baseline")[2]
    tree({"repo/linksift.toml": ""})
    assert command("check", "repo", "--baseline", "package.json", "--update-baseline")[0] == 2
    assert (Path("package.json").read_text(), Path("out.json").exists()) == ("{}", False)


@pytest.mark.parametrize(("nav", "pages"), [("nav: [listed.md]", ["docs/alone.md"]), ("", [])])
def test_an_orphan_is_what_nothing_refers_to(tree, nav, pages):
    files = {"docs/index.md": "[a](linked.md) ![b](img/a.png)", "docs/alone.md": "[me](alone.md)"}
    files |= {"docs/kept.md": "<!-- linksift-disable orphan -->", "docs/extra.css": "b { background: url(img/b.png) }"}
    names = ("listed.md", "linked.md", "img/a.png", "img/b.png", "img/logo.png", "old/a.png")
    tree({"mkdocs.yml": f"theme: {{logo: img/logo.png}}\n{nav}"} | files | {f"docs/{name}": "" for name in names})
    orphans = check("docs", enable_rules=["orphan"], ignore_rules=["unused-suppression"])
    assert [slashed(each.location.source) for each in orphans] == [*pages, "docs/old/a.png"]
    assert check("docs") == check("docs/alone.md", enable_rules=["orphan"]) == []
