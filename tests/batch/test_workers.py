"""Workers that really hang and die. Each script runs in a process of its own, as a user's would."""

import gzip
import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest
from builders import FIXTURES, docx, paragraph, word_part

from linksift import scan

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes and memory limits as on Linux")

# At the top level, so that a spawned worker, which imports the script, is sabotaged too.
SABOTAGE = """
import ctypes, glob, multiprocessing, os, signal, sys, types
import linksift
from linksift._readers import text

def read(document, options, honest=text.read):
    content = document.input.head.decode()
    if content == "hang":
        open(f"../{os.getpid()}.pid", "w").close()
        while True:
            pass
    if content == "pause":
        open("../paused", "w").close()
        while not os.path.exists("../resumed"):
            pass
    if content == "crash":
        ctypes.string_at(0)
    if content == "hog":
        bytearray(2**31)
    return honest(document, options)

def let_time_pass_while(condition):
    # The pool's clock then leaps an hour each time that it is read. Otherwise it stands still.
    from linksift._batch import pool
    leaps = []
    pool.time = types.SimpleNamespace(monotonic=lambda: leaps.append(bool(condition())) or 3600 * sum(leaps))
    return leaps

def something_hangs():
    return any(os.path.exists(f"/proc/{path[3:-4]}") for path in glob.glob("../*.pid"))

text.read = read
"""


def script(tree, main, documents):
    folder = tree({"main.py": SABOTAGE + main} | {f"in/{index}.txt": text for index, text in enumerate(documents)})
    return {"args": [sys.executable, "../main.py"], "cwd": folder / "in", "text": True}


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as status:
            return status.read().split()[2] != "Z"
    except FileNotFoundError:
        return False


def eventually(condition):
    for _ in range(600):
        if outcome := condition():
            return outcome
        time.sleep(0.05)
    return None


def test_workers_give_the_same_results_in_the_same_order():
    paths = [FIXTURES, "absent.txt"] * 5
    assert list(scan(paths, jobs=3)) == list(scan(paths))


def test_a_crash_among_small_documents_that_travel_together_costs_only_its_own(tree):
    main = """
if __name__ == "__main__":
    print(*(result.urls[0][-3:] if result.urls else "---" for result in linksift.scan(".", jobs=2)))
"""
    names = sorted(map(str, range(200)), key=lambda name: f"{name}.txt")
    documents = ["crash" if number == 150 else f"https://example.com/{number:03}" for number in range(200)]
    done = subprocess.run(**script(tree, main, documents), capture_output=True, timeout=60)
    assert done.stdout.split() == [name.zfill(3).replace("150", "---") for name in names]


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_a_hang_a_crash_or_a_hog_costs_one_document(tree, method):
    main = f"""
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    let_time_pass_while(something_hangs)
    for result in linksift.scan(".", timeout=1, max_memory=2**28):
        print(result.error or result.urls)
    print(multiprocessing.active_children())
"""
    documents = ["hang", "crash", "http://a.example", "hog", "http://b.example"]
    done = subprocess.run(**script(tree, main, documents), capture_output=True, timeout=60)
    expected = ["0.txt: reading it took over 1 s", "1.txt: the process reading it crashed", "['http://a.example/']"]
    expected += ["3.txt: reading it takes too much memory", "['http://b.example/']", "[]"]
    assert [line[: len(start)] for line, start in zip(done.stdout.splitlines(), expected, strict=True)] == expected
    assert done.stderr == ""


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_missing_main_guard_gets_one_clear_error(tree, method):
    main = f'multiprocessing.set_start_method({method!r}, force=True)\nlist(linksift.scan(".", jobs=2))'
    done = subprocess.run(**script(tree, main, ["a", "b"]), capture_output=True, timeout=60)
    assert done.stderr.count("Traceback") == 1
    assert 'if __name__ == "__main__"' in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("stop", ["ctrl-c", "terminate", "kill"])
