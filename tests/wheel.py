"""Build the wheel, install it outside the checkout, and run every command from it.

It borrows this environment's libraries, and the kernels that the tests have compiled.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.commands import ROOT, environment

LINES = [
    "list mage-knight enemy",
    "new aeons-end spell 불꽃",
    "check 불꽃.toml",
    "combat --enemy 오크 --hand rage,march --out fight",
    "cycle l5r --out draws",
    "nemesis rageborne --games 10 --brief --out games",
    "replay games 0",
    "report games",
    "scenario first-reconnaissance --hero tovak --games 2 --bot novice --brief --out map",
    "duel --hand rage --against-hand march --games 2",
    "matchup --deck crab --against crane --games 4 --brief --out clans",
    "cards aeons-end --content 불꽃.toml --card 불꽃 --nemesis magus --level normal --games 10",
    "compare mage-knight --set enemy.prowlers.armor=4 --games 10",
    "tune mage-knight --vary enemy.prowlers.armor=2:4 --games 10",
    "market --nemesis rageborne --games 4",
]
RUN_ALL = """
import sys, typer, sim
from sim.cli.main import app, main

site, *lines = sys.argv[1:]
assert sim.__file__.startswith(site), sim.__file__
untried = typer.main.get_command(app).commands.keys() - {line.split()[0] for line in lines}
assert not untried, f"tests/wheel.py has no line for {untried}"
for line in lines:
    sys.argv = ["sim", *line.split()]
    try:
        main()
    except SystemExit as stop:
        assert not stop.code, line
"""


def files_in(folder):
    files = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return {
        file
        for file in files
        if not any(part[0] == "." or part == "__pycache__" for part in file.parts)
    }


def check(scratch):
    site = scratch / "site"
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
    (wheel,) = scratch.glob("*.whl")
    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)
    shipped = files_in(ROOT / "sim") | {"data" / file for file in files_in(ROOT / "data")}
    assert files_in(site / "sim") == shipped, files_in(site / "sim") ^ shipped
    # A console without Korean letters or lines for tables, as a pipe on Windows is.
    variables = environment(PYTHONPATH=str(site), PYTHONIOENCODING="ascii", NUMBA_BOUNDSCHECK="1")
    command = [sys.executable, "-X", "warn_default_encoding", "-c", RUN_ALL, site, *LINES]
    finished = subprocess.run(command, cwd=scratch, env=variables, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    warnings = [line for line in finished.stderr.splitlines() if line.startswith(str(site))]
    assert not warnings, warnings
    assert files_in(site / "sim") == shipped, "a command wrote into the install folder"
    print(f"{wheel.name} has all {len(shipped)} files, and runs {len(LINES)} commands.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(folder).resolve())
