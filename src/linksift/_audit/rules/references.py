"""References without a definition, and Markdown's definitions without a reference."""

from collections.abc import Iterator
from typing import Any

from ..._secrets import mask
from ..._urls.flags import is_template
from ..findings import ERROR, WARNING
from ..names import Names
from ..pages.kinds import is_rst
from ..pages.page import Page
from ..site.outcomes import NotChecked
from ..site.site import Site
from .not_judged import unchecked_link
from .rule import Problem, Rule

UNDEFINED_REFERENCE = Rule(
    "undefined-reference",
    ERROR,
    "A reference link with no definition",
    "Define the label, or escape the brackets if they are no link.",
)
UNUSED_DEFINITION = Rule(
    "unused-definition",
    WARNING,
    "A link definition that nothing refers to",
    "Delete the definition, or use it.",
    is_off=True,
)


def undefined_references(page: Page, site: Site[Any]) -> Iterator[Problem]:
    """One problem for each, which is of the rule `not-judged` if something else may define it."""
    if not page.undefined_references:
        return
    if is_rst(page.path):
        yield from _without_target(page, site)
        return
    from markdown_it.common.utils import normalizeReference  # a run from the cache may need no parser

    labels = Names(page.labels)
    has_includes = any(link.kind == "include" for link in page.links)
    may_be_defined = site.defines_labels or has_includes or any(map(is_template, page.labels))
    for name, location in page.undefined_references:
        if line := page.voided_labels.get(normalizeReference(name)):
            label = f"[{mask(line.text)}]"
            message = f"a bracket in the label `{label}` voids this definition and those below it"
            yield Problem(UNDEFINED_REFERENCE, line.location, message, label=label, used_at=location)
        elif may_be_defined or is_template(name):
            yield unchecked_link(f"[{name}]", location, NotChecked.LABEL)
        else:
            label = f"[{mask(name)}]"
            message = f"`{label}` has no definition"
            yield Problem(UNDEFINED_REFERENCE, location, message, label=label, meant=labels.nearest(name))


def _without_target(page: Page, site: Site[Any]) -> Iterator[Problem]:
    """`name_` in reStructuredText. Its target may stand in any file that is part of the same document."""
    from ..._readers.rst.inlines import name_of
    from ..generators.sphinx.lowering import Sphinx

    if isinstance(site.config, Sphinx):
        names = site.config.labels.names_around(page)
    else:
        names = None if any(each.name == "include" for each in page.directives) else set(page.labels)
    similar = Names(names or ())
    for name, location in page.undefined_references:
        if names is None or is_template(name):
            yield unchecked_link(f"{name}_", location, NotChecked.LABEL)
        elif name_of(name) not in names:
            label = f"{mask(name)}_"
            meant = similar.nearest(name_of(name))
            yield Problem(UNDEFINED_REFERENCE, location, f"`{label}` has no target", label=label, meant=meant)


def unused_definitions(page: Page) -> Iterator[Problem]:
    for (name, location), _ in page.unused_definitions:
        label = f"[{mask(name)}]"
        yield Problem(UNUSED_DEFINITION, location, f"nothing refers to `{label}`", label=label)
