"""The glance at a page passes over no URL that the walk from tag to tag finds."""

import random

import pytest

from linksift._options import Options
from linksift._positions import offsets
from linksift._readers.html.glance import may_show_links
from linksift._readers.html.visible import written_links

LINKS = ["https://example.com/a", "www.example.com", "WWw.example.com", "wWw.example.com", "mailto:a@example.com"]
LINKS += ["https:\\/\\/example.com", "\\u0077ww.example.com"]
MARKUP = (
    '<p>¦</p>¦<b>¦<wbr>¦<a>¦</a>¦<a href="x">¦<a href="¦<a hreflang="x">¦<A HREF=x>¦<p title="¦">¦'
    "<p title='¦'>¦<script>¦</script>¦<script/>¦<SCRIPT a=b/>¦<scripts>¦<style>¦</style>¦<title/>¦</title>¦<xmp>¦"
    "<template>¦</template>¦<!--¦-->¦<!¦<?¦</¦<x:¦</x: ¦<¦>¦>¦ ¦&¦&amp;¦;"
)
IN_A_LINK = ["<b>", "</em>", "<wbr/>", "<!-- -->", ""]


def link(chance):
    """Perhaps with a character as an entity, and a tag within it."""
    characters = list(chance.choice(LINKS))
    if chance.random() < 0.5:
        place = chance.randrange(8)
        characters[place] = f"&#{ord(characters[place])};"
    characters.insert(chance.randrange(9), chance.choice(IN_A_LINK))
    return "".join(characters)


@pytest.mark.parametrize("is_xhtml", [False, True])
@pytest.mark.parametrize("keywords", [{}, {"unlinked": True}])
def test_no_typed_url_is_passed_over(keywords, is_xhtml):
    chance, options, passed_over = random.Random(1), Options(keywords), 0
    pieces = MARKUP.split("¦")
    for _ in range(4000):
        page = "".join([*chance.choices(pieces, k=chance.randrange(7)), link(chance), chance.choice(pieces)])
        if not may_show_links(page, options, is_xhtml=is_xhtml):
            passed_over += 1
            assert not list(written_links(page, options, offsets, is_xhtml=is_xhtml)), page
    assert passed_over > 400


def test_urls_in_tags_labels_and_scripts_need_no_walk():
    url = "https://example.com/"
    page = f'<p>I know. <a href="{url}">{url}</a><img src="{url}"><script>open("{url}")</script><!-- {url} -->'
    assert not may_show_links(page, Options({}), is_xhtml=False)
