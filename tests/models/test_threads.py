import threading

import pytest

from aes_desk.models.threads import Ahead, in_parallel, once


@pytest.mark.parametrize("threads", ["1", "3"])
def test_results_keep_their_order_and_a_failure_reaches_the_caller(monkeypatch, threads):
    monkeypatch.setenv("OMP_NUM_THREADS", threads)
    assert in_parallel(str, range(50)) == list(map(str, range(50)))
    with pytest.raises(ZeroDivisionError):
        in_parallel(lambda number: 1 / number, [2, 1, 0])


def test_on_one_thread_nothing_is_done_until_it_is_asked_for(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    done = []
    with Ahead(done.append, "abc") as results:
        next(iter(results))
    assert done == ["a"]


def test_the_caller_does_its_own_work_while_the_other_cores_are_taken(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    gate, done = threading.Event(), []
    with Ahead(lambda name: gate.wait(60) and done.append(name), "abc") as earlier:
        assert set(in_parallel(lambda _: threading.current_thread(), range(5))) == {threading.current_thread()}
        assert earlier.is_under_way
        gate.set()
        list(earlier)
    assert sorted(done) == ["a", "b", "c"] and not earlier.is_under_way


def test_work_that_shares_out_its_own_work_never_waits_for_ever(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    assert in_parallel(lambda count: sum(in_parallel(int, range(count))), range(40)) == [
        sum(range(count)) for count in range(40)
    ]


def test_threads_that_run_together_load_a_model_once(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "4")
    together, loads = threading.Barrier(4, timeout=60), []
    load = once(lambda name: loads.append(name) or sum(range(10**6)))

    def work(_):
        together.wait()
        return load("model")

    assert len(set(in_parallel(work, range(4)))) == 1
    assert loads == ["model"]


def test_a_minilm_vector_is_the_same_on_any_number_of_threads(topic_encoder, monkeypatch):
    found = []
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        found.append(topic_encoder.vectors(["Cars pollute.", "Venus is a very hot planet.", "No."]).tolist())
    assert found[0] == found[1]
