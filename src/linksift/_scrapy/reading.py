"""The links of a response as linksift's own reader finds them, which `only` and `resources` need."""

from collections.abc import Iterable

from scrapy.http import TextResponse

from .._input.document import Document
from .._options import Options
from .._readers import html
from .elements import Anchor, checked_xpath


class Reader:
    def __init__(self, options: Options, xpaths: list[str]) -> None:
        self._options, self._xpaths = options, list(map(checked_xpath, xpaths))

    def in_response(self, response: TextResponse) -> tuple[str | None, Iterable[Anchor]]:
        """As `Search.in_response`."""
        markup = response.text
        if self._xpaths:
            markup = "".join(each for xpath in ("//base", *self._xpaths) for each in response.xpath(xpath).getall())
        content_type = (response.headers.get("Content-Type") or b"").decode("latin-1")
        document = Document.of(markup, self._options, content_type=content_type, base_url=response.url)
        reading = html.read(document, self._options)
        anchors = [Anchor(each.reference, each.text, " ".join(each.rel)) for each in reading.candidates]
        return reading.declared_base, anchors
