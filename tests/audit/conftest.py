import pytest
from builders import slashed

from linksift import check


@pytest.fixture
def verdicts(tree):
    """Writes a repository, and gives the rule that each link breaks, or why it is not checked. Good ones are absent."""

    def audit(files, path=".", **settings):
        tree({".git/HEAD": ""} | files)
        findings = check(path, enable_rules=["not-judged"], **settings)
        return {
            each.url or slashed(each.location.source): each.message.partition("is not checked: ")[2] or each.rule
            for each in findings
        }

    return audit
