"""Commands on a real Dask cluster: the same answers as here, and clear words for each fault."""

import signal
import subprocess
import sys

import numpy as np
import pytest

import sim
from sim.core.cluster import ClusterError, read_address
from sim.core.playing import Run, scan
from sim.core.sampling import Sampling
from sim.core.shelves import FolderShelf, ScratchShelf
from tests import toy
from tests.clusters import Processes, altered_copy, reserved_address, wait_until, without
from tests.commands import HOME_MADE, environment, run, run_json, run_python, untimed

pytest.importorskip("distributed", reason="Dask is not installed: it is the extra `cluster`")

from sim.core import cluster_client

QUICK = "sim nemesis rageborne --games 10 --brief"
ENDLESS = {"games": 1_000_000, "seconds": 0.15}
NO_LOCAL_BATCHES = (
    "sim.aeons_end.kernel.entries.play",
    "sim.aeons_end.kernel.entries.step",
    "sim.l5r.kernel.entries.play",
    "sim.mage_knight.fights.playing.solve_all",
    "sim.mage_knight.cycling.dealers.deal_rounds",
)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("cluster")) as processes:
        processes.start_scheduler()
        processes.start_worker(threads=2)
        processes.wait_for(1)
        yield processes
        cluster_client.disconnect()


@pytest.fixture
def empty_cluster(tmp_path):
    with Processes(tmp_path) as processes:
        processes.start_scheduler()
        yield processes
        cluster_client.disconnect()


class EventfulShelf(FolderShelf):
    """Something happens as the third batch comes in."""

    def __init__(self, folder, event):
        folder.mkdir()
        super().__init__(folder, copies=0, mend="")
        self._event, self.n_batches = event, 0

    def put(self, name, parquet):
        self.n_batches += 1
        if self.n_batches == 3:
            self._event()
        return super().put(name, parquet)


def rows(arms):
    return scan(arms).collect()


def refusal(line):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    return " ".join(err.split())


def forbid_local_batches(monkeypatch):
    from sim.mage_knight.combat import solving

    def solve_one(kit, workspace, fights, verdicts, solve=solving.solve):
        assert len(fights) == 1
        solve(kit, workspace, fights, verdicts)

    monkeypatch.setattr(solving, "solve", solve_one)
    for name in NO_LOCAL_BATCHES:
        monkeypatch.setattr(name, None)


LIFE = "nemesis.rageborne.life=90:92"
SMALL_HANDS = {"game": "mage-knight", "deck": "march*3, stamina*2, rage", "hand_limit": 2}
SMALL_HANDS |= {"need": "move=4", "spend": "need", "source": "green"}


@pytest.mark.parametrize(
    ("ask", "asked"),
    [
        (sim.nemesis, {"names": "rageborne, crooked-mask", "precision": 0.04, "seed": 5}),
        (sim.combat, {"enemy": "bog-troll", "hero": "tovak", "games": 100, "content": HOME_MADE}),
        (sim.combat, {"enemy": "orc", "hand": "rage, march, stamina"}),
        (sim.combat_table, {"enemy": "prowlers, diggers", "hero": "tovak", "games": 40}),
        (sim.matchup, {"deck": "crab", "against": "crane, lion", "games": 40}),
        (sim.duel, {"hero": "tovak", "precision": 0.1, "bot": "novice", "brief": True}),
        (sim.scenario, {"names": "first-recon", "players": 2, "bot": "random", "games": 6}),
        (sim.compare, {"game": "mk", "scenario": "first", "versus": "--bot novice", "games": 2}),
        (sim.tune, {"game": "ae", "vary": LIFE, "target": 0.5, "games": 40}),
        (sim.cards, {"game": "mk", "card": "fire-bolt", "enemy": "orc", "games": 30}),
        (sim.cards, {"game": "l5r", "card": "rout", "deck": "lion", "against": "crab", "games": 8}),
        (sim.cycle, SMALL_HANDS),
        (sim.cycle, SMALL_HANDS | {"precision": 0.08, "changes": "card.march.basic.0.amount=3"}),
        (sim.cycle, {"game": "aeons-end", "mage": "lash", "turns": 3, "games": 60}),
    ],
)
def test_the_workers_give_the_answer_that_this_machine_does(cluster, ask, asked, monkeypatch):
    here = ask(**asked)
    expected = untimed(here.to_dict()), here.command, here.games
    forbid_local_batches(monkeypatch)
    there = ask(**asked, cluster=cluster.address)
    assert (untimed(there.to_dict()), there.command) == expected[:2]
    assert there.games.equals(expected[2])
    assert expected[0]["games"] > 1


