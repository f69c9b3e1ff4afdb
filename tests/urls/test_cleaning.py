from urllib.parse import quote

import pytest

from linksift import Policy, extract, extract_urls

TARGET = "https://example.com/a?b=1&c=%20"


def safe_link(url):
    return f"https://eur01.safelinks.protection.outlook.com/?url={quote(url, safe='')}&data=05&reserved=0"


@pytest.mark.parametrize(
    ("tail", "options", "expected"),
    [
        ("?b=%7e+x&utm_source=a&a&UTM_x=1&fbclid=2#f", {"strip_tracking": True}, "?b=%7e+x&a#f"),
        ("?gclid=1&#f", {"strip_tracking": True}, "#f"),
        ("?ref=a&source=b&id=c&q=utm_x", {"strip_tracking": True}, "?ref=a&source=b&id=c&q=utm_x"),
        ("?ref=a&refs=b", {"strip_params": ["ref"]}, "?refs=b"),
        ("?a=1#f?x", {"strip_query": True}, "#f?x"),
        ("?a=1#f", {"strip_fragment": True}, "?a=1"),
    ],
)
def test_stripping_leaves_the_rest_untouched(tail, options, expected):
    assert extract_urls(f"https://example.com/A%2fb{tail}", **options) == [f"https://example.com/A%2fb{expected}"]


def test_stripping_comes_before_policy_and_deduplication():
    text = "https://example.com/?utm_a=1 https://example.com/?utm_a=2"
    (link,) = extract(text, strip_tracking=True, policy=Policy(deny_patterns=["utm"])).links
    assert len(link.occurrences) == 2


@pytest.mark.parametrize(
    "wrapper",
    [
        safe_link(TARGET),
        safe_link(f"https://www.google.co.uk/url?sa=t&q={quote(TARGET, safe='')}"),
        f"https://www.google.com/url?q=tide+tables&url={quote(TARGET, safe='')}",
        f"https://statics.teams.cdn.office.net/evergreen-assets/safelinks/2/atp-safelinks.html?url={quote(TARGET)}",
        f"https://outlook.office.com/mail/safelink.html?url={quote(TARGET)}&corid=1",
        f"https://secure-web.cisco.com/1Ab-c_d/{quote(TARGET, safe='')}",
        "https://link.edgepilot.com/s/0a1b/Cd-e?u=https://example.com/a?b=1%26c=%2520",
        f"https://linkprotect.cudasvc.com/url?a={quote(TARGET, safe='')}&c=E,1,Ab&typo=1",
        f"https://smex-ctp.trendmicro.com:443/wis/clicktime/v1/query?url={quote(TARGET, safe='')}&umid=1",
        f"https://clicktime.symantec.com/3Ab?u={quote(TARGET, safe='')}",
        f"https://l.facebook.com/l.php?u={quote(TARGET, safe='')}&h=AT0",
        f"https://www.linkedin.com/redir/redirect?url={quote(TARGET, safe='')}",
        "https://urldefense.proofpoint.com/v2/url?u=https-3A__example.com_a-3Fb-3D1-26c-3D-2520&d=DwMF",
        "https://urldefense.com/v3/__https://example.com/a?b=1&c=*20__;JQ!!Ab!Cd$",
        "https://urldefense.com/v3/__https:/example.com/a?b=1&c**A20__;PSU!!Ab!Cd$",
    ],
)
def test_unwraps_known_redirects(wrapper):
    (found,) = extract(wrapper, unwrap=True).occurrences
    assert (found.url, found.original, found.flags) == (TARGET, wrapper, {"unwrapped"})


@pytest.mark.parametrize(
    "url",
    [
        "https://safelinks.protection.outlook.com.evil.example/?url=https://example.com/",
        "https://www.google.evil.example/url?q=https://example.com/",
        "https://www.google.com/search?q=https://example.com/",
        "https://www.google.com/url?q=https://a.example/&url=https://b.example/",
        "https://www.google.com/url?q=kittens",
        "https://urldefense.com/v3/__https://example.com/*__;!!x",
    ],
)
def test_leaves_lookalikes_and_broken_wrappers_alone(url):
    assert extract_urls(url, unwrap=True) == [url]


def test_unwrapping_stops_at_a_fixed_depth():
    url = TARGET
    for _ in range(6):
        url = safe_link(url)
    assert extract_urls(url, unwrap=True) == [safe_link(TARGET)]


def test_deny_rules_see_each_hop_and_allow_rules_the_target():
    url = safe_link(TARGET)
    assert extract_urls(url, unwrap=True, policy=Policy(allow_domains=["example.com"])) == [TARGET]
    assert extract(url, unwrap=True, policy=Policy(deny_domains=["outlook.com"])).rejected[0].reason == "domain"
    assert extract(safe_link("javascript:x"), unwrap=True).rejected[0].reason == "scheme"
