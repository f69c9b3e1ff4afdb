import pytest
from builders import everything, marked, spans

from linksift import LimitError, extract

SAMPLES = {
    "inline destinations": "[a](⟦b⟧) [a](<⟦b c⟧> 'title') [a](⟦b(c)\\)⟧) [a](⟦⟧) [a]( ⟦b&amp;⟧ )",
    "autolinks": "<⟦https://example.com⟧> <⟦a@example.com⟧>",
    "an image inside a link": "[![badge](b.svg)](⟦c⟧)",
    "links do not nest": "[[inner](⟦a⟧)](no) ![[in alt](no)](b.png)",
    "an escaped bracket": "\\[a](no)",
    "bare URLs, but no file names": "See ⟦https://example.com/a_b_⟧ and *⟦www.example.com⟧*, not CONTRIBUTING.md.",
    "a URL as a label": "[https://example.com](⟦x⟧)",
    "code spans": "`[a](no)` ``a`[b](no)`` [`]`](⟦a⟧)",
    "code blocks": "    [a](no)\n\n```\n[a](no)\n```",
    "comments": "<!-- [a](no) -->",
    "money is not mathematics": "$5 [a](⟦b⟧) $10 $$[a](no)$$",
    "a block of mathematics": "$$\n[a](no)\n- x\n$$\n\n$$ open\n\n[a](⟦c⟧)",
    "YAML front matter after a mark": "\ufeff---\r\nurl: https://example.com\r\n---\r\n[a](⟦b⟧)",
    "TOML front matter": "+++\nurl = 'https://example.com'\n+++\n[a](⟦b⟧)",
    "two rules are not front matter": "---\n[a](⟦b⟧)\n\n---\n",
    "a mark before a fence": "\ufeff```\n[a](no)\n```\n[a](⟦b⟧)",
    "a link over several quoted lines": ">\t- 1. [two\r\n>\t     lines](\r\n>\t     ⟦b⟧)",
    "a tag over several quoted lines": "> - <b>x</b> <a\r\n>   href='⟦c⟧'>https://example.com/label</a>",
    "headings": "# [a](⟦b⟧) #\n\n[c](⟦d⟧)\n===",
    "table cells": "| a | b | c |\n|---|---|--:|\n| \\| [a](⟦b\\|c⟧) | `x | [a](⟦d⟧)` | [beyond](no) |",
    "footnotes that are used": "Text[^1].\n\n[^1]: See [a](⟦b⟧).\n\n    And [a](⟦c⟧).\n\n[^unused]: [a](no)",
    "a footnote's mark in a label": "[text[^1]](⟦a⟧)\n\n[^1]: A remark.",
    "a footnote right below a table": "| a |\n|---|\n| b[^1] |\n[^1]: x | [a](⟦b⟧)",
    "MkDocs blocks": '!!! note "[t](⟦a⟧)"\n\n    [a](⟦b⟧)\n\n    === "Tab"\n        ??? tip\n            [a](⟦c⟧)',
    "code inside an MkDocs block": "!!! note\n\n        [a](no)",
    "a block of HTML": '<div>\n<a href="⟦a⟧">x</a> [a](no)\n</div>',
    "an open raw-text tag": 'A <title> or <script> in prose hides no <a href="⟦b⟧">link</a>.',
    "unused and undefined references": "[unused]: https://example.com\n[a][undefined]",
}


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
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


def test_too_many_open_brackets_are_a_warning():
    result = extract("Fine.\n\n" + "[0, 1) " * 200 + "[a](b)", format="markdown")
    assert [(notice.code, notice.location.line) for notice in result.warnings] == [("too-deep", 3)]


@pytest.mark.parametrize("marker", ["> ", "[^a]: ", "- "])
def test_a_link_in_the_deepest_container_is_found(marker):
    assert [found.url for found in extract(f"[^a]\n\n{marker * 300}[a](b)", format="markdown").relative] == ["b"]


def test_an_autolink_has_character_references_but_no_escapes():
    assert extract(r"<https://example.com/?a&amp;b&copy=\_>", format="markdown").urls == [
        "https://example.com/?a&b&copy=%5C_"
    ]


def test_an_import_after_a_paragraph_is_still_a_program():
    text = "Words.\n\nimport a from 'https://example.com/a'\n\n- https://example.com/b\n\nEnd.\n"
    assert extract(text, source="a.mdx").urls == ["https://example.com/b"]


def test_a_comment_in_mdx_may_hold_blank_lines_and_a_fence():
    text, expected = marked("{/* [a](no)\n\n[b](no)\n\n```ts\nb\n``` */}\n\n[c](⟦c⟧)\n\n{/* open\n\n[d](⟦d⟧)")
    assert spans(extract(text, source="a.mdx")) == expected
