import pytest
from builders import E, codes

from linksift import extract, rewrite


@pytest.mark.parametrize(
    "line",
    [
        "URL:https://exam\r\n ple.com/a\\,b?c=1&d\r\nUID:x",
        "DESCRIPTION:See\\nhttps://example.com/a\\\n\t,b?c=1&amp\\;d\\nThanks",
        "item1.URL:https\\://example.com/a,b?c=1&d",
        "NOTE;ENCODING=QUOTED-PRINTABLE:https://example.com/a,=\r\nb?c=3D1&d=0D=0AThanks",
    ],
)
def test_folded_and_escaped_lines_of_calendars_and_contacts(line):
    result = extract(f"BEGIN:VCARD\r\n{line}\r\nEND:VCARD\r\n".encode())
    assert (result.format, result.urls, result.links[0].location.line) == ("text", [f"{E}/a,b?c=1&d"], 2)


@pytest.mark.parametrize("at", [1, 2])
def test_a_fold_may_split_a_character_and_the_places_after_it_stay_true(at):
    sign = "€".encode()
    data = f"BEGIN:VCARD\r\nURL:{E}/".encode() + sign[:at] + b"\r\n " + sign[at:] + f"x\r\nURL:{E}/old\r\n".encode()
    assert (extract(data).urls, codes(extract(data))) == ([f"{E}/%E2%82%ACx", f"{E}/old"], [])
    assert rewrite(data, lambda found: f"{E}/new" if "old" in found.url else None) == data.replace(b"old", b"new")
