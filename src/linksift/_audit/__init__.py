"""The documentation audit: which links are broken, and which should not be there."""

import os
from collections.abc import Iterable

from .._batch.walking import Paths, path_list
from .._urls.policy import Policy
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
) -> list[Finding]:
    """Audit the Markdown, HTML and notebook files in `paths`, offline. Findings come in order of file and place.

    `site` names the generator, such as "mkdocs" or "hugo"; by default it follows from the configuration
    on disk. `root` is the folder that a leading `/` means. Absolute links into `site_url` and to the files
    of `repo_url` are judged as local ones. `ignore_urls` takes regular expressions.
    A path that matches no document raises `FileNotFoundError`; an unreadable document, its error.
    """
    from .auditing import Audit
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
    )
    report = Audit(settings, path_list(paths)).run()
    if report.errors:
        raise report.errors[0]
    return report.findings
