"""The manual's examples run, and it names all that there is to name."""

import inspect
import json
import re
import shlex
from collections import Counter
from itertools import filterfalse

import pytest
import typer

import sim
from sim.cli.main import app
from sim.core.starters import starter_files
from sim.games import GAMES
from tests.commands import ROOT, run, run_json, smaller
from tests.l5r.lists import CONTENT, jigoku

PAGES = sorted((ROOT / "docs").glob("*.md"))


def page(name):
    return (ROOT / ("" if name == "README" else "docs") / f"{name}.md").read_text("utf-8")


def examples(name, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)
    assert found
    return list(map(smaller, found))


def missing_from(name, words):
    """The flags and keys that all commands share need not be repeated on a page."""
    shared = page("commands").partition("## Shared flags")[2].partition("## `sim combat`")[0]
    text = page(name) + shared * (name not in ("content", "formats"))
    return {word for word in words if not re.search(rf"`{re.escape(word)}[`(]", text)}


@pytest.mark.parametrize("text", examples("content", "toml"), ids=lambda text: text[:10])
def test_a_content_example_loads(text, tmp_path):
    (tmp_path / "example.toml").write_text(text, "utf-8")
    answer = run_json(f"sim check {shlex.quote(str(tmp_path / 'example.toml'))}")
    assert len(answer["rows"]) == text.count("\n[")
    assert missing_from("content", {*answer, *answer["rows"][0]}) == set()


def test_each_example_of_set_changes_the_content():
    found = re.findall(r"^\| `(.*)` \| `--set (.*)` \|$", page("content"), re.MULTILINE)
    assert len(found) > 5
    for game, change in found:
        unchanged = GAMES[game].load_content((), ()).library.digest()
        assert GAMES[game].load_content((), shlex.split(change)).library.digest() != unchanged


def test_the_content_commands_run_and_every_starter_is_listed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in examples("content", "sh")[0].splitlines():
        assert run(line.partition("#")[0]).status == 0, line
    assert missing_from("content", {kind for g in GAMES for kind in starter_files(g)}) == set()


def test_every_flag_and_json_key_is_documented():
    options = typer.main.get_command(app).commands["combat"].params
    answer = sim.combat("prowlers", "rage").to_dict()
    table = sim.combat_table("prowlers", "tovak", games=2).to_dict()
    keys = {*answer, *answer["rows"][0], *answer["expected"], *table, *table["rows"][0]}
    assert missing_from("commands", {option.opts[0] for option in options} | keys) == set()


def test_every_flag_key_and_column_of_nemeses_is_documented():
    command = typer.main.get_command(app).commands["nemesis"]
    result = sim.nemesis("rageborne", games=20)
    frames = [result.summary, result.games, result.turns(0), result.events(0)]
    frames += [result.breakdown("card"), result.breakdown("bot")]
    names = {name for name in dir(result) if not name.startswith("_")}
    names.update(*(frame.columns for frame in frames))
    in_series = re.compile(r".*_(low|high|[2-9])")
    assert missing_from("python", filterfalse(in_series.fullmatch, names)) == set()
    answer = result.to_dict()
    words = {option.opts[0] for option in command.params if option.name != "names"}
    assert missing_from("commands", {*words, *answer, *answer["rows"][0]} - names) == set()


def test_every_key_of_a_saved_run_is_documented(tmp_path):
    run_file = sim.cycle("l5r").save(tmp_path) / "run.json"
    files = [file.name for file in tmp_path.iterdir()]
    assert missing_from("formats", [*json.loads(run_file.read_bytes()), *files]) == set()


def anchors_of(file):
    """As GitHub makes them: a repeated heading is numbered."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


@pytest.mark.parametrize("file", [ROOT / "README.md", *PAGES], ids=lambda file: file.stem)
def test_every_link_leads_somewhere(file):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", file.read_text("utf-8")):
        target = file.parent / path if path else file
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), (path, anchor)


def test_the_command_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(examples("commands", "sh")).splitlines():
        assert run(line).status == 0, line


@pytest.mark.parametrize("name", ["README", "mage-knight", "l5r", "l5r-decks"])
def test_the_commands_of_an_overview_run(name, tmp_path, monkeypatch):
    """On two games and without reports, which other tests draw."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-deck.txt").write_text(jigoku(CONTENT.decks["crane"]), "utf-8")
    for line in re.findall(r"(?m)^sim [^#\n]*", "".join(examples(name, "sh"))):
        small = re.sub(r" --out \S+", "", line)
        if line.split()[1] not in ("check", "combat", "new"):
            small += " --games 2" + " --brief" * ("matchup" in line)
        assert run(small).status == 0, line


def test_the_readme_shows_what_its_fight_prints():
    (shown,) = examples("README", "text")
    printed = run(re.search("(?m)^sim combat.*", page("README"))[0]).out
    lines = "\n".join(map(str.rstrip, printed.splitlines()))
    for part in shown.split("...\n"):
        assert part in lines


@pytest.mark.parametrize("name", ["README", "python"])
def test_the_python_examples_run(name):
    exec("\n".join(examples(name, "python")), {})


def test_every_public_name_and_column_is_documented():
    fight, table = sim.combat("prowlers", "rage"), sim.combat_table("prowlers", "tovak", games=2)
    frames = [fight.summary, fight.games, fight.events()]
    frames += [table.summary, table.games, table.fame_for_danger()]
    members = inspect.getmembers(sim.CombatResult) + inspect.getmembers(sim.CombatTable)
    names = {*sim.__all__, *(name for name, _ in members if not name.startswith("_"))}
    names.update(*(frame.columns for frame in frames))
    assert missing_from("python", (n for n in names if not n.endswith(("_low", "_high")))) == set()
