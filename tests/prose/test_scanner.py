import pytest
from builders import E, everything, marked, spans

from linksift import Limits, Policy, extract

DEFAULT = r"""
see ⟦https://example.com/a_(b)⟧.
(see ⟦https://example.com/a_(b)⟧), or [⟦HTTP://EXAMPLE.COM⟧]!
look here⟦https://example.com/x⟧?
⟦https://example.com/a⟧... and ⟦https://example.com⟧...then
⟦https://example.com/α⟧। ⟦https://example.com/ب⟧؟ ⟦https://example.com/x⟧…
«⟦https://example.com/a⟧» “⟦https://example.com/b⟧” ‘⟦https://example.com/c⟧’
请看⟦https://example.com/指南⟧，或⟦https://example.com⟧的首页。访问⟦www.example.com⟧。
⟦https://example.com/a（b）⟧ and ⟦https://example.com/a⟧（要 登录）
「⟦https://example.com/a⟧」 ⟦https://example.com⟧—really ⟦https://example.com⟧™
⟦https://example.com/it's⟧ ⟦https://example.com⟧'s '⟦https://example.com/a⟧','b'
a { background: url(⟦https://example.com/a.png⟧) url('⟦https://example.com/b.png⟧'); }
{"a":"⟦https://example.com/a⟧\n","b":"⟦https:\/\/example.com\/b?x=1\u0026y=2⟧"}
|⟦https://example.com/a⟧|⟦https://example.com/?q=a|b⟧|
⟦https://example.com/a,b⟧,⟦https://example.com/c⟧;⟦https://example.com/?u=a,https://example.org/⟧
⟦https://example.com/⟧(⟦https://example.org/⟧)
⟦https://example.com⟧,ann@example.org
**⟦https://example.com/a⟧** _⟦https://example.com/b⟧_ ~~⟦https://example.com/c⟧~~ ⟦https://example.com/d_⟧
<⟦https://example.com/end.⟧> &lt;⟦https://example.com/a?b&c⟧&gt;
⟦http://[2001:db8::1]:8080/a⟧ ⟦http://localhost:3000⟧: ⟦https://bücher.example/ä⟧
⟦https://web.archive.example/2020/http://example.com/⟧ ⟦www.example.com/?to=http://example.org⟧
⟦https://api.{region}.example.com/{id}⟧ ⟦https://build_7.example.com⟧ ⟦https://u:p@example.com⟧
⟦Www.example.com⟧ _⟦www.example.com⟧_ //⟦www.example.com/a⟧
⟦http://web_1:8000/a⟧ ⟦https://bob:pa/ss@example.com/⟧
see us @⟦www.example.com⟧, but not ann@www.example.com
[url]⟦https://example.com/a⟧[/url] [b]⟦https://example.com/b[1]⟧[/b] [url=⟦https://example.com/c⟧][img]⟦https://example.com/d⟧[/img][/url]
<⟦https://example.com/css?family=A|B⟧>; rel=preload
⟦https://doi.org/10.1000/0001(1990)12<345::AB>2.0.CO;2-X⟧, but ⟦https://example.com/a⟧<br>2
詳しくは⟦https://example.com/guide⟧をご覧ください。 ⟦https://example.com/wiki/Linuxの歴史⟧。
www.example awww.example.com /srv/www.example.com/logs www.ann@example.com sftp://www.example.com
https:// https://. http://-a.example http://a_b.example https://.www.example.com
example.com ann@example.com hxxp://example[.]com
"""
BARE_DOMAINS = """
⟦example.com⟧, ⟦docs.example.co.uk/a⟧ and ⟦example.org:8080⟧.
setup.py README.md run.sh main.rs setup.py:12 README.md#usage configure.ac libssl.so archive.zip
⟦example.py/docs⟧ ⟦abc.com.py⟧ ⟦onet.pl⟧ ⟦hidden.onion⟧ ⟦пример.рф⟧
logger.info("x") self.name v1.2.3 example.invalidtld /etc/example.com ann.co@example.com
B.Tech M.Com Sl.No. 4 late.It ⟦Example.Com⟧ ⟦t.co⟧ ⟦B.Tech/courses⟧
请访问⟦example.com⟧或⟦example.org⟧ 👉⟦example.net⟧
"""
EMAILS = """
Write to ⟦ann.o'neil+x@example.com⟧, or <⟦mailto:bob@example.org?subject=Hi⟧>.
连络⟦ann@example.com⟧。 '⟦bob@example.com⟧' so...⟦eve@example.com⟧
a..b@example.com ann@localhost logo@2x.png ssh://git@example.com/x
⟦https://example.com/list@example.org⟧
"""
CASES = [
    (line, options)
    for lines, options in ((DEFAULT, {}), (BARE_DOMAINS, {"bare_domains": True}), (EMAILS, {"emails": True}))
    for line in lines.strip().splitlines()
]


@pytest.mark.parametrize(("sample", "options"), CASES)
def test_finds_the_marked_links(sample, options):
    text, expected = marked(sample)
    assert spans(extract(text, format="text", **options)) == expected


@pytest.mark.parametrize("stop", ["\x1b[0m", "\0", chr(0xD800), "\ufeff", "\u200b", "\u202c", "\ufffd", "\xa0", "\r"])
def test_stops_at_controls_and_marks(stop):
    assert extract(f"\x1b[34mhttps://example.com/a{stop}b").urls == ["https://example.com/a"]


