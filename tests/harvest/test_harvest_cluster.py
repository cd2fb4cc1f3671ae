"""Real processes, killed in mid-run."""

import json
import random
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

SOUNDS = dict(
    zip(
        ["ba", "la", "ma", "ka", "ni", "lo", "de", "si", "to", "ri"],
        "巴拉馬卡尼洛德西托里",
        strict=True,
    )
)
PATIENCE = 60


@pytest.fixture
def command(pages):
    draw = random.Random(1)
    names = [draw.choices(list(SOUNDS), k=3) for _ in range(2400)]
    texts = (
        f"第{n}天，部長{''.join(map(SOUNDS.get, name))}（{''.join(name).title()}）表示歡迎。"
        for n, name in enumerate(names)
    )
    return ["harvest", str(pages(*texts)), "--lang", "zh", "--shard-size", "0.01"]


@pytest.fixture
def expected(command, run):
    done = run(*command, "--work", "alone")
    assert len(done.records) > 500
    return done.out


@pytest.fixture
def start():
    started = []

    def start(module, *arguments, out="log"):
        with Path(out).open("ab") as stdout, Path("log").open("ab") as stderr:
            command = [sys.executable, "-m", module, *arguments]
            started.append(subprocess.Popen(command, stdout=stdout, stderr=stderr))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, Path("log").read_text("utf-8")
        time.sleep(0.005)


def finished_shards():
    return len(list(Path("work").glob("*/shard-*.db")))


def test_a_killed_run_resumes(command, expected, start, run):
    process = start("webmine", *command, "--work", "work")
    wait_for(lambda: finished_shards() >= 2)
    process.kill()
    process.wait()
    kept = finished_shards()
    done = run(*command, "--work", "work")
    assert f"; {kept} of " in done.err and kept < finished_shards()
    assert done.out == expected


def test_local_workers(command, expected, start):
    assert start("webmine", *command, "--workers", "2", out="out").wait(PATIENCE) == 0
    assert Path("out").read_text("utf-8") == expected
    assert all(line.startswith(("Harvested", "R")) for line in Path("log").read_text().splitlines())


@pytest.mark.parametrize("victim", ["parent", "worker"])
def test_no_worker_outlives_a_kill(command, start, victim):
    psutil = pytest.importorskip("psutil", reason="needs the dask extra")
    process = start("webmine", *command, "--workers", "2", "--work", "work")
    wait_for(finished_shards)
    children = psutil.Process(process.pid).children()
    workers = [each for each in children if "spawn_main" in " ".join(each.cmdline())]
    (process if victim == "parent" else workers[0]).kill()
    assert process.wait(PATIENCE) == 3 or victim == "parent"

    def ended(worker):
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    wait_for(lambda: all(map(ended, workers)))
    assert "Traceback" not in Path("log").read_text("utf-8")


def test_a_cluster_that_loses_a_worker(command, expected, start):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    start("dask", "scheduler", *private, "--port", "0", "--scheduler-file", "scheduler.json")
    wait_for(lambda: Path("scheduler.json").exists() and Path("scheduler.json").stat().st_size)
    address = json.loads(Path("scheduler.json").read_text())["address"]
    alone = ["--no-nanny", "--nthreads", "1", "--local-directory", "dask"]
    victim, _ = (start("dask", "worker", address, *private, *alone, "--name", n) for n in "ab")
    with distributed.Client(address) as client:
        client.wait_for_workers(2, PATIENCE)
        process = start("webmine", *command, "--scheduler", address, "--work", "work", out="out")
        wait_for(lambda: finished_shards() >= 4 and all(client.processing().values()))
        victim.kill()
        so_far = finished_shards()
    assert process.wait(PATIENCE) == 0
    assert so_far < finished_shards()
    assert Path("out").read_text("utf-8") == expected


def test_without_dask_it_says_how_to_install_it(command, run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert run(*command, "--scheduler", "tcp://127.0.0.1:1").refused("pip install 'webmine[dask]'")
