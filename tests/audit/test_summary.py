"""The last line of `check`."""

import pytest

from linksift._cli import main


@pytest.mark.parametrize(
    ("good", "beginning"),
    [(3, "1 of 4 internal links not checked (template placeholders: 1); no errors"), (4, "no errors in 6 links")],
)
def test_it_begins_with_what_was_not_judged_when_that_is_over_a_fifth(tree, capsys, good, beginning):
    tree({"a.md": "[a](a.md) " * good + "[b]({{b}}) [c](https://example.com/)\n"})
    assert main(["check"]) == 0
    assert capsys.readouterr().err.splitlines()[-1].startswith(f"linksift: {beginning}")


def test_routes_are_suggested_when_only_another_generators_anchors_were_not_checked(tree, capsys):
    tree({".git/HEAD": "", ".vuepress/config.js": "", "a.md": "".join(f"[a](#part-{n})\n" for n in range(9))})
    assert main(["check", "."]) == 0
    assert "--route" in capsys.readouterr().err


def test_an_issue_template_counts_as_not_read(tree, command):
    tree({".github/ISSUE_TEMPLATE/bug.md": "[a](gone.md)"})
    assert "1 document not read (issue template: 1)" in command("check", ".github/ISSUE_TEMPLATE/bug.md")[2]
