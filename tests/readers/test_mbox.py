import base64

import pytest
from builders import E, codes, places, zipped

import linksift
from linksift import Limits, extract, scan

HEADERS = f"From: a@example.com\nList-Unsubscribe: <{E}/leave>\n"
HEADERS += "Subject: =?utf-8?q?https://example.com/sub?=\n =?utf-8?q?ject?=\n"
FROM_LINE = "From a@example.com Thu Jan  1 10:00:00 2026\n"


def part(body, kind="text/plain", headers=""):
    if isinstance(body, bytes):
        body, headers = base64.encodebytes(body).decode(), f"{headers}Content-Transfer-Encoding: base64\n"
    return f"Content-Type: {kind}\n{headers}\n{body}"


def test_a_mailbox_gives_a_result_per_message_and_extract_merges_them(tree):
    bodies = (f"{E}/1\nFrom here on, one message", "x" * 300, f"{E}/3")
    tree({"list": "".join(f"{FROM_LINE}{HEADERS}{part(body)}\n\n" for body in bodies)})
    limits = Limits(max_bytes=300, max_members=1)
    for jobs in (1, 2):
        rows = [(each.source, each.urls, type(each.error)) for each in scan("list", limits=limits, jobs=jobs)]
        assert rows == [
            ("list!/1", [f"{E}/1"], type(None)),
            ("list!/2", [], linksift.LimitError),
            ("list!/3", [f"{E}/3"], type(None)),
        ]
    merged = linksift.extract_file("list", limits=limits)
    assert places(merged) == [("list!/1:text:1:1", "/1"), ("list!/3:text:1:1", "/3")]
    assert codes(merged) == [("over-limit", "list!/2")]


@pytest.mark.parametrize(
    "line", ["From \n", "From -\r\n", "From - Thu, 01 Jan 2026 10:00:00 GMT\n", f"{FROM_LINE}>{FROM_LINE}"]
)
def test_a_mailbox_is_parted_at_its_separators_and_at_no_line_of_prose(line):
    prose = f"\nFrom 9:30 we meet at {E}/a\nTo: all\n\nFrom 9:30 to 10:00\nRoom: {E}/b\n\n"
    result = extract(f"{line}{HEADERS}{prose}{line}{HEADERS}\n{E}/c\n".encode(), source="m")
    assert [(found.location.source, found.url[-1]) for found in result.occurrences] == [
        ("m!/1", "a"),
        ("m!/1", "b"),
        ("m!/2", "c"),
    ]
    assert not result.warnings


def test_the_last_message_of_a_mailbox_is_cut_off_if_its_line_is(tree):
    box = f"{FROM_LINE}{HEADERS}\n{E}/a\n\n{FROM_LINE}{HEADERS}\n{E}/lo"
    tree({"m": box, "z.zip": zipped({"m": box})})
    assert [codes(each) for each in scan(["m", "z.zip"])] == [
        [],
        [("cut-off", "m!/2")],
        [],
        [("cut-off", "z.zip!/m!/2")],
    ]
    assert codes(linksift.extract_file("m")) == [("cut-off", "m!/2")]