@pytest.mark.parametrize(
    ("text", "url", "label"),
    [
        (f"deploy <{E}/run?a=1&amp;b|run 8> failed", f"{E}/run?a=1&b", "run 8"),
        (f"<{E}/a|www.example.com/a>", f"{E}/a", "www.example.com/a"),
        (f'[URL="{E}/a"][b]the tides[/b][/URL]', f"{E}/a", "the tides"),
    ],
)
def test_chat_and_forums_give_a_label(text, url, label):
    assert [(found.url, found.text) for found in extract(text, format="text").occurrences] == [(url, label)]


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[36mhttp://example.com:\x1b[1m81\x1b[22m/a\x1b[39m",
        "\x1b[01;31m\x1b[Khttp://exam\x1b[m\x1b[Kple.com:81/a",
        r'{"log": "http://example.com:\u001b[1m81\u001b[0m/a"}',
    ],
)
def test_colour_codes_inside_a_link_are_left_out(text):
    assert extract(text).urls == ["http://example.com:81/a"]


@pytest.mark.parametrize("wrapped", ["https://example.com/lo\nng", "https://exam\r\n> > ple.com/lo \n   ng"])
def test_a_link_in_angle_brackets_is_joined_across_lines(wrapped):
    (found,) = extract(f"See <{wrapped}> now", format="text").occurrences
    assert (found.url, found.original, found.flags) == (f"{E}/long", wrapped, {"joined"})


@pytest.mark.parametrize(
    ("rest", "options"),
    [("ng>", {"join_lines": False}), ("ng>", {"format": "markdown"}), ("> a quote", {}), ("two words>", {})],
)
def test_a_link_in_angle_brackets_is_not_always_joined(rest, options):
    assert extract(f"See <{E}/lo\n{rest}", **options).urls == [f"{E}/lo"]


def test_the_schemes_of_the_policy_are_found():
    text = 'A = "wss://example.com/a", S3://my_bucket/b. Call tel:+15550100, or tel: 1; not xwss://a or ssh://a.'
    found = extract(text, policy=Policy(schemes=["wss", "s3", "tel"]))
    assert (found.urls, found.rejected) == (["wss://example.com/a", "s3://my_bucket/b", "tel:+15550100"], ())


def test_asciidoc_has_labels():
    text = f"{E}/a[the tides^] link:++{E}/b++[] {E}[{E}, window=_blank] {E}/c+d."
    found = extract(text, source="a.adoc").occurrences
    expected = [("/a", "the tides"), ("/b", ""), ("/", E), ("/c+d", "")]
    assert [(each.url.removeprefix(E), each.text) for each in found] == expected


def test_latex_has_escapes():
    written = rf"{E}/\textasciitilde{{}}a\_b{{\_}}c?d\&e\#f"
    (found,) = extract(rf"\href{{{written}}}{{label}}", source="a.tex").occurrences
    assert (found.url, found.original) == (f"{E}/~a_b_c?d&e#f", written)


def test_json_escapes_are_decoded():
    assert extract(r'"https:\/\/example.com\/?a=1\u0026b"').urls == ["https://example.com/?a=1&b"]
    assert extract(r'"https://example.com/\u00e9\ud83d\ude00\u003c"').urls == ["https://example.com/%C3%A9%F0%9F%98%80"]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("a.csv", 'id,url,n\n1,"https://example.com/a,b",2\n2,https://example.com/?c&d,3'),
        ("a.csv", "id;url;n\n1;https://example.com/a,b;2\n2;https://example.com/?c&d;3"),
        ("sitemap.xml", "<loc>https://example.com/a,b</loc><loc>https://example.com/?c&amp;d</loc>"),
    ],
)
def test_a_table_or_xml_is_read_by_its_own_syntax(source, text):
    assert extract(text, source=source).urls == ["https://example.com/a,b", "https://example.com/?c&d"]


@pytest.mark.parametrize(
    "written",
    [
        "hxxps://example[.]com/a",
        "hXXps[://]example(dot)com/a",
        "https[:]//example [.] com[/]a",
        "h**ps://example{.}com/a",
    ],
)
def test_refangs_and_keeps_the_source_offsets(written):
    text = f"one[.]two https://example.org {written}."
    plain, found = extract(text, refang=True).occurrences
    assert (found.url, found.flags, plain.flags) == ("https://example.com/a", {"refanged"}, set())
    assert text[found.location.start : found.location.end] == found.original == written


def test_a_missing_scheme_is_assumed_or_rejected():
    (found,) = extract("www.example.com", assume_scheme="http").occurrences
    assert (found.url, found.kind, found.flags) == ("http://www.example.com/", "bare", {"scheme-assumed"})
    assert extract("www.example.com", assume_scheme=None).rejected[0].reason == "no-scheme"


def test_an_overlong_url_is_rejected_whole():
    url = "https://example.com/" + "a" * 100
    (found,) = extract(url, limits=Limits(max_url_length=50)).rejected
    assert (found.reason, found.original) == ("too-long", url)


def test_lines_and_columns_follow_every_kind_of_line_end():
    found = extract("😀 http://a.example\r\n\rx http://b.example\n\nhttp://c.example", source="n").occurrences
    assert [str(each.location) for each in found] == ["n:1:3", "n:3:3", "n:5:1"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("https://example.com/a" + ")" * 150_000, 1),
        ("https://example.com/a" + "," * 150_000, 1),
        ("http://" * 30_000, 0),
        ("www." * 50_000, 0),
        ("http://a_b.c/" * 20_000, 0),
        ("a.py?" * 30_000, 0),
        ("[url=http://a.example/ " * 10_000, 10_000),
        ("<http://a.example/\na" * 10_000, 10_000),
        ("\x1b[1mhttp://a.example/\x1b[0ma" * 10_000, 10_000),
        ("http://a.example/（" * 10_000, 10_000),
        ("https://example.com/ " * 60_000, 60_000),
    ],
    ids=lambda value: str(value)[:24],
)
def test_hostile_text_gives_the_right_count(text, count):
    assert len(everything(extract(text, format="text", bare_domains=True))) == count
