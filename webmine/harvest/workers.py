"""Running a step's tasks: in this process, on local Dask workers, or on a Dask cluster."""

import ctypes
import logging
import platform
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from importlib import import_module
from typing import Any, Protocol, TypeVar

from webmine.errors import InputError, SourceError
from webmine.extras import needing
from webmine.harvest.job import Job, edition_of

T = TypeVar("T")
R = TypeVar("R")
_CONNECT_SECONDS = 10
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LOOPBACK = "127.0.0.1"
log = logging.getLogger(__name__)


class Run(Protocol):
    def __call__(
        self, step: Callable[[Job, T], R], job: Job, tasks: Sequence[T]
    ) -> Iterator[tuple[T, R]]:
        """Each task with its outcome, as they finish."""


def _distributed() -> Any:
    with needing("dask", "running several workers"):
        return import_module("distributed")


def _here(step: Callable[[Job, T], R], job: Job, tasks: Sequence[T]) -> Iterator[tuple[T, R]]:
    return ((task, step(job, task)) for task in tasks)


@cache
def _keep_freed_memory() -> None:
    """Dask has glibc hand back every freed array, and taking it again doubles the reader's time."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 256 << 20)
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 32 << 20)


def _checked(step: Callable[[Job, T], R], job: Job, task: T) -> R:
    """Runs on a worker, which may be on another machine."""
    if not job.folder.is_dir():
        raise InputError(f"a worker cannot see {job.folder}; pass --work with a shared folder")
    if edition_of(job.lang, job.model) != job.edition:
        raise InputError("a worker has another version of webmine, or of its models")
    _keep_freed_memory()
    return step(job, task)


def _on_dask(
    client: Any, step: Callable[[Job, T], R], job: Job, tasks: Sequence[T]
) -> Iterator[tuple[T, R]]:
    distributed = _distributed()

    # Bound beforehand, or Dask would search the tuples for keys and tasks of its own.
    waiting = {
        client.submit(partial(_checked, step, job, task), pure=False): task for task in tasks
    }
    try:
        for future in distributed.as_completed(list(waiting), loop=client.loop):
            outcome = future.result()
            yield waiting.pop(future), outcome
    except distributed.KilledWorker:
        raise SourceError(
            "workers keep dying, perhaps for want of memory; rerun to resume"
        ) from None
    except (CancelledError, distributed.comm.CommClosedError):
        raise SourceError("the scheduler has gone; rerun to resume") from None


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def open_workers(workers: int, scheduler: str | None) -> Iterator[Run]:
    if workers == 1 and not scheduler:
        yield _here
        return
    distributed = _distributed()

    with ExitStack() as stack:
        chatter = logging.getLogger("distributed.client")  # its tracebacks repeat our one line
        stack.callback(chatter.setLevel, chatter.level)
        chatter.setLevel(logging.CRITICAL)
        cluster = scheduler or stack.enter_context(
            distributed.LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host=_LOOPBACK,
                dashboard_address=f"{_LOOPBACK}:0",
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.CRITICAL,
            )
        )
        try:
            client = stack.enter_context(
                distributed.Client(cluster, timeout=_CONNECT_SECONDS, set_as_default=False)
            )
        except (OSError, ValueError):
            raise SourceError(f"no Dask scheduler answers at {scheduler}") from None
        if not scheduler:  # Ctrl-C reaches them too, but this process stops them without a fuss
            client.run(_ignore_interrupts)
        elif not client.nthreads():
            log.info("waiting for a worker: start one with `dask worker %s`", scheduler)
        yield partial(_on_dask, client)


def check_workers(workers: int, scheduler: str | None) -> None:
    if workers < 1:
        raise InputError("--workers must be 1 or more")
    if workers > 1 and scheduler:
        raise InputError("give --workers or --scheduler: a cluster has its own workers")
