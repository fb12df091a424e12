"""Where calls run: in this process, in processes of this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any

import loky

from kgbuild.errors import KgbuildError
from kgbuild.execution.cache import fingerprint, library_versions

_THREAD_VARIABLES = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS"]
# loky renews a worker that has grown by this many bytes. Its default is less than our models take.
_GROWTH = 900_000_000
_RESTARTS = 2  # A call that kills its worker three times would do so again.
_PATIENCE = 60  # Seconds to wait for a cluster's first worker, as when a job queue is starting it.
_ONE_CALL_AT_A_TIME = threading.RLock()

Result = Callable[[], Any]
"""Waits for a call to end, and gives its value."""


class Processes:
    """Workers on this machine. They end with this process, and one that dies is replaced."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._lifeline = multiprocessing.Pipe(duplex=False)
        self._pool = self._start()
        warnings.filterwarnings("ignore", "A worker (stopped|was restarted) while some jobs", UserWarning)

    def submit(self, call: Callable[[], Any]) -> Result:
        return partial(self._result, call, self._submit(call))

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)
        for end in self._lifeline:
            end.close()

    def _start(self) -> loky.ProcessPoolExecutor:
        variables = dict.fromkeys(_THREAD_VARIABLES, "1") | {"LOKY_MAX_MEMORY_LEAK_SIZE": str(_GROWTH)}
        return loky.ProcessPoolExecutor(
            self.count, initializer=_follow_parent, initargs=(self._lifeline[0],), env=variables
        )

    def _submit(self, call: Callable[[], Any]) -> Future:
        try:
            with _deferring_ctrl_c():
                return self._pool.submit(call)
        except BrokenExecutor:
            self._pool = self._start()
            return self._submit(call)

    def _result(self, call: Callable[[], Any], future: Future) -> Any:
        for _ in range(_RESTARTS):
            with suppress(BrokenExecutor):
                return future.result()
            future = self._submit(call)
        try:
            return future.result()
        except BrokenExecutor as error:
            raise _workers_died("fewer --jobs") from error


class Cluster:
    """The workers of a Dask scheduler. They need kgbuild and its models, but none of the build's files."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
            from distributed.comm import get_address_host_port
        except ImportError as error:
            raise KgbuildError("--scheduler needs Dask. Run: pip install 'kgbuild[dask]'") from error
        try:
            get_address_host_port(address)  # The client is slow to refuse a malformed address.
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise KgbuildError(
                f"Cannot reach a Dask scheduler at {address}. Start one with `dask scheduler`, and give the "
                "address that it prints."
            ) from error
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError as error:
            self._client.close()
            raise KgbuildError(f"The scheduler has no workers. Start some: dask worker {address}") from error

    @property
    def count(self) -> int:
        return max(1, len(self._client.nthreads()))

    def submit(self, call: Callable[[], Any]) -> Result:
        future = self._client.submit(partial(_call_if_same, _installation(), call), pure=False)
        return partial(self._result, future)

    def close(self) -> None:
        self._client.close()

    def _result(self, future: Any) -> Any:
        from distributed import CancelledError, KilledWorker

        try:
            return future.result()
        except KilledWorker as error:
            raise _workers_died("more memory for each") from error
        except CancelledError as error:
            raise KgbuildError("The scheduler was lost. Run the command again, which resumes.") from error


def call_alone(call: Callable[[], Any]) -> Any:
    """Call with one BLAS thread and no other call beside it, as a worker process would."""
    from threadpoolctl import threadpool_limits

    with _ONE_CALL_AT_A_TIME, threadpool_limits(1):
        return call()


@contextmanager
def _deferring_ctrl_c() -> Iterator[None]:
    """Workers that start meanwhile inherit this, and so print no traceback if Ctrl-C comes while they load."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Left to loky, its start would unblock the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and exit when its end of the pipe closes, however it ended."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _installation() -> str:
    return f"{fingerprint('.')} {library_versions()}"


def _call_if_same(installation: str, call: Callable[[], Any]) -> Any:
    if installation != _installation():
        raise KgbuildError(
            "A Dask worker has other versions of kgbuild or its libraries. Install the same on all machines."
        )
    return call_alone(call)


def _workers_died(remedy: str) -> KgbuildError:
    return KgbuildError(
        f"Worker processes keep dying, most likely for lack of memory. Run the command again with {remedy}: "
        "it resumes."
    )
