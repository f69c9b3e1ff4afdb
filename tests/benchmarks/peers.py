"""Times linksift beside its peers and each parser's floor, at one and at ten times the size.

pip install -r tests/benchmarks/requirements.txt
PYTHONPATH=tests python -m benchmarks.peers [--folder DIR] [sparse dense html markdown pdf docx xlsx ...]
"""

import argparse
import gc
import logging
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.contenders import CONTENDERS
from benchmarks.documents import GENERATED

EXTENSIONS = {job: f".{job}" for job in GENERATED} | {"sparse": ".log", "dense": ".txt", "markdown": ".md"}
ROUNDS = 3
SLOW = 5  # seconds; such a pass is timed once


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def peak_megabytes():
    """Linux carries `ru_maxrss` over from the parent, so there the process's own record is used."""
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1e3


def measure(job, name, documents):
    """In a fresh process: the best of the passes that fit in a second, the links, the failures and the peak."""
    logging.disable(logging.CRITICAL)
    read, times = CONTENDERS[job][name](), []
    while not times or (sum(times) < 1 and len(times) < 20):
        gc.collect()
        gc.freeze()
        links, failures, started = 0, 0, cpu_seconds()
        for document in documents:
            try:
                links += len(read(document) or ())
            except Exception:
                failures += 1
        times.append(cpu_seconds() - started)
    return min(times), links, failures, "n/a" if name.startswith("lychee") else f"{peak_megabytes():.0f}"


def isolated(*arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(measure, *arguments).result()


def documents_of(job, folder, scale):
    if folder is None:
        return [GENERATED[job](scale)]
    files = [path.read_bytes() for path in sorted(folder.rglob(f"*{EXTENSIONS[job]}"))] * scale
    return [data.decode(errors="replace") for data in files] if job in ("sparse", "dense", "markdown") else files


def compare(job, inputs):
    runs = {}
    for _ in range(ROUNDS):  # in turns, so that a busy spell of the machine hits all alike
        for name in CONTENDERS[job]:
            for scale, documents in inputs.items():
                done = runs.setdefault((name, scale), [])
                if not done or done[0][0] < SLOW:
                    done.append(isolated(job, name, documents))
    largest = max(inputs)
    print(f"\n{job}: {sum(map(len, inputs[largest])) / 1e6:.2f} MB at {largest}x\n")
    print(f"| | {' | '.join(f'ms, {scale}x | peak MB' for scale in inputs)} | links | time ÷ linksift's |")
    print("|---" + "|--:" * (2 * len(inputs) + 2) + "|")
    for name in CONTENDERS[job]:
        best = [min(runs[name, scale]) for scale in inputs]
        seconds, links, failures, _ = best[-1]
        cells = " | ".join(f"{run[0] * 1e3:.1f} | {run[3]}" for run in best)
        found = f"{links or ''}{f' ({failures} files failed)' if failures else ''}"
        print(f"| {name} | {cells} | {found} | {seconds / min(runs['linksift', largest])[0]:.2f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("jobs", nargs="*", metavar="JOB", default=list(GENERATED))
    parser.add_argument("--folder", type=Path, help=f"use the files here, by extension: {EXTENSIONS}")
    parser.add_argument("--scales", type=int, nargs="+", default=[1, 10])
    arguments = parser.parse_args()
    for job in arguments.jobs:
        inputs = {scale: documents_of(job, arguments.folder, scale) for scale in arguments.scales}
        if all(inputs.values()):
            compare(job, inputs)


if __name__ == "__main__":
    main()
