"""A small site per generator, under `generators/`. A line that names a rule has that fault, and no other has any.

`confirm_with_builds.py` holds those verdicts to each generator's real build. This test needs no build.
"""

import re
import shutil
from pathlib import Path

import pytest

from linksift import check

GENERATORS = Path(__file__).parent / "generators"


@pytest.mark.parametrize("name", sorted(path.name for path in GENERATORS.iterdir()))
def test_every_link_is_judged_and_exactly_the_faults_are_found(name, tmp_path):
    site = shutil.copytree(GENERATORS / name, tmp_path / "site")
    expected = [
        (str(path), number, rule[0])
        for path in site.rglob("*.*")
        if path.is_file()
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if (rule := re.search(r"missing-\w+", line))
    ]
    findings = [each for each in check(site, enable_rules=["not-judged"]) if "(template)" not in each.message]
    assert sorted((each.location.source, each.location.line, each.rule) for each in findings) == sorted(expected)
