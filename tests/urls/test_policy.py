import pickle
import re
from html import escape

import pytest

from linksift import Policy, extract


def verdict(url, base_url=None, emails=False, **policy):
    result = extract(f'<a href="{escape(url)}">', policy=Policy(**policy), base_url=base_url, emails=emails)
    return result.rejected[0].reason if result.rejected else "ok"


@pytest.mark.parametrize(
    ("url", "settings", "reason"),
    [
        ("ftp://example.com/", {}, "scheme"),
        ("ftp://example.com/", {"schemes": ["FTP"]}, "ok"),
        (" java\tscript:alert(1)", {}, "scheme"),
        ("mailto:a@example.com", {"emails": True}, "ok"),
        ("mailto:a@example.com", {"emails": True, "schemes": ["https"]}, "scheme"),
        ("https://example.com@evil.example/", {}, "credentials"),
        ("https://a:b@example.com/", {"allow_credentials": True}, "ok"),
        ("https://example.com/", {"ports": [443]}, "ok"),
        ("http://example.com/", {"ports": [443]}, "port"),
        ("https://example.com:8443/", {"ports": [443]}, "port"),
        ("https://DOCS.example.com./", {"allow_domains": ["Example.COM"]}, "ok"),
        ("https://notexample.com/", {"allow_domains": ["example.com"]}, "domain"),
        ("https://example.com.evil.example/", {"allow_domains": ["example.com"]}, "domain"),
        ("https://evil.example\\@example.com/", {"allow_domains": ["example.com"]}, "domain"),
        ("https://example.com/", {"allow_domains": []}, "domain"),
        ("https://a.example.com/", {"allow_domains": ["example.com"], "deny_domains": ["a.example.com"]}, "domain"),
        ("https://xn--bcher-kva.example/", {"deny_domains": ["bücher.example"]}, "domain"),
        ("http://[0::1]/", {"deny_domains": ["::1"]}, "domain"),
        ("mailto:a@example.com,b@evil.example", {"emails": True, "allow_domains": ["example.com"]}, "domain"),
        ("mailto:a@example.com?subject=x", {"emails": True, "allow_domains": ["example.com"]}, "ok"),
        ("ssh://0x7F.1/", {"schemes": ["ssh"], "allow_private": False}, "private"),
        ("https://b.example.co.uk/", {"same_site": True, "base_url": "https://a.example.co.uk/"}, "ok"),
        ("https://other.co.uk/", {"same_site": True, "base_url": "https://example.co.uk/"}, "off-site"),
        ("http://[::2]/", {"same_site": True, "base_url": "http://localhost/"}, "off-site"),
        ("https://example.com/a.pdf", {"allow_patterns": [re.compile(r"\.pdf$")]}, "ok"),
        ("https://example.com/a.pdf", {"allow_patterns": ["pdf"], "deny_patterns": ["/a"]}, "pattern"),
        ("ftp://u@localhost:1/", {"ports": [], "allow_private": False}, "scheme"),
    ],
)
def test_the_first_failing_rule_gives_the_reason(url, settings, reason):
    assert verdict(url, **settings) == reason


PRIVATE = (
    "localhost LOCALHOST. app.localhost db.internal 127.0.0.1 2130706433 0177.0.0.1 0x7f000001 127.1 １２７。0。0。1 0 "
    "10.0.0.1 172.31.0.1 192.168.0.1 169.254.1.1 100.64.0.1 [::1] [::] [fe80::1] [fd00::1] [::ffff:10.0.0.1] "
    "[64:ff9b::7f00:1] [2002:c0a8:1::]"
)
PUBLIC = "example.com localhost.example.com 172.32.0.1 100.128.0.1 [::ffff:8.8.8.8] [2002:808:808::] [2606:4700::1]"


@pytest.mark.parametrize("host", [*PRIVATE.split(), *PUBLIC.split()])
def test_private_hosts_in_every_spelling(host):
    assert verdict(f"http://{host}/", allow_private=False) == ("private" if host in PRIVATE.split() else "ok")


@pytest.mark.parametrize(
    ("host", "domain"),
    [("a.b.example.co.uk", "example.co.uk"), ("10.9.0.1", "10.9.0.1"), ("gov.uk", "gov.uk"), ("[::1]", "[::1]")],
)
def test_the_domain_of_a_link(host, domain):
    assert extract(f"http://{host}:81/").links[0].domain == domain


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"allow_domains": "example.com"}, TypeError),
        ({"deny_domains": ["https://example.com/"]}, ValueError),
        ({"deny_domains": ["*.example.com"]}, ValueError),
        ({"ports": ["443"]}, TypeError),
        ({"ports": [70000]}, ValueError),
        ({"deny_patterns": ["("]}, ValueError),
    ],
)
def test_a_rule_that_could_never_match_is_refused(settings, error):
    with pytest.raises(error, match=next(iter(settings))):
        Policy(**settings)


def test_any_iterable_will_do():
    assert Policy(deny_domains=iter(["example.com"])) == Policy(deny_domains={"EXAMPLE.com."})


NO_DOMAINS = [
    *(f"a.com{sign}b.org" for sign in ",; \t\n|+&=!$~`(){}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{EM DASH}"),
    *("'a.com'", '"a.com"', "“a.com”", "«a.com»", "[a.com]", "a.com%2Cb.org", "@a.com", "a.com:80", "/a.com"),
    *("", ".", "a..com", "..a.com", "a.com..", "a。。com", "::1,::2", "[::1]:80", "[::1"),
]


@pytest.mark.parametrize("name", ["allow_domains", "deny_domains"])
@pytest.mark.parametrize("value", NO_DOMAINS)
def test_what_cannot_be_a_domain_is_refused_with_the_way_to_give_several(name, value):
    with pytest.raises(ValueError, match=f"{name} takes separate names such as 'example.com'"):
        Policy(**{name: [value]})


@pytest.mark.parametrize(
    "host",
    ["bücher。example", "col·legi.cat", "हिन्दी.भारत", "☃.net", "_dmarc.a-b.com", "localhost", "10.0.0.1", "[::1]"],
)
def test_every_kind_of_host_can_be_denied(host):
    dotted = [] if host.startswith("[") else [f".{host}", f"{host}."]
    assert {verdict(f"http://{host}/", deny_domains=[each]) for each in (host, *dotted)} == {"domain"}


def test_a_stored_policy_opens_even_with_a_value_that_is_now_refused():
    stored = pickle.dumps(Policy(deny_domains=["a.com-b.org"])).replace(b"a.com-b.org", b"a.com,b.org")
    assert pickle.loads(stored).deny_domains == {"a.com,b.org"}
