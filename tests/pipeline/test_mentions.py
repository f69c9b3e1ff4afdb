"""Every place that names a domain."""

import pytest

from linksift import extract, extract_urls


def ways(content, domain="old.example", **options):
    records = extract(content, mentions=[domain], **options).records(relative=True, rejected=True)
    return [flag.removeprefix("mention-") for each in records for flag in each["flags"] if flag.startswith("mention-")]


@pytest.mark.parametrize(
    ("markup", "way"),
    [
        ('<a href="https://WWW.Old.Example./a">a</a>', "target"),
        ('<a href="ftp://old.example/a">a</a>', "target"),
        ('<a href="//old.example/a">a</a>', "target"),
        ('<a href="https://new.example/">see old.example</a>', "label"),
        ('<a href="https://www.google.com/url?q=https%3A%2F%2Fold.example%2F">a</a>', "wrapped"),
        ('<a href="https://urldefense.proofpoint.com/v2/url?u=https-3A__old.example_a&d=x">a</a>', "wrapped"),
        ('<a href="https://archive.example/2020/http://old.example/">a</a>', "wrapped"),
        ('<img src="https://cdn.old.example/a.png">', "resource"),
        ('<a href="mailto:ann@old.example">a</a>', "mailto"),
        ("<p>Write to ann@old.example.</p>", "mailto"),
        ('<a href="file://files.old.example/a.doc">a</a>', "file"),
        (r'<a href="\\files.old.example\share">a</a>', "file"),
        ('<a href="https://ann:hunter2@old.example/">a</a>', "password"),
        ("<p>It was on old.example, once.</p>", "bare"),
        ("<p>HOST=db.old.example</p>", "bare"),
        ("<p>请访问old.example了解</p>", "bare"),
        ('<base href="https://old.example/docs/"><a href="a.html">a</a>', "base"),
    ],
)
def test_each_way_of_naming_a_domain_has_its_flag(markup, way):
    assert ways(markup, format="html") == [way]


@pytest.mark.parametrize(
    "other", ["bold.example", "my-old.example", "old.example.org", "old.examples", "old.example-a.org"]
)
def test_a_longer_name_is_no_mention(other):
    assert ways(f"{other}, https://{other}/ and ann@{other}") == []


def test_a_name_that_no_registry_knows_is_found():
    assert ways(r"See wiki.corp, or \\files.wiki.corp\share.", "wiki.corp") == ["bare", "bare"]


def test_an_international_name_is_found_in_both_spellings():
    assert ways("bücher.example and https://xn--bcher-kva.example/", "Bücher.example") == ["bare", "target"]


def test_extract_urls_gives_only_the_mentions():
    assert extract_urls("https://old.example/a https://new.example/", mentions=["old.example"]) == [
        "https://old.example/a"
    ]


def test_the_command_lists_places_masks_passwords_and_counts(tree, command):
    tree({"a.md": "[old.example](https://new.example/)\n<https://ann:hunter2@old.example/> [b](b.md)"})
    status, output, errors = command("a.md", "--mentions", "old.example,older.example")
    assert (status, errors) == (0, "linksift: 2 mentions of old.example or older.example\n")
    first, second = output.splitlines()
    assert first == "a.md:1:15: https://new.example/ (mention: label)"
    assert second.startswith("a.md:2:2: https://***@old.example/ (rejected: credentials) (mention: ")


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("html", "<!-- see https://old.example/a --><p>Tides</p>"),
        ("html", '<script>fetch("https://old.example/a")</script>'),
        ("html", '<p title="https://old.example/a">Tides</p>'),
        ("markdown", "---\ncanonical: https://old.example/a\n---\n\nTides"),
        ("markdown", "Tides\n\n<!-- https://old.example/a -->"),
        ("rst", ".. |x| unknown:: https://old.example/a"),
        ("notebook", '{"nbformat": 4, "cells": [], "metadata": {"from": "https://old.example/a"}}'),
        ("mail", "From: a@b.example\nContent-Type: text/html\n\n<!-- https://old.example/a -->"),
    ],
)
def test_a_place_where_no_link_stands_counts_too(format, text):
    result = extract(text.encode(), format=format, mentions=["old.example"])
    assert [each.url for each in result.occurrences] == ["https://old.example/a"]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("html", '<a href="https://old.example/a">https://old.example/a</a>'),
        ("markdown", "[old.example](https://old.example/a)"),
        ("markdown", "[old.example][a]\n\n[b](b.md)\n\n[a]: https://old.example/a"),
    ],
)
def test_a_label_counts_with_its_link_and_not_again(format, text):
    assert ways(text, format=format) == ["label", "target"]


@pytest.mark.parametrize(
    ("format", "link"),
    [
        ("html", '<a href="https://new.example/">https://old.example/a/b</a>'),
        ("markdown", "[https://old.example/a](https://new.example/)"),
        ("markdown", "<https://old.example/a>"),
        ("markdown", "[a]: https://new.example/\n\n[https://old.example/a][a]"),
    ],
)
def test_a_label_hides_no_comment_beside_it(format, link):
    text = f"{link} <!-- https://old.example/a -->"
    _, comment = extract(text, format=format, mentions=["old.example"]).occurrences
    assert comment.location.start == text.rindex("https:")