def test_stopping_the_command_leaves_no_process_and_keeps_the_old_output(tree, stop):
    main = (
        'if __name__ == "__main__":\n    from linksift._cli import main\n    sys.exit(main([".", "-o", "../old.csv"]))'
    )
    folder = tree({"old.csv": "[]\n"})
    with subprocess.Popen(
        **script(tree, main, ["hang"] * 5), stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        assert eventually(lambda: list(folder.glob("*.pid")))
        if stop == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
            assert (process.wait(30), process.stderr.read(), list(folder.glob(".linksift*"))) == (130, "", [])
        elif stop == "terminate":
            process.terminate()
            assert (process.wait(30), process.stderr.read(), list(folder.glob(".linksift*"))) == (143, "", [])
        else:
            process.kill()
    assert eventually(lambda: not any(is_running(path.stem) for path in folder.glob("*.pid")))
    assert (folder / "old.csv").read_text() == "[]\n"


def test_one_plain_text_starts_no_worker(tree):
    main = 'from linksift._cli import main\nmain(["0.txt"])\nprint("linksift._batch.processes" in sys.modules)'
    assert subprocess.run(**script(tree, main, ["a"]), capture_output=True).stdout == "False\n"


def test_the_time_for_which_a_run_was_suspended_does_not_count(tree):
    main = """
def is_suspended():
    if sum(leaps) == 3:
        open("../resumed", "w").close()
    return os.path.exists("../paused") and not os.path.exists("../resumed")

if __name__ == "__main__":
    leaps = let_time_pass_while(is_suspended)
    print(*(each.error for each in linksift.scan(".", timeout=2)))
"""
    assert subprocess.run(**script(tree, main, ["pause"]), capture_output=True, timeout=60).stdout == "None\n"


def test_ctrl_c_is_held_back_until_a_new_worker_ignores_it(tree):
    main = """
if __name__ == "__main__":
    multiprocessing.set_start_method("fork")
    os.register_at_fork(after_in_child=lambda: os.kill(os.getpid(), signal.SIGINT))
    print(*(each.error for each in linksift.scan(".", jobs=2)))
"""
    done = subprocess.run(**script(tree, main, ["a"]), capture_output=True, timeout=60)
    assert (done.stdout, done.stderr) == ("None\n", "")


def test_a_daemon_process_can_have_workers(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    assert list(scan(FIXTURES, jobs=2)) == list(scan(FIXTURES))


@pytest.mark.parametrize(("words", "name"), [(["0.txt"], "0.txt"), (["0.txt", "-j", "1"], "0.txt"), ([], "<stdin>")])
def test_a_single_document_has_the_default_limits(tree, words, name):
    main = f"""
from linksift import _cli, _defaults
from linksift._readers import html
html.read, _defaults.TIMEOUT = read, 0.5
sys.exit(_cli.main({words!r} + ["--input-format", "html"]))
"""
    done = subprocess.run(**script(tree, main, ["hang"]), input="hang", capture_output=True, timeout=60)
    assert (done.returncode, f"{name}: reading it took over 0.5 s" in done.stderr) == (2, True)


def test_damaged_gzip_from_a_pipe_gives_the_links_before_the_damage(command):
    page = gzip.compress(b'<a href="https://example.com/">a</a>' + b"<p>b" * 1000)[:-10]
    status, output, errors = command(stdin=page)
    assert (status, output, errors.count("gzip file is damaged")) == (2, "https://example.com/\n", 1)


@pytest.mark.parametrize("kind", ["body", "footnotes", "html"])
def test_a_parser_that_runs_out_of_memory_meets_a_limit(tree, kind):
    text = paragraph("a") * 600_000
    notes = {"word/notes.xml": word_part("footnotes", text)}
    documents = {"body": docx(text), "footnotes": docx("", {"n": ("footnotes", "notes.xml")}, notes)}
    tree({"a": documents.get(kind) or "<html><table>" + "<tr><td>a</td>" * 1_000_000})
    [result] = scan("a", max_memory=150 * 2**20)
    assert "too much memory" in result.summary()["message"]
