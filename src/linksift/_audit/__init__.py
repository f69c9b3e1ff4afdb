"""The documentation audit: which links are broken, and which should not be there."""

import os
from collections.abc import Iterable

from .._input.walking import Paths, path_list
from .._urls.policy import Policy
from .._validation import instance
from .findings import Finding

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
) -> list[Finding]:
    """Audit the Markdown, HTML and notebook files in `paths`. Findings come in order of file and place.

    `site` names the generator, such as "mkdocs" or "hugo"; by default it follows from the configuration
    on disk. `root` is the folder that a leading `/` means. Absolute links into `site_url` and to the files
    of `repo_url` are judged as local ones. `ignore_urls` takes regular expressions. The findings in the
    file `baseline` do not count. Only with `online` are external links fetched, and only with
    `reach_private` those to private addresses.
    A path that matches no document raises `FileNotFoundError`; an unreadable document, its error.
    """
    from .._online import prober
    from .auditing import Audit
    from .baseline import Baseline
    from .settings import Settings

    settings = Settings.checked(
        root=root,
        site=site,
        policy=policy,
        require_https=require_https,
        exclude=exclude,
        ignore_urls=ignore_urls,
        ignore_rules=ignore_rules,
        enable_rules=enable_rules,
        site_url=site_url,
        repo_url=repo_url,
        baseline=baseline,
        online=online,
    )
    probe = prober(policy, reach_private=instance("reach_private", reach_private, bool)) if online else None
    audit = Audit(settings, path_list(paths), probe=probe)
    known = Baseline.load(settings.baseline) if settings.baseline else None
    report = audit.run()
    if known:
        known.hide_in(report, audit.covers)
    if report.errors:
        raise report.errors[0]
    return report.findings
