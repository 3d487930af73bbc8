import threading

import pytest

from aes_desk.jobs.worker import Failure, Reply, Worker
from aes_desk.support.errors import InputError


@pytest.fixture
def worker(main_thread):
    worker = Worker(main_thread.post)
    yield worker
    worker.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("aes-desk")]


def endless(started):
    def work(progress):
        started.set()
        while True:
            progress("Working", 0, 1)

    return work


def test_the_newest_request_stops_the_running_one_and_the_waiting_ones_never_start(worker, main_thread):
    started, gate, ran = threading.Event(), threading.Event(), []
    worker.run("fit", lambda progress: (started.set(), gate.wait(), endless(started)(progress)), main_thread.reply)
    started.wait()
    for number in range(5):
        worker.run("fit", lambda _, number=number: ran.append(number) or number, main_thread.reply)
    worker.run("other", lambda _: "other", main_thread.reply)
    gate.set()
    main_thread.finish(worker)
    assert (ran, main_thread.results) == ([4], [4, "other"])


def test_a_result_already_on_its_way_is_dropped_when_a_newer_request_is_made(worker, main_thread):
    worker.run("fit", lambda _: "stale", main_thread.reply)
    delivery = main_thread.calls.get(timeout=10)
    worker.run("fit", lambda _: "fresh", main_thread.reply)
    delivery()
    main_thread.finish(worker)
    assert main_thread.results == ["fresh"]


def test_a_waiting_request_hears_of_the_work_ahead_and_runs_once_that_is_cancelled(worker, main_thread):
    worker.run("slow", endless(threading.Event()), Reply(pytest.fail, pytest.fail))
    worker.run("next", lambda _: 1, main_thread.reply)
    main_thread.calls.get(timeout=10)()
    worker.cancel("slow")
    main_thread.finish(worker)
    assert (main_thread.stages, main_thread.results) == (["Working"], [1])


def test_closing_during_work_is_silent(worker, main_thread):
    started = threading.Event()
    worker.run("slow", endless(started), main_thread.reply)
    started.wait()
    worker.close()
    worker.run("late", pytest.fail, main_thread.reply)
    while not main_thread.calls.empty():
        main_thread.calls.get()()
    assert main_thread.stages == main_thread.results == main_thread.failures == [] and not worker.busy()


def test_failures_are_results_and_only_ours_are_logged(worker, main_thread):
    def refuse(_):
        raise InputError("Choose another file.")

    worker.run("theirs", refuse, main_thread.reply)
    worker.run("ours", lambda _: {}["Student 01"], main_thread.reply)
    main_thread.finish(worker)
    theirs, ours = main_thread.failures
    assert theirs == Failure("Choose another file.")
    assert ours.unexpected and "KeyError" in ours.log.read_text() and "Student" not in ours.log.read_text()
