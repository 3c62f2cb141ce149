"""The pool on a Dask cluster. Its workers run the same code as local ones."""

import threading
from collections.abc import Callable
from typing import Any
from uuid import uuid4

from verifier.vocabulary import InputError

from .child import Died
from .job import Job
from .walk import Walker

CONNECT_SECONDS = 10

_walkers: dict[tuple[str, int], Walker] = {}
"""On a Dask worker: a walker for each run and thread, since solvers can be neither pickled nor shared."""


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
        self._job, self._run = job, uuid4().hex
        try:
            self._client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
        except TimeoutError:
            self._client.close()
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        self.workers: int = sum(self._client.nthreads().values())

    def submit(self, task: Any) -> Callable[[], Any]:
        from distributed import KilledWorker

        future = self._client.submit(_work, self._run, self._job, task, pure=False)

        def result() -> Any:
            try:
                return future.result()
            except KilledWorker:
                raise Died("died") from None

        return result

    def close(self) -> None:
        self._client.run(_release, self._run, on_error="ignore")
        self._client.close()


def _work(run: str, job: Job, task: Any) -> Any:
    key = run, threading.get_ident()
    if key not in _walkers:
        _walkers[key] = Walker(job)
    return _walkers[key](task)


def _release(run: str) -> None:
    for key in [key for key in _walkers if key[0] == run]:
        _walkers.pop(key).close()
