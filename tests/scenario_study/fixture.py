"""`python -m tests.scenario_study.fixture` rewrites the saved run that later versions must open."""

import shutil

import sim
from tests.commands import FIXTURES

FOLDER = FIXTURES / "format-1-scenario"

if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    sim.scenario("blitz-conquest", hero="tovak, goldyx", bot="random", games=3, out=FOLDER)
    (FOLDER / "report.html").unlink()
