"""The documentation audit: which links are broken, and which should not be there."""

import os
from collections.abc import Iterable, Mapping

from .._declarations import described
from .._input.walking import Paths, path_list
from .._online import prober
from .._urls.policy import Policy
from .findings import Finding
from .settings import Settings

__all__ = ["Finding", "check"]


def check(
    paths: Paths,
    *,
    root: str | os.PathLike[str] | None = None,
    site: str | None = None,
    policy: Policy = Policy(),  # noqa: B008 - it is immutable
    require_https: bool = False,
    exclude: Iterable[str] = (),
    ignore_urls: Iterable[str] = (),
    ignore_rules: Iterable[str] = (),
    enable_rules: Iterable[str] = (),
    site_url: str | None = None,
    repo_url: str | None = None,
    baseline: str | os.PathLike[str] | None = None,
    online: bool = False,
    reach_private: bool = False,
    routes: Mapping[str, str | os.PathLike[str]] | None = None,
    office: bool = False,
    fragments: bool = False,
) -> list[Finding]:
    """Check the Markdown, reStructuredText, HTML and notebooks in `paths`. Findings come by file and place.

    Office files and PDFs are checked if they are named, or with `office`.
    A path that matches no document raises `FileNotFoundError`; an unreadable document, its error.
    """
    settings = Settings._from(locals())
    if policy.same_site:
        raise ValueError("same_site needs a base URL, which files on disk lack; use allow_domains")
    from .auditing import Audit, Request

    probe = prober(policy, reach_private=reach_private, fragments=fragments) if online else None
    audit = Audit(Request(path_list(paths), lambda path: settings, prober_for=(lambda _: probe) if probe else None))
    report = audit.run()
    audit.apply_baselines()
    if report.errors:
        raise report.errors[0]
    return [problem.finding() for problem in report.problems]


check.__doc__ = f"{check.__doc__}{described(Settings, leaving_out=['strict'])}"
