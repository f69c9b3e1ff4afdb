import pytest

from linksift.online import probe


def test_a_delay_precedes_every_later_request_and_takes_none_of_the_time_allowed(server, pauses):
    urls = [server.url(each) for each in ("head=405", "code=302&to=/end", "first=429&retry=0")]
    states = [each.state for each in probe(urls, reach_private=True, delays={"Harbour.test": 60})]
    assert (states, len(server.requests), pauses) == (["alive"] * 3, 6, [60] * 5)


@pytest.mark.parametrize(
    ("delays", "expected"),
    [
        (["*=3"], [3, 3]),
        (["*=3", "other.test=0"], [3]),
        (["harbour.test=2", "harbour.test:PORT=5"], [5]),
        (["harbour.test:1=5"], []),
    ],
)
def test_the_closest_delay_counts_for_each_host(server, pauses, tree, run, delays, expected):
    tree({"a.md": " ".join(server.url(query, host) for query in "ab" for host in ("harbour.test", "other.test"))})
    run("a.md", *(f"--delay={each.replace('PORT', str(server.server_port))}" for each in delays))
    assert pauses == expected


def test_no_delay_follows_a_request_that_was_not_sent(pauses):
    list(probe(["http://gone.test/a", "http://gone.test/b"], delays={"*": 9}))
    assert pauses == []


@pytest.mark.parametrize("delay", ["2", "a.test=", "a.test=-1", "a.test=nan", "a.test=inf", "a.test/x=1"])
def test_a_wrong_delay_is_refused(run, capsys, delay):
    with pytest.raises(SystemExit):
        run("--delay", delay)
    assert capsys.readouterr().err.startswith("linksift: --delay ")
