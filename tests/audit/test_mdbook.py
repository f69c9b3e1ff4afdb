"""mdBook's redirects, and the ids of its headings, which were confirmed with builds of mdBook 0.5."""

import subprocess

import pytest

from linksift import check

IDS = {
    "น้ำ ที่นี่ สัตว์": "นำ-ทีนี-สัตว",
    "हिंदी क्षेत्र ज़": "हिंदी-कषेतर-ज",
    "بَحْر": "بَحْر",
    "יָם": "יָם",
    "Ⓐ e\u0301 ❤\ufe0f": "ⓐ-e-",
}


def book(redirects, settings=""):
    return {
        "book.toml": f"[output.html]\n{settings}\n[output.html.redirect]\n{redirects}\n",
        "src/SUMMARY.md": "- [Tides](sea/tides.md)\n",
        "src/sea/tides.md": "# Tides\n\nThey come and go.\n",
    }


@pytest.mark.parametrize(("heading", "name"), IDS.items())
def test_an_id_keeps_the_marks_that_are_alphabetic(verdicts, heading, name):
    assert not verdicts(book("") | {"src/sea/tides.md": f"# {heading}\n[a](#{name})"})


@pytest.mark.parametrize(
    ("settings", "destination", "verdict"),
    [
        ("", "tides.html#tides", None),
        ("", "/sea/tides.html", None),
        ("", "https://example.com/gone.html", None),
        ("", "gone.html", "missing-file"),
        ("", "/sea/gone.html", "missing-file"),
        ("", "tides.md", "missing-file"),
        ("", "tides.html#gone", "missing-anchor"),
        ("", "../../other/a.html", "outside the site"),
        ("site-url = '/book/'", "../sea/tides.html", None),
        ("site-url = '/book/'", "/book/sea/tides.html", None),
        ("site-url = '/book/'", "/sea/tides.html", "missing-file"),
    ],
)
def test_a_redirect_is_followed_from_its_own_url(verdicts, settings, destination, verdict):
    found = verdicts(book(f'"/sea/old.html" = "{destination}"', settings))
    assert found == ({destination: verdict} if verdict else {})


def test_a_moved_anchor_must_be_on_its_page(verdicts):
    found = verdicts(book('"/sea/tides.html#a" = "#tides"\n"/sea/tides.html#b" = "#gone"'))
    assert found == {"#gone": "missing-anchor"}


def test_a_link_through_a_redirect_out_of_the_book_is_good(verdicts):
    found = verdicts(book('"/old.html" = "../other/a.html"') | {"src/sea/tides.md": "[a](../old.html)"})
    assert found == {"../other/a.html": "outside the site"}


def test_a_fix_follows_a_move_into_a_redirect(tree, needs_git, command):
    top = tree(book('"/a/old.html" = "../sea/tides.html#tides" # kept'))
    for words in ("init -q", "add -A", "commit -qm Start", "mv src/sea/tides.md src/ebb.md"):
        subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *words.split()], check=True)
    assert [(each.location.line, each.location.column) for each in check(".") if "#" in each.url] == [(4, 18)]
    assert command("check", ".", "--fix")[0] == 0
    assert (top / "book.toml").read_text().endswith('"/a/old.html" = "../ebb.html#tides" # kept\n')
