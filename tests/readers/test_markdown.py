import pytest
from builders import everything, marked, spans

from linksift import LimitError, extract

LINKS = [
    "[a](⟦b⟧) [a](<⟦b c⟧> 'title') [a](⟦b(c)\\)⟧) <⟦https://example.com⟧> <⟦a@example.com⟧> [a](⟦⟧)",
    "[![badge](b.svg)](⟦c⟧) [[inner](⟦a⟧)](no) \\[a](no) ![[in alt](no)](b.png)",
    "See ⟦https://example.com/a_b_⟧ and *⟦www.example.com⟧*, not CONTRIBUTING.md or [https://example.com](⟦x⟧).",
    "`[a](no)` ``a`[b](no)`` [`]`](⟦a⟧)\n\n    [a](no)\n\n```\n[a](no)\n```\n<!-- [a](no) -->",
    "$5 [a](⟦b⟧) $10 $$[a](no)$$\n\n$$\n[a](no)\n- x\n$$\n\n$$ open\n\n[a](⟦c⟧)",
    "\ufeff---\r\nurl: https://example.com\r\n---\r\n[a](⟦b⟧)",
    "+++\nurl = 'https://example.com'\n+++\n[a](⟦b⟧)",
    "---\n[a](⟦b⟧)\n\n---\n",
    ">\t- 1. [two\r\n>\t     lines](\r\n>\t     ⟦b⟧) <a\r\n>\t     href='⟦c⟧'>https://example.com/label</a>",
    "# [a](⟦b⟧) #\n\n[c](⟦d⟧)\n===",
    "| a | b | c |\n|---|---|--:|\n| \\| [a](⟦b\\|c⟧) | `x | [a](⟦d⟧)` | [beyond](no) |",
    "Text[^1].\n\n[^1]: See [a](⟦b⟧).\n\n    And [a](⟦c⟧).\n\n[^unused]: [a](no)",
    '!!! note "[t](⟦a⟧)"\n\n    [a](⟦b⟧)\n\n    === "Tab"\n        ??? tip\n'
    "            [a](⟦c⟧)\n\n                [a](no)",
    '<div>\n<a href="⟦a⟧">x</a> [a](no)\n</div>\n\nA <title> or <script> in prose hides no <a href="⟦b⟧">link</a>.',
    "[unused]: https://example.com\n[a][undefined]",
]


@pytest.mark.parametrize("sample", LINKS)
def test_finds_the_marked_destinations(sample):
    text, expected = marked(sample)
    assert spans(extract(text, format="markdown")) == expected


def test_mdx_has_no_indented_code_and_its_own_comments():
    text, expected = marked(
        "import A from 'https://example.com'\n\n<Tabs>\n  <Tab>\n\n      [a](⟦b⟧) {/* [a](no) */}\n\n  </Tab>\n[a](⟦c⟧)"
    )
    assert spans(extract(text, source="a.mdx")) == expected


def test_unlinked_adds_code_and_unused_definitions():
    text, expected = marked(
        "`⟦https://a.example⟧`\n\n```\n⟦https://b.example⟧\n```\n\n[x]: ⟦https://c.example⟧\n[//]: #"
    )
    assert spans(extract(text, format="markdown", unlinked=True)) == expected


def test_a_reference_stands_at_its_definition_and_is_ordered_by_its_use():
    text = "[one][R] [b](/b) [r][] [r]\n\n> [r]:\n>   </first>\n\n[r]: /second"
    found = extract(text, format="markdown", source="a").relative
    assert [(each.url, each.text, str(each.location), each.used_at and each.used_at.column) for each in found] == [
        ("/first", "one", "a:4:6", 1),
        ("/b", "b", "a:1:14", None),
        ("/first", "r", "a:4:6", 18),
        ("/first", "r", "a:4:6", 24),
    ]


def test_labels_are_plain_text_and_images_are_resources():
    text = "[**a** `b` &amp; _c_](x) [![Build](b.svg)](y) <a href=z>*raw* label</a>"
    found = extract(text, format="markdown", resources=True).relative
    expected = [("link", "a b & c"), ("image", "Build"), ("link", "Build"), ("link", "raw label")]
    assert [(each.kind, each.text) for each in found] == expected


def test_destinations_reach_the_policy_as_a_renderer_writes_them():
    text = r"[a](javascript:alert(1)) [b](https://example.com\evil/a&amp;b) https://example.com/a\_b"
    result = extract(text, format="markdown")
    assert [found.reason for found in result.rejected] == ["scheme", "invalid"]
    assert result.urls == ["https://example.com/a_b"]


def test_past_the_nesting_limit_there_is_a_warning_and_no_loss():
    text = "".join(f"{'  ' * depth}- [a]({depth})\n" for depth in range(70)) + "\n[a](after)"
    result = extract(text, format="markdown")
    assert [found.url for found in result.relative] == [*map(str, range(70)), "after"]
    assert [notice.code for notice in result.warnings] == ["too-deep"]


@pytest.mark.parametrize("piece", ["[", "[a](", "![", "> ", "- ", "` ``", "<a ", "$$ a\n", '[a](b "'])
def test_the_link_after_hostile_text_is_found(piece):
    assert everything(extract(piece * 20_000 + "\n\n[a](after)", format="markdown"))[-1].url == "after"


def test_many_links_on_one_line():
    assert extract("[a](b) " * 40_000, format="markdown").relative[-1].location.column == 7 * 39_999 + 5


def test_quotes_that_would_take_quadratic_time_are_refused():
    with pytest.raises(LimitError, match="block quotes"):
        extract("> # a\nb\n" * 3000, format="markdown")
