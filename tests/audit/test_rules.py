import pytest

from linksift import Policy, check
from linksift._audit.pages import reading as pages


def found(tree, text, **settings):
    tree({"a.md": text})
    return [(finding.location.line, finding.rule) for finding in check("a.md", **settings)]


@pytest.mark.parametrize(
    ("link", "hint"),
    [
        ("[a](guide/setup.md#instal)", "did you mean `#install`?"),
        ("[a](guide/setpu.md)", "did you mean `guide/setup.md`?"),
        ("[a](Guide/Setup.md)", "(the letter case differs); did you mean `guide/setup.md`?"),
        ("[a][manul]\n\n[manual]: a.md", "did you mean `manual`?"),
        ("[a](guide/zebra.md)", "does not exist"),
    ],
)
def test_the_nearest_name_is_suggested(tree, link, hint):
    tree({"a.md": link, "guide/setup.md": "# Install"})
    (finding,) = check("a.md")
    assert finding.message.endswith(hint)


def test_policy_and_https(tree):
    text = "http://example.com\nhttp://localhost:8000\nftp://u@staging.example.com\n"
    text += "[a](//staging.example.com) <a@example.org>"
    assert found(tree, text) == []
    assert found(tree, text, require_https=True, policy=Policy(deny_domains=["staging.example.com"])) == [
        (1, "insecure-scheme"),
        (3, "policy"),
        (4, "policy"),
    ]


def test_warnings_are_off_until_enabled(tree):
    text = "https://example.com/?utm_source=x ![i][used]\n\n[unused]: a.md\n[used]: a.md"
    assert found(tree, text) == []
    findings = check("a.md", enable_rules=["tracking-parameter", "unused-definition"])
    assert [(each.location.line, each.severity) for each in findings] == [(1, "warning"), (3, "warning")]


def test_each_place_is_reported_once(tree):
    assert found(tree, "[a][r] [b][r]\n\n[r]: http://example.com/?token=k7Qw2Zr9", require_https=True) == [
        (3, "secret")
    ]
    assert len(check(["a.md", ".", "./a.md"])) == 1
    assert "k7Qw2Zr9" not in repr(check("a.md"))


def test_rules_and_urls_can_be_ignored(tree):
    text = "[a](api/x.md)\n[a](#x)\n[a](y.md)"
    assert found(tree, text, ignore_urls=["^api/"], ignore_rules=["missing-anchor"]) == [(3, "missing-file")]
    with pytest.raises(ValueError, match="did you mean `missing-file`"):
        check("a.md", ignore_rules=["missing-files"])


def test_comments_disable_a_line_or_a_range(tree):
    text = """<!-- linksift-disable-next-line -->
[a](x)
[a](x)
<!-- linksift-disable missing-file, secret -- built later -->
[a](x) [a](#x)
<!-- linksift-enable -->
`<!-- linksift-disable -->` [a](x)
<!-- linksift-disable-next-line missing-file -->
[a][r]

[r]: x"""
    assert found(tree, text) == [(5, "missing-anchor"), (7, "missing-file")]


def test_a_path_without_documents_is_an_error(tree):
    tree({"empty/a.txt": ""})
    for path in ("dcos", "empty", "empty/a.txt", "*.md"):
        with pytest.raises(FileNotFoundError):
            check(path)


def test_each_file_is_parsed_once(tree, monkeypatch):
    parsed, sniff = [], pages.format_of
    monkeypatch.setattr(
        pages, "format_of", lambda document, *rest: parsed.append(document.source) or sniff(document, *rest)
    )
    tree({f"docs/{name}.md": "# T\n[a](a.md#t) [b](b.md#t) [o](../other.md#t)" for name in "abc"} | {"other.md": "# T"})
    assert (check("docs"), len(parsed)) == ([], 4)
