"""Each pickle in `stored/` was written by the release that it is named after. Never write one again."""

import pickle
from pathlib import Path

import pytest
from builders import FIXTURES

import linksift
from linksift._audit.settings import KEYS
from linksift._audit.stored import tables_of

STORED = Path(__file__).parent / "stored"
POLICY = linksift.Policy(deny_domains=["staging.example.com"], deny_patterns=["/logout"], ports=[80, 443])


def stored_by(release):
    return pickle.loads((STORED / f"{release}.pickle").read_bytes())


@pytest.fixture
def stored():
    return stored_by("1.0.0")


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_stored_results_give_the_records_that_they_gave_then(release):
    stored = stored_by(release)
    for result, records_then in zip(stored["results"], stored["records"], strict=True):
        for now, then in zip(result.records(relative=True, rejected=True), records_then, strict=True):
            assert list(now.items())[: len(then)] == list(then.items())


def test_stored_results_equal_fresh_ones_and_can_be_stored_again(stored, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    results = [result for result in stored["results"] if result.source.startswith("links.")]
    assert results == list(linksift.scan([result.source for result in results], policy=POLICY, strip_tracking=True))
    assert len(results) == 5
    assert pickle.loads(pickle.dumps(stored["results"])) == stored["results"]


def test_stored_errors_keep_their_kind(stored):
    errors = {result.source: result.error for result in stored["results"]}
    assert isinstance(errors["cut.pdf"], linksift.DocumentError)
    assert isinstance(errors["photo.png"], linksift.UnsupportedFormatError)


def test_a_stored_policy_and_stored_limits_still_work(stored):
    assert (stored["policy"], stored["limits"]) == (POLICY, linksift.Limits(max_links=5))
    text = "https://example.com/logout https://example.com/"
    assert linksift.extract_urls(text, policy=stored["policy"], limits=stored["limits"]) == ["https://example.com/"]


def test_a_stored_finding_still_prints(stored):
    assert list(map(str, stored["findings"])) == ["page.md:1:5: missing-file: `absent.md` does not exist"]


def test_what_came_with_1_1_0_is_kept():
    stored = stored_by("1.1.0")
    assert stored["policy"].deny_extensions == {"zip"}
    assert [finding.fix for finding in stored["findings"]] == ["guide/install.md", None]
    assert stored["results"][0].occurrences[2].attributes["rel"] == "nofollow"
    assert [status.state for status in stored["statuses"]] == ["skipped"]


def test_every_key_of_the_stored_settings_is_read():
    assert tables_of(str(STORED / "settings-1.toml"), [])[0].keys() == set(KEYS) - {"routes", "office"}
