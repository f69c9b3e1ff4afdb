"""Text that looks like a link, a formula or a secret, and is another thing."""

import io
from base64 import b64encode
from urllib.parse import quote

import pytest

from linksift._audit.pages.links import Syntax
from linksift._audit.pages.page import Dialect
from linksift._audit.pages.reading import Unread, parsed_page
from linksift._secrets import has_secret

CODE = "k3Jd9sLq0PzXw7Ve2RtYb5Nm8HgF4aUc"


def links(text, dialect="audited"):
    return parsed_page(io.BytesIO(text.encode()), Unread("/a.md", "a.md", Dialect(dialect))).links


@pytest.mark.parametrize("dialect", ["audited", "docusaurus mdx", "hugo", "obsidian"])
@pytest.mark.parametrize("typed", ["my file.md", "a b.md#c d", "shot (1).png", "../my notes", "https://a.test/b c"])
def test_a_space_voids_a_destination(dialect, typed):
    text = f'> - See [*a*]({typed}) and [![b]({typed} "title")](c.md)'
    found = [each for each in links(text, dialect) if each.syntax is Syntax.VOID]
    places = [(each.kind, each.typed, text[each.location.start : each.location.end]) for each in found]
    assert places == [("link", typed, typed), ("image", typed, typed)]


@pytest.mark.parametrize(
    "text",
    [
        "array[i](see above) [1](p. 3) [2](a and/or b) [3](10 km/h) calls[i](self, a.name)",
        "`[a](b c.md)` \\[a](b c.md) [a](<b c.md>) [a](b.md 'see c.md')",
    ],
)
def test_prose_code_and_real_links_are_not_void(text):
    assert Syntax.VOID not in [each.syntax for each in links(text)]


@pytest.mark.parametrize("dialect", ["mkdocs", "jekyll"])
def test_older_dialects_take_the_space(dialect):
    assert [each.syntax for each in links("[a](my file.md)", dialect)] == [Syntax.MARKDOWN]


@pytest.mark.parametrize(
    "text",
    ["[x.$on](a) [x.$off](b)", "[x.$$](a) [x.$$eval](b)", "[x$y](a) [z$](b)", "$A, [x](a), [y](b)/$B $f[x](c)$"],
)
def test_dollar_signs_in_names_make_no_formula(text):
    assert [each.reference for each in links(text)] == ["a", "b"]


@pytest.mark.parametrize(
    ("url", "is_secret"),
    [
        ("https://a.test/?code=" + quote(b64encode("let tide = 12;".encode("utf-16-le"))), False),
        ("https://a.test/?code=" + quote(b64encode(b"print('high tide', 12)")), False),
        ("https://a.test/?code=" + quote("fn main() { tide(12) }"), False),
        (f"https://a.test/playground/?tab=1&code={CODE}", False),
        (f"https://a.test/py/editor/#code={CODE}", False),
        (f"https://a.test/?code={CODE}", True),
        (f"https://a.test/playground?code={CODE}&state=1", True),
        (f"https://a.test/oauthplayground/?code=4/{CODE}", True),
        (f"https://a.test/playground?key={CODE}", True),
        ("https://a.test/?code=" + quote(b64encode(CODE.encode())), True),
    ],
)
def test_a_shared_program_is_no_oauth_code(url, is_secret):
    assert has_secret(url) is is_secret
