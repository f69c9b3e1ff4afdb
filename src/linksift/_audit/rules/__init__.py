"""The rules. Each has one home, with its description, its check and its message."""

from . import missing, not_judged, office, online, orphans, references, suppressions, targets, urls

RULES = {
    rule.name: rule
    for rule in (
        missing.MISSING_FILE,
        missing.MISSING_ANCHOR,
        references.UNDEFINED_REFERENCE,
        urls.INVALID_URL,
        urls.UNSAFE_SCHEME,
        urls.SECRET,
        urls.POLICY,
        urls.INSECURE_SCHEME,
        references.UNUSED_DEFINITION,
        urls.TRACKING_PARAMETER,
        not_judged.NOT_JUDGED,
        orphans.ORPHAN,
        online.DEAD_LINK,
        online.MOVED_LINK,
        online.UNVERIFIED_LINK,
        targets.IGNORED_TARGET,
        targets.CHANGED_TARGET,
        suppressions.UNUSED_SUPPRESSION,
        office.MISSING_LINKED_FILE,
        online.MISSING_REMOTE_ANCHOR,
    )
}
