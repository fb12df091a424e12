"""Running queries in a worker process, one at a time, within limits of time and memory."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import psutil

from kgbuild.web.session import Session, View
from kgbuild.web.worker import receive, send

_MAX_GROWTH = 1_000_000_000  # Bytes that a query may take, or as much as the ontology if that is more.
_POLL = 0.05


class Response(NamedTuple):
    status: int
    media_type: str
    body: bytes

    @classmethod
    def text(cls, status: int, message: str) -> "Response":
        return cls(status, "text/plain; charset=utf-8", message.encode(errors="replace"))


class _Worker:
    def __init__(self, turtle: Callable[[], str]) -> None:
        self.process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", "kgbuild.web.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert process.stdin and process.stdout
        self._requests, self._answers = process.stdin, process.stdout
        self._turtle: Callable[[], str] | None = turtle
        self.exceeded = ""

    def ask(self, sparql: str, accept: str, seconds: float) -> Response:
        """Raises EOFError or OSError if the process has ended."""
        if self._turtle:
            send(self._requests, self._turtle().encode())
            receive(self._answers)
            self._turtle = None
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(done, seconds), daemon=True)
        watcher.start()
        try:
            send(self._requests, json.dumps([sparql, accept, seconds]).encode())
            status, media_type = json.loads(receive(self._answers))
            return Response(status, media_type, receive(self._answers))
        finally:
            done.set()
            watcher.join()

    def stop(self) -> None:
        self._kill()
        with suppress(OSError), self.process:
            pass

    def _watch(self, done: threading.Event, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        with suppress(psutil.Error):
            before = self._memory()
            while not (self.exceeded or done.wait(_POLL)):
                if time.monotonic() > deadline:
                    self.exceeded = f"it ran for more than {seconds:g} seconds (see --timeout)"
                elif self._memory() - before > max(_MAX_GROWTH, before):
                    self.exceeded = "it took too much memory"
        if self.exceeded:
            self._kill()

    def _family(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's Python starts the real one as its child."""
        process = psutil.Process(self.process.pid)
        return [*process.children(), process] if sys.platform == "win32" else [process]

    def _memory(self) -> int:
        return sum(process.memory_info().rss for process in self._family())

    def _kill(self) -> None:
        with suppress(psutil.Error):
            for process in self._family() if self.process.poll() is None else ():
                process.kill()


class Endpoint:
    """The worker starts with the first query, and again after it was stopped or the ontology has changed."""

    def __init__(self, session: Session, timeout: float) -> None:
        self._session, self._timeout, self._lock = session, timeout, threading.Lock()
        self._worker: _Worker | None = None
        self._view: View | None = None

    def query(self, sparql: str, accept: str) -> Response:
        with self._lock:
            view = self._session.view(patience=None)
            if self._worker is None or self._worker.process.poll() is not None or view is not self._view:
                self.close()
                self._worker, self._view = _Worker(view.turtle), view
            worker = self._worker
            try:
                return worker.ask(sparql, accept, self._timeout)
            except (EOFError, OSError):
                self.close()
                cause = worker.exceeded or "the query engine failed on it"
                return Response.text(503, f"The query was stopped: {cause}. Narrow it, or add a LIMIT.")

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.stop()
