"""PowerPoint: links to a slide. Other actions, such as "next slide", name none, and nor does a pasted `#_ftn1`."""

from collections.abc import Iterator

from ..._input.document import Document
from ..._options import Options
from ..shared.package import Package
from ..shared.xml import attribute
from . import Jump, Landing


def jumps(document: Document, options: Options) -> Iterator[Jump]:
    package = Package(document, options, "PowerPoint", "/ppt/presentation.xml")
    listed = package.parse_main("presentation").iterfind("{*}sldIdLst/{*}sldId")
    slides: dict[str, int] = {}
    for number, each in enumerate(listed, 1):
        if slide := package.part_by_id(package.main, attribute(each, "id")):
            slides.setdefault(slide, number)
    for slide, number in slides.items():
        for link in package.parse(slide).iter("{*}hlinkClick", "{*}hlinkHover", "{*}hlinkMouseOver"):
            related = package.relationships(slide).get(key := attribute(link, "id"))
            if related and related.type == "slide":
                # A deleted slide may stay in the ZIP, so only the presentation's list counts.
                landing = Landing.FOUND if package.part_by_id(slide, key) in slides else Landing.NO_SLIDE
                yield Jump(related.target, package.place._replace(part="slide", slide=number), landing)
