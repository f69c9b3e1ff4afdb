"""Times the HTML report of 100,000 links in Chromium.

pip install ".[dev]"
PYTHONPATH=tests python -m benchmarks.report
"""

import random
import subprocess
import tempfile
import time
from pathlib import Path

from browser import chromium

STEPS = (
    "sort=url",
    "sort=place&order=descending",
    "sort=notes",
    "search=page77",
    "domain=site7.example",
    "view=domains",
    "view=domains&sort=documents",
    "view=documents&search=site7",
)
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def timed(label, step, page):
    started = time.perf_counter()
    step()
    page.evaluate(PAINTED)
    print(f"{label}: {time.perf_counter() - started:.2f} s")


def main():
    pick = random.Random(1).randrange
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for number in range(1000):
            lines = (f"See https://site{pick(5000)}.example/a/page{pick(10**6)} for the rest.\n" for _ in range(100))
            Path(folder, f"{number}.txt").write_text("".join(lines))
        report, page = Path(folder, "report.html"), browser.new_page()
        timed("writing", lambda: subprocess.run(["linksift", folder, "-o", report], check=True), page)
        timed(f"opening {report.stat().st_size / 1e6:.0f} MB", lambda: page.goto(report.as_uri()), page)
        for step in STEPS:
            timed(step, lambda step=step: page.goto(f"{report.as_uri()}#{step}"), page)


if __name__ == "__main__":
    main()
