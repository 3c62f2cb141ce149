"""The pool on a Dask cluster. Its workers run the same code as local ones."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any
from uuid import uuid4

from verifier.vocabulary import InputError

from .child import Died
from .job import Job
from .walk import Walker

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
"""How long the cluster may be without any worker."""

_walkers: dict[tuple[str, int], Walker] = {}
"""On a Dask worker: a walker for each run and thread, since solvers can be neither pickled nor shared."""
_busy: set[tuple[str, int]] = set()
_ended: set[str] = set()
_lock = threading.Lock()


class ClusterPool:
    def __init__(self, job: Job, address: str):
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask: install the project with its [dask] extra") from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        self._job, self._run, self._address = job, uuid4().hex, address
        try:
            self.workers = self._await_workers()
        except BaseException:
            self._client.close()
            raise

    def submit(self, task: Any) -> Callable[[], Any]:
        from distributed import KilledWorker

        with self._connected():
            future = self._client.submit(_work, self._run, self._job, task, pure=False)

        def result() -> Any:
            while True:
                with self._connected():
                    try:
                        return future.result(timeout=CONNECT_SECONDS)
                    except KilledWorker:
                        raise Died("died") from None
                    except TimeoutError:
                        self._await_workers()

        return result

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(OSError):
                self._client.run(_release, self._run, on_error="ignore")
        self._client.close()

    def _await_workers(self) -> int:
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {self._address} has no workers") from None
        return sum(self._client.nthreads().values()) or 1

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, CancelledError | ConnectionError):
                raise
            lost = f"the Dask scheduler at {self._address} was lost"
            raise InputError(f"{lost}; add --resume to the same command to continue") from None


def _work(run: str, job: Job, task: Any) -> Any:
    key = run, threading.get_ident()
    with _lock:
        if run in _ended:
            return None
        _busy.add(key)
    try:
        if key not in _walkers:
            _walkers[key] = Walker(job)
        return _walkers[key](task)
    finally:
        _busy.discard(key)
        if run in _ended:
            _release(run)


def _release(run: str) -> None:
    """End the run's solver processes. A walker that is at work does so itself when its batch is done."""
    with _lock:
        _ended.add(run)
        for key in [key for key in list(_walkers) if key[0] == run and key not in _busy]:
            _walkers.pop(key).close()
