import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from aes_desk.jobs.process import SecondProcess
from aes_desk.jobs.serving import FailedElsewhere
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Cancelled, silent


def count_calls(host, progress):
    host.append(None)
    return os.getpid(), len(host)


def die(host, progress, unless=None):
    if not (unless and unless.exists()):
        if unless:
            unless.touch()
        os._exit(9)
    return "lived"


def refuse(host, progress):
    raise InputError("Not that.")


def divide(host, progress):
    return 1 / 0


def endless(host, progress):
    while True:
        progress("Working", 0, 1)


def deaf(host, progress):
    progress("Working", 0, 1)
    threading.Event().wait()


@pytest.fixture
def process(real_process):
    process = SecondProcess(list)
    yield process
    process.close()
    process.stop()
    assert not multiprocessing.active_children()


def test_the_host_outlasts_calls_that_fail_or_are_cancelled(process):
    def cancel(*report):
        raise Cancelled

    pid, _ = process.run(count_calls, silent)
    with pytest.raises(FailedElsewhere, match="Not that") as refused:
        process.run(refuse, silent)
    with pytest.raises(FailedElsewhere) as faulted:
        process.run(divide, silent)
    with pytest.raises(Cancelled):
        process.run(endless, cancel)
    assert not refused.value.failure.unexpected
    assert "in divide" in faulted.value.failure.log.read_text(encoding="utf-8")
    assert pid != os.getpid() and process.run(count_calls, silent) == (pid, 2)


def test_one_death_goes_unnoticed_and_a_second_is_reported(process, tmp_path):
    assert process.run(partial(die, unless=tmp_path / "died"), silent) == "lived"
    with pytest.raises(FailedElsewhere, match="Your grades are safe"):
        process.run(die, silent)
    assert process.run(count_calls, silent)[1] == 1


def test_closing_does_not_wait_for_work_that_never_reports(process):
    working = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(process.run, deaf, lambda *report: working.set())
        assert working.wait(120)
        process.close()
        assert isinstance(call.exception(120), Cancelled)
    with pytest.raises(Cancelled):
        process.run(count_calls, silent)


def test_it_ends_with_a_parent_that_is_killed_and_does_not_run_the_parents_script(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import os\n"
        "from aes_desk.jobs.process import SecondProcess\n"
        "from tests.jobs.test_process import deaf\n"
        "print('ran', flush=True)\n"
        "SecondProcess(list).run(deaf, lambda *report: os._exit(0))\n"
    )
    # The child shares the pipe, so this returns only when it too has ended.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "ran\n")
