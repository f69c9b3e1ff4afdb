from html import escape

import pytest
from builders import everything, pdf, pdf_text

from linksift import Policy, extract
from linksift._secrets import mask

KEY = "k7Qw2Zr9Lm4Xv8Tb1Nc6"


def flags(url, label=""):
    return everything(extract(f'<a href="{escape(url)}">{escape(label)}</a>'))[0].flags


@pytest.mark.parametrize(
    "url",
    [
        f"https://bucket.s3.example/a?X-Amz-Expires=60&X-Amz-Signature={KEY}",
        f"https://storage.example/a?X-Goog-Signature={KEY}",
        f"https://blob.example/a?sv=2024&sig={KEY}%3D",
        f"https://example.com/cb#access_token={KEY}&state=1",
        f"https://example.com/?apiKey={KEY}",
        f"https://example.com/?key={KEY}",
        f"https://example.com/?resetToken={KEY}",
        f"https://example.com/?nextcloud_password={KEY}",
        f"https://ann:a/b#{KEY}@example.com/",
        f"https://ann:{KEY}@example.com/",
        f"https://{KEY}@example.com/",
        f"https://hooks.slack.com/services/T01/B02/{KEY}",
        f"https://discord.com/api/webhooks/12/{KEY}",
        f"https://example.com/go?to=https%3A%2F%2Fexample.org%2F%3Ftoken%3D{KEY}",
    ],
)
def test_a_secret_is_flagged_and_masked(url):
    assert "secret" in flags(url)
    assert KEY not in mask(url)
    assert mask(mask(url)) == mask(url)


@pytest.mark.parametrize(
    "url",
    [
        *(f"https://example.com/?token={value}" for value in ("YOUR_TOKEN", "<token>", "${TOKEN}", "xxxxxxxx", "")),
        f"https://example.com/?pageToken={KEY}&key=name&code=de&auth=basic-auth&signature=create&pass=1",
        "https://user:password@example.com/",
        "https://git@example.com/",
        "https://codecov.io/gh/a/b/graph/badge.svg?token=A1B2C3D4E5",
        "docblock://store.ts?token=createStore",
    ],
)
def test_a_placeholder_is_no_secret(url):
    assert "secret" not in flags(url)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://0x7f.1/", {"unusual-ip"}),
        ("http://134744072/", {"unusual-ip"}),
        ("http://[::ffff:10.0.0.1]/", {"unusual-ip"}),
        ("http://10.0.0.1:80/", set()),
        ("https://pаypal.example/", {"lookalike-host"}),
        ("https://пример.example/", set()),
        ("https://abcテスト漢字ー.example/", set()),
        ("https://example.com/users/{id}", {"template"}),
        ("{{ site.url }}/a", {"template"}),
        ("https://example.com/?doc={0B5E2C1A-77D1-4E0F-9A21-55C0FFEE1234}", set()),
    ],
)
def test_flags_of_a_destination(url, expected):
    assert flags(url) == expected


@pytest.mark.parametrize(
    ("label", "url", "mismatch"),
    [
        ("https://bank.example/login", "https://evil.example/", True),
        ("bank.example", "https://bank.example.evil.example/", True),
        ("www.example.com", "https://docs.example.com/a", False),
        ("example.com", "https://www.google.com/url?q=https://example.com/", False),
        ("example.com", "https://www.google.com/url?q=https://evil.example/", True),
        ("README.md", "https://example.com/README.md", False),
        ("Object.is()", "https://example.com/", False),
        ("Array.prototype.at", "https://example.com/", False),
        ("Node.js", "https://example.com/", False),
        ("see example.org for more", "https://example.com/", False),
    ],
)
def test_a_label_that_names_another_site(label, url, mismatch):
    assert ("text-mismatch" in flags(url, label)) == mismatch


@pytest.mark.parametrize(
    "document",
    [
        rf'"https:\/\/example.com\/?a=1\u0026token={KEY}"',
        rf"[a](https://example.com/?access\_token={KEY})",
        f"hxxps://hooks(dot)slack(dot)com/services/T01/B02/{KEY}",
        pdf(pdf_text("https://example.com/?token=", KEY)),
    ],
    ids=["json", "markdown", "defanged", "wrapped"],
)
def test_a_secret_is_masked_however_it_was_written(document):
    result = extract(document, source=f"https://example.com/?token={KEY}", refang=True, policy=Policy(allow_domains=[]))
    (record,) = result.records(rejected=True)
    assert KEY not in repr([record, result.rejected[0].location])