def test_a_saved_run_has_the_same_side_studies_and_no_address(cluster, tmp_path, monkeypatch):
    line = "sim nemesis rageborne --games 8 --set nemesis.rageborne.life=40"
    here = sim.nemesis("rageborne", games=8, changes="nemesis.rageborne.life=40")
    expected = here._complete()
    forbid_local_batches(monkeypatch)
    run_json(f"{line} --out {tmp_path / 'run'} --cluster {cluster.address}")
    there = sim.load(tmp_path / "run")
    assert there.games.equals(here.games)
    assert there._answer.side_studies == expected.side_studies
    for file in (tmp_path / "run").iterdir():
        assert cluster.address.encode() not in file.read_bytes()


def test_custom_content_reaches_workers_that_lack_the_file(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "mine.toml"
    games = {}
    for life in (1, 60):
        file.write_text(f'[nemesis.dummy]\nname = "Dummy"\nlife = {life}\ncards = []\nunleash = []')
        asked = {"names": "dummy", "content": "mine.toml", "games": 200}
        games[life] = sim.nemesis(**asked, cluster=cluster.address).games
        assert games[life].equals(sim.nemesis(**asked).games)
    assert games[1]["turns"].mean() < games[60]["turns"].mean() / 2


def test_many_arms_and_rounds_share_one_connection(cluster, monkeypatch):
    def played(address):
        arms = toy.arms_of(*np.linspace(0, 1, 70).tolist())
        playing = Run(Sampling(cluster=address), ScratchShelf())
        for games in (3, 20):
            playing.extend(dict.fromkeys(arms, games), "Playing")
        return rows(arms)

    here = played(None)
    cluster_client.connect(cluster.address)
    monkeypatch.setattr(cluster_client, "Client", None)
    monkeypatch.setattr(toy.Match, "play", None)
    assert played(cluster.address).equals(here)


def test_a_killed_worker_loses_nothing(cluster):
    with cluster.one_more_worker(TOY_DIES_AT="500") as doomed:
        cluster.wait_for(2)
        arms = toy.played(0.5, games=3000, seconds=0.01, cluster=cluster.address)
        assert doomed.poll() == -signal.SIGKILL
    assert rows(arms).equals(rows(toy.played(0.5, games=3000)))


def test_a_set_up_that_a_worker_refuses_is_bad_input(cluster):
    with pytest.raises(sim.InputError, match=r"A chance cannot be 7\."):
        toy.played(0.5, 7, games=200, cluster=cluster.address)


def test_ctrl_c_frees_the_cluster_and_the_run_resumes_here(cluster, tmp_path):
    line = f"sim nemesis rageborne --games 100 --bot expert --brief --out {tmp_path / 'run'}"
    with subprocess.Popen(
        [sys.executable, "-m", *line.split(), "--cluster", cluster.address],
        env=environment(),
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as command:
        wait_until(lambda: any(tmp_path.glob("run/*/*.parquet")) or command.poll(), seconds=600)
        command.send_signal(signal.SIGINT)
        first, *_, last = err = command.communicate(timeout=60)[1].strip().splitlines()
    assert command.returncode == 130
    assert first == f"Using 1 worker with 2 threads at {cluster.address}."
    assert last.startswith("Stopped.")
    assert not [each for each in err if "distributed" in each or "Traceback" in each]
    wait_until(lambda: cluster.n_tasks() == 0)
    assert ", and kept " in run(line).err


def test_leaving_early_takes_the_other_tasks_back(cluster, tmp_path):
    def interrupt():
        raise KeyboardInterrupt

    shelf = EventfulShelf(tmp_path / "run", interrupt)
    with pytest.raises(KeyboardInterrupt):
        toy.played(0.5, **ENDLESS, shelf=shelf, cluster=cluster.address)
    wait_until(lambda: cluster.n_tasks() == 0)
    assert toy.played(0.5, games=300, cluster=cluster.address)[0].n_games == 300


def test_a_task_sent_as_another_thread_closes_is_taken_back_too(cluster):
    tasks = cluster_client.Tasks(cluster_client.connect(cluster.address))
    tasks.close()
    tasks.send(bool, "late")
    assert len(tasks) == 0


@pytest.mark.parametrize(
    ("file", "addition", "told"),
    [
        ("sim/_version.py", "__version__ = '0.0.9'", "has tabletop-sim 0.0.9, but this machine"),
        ("data/aeons-end/*.toml", "[set.new]\nname = 'New'", "has shipped content with the hash"),
    ],
)
def test_a_worker_on_another_version_is_refused(cluster, tmp_path, file, addition, told):
    with cluster.one_more_worker(PYTHONPATH=altered_copy(tmp_path, file, addition)):
        cluster.wait_for(2)
        err = refusal(f"{QUICK} --cluster {cluster.address}")
    assert told in err
    assert "The worker tcp://127.0.0.1:" in err
    assert "restart the worker" in err


def test_a_worker_without_the_package_is_refused(cluster, tmp_path):
    with cluster.one_more_worker(PYTHONPATH=without("sim", tmp_path)):
        cluster.wait_for(2)
        assert "cannot import tabletop-sim" in refusal(f"{QUICK} --cluster {cluster.address}")


def test_a_worker_that_joins_mid_run_is_checked_too(cluster, tmp_path):
    path = altered_copy(tmp_path, "sim/aeons_end/kernel/flow.py", "HOUSE_RULE = 1")
    with Processes(tmp_path) as later:
        shelf = EventfulShelf(
            tmp_path / "run", lambda: later.enter_context(cluster.one_more_worker(PYTHONPATH=path))
        )
        with pytest.raises(ClusterError, match="has rules, bots or other code"):
            toy.played(0.5, **ENDLESS, shelf=shelf, cluster=cluster.address)
    assert shelf.n_batches >= 3


def test_a_cluster_from_its_first_worker_to_its_end(empty_cluster, tmp_path, monkeypatch, capsys):
    """One story, since each step would need a scheduler of its own."""
    processes, address = empty_cluster, empty_cluster.address
    for name in ("FOR_FIRST_WORKER", "WITHOUT_WORKERS", "BETWEEN_CHECKS"):
        monkeypatch.setattr(cluster_client, f"_SECONDS_{name}", 0.05)
    monkeypatch.setattr(cluster_client, "_QUIET_SECONDS", 0)
    assert f"no workers. Start some with `dask worker {address}`" in refusal(
        f"{QUICK} --cluster {address}"
    )

    # A single thread still does the work, and compiles before the clock starts.
    worker = processes.start_worker(TOY_COMPILES="0.3")
    processes.wait_for(1)
    with monkeypatch.context() as patch:
        patch.setattr(toy.Match, "play", None)
        told = []
        patch.setattr("sim.core.playing.time", Clock(lambda: told.append(capsys.readouterr().err)))
        toy.played(0.5, games=300, cluster=address)
    assert "Waiting for the workers to compile" in told[0]

    shelf = EventfulShelf(tmp_path / "deserted", worker.kill)
    with pytest.raises(ClusterError, match="has no workers"):
        toy.played(0.5, **ENDLESS, shelf=shelf, cluster=address)
    assert "No worker is left." in capsys.readouterr().err

    processes.start_worker()
    processes.wait_for(1)
    processes.watcher.close()
    shelf = EventfulShelf(tmp_path / "headless", processes.scheduler.kill)
    with pytest.raises(ClusterError, match=f"Lost the Dask scheduler at {address}. Start it"):
        toy.played(0.5, **ENDLESS, shelf=shelf, cluster=address)
    arms, resumed = toy.arms_of(0.5, seconds=ENDLESS["seconds"]), Run(Sampling(), shelf)
    resumed.extend({arms[0]: 1000}, "Playing")
    assert resumed.resumed_games >= 200
    assert rows(arms).equals(rows(toy.played(0.5, games=1000)))


class Clock:
    def __init__(self, on_reading):
        self.perf_counter = lambda: on_reading() or 0.0


@pytest.mark.parametrize("listening", [False, True])
def test_an_unreachable_scheduler_is_named(listening, monkeypatch, tmp_path):
    monkeypatch.setattr(cluster_client, "_SECONDS_TO_CONNECT", 0.3)
    with reserved_address(listening) as address:
        err = refusal(f"{QUICK} --cluster {address} --out {tmp_path / 'run'}")
    assert f"No Dask scheduler answers at {address}. Check the address" in err
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    "address",
    ["", "127.0.0.1:8786", "tcp://127.0.0.1", "http://127.0.0.1:8787", "tcp://127.0.0.1:99999"],
)
@pytest.mark.parametrize("line", [QUICK, "sim combat --enemy orc", "sim cycle mage-knight"])
def test_a_malformed_address_is_refused(line, address):
    assert "is not of the form tcp://HOST:PORT" in refusal(f"{line} --cluster '{address}'")


def test_an_address_is_read_as_people_paste_it():
    assert read_address(" TCP://LocalHost:8786/\n") == "tcp://localhost:8786"
    assert read_address("tcp://[::1]:8786") == "tcp://[::1]:8786"


def test_the_missing_extra_is_named():
    hide = "import sys; sys.modules['distributed'] = None; from sim.cli.main import main; main()"
    with reserved_address() as address:
        done = run_python("-c", hide, *QUICK.split()[1:], "--cluster", address)
    assert done.returncode == 2
    assert "pip install '.[cluster]'" in " ".join(done.stderr.split())
