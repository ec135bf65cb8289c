"""Running the `sim` command in this process, so that all tests share one loaded kernel."""

import io
import json
import os
import re
import runpy
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from typer.main import get_command

from sim.cli.main import main

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
HOME_MADE = FIXTURES / "home-made.toml"
_built_once = cache(get_command)


class Finished(NamedTuple):
    status: int
    out: str
    err: str


def run(line):
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", shlex.split(line)),
        patch("sim.cli.main.gc"),
        patch("typer.main.get_command", _built_once),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            return Finished(stop.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("the command did not exit")


def run_json(line):
    finished = run(f"{line} --json")
    assert finished.status == 0, finished.err
    return json.loads(finished.out)


def run_analysis(name, *arguments):
    script = ROOT / "analyses" / f"{name}.py"
    with patch.object(sys, "argv", [str(script), *map(str, arguments)]):
        runpy.run_path(str(script), run_name="__main__")


def smaller(example):
    """An example of the manual with a small sample, since its precision is not what is tested."""
    example = re.sub(r"(games[= ])(\d+)", lambda n: f"{n[1]}{max(4, int(n[2]) // 25)}", example)
    return re.sub(r'precision([= ]|": )0\.\d+', r"games\g<1>60", example)


def untimed(answer):
    return {key: value for key, value in answer.items() if key != "seconds"}


def environment(**variables):
    """For a child process that imports this checkout."""
    return os.environ | {"PYTHONPATH": str(ROOT)} | variables


def run_python(*arguments, **variables):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=environment(**variables),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
