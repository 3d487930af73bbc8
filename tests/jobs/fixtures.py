import threading
from multiprocessing import Pipe

import pytest

from aes_desk.jobs import process, serving

REAL_LAUNCH = process.launch


class _Dying:
    """One end of a pipe, which fails as a dead process's does once `dead` is set."""

    def __init__(self, end, dead):
        self._end, self._dead = end, dead
        self.poll, self.close = end.poll, end.close

    def send(self, message):
        if self._dead.is_set():
            raise BrokenPipeError
        self._end.send(message)

    def recv(self):
        while not self._end.poll(0.01):
            if self._dead.is_set():
                raise EOFError
        return self._end.recv()


class _ThreadAsProcess(threading.Thread):
    def __init__(self, make_host, end):
        super().__init__(name="aes-desk-process")
        self._make_host, self._end, self.dead = make_host, end, threading.Event()
        self.kill = self.dead.set

    def run(self):
        with self._end:
            serving.answer(_Dying(self._end, self.dead), self._make_host())


def _launch_thread(make_host, background):
    ours, theirs = Pipe()
    thread = _ThreadAsProcess(make_host, theirs)
    thread.start()
    return thread, ours


@pytest.fixture(autouse=True)
def thread_as_process(monkeypatch):
    """A process takes seconds to load its libraries, so a thread stands in, behind the same pipe and pickles."""
    monkeypatch.setattr(process, "launch", _launch_thread)


@pytest.fixture
def real_process(thread_as_process, monkeypatch):
    monkeypatch.setattr(process, "launch", REAL_LAUNCH)
