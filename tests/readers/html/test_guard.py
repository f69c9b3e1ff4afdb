"""The guard must read a page as the parser does, or markup could hide from it."""

from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linksift import LimitError, Limits, extract
from linksift._readers.html import guard

# After each of these the parser builds elements, although a glance says that it is in a script, a comment or a value.
DISGUISES = [
    "<title><script></title>",
    "<textarea><!--</textarea>",
    "<xmp><p a='</xmp>",
    "<script><!--<script></script><style></script>",
    "<script></scripts><!--</script>",
    "<noscript><iframe><style></iframe>",
    "<svg><style><p>",
    "<svg><title>",
    "<math><script><p>",
    "<svg><plaintext><p>",
    "<svg><![CDATA[><!--]]></svg>",
    "<![CDATA[>",
    "<svg><desc><style><!--</style>",
    "<math><mi><mglyph><style><p>",
    "<math><annotation-xml encoding='text&#47;html'><style><!--</style>",
    "<svg><p><style><!--</style>",
    "<svg><desc><p></p></desc><style><p>",
    "<svg a=b/><style><p>",
    "<svg><desc><div></svg></div></desc><style><p>",
    "<noscript><svg></noscript><style><p>",
    "<td><svg></td><style><p>",
    "<select><svg><style><p>",
    "<template><col><style></template>",
    '<p a=b=">',
    '<p =">',
    '<p " a="><!--">',
    '</p a="><script>">',
    "<?pi <script>",
    "<b <a =' >",
]
COSTS = {
    "nesting": "<div>" * 1100,
    "clones": "<p>" + "".join(f"<b a={n}>" for n in range(100)) + "<p>x" * 200,
    "attributes": "<p " + " ".join(f"a{n}" for n in range(300)) + ">",
}
LIMITS = Limits(max_depth=500)


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize("disguise", DISGUISES)
def test_costly_markup_cannot_hide_from_the_guard(disguise, cost):
    with pytest.raises(LimitError, match="max_depth"):
        extract(disguise + COSTS[cost], format="html", limits=LIMITS)


@pytest.mark.parametrize(
    "page",
    [
        "<frameset><style>" + "<frameset>" * 1100,
        "<td><div></td>" * 600,
        "<li><ul></li>" * 600,
        "<rt><span>" * 600,
        "<p>" + "<b a><b a=''>" * 3 + "".join(f"<i a{n}><i a{n}=''>" for n in range(50)) + "<p>x" * 200,
    ],
    ids=lambda page: page[:16],
)
def test_tags_that_the_parser_ignores_undo_nothing(page):
    with pytest.raises(LimitError, match="max_depth"):
        extract(page, format="html", limits=LIMITS)


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize(
    "around",
    [
        "<svg><title>Icon</title><path/></svg><script>{}</script>",
        "<svg><foreignObject><p>Label</p></foreignObject></svg><textarea>{}</textarea>",
        "<script><!--<script></script>{}--></script>",
        "<svg><style><![CDATA[{}]]></style></svg>",
        "<p title='{}'>",
        "<svg><use/><p><script>{}</script>",
    ],
)
def test_the_same_markup_as_mere_text_is_no_reason_to_refuse(around, cost):
    result = extract(around.format(COSTS[cost]) + "<a href=end>", format="html", limits=LIMITS)
    assert [each.url for each in result.relative] == ["end"]


def is_refused(page):
    try:
        guard.refuse_costly(page, LIMITS.max_depth)
    except LimitError:
        return True
    return False


ORDINARY = ["<p>", "<b>", "<i>x</i>", "<a href='a'>", "</a>", "<script>", "</script>", "<!--", "-->", "<svg><g/></svg>"]
ORDINARY += ["<template>", "</template>", '<a href="a">', '<div id="<script>">', '<img src="a" />']
CROWDED = "<body " + " ".join(f"a{n}" for n in range(60))


@given(
    st.lists(st.sampled_from([*ORDINARY * 4, *DISGUISES, *COSTS.values(), f"{CROWDED}>", f"{CROWDED} b>"])).map("".join)
)
def test_the_shortcut_clears_no_page_that_the_model_refuses(page):
    quick = is_refused(page)
    with patch.object(guard, "is_surely_cheap", return_value=False):
        assert is_refused(page) == quick
