"""Help, synonyms of flags, and shell completion."""

import re
import shlex

import pytest
import typer

from sim.cli.main import app
from tests.commands import run, run_json, run_python, untimed


def commands_under(command, line="sim"):
    yield line, command
    for name, each in getattr(command, "commands", {}).items():
        yield from commands_under(each, f"{line} {name}")


COMMANDS = dict(commands_under(typer.main.get_command(app)))


@pytest.mark.parametrize("line", COMMANDS)
def test_help_is_plain_and_narrow_with_every_flag_and_examples_that_parse(line):
    text = run(f"{line} --help").out
    assert text.isascii() and "\x1b" not in text
    assert [each for each in text.splitlines() if len(each) > 80] == []
    flags = [param.opts[0] for param in COMMANDS[line].params if param.opts[0].startswith("-")]
    assert [flag for flag in flags if f"\n  {flag}" not in text] == []
    assert COMMANDS[line].examples
    for example in COMMANDS[line].examples:
        assert example.startswith(line) and f"\n  {example}\n" in text
        own = max((each for each in COMMANDS if example.startswith(each)), key=len)
        if words := shlex.split(example.removeprefix(own).removesuffix("--help")):
            COMMANDS[own].make_context(own, words)


def test_a_named_game_narrows_the_help_of_a_study():
    text = run("sim cards l5r --help").out
    assert "--allow-illegal" in text and "--games" in text and "sim cards l5r --deck" in text
    assert "--nemesis" not in text and "mage-knight" not in text


def test_a_command_that_lacks_its_arguments_shows_its_examples():
    finished = run("sim tune")
    assert finished.status == 2
    assert finished.err.startswith("Usage: sim tune GAME [OPTIONS]") and "Examples:" in finished.err


@pytest.mark.parametrize(
    "line", ["sim duel tovak", "sim matchup --deck crab tovak", "sim cards mk --hero goldyx tovak"]
)
def test_a_stray_word_is_refused_with_an_example(line):
    status, _, err = run(line)
    assert status == 2 and err.startswith("Error: 'tovak' belongs to no flag.")
    assert err.splitlines()[1].split()[:2] == line.split()[:2]


def test_help_loads_no_heavy_library_and_no_game():
    finished = run_python("-X", "importtime", "-m", "sim", "cards", "--help")
    imported = set(re.findall(r"\| +([\w.]+)$", finished.stderr, re.MULTILINE))
    assert "typer" in imported
    assert not imported & {"numpy", "numba", "polars", "rich.console", "sim.api.results"}
    assert not [name for name in imported if re.fullmatch(r"sim\.(?!core)\w+\.models", name)]


@pytest.mark.parametrize(
    ("line", "synonym"),
    [
        ("cycle l5r --card fine-katana --rounds 2", "cycle l5r --cards fine-katana --turns 2"),
        (
            "combat --enemy diggers --hand rage --no-advice",
            "combat --enemies diggers --hand rage --brief",
        ),
        (
            "compare ae --nemesis magus --games 4 --versus '--mages nym'",
            "compare ae --nemesis magus --games 4 --versus '--mage nym'",
        ),
        (
            "nemesis rageborne --mages kadir --games 4",
            "nemesis --nemesis rage --mage kadir --games 4",
        ),
    ],
)
def test_a_flag_answers_to_the_name_that_it_has_in_other_commands(line, synonym):
    assert untimed(run_json(f"sim {synonym}")) == untimed(run_json(f"sim {line}"))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sim nem", ["nemesis"]),
        ("sim combat --enemy wolf", ["wolf-riders"]),
        ("sim combat --hand rage,swiftn", ["rage,swiftness"]),
        ("sim nemesis rageb", ["rageborne"]),
        ("sim nemesis --level ex", ["expert", "extinction"]),
        ("sim matchup --against cr", ["crab", "crane"]),
        ("sim cycle aeons-end --mage kad", ["kadir"]),
        ("sim cards a", ["aeons-end"]),
        ("sim cards ae --card igni", ["ignite"]),
        ("sim cards l5r --bot n", ["novice"]),
        ("sim tune ae --vary nemesis.rag", ["nemesis.rageborne."]),
        ("sim list mk hero tov", ["tovak"]),
        ("sim new l5r hol", ["holding"]),
        ("sim cards l5r --kind p", ["province"]),
        ("sim cards mk --metric c", ["clean"]),
        ("sim market --goal h", ["hardest"]),
        ("sim scenario --scenario first", ["first-reconnaissance"]),
        ("sim duel --against-hand determ", ["determination"]),
        ("sim cards chess --card k", []),
        ("sim report ", []),
    ],
)
def test_the_shell_completes_names(line, expected, monkeypatch):
    monkeypatch.setenv("_SIM_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", line)
    monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
    assert run("sim").out.split() == expected
