"""States of a repository that once ended in "no errors", or in errors that were none."""

import subprocess
from pathlib import Path

import pytest

from linksift import check


def git(*words):
    subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *words], check=True)


@pytest.fixture
def repository(tree, needs_git):
    def commit(files):
        tree(files)
        git("init", "-q", "--template=")
        git("add", "-A")
        git("commit", "-qm", "a")

    return commit


def rules():
    return [(each.url, each.rule) for each in check(".")]


@pytest.mark.parametrize("url", ["", "htps://a.org", "ttps://a.org", "hhttp://a.org", "https://https://a.org"])
def test_a_destination_that_is_empty_or_has_a_slip_in_its_scheme_is_invalid(tree, url):
    tree({"a.md": f"[a]({url})"})
    assert [each.rule for each in check(".")] == ["invalid-url"]


def test_other_schemes_and_a_draft_chapter_are_no_slips(tree):
    schemes = ["ssh", "sftp", "smtp", "tftp", "rtsp", "stp", "hxxp", "http"]
    tree(
        {
            "a.md": " ".join(f"[a]({each}://a.org/https://b.org)" for each in schemes),
            "SUMMARY.md": "- [Later]()",
            "b.md": "[](){#b}",
        }
    )
    assert rules() == []


def test_the_slip_is_an_unsafe_fix(tree, command):
    tree({"a.md": "[a](htps://a.org/x) [b](https://https://b.org/y)"})
    command("check", "--fix", "--unsafe-fixes")
    assert Path("a.md").read_text() == "[a](https://a.org/x) [b](https://b.org/y)"


def test_a_target_that_only_this_disk_has_is_a_warning_unless_a_build_wrote_it(repository, command):
    page = "![a](shots/a.png) [b](site/index.html) [c](later.pdf)"
    repository({".gitignore": "shots/\nsite/\n*.pdf", "a.md": page, "shots/a.png": "", "site/index.html": ""})
    assert rules() == [("shots/a.png", "ignored-target")]
    status, _, summary = command("check")
    assert (status, "written by a build: 2" in summary) == (0, True)


def test_a_leading_slash_is_still_checked_once_its_folder_is_renamed(repository):
    repository({"a.md": "![a](/img/a.png) ![b](/pics/b.png)", "img/a.png": "a", "web/files/pics/b.png": "b"})
    git("mv", "img", "images")
    assert [(each.url, each.fix) for each in check(".")] == [("/img/a.png", "/images/a.png")]


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_moved_page_that_now_shows_another_picture_is_a_warning(repository, command, is_committed):
    pictures = {"a/shot.png": "1", "b/shot.png": "2", "a/same.png": "3", "b/same.png": "3"}
    repository({"a/page.md": "![x](shot.png) ![y](same.png)"} | pictures)
    git("mv", "a/page.md", "b/")
    if is_committed:
        git("commit", "-qm", "b")
    assert [(each.url, each.rule, each.fix) for each in check(".")] == [("shot.png", "changed-target", None)]
    command("check", "--fix", "--unsafe-fixes")
    assert (Path("b/page.md").read_text(), rules()) == ("![x](../a/shot.png) ![y](same.png)", [])


def test_a_page_that_moved_with_its_picture_is_fine(repository):
    repository({"a/page.md": "![x](shot.png)", "a/shot.png": "1"})
    git("mv", "a", "b")
    assert rules() == []


def test_what_a_sparse_checkout_lacks_is_not_missing(repository):
    repository({"docs/a.md": "[a](../src/a.py) [b](../src/) [c](../src/gone.py)", "src/a.py": ""})
    git("sparse-checkout", "set", "docs")
    assert rules() == [("../src/gone.py", "missing-file")]


@pytest.mark.parametrize("remote", ["git@github.com:ann/tides.git", "https://x:y@github.com/ann/tides"])
def test_links_to_the_own_repository_are_checked_and_fixed_from_the_remote(repository, remote):
    raw = "https://raw.githubusercontent.com/ann/tides/main/{}/a.png"
    others = "[b](https://github.com/ann/tides/blob/v1/img/a.png) [c](https://github.com/ann/maps/blob/main/c.md)"
    repository({"a.md": f"![a]({raw.format('img')}) {others}", "img/a.png": "a"})
    git("remote", "add", "origin", remote)
    git("mv", "img", "pictures")
    assert [(each.url, each.fix) for each in check(".")] == [(raw.format("img"), raw.format("pictures"))]


