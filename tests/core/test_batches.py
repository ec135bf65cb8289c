import threading
from functools import partial

import pytest

from sim.core import batches
from sim.core.batches import count_workers, run_batches
from sim.core.errors import InputError


@pytest.fixture(autouse=True)
def straight_to_the_pool(monkeypatch):
    monkeypatch.setattr(batches, "_SECONDS_ALONE", -1)


def test_results_keep_their_order_when_a_later_batch_ends_first():
    second_is_done = threading.Event()
    work = [partial(second_is_done.wait, 60), second_is_done.set, partial(abs, -3)]
    assert run_batches(work, 2, "Working") == [True, None, 3]


def test_one_worker_is_the_calling_thread():
    assert run_batches([threading.get_ident] * 3, 1, None) == [threading.get_ident()] * 3


def test_an_error_in_a_worker_reaches_the_caller():
    with pytest.raises(InputError, match="--jobs must be"):
        run_batches([int, partial(count_workers, 1000)], 2, None)


def test_none_0_and_minus_1_mean_every_core(monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 2, 5}, raising=False)
    assert [count_workers(jobs) for jobs in (None, 0, -1, 7)] == [3, 3, 3, 7]


@pytest.mark.parametrize("on_terminal", [False, True])
def test_the_bar_shows_only_on_a_terminal_and_never_on_stdout(on_terminal, monkeypatch, capsys):
    monkeypatch.setattr("sim.core.progress._QUIET_SECONDS", -1)
    monkeypatch.setattr("sys.stderr.isatty", lambda: on_terminal)
    monkeypatch.setenv("TERM", "xterm")
    run_batches([int] * 3, 1, "Counting")
    out, err = capsys.readouterr()
    assert (out, "Counting" in err) == ("", on_terminal)