def test_the_configuration_gives_the_own_addresses_but_not_those_of_another_repository(repository):
    config = "site_url: https://example.org/docs/\nrepo_url: https://github.com/ann/tides"
    urls = ["https://example.org/docs/gone/", "https://github.com/ann/tides/blob/main/gone.py"]
    good = "<https://example.org/docs/a/> <https://example.org/shop/>"
    repository({"mkdocs.yml": config, "docs/a.md": "", "README.md": f"<{urls[0]}> <{urls[1]}> {good}"})
    assert [each.url for each in check(".")] == urls
    git("remote", "add", "origin", "https://github.com/ann/tides-docs")
    assert [each.url for each in check(".")] == urls[:1]


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_renamed_heading_is_found_in_the_last_version(repository, tree, command, is_committed):
    repository({"a.md": "[a](b.md#set-up)", "b.md": "# Tides\n## Set up\n## Use"})
    (repository if is_committed else tree)({"b.md": "# Tides\n## Getting started\n## Use"})
    (finding,) = check(".")
    assert (finding.fix, finding.message.endswith("did you mean `#getting-started`?")) == (None, True)
    command("check", "--fix", "--unsafe-fixes")
    assert Path("a.md").read_text() == "[a](b.md#getting-started)"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("docs/_redirects", "/old /a/\n/api /functions/x 200\n/far https://example.com/"),
        ("netlify.toml", '[[redirects]]\nfrom = "/old"\nto = "/a/"'),
        ("vercel.json", '{"redirects": [{"source": "/old", "destination": "/a/"}]}'),
    ],
)
def test_a_redirect_to_a_missing_page_is_broken_and_follows_a_move(repository, command, name, text):
    repository({"mkdocs.yml": "site_url: https://example.org/", name: text, "docs/a.md": "a", "docs/b.md": "[b](/old)"})
    git("mv", "docs/a.md", "docs/c.md")
    assert rules() == [("/old", "missing-file"), ("/a/", "missing-file")]
    command("check", "--fix")
    assert (Path(name).read_text(), rules()) == (text.replace("/a/", "/c/"), [])


def test_a_refresh_leads_to_a_page(tree):
    tree({"public/index.html": '<meta http-equiv="refresh" content="0; url=/gone/"><form action="/search">'})
    assert [each.url for each in check("public")] == ["/gone/"]


def test_known_problems_follow_their_file(repository, command):
    repository({"a.md": "# A\n[a](gone.md)"})
    command("check", "--baseline", "known.json", "--update-baseline")
    git("mv", "a.md", "b.md")
    assert command("check", "--baseline", "known.json", "--strict")[:2] == (0, "")


def test_without_history_they_follow_a_file_of_the_same_name(tree, command):
    tree({"a/a.md": "[a](gone.md)"})
    command("check", "--baseline", "known.json", "--update-baseline")
    Path("a").rename("b")
    tree({"c.md": "[a](gone.md)"})
    assert [each.location.source for each in check(".", baseline="known.json")] == ["c.md"]


def test_a_space_that_voids_a_link_is_reported_whether_or_not_the_file_is_there(tree):
    tree({"a.md": "[a](my file.md) [b](my gone file.md)", "my file.md": ""})
    assert rules() == [("my file.md", "invalid-url"), ("my gone file.md", "invalid-url")]


def test_jekyll_is_known_by_its_toml_and_gives_its_own_address(tree):
    tree({"_config.toml": 'url = "https://example.org"\nbaseurl = "/a"', "b.md": "---\n---\n<https://example.org/a/c>"})
    assert rules() == [("https://example.org/a/c", "missing-file")]


def test_the_own_host_may_serve_more_than_this_build_and_history_may_be_redirected(tree):
    others = " ".join(f"<https://tides.org/{path}>" for path in ("fr/", "v2/a/", "shop/cart/"))
    gone = "<https://tides.org/gone/>"
    tree({"mkdocs.yml": "site_url: https://tides.org/", "docs/a.md": f"{others} {gone}", "docs/CHANGELOG.md": gone})
    assert [Path(each.location.source).name for each in check(".")] == ["a.md"]
