"""The analyses run, on small samples, and their findings make one page."""

import re
import shutil

import pytest

import sim
from tests.commands import FIXTURES, run_analysis


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """The scenarios and the clans have their analyses tried beside their other tests."""
    out = tmp_path_factory.mktemp("out")
    run_analysis(
        "enemy_difficulty", "--games", 2, "--hero", "tovak", "--out", out / "enemy-difficulty"
    )
    run_analysis(
        "card_strength", "--games", 2, "--nemesis", "magus", "--out", out / "card-strength"
    )
    few = ["magus", "rageborne", "--games", 2, "--figure", out / "figure.svg"]
    run_analysis("nemesis_difficulty", *few, "--out", out / "nemesis-difficulty")
    shutil.copytree(FIXTURES / "format-1-scenario", out / "scenario-difficulty")
    shutil.copytree(FIXTURES / "format-1-matchup", out / "clan-matchups")
    return out


def test_the_analyses_write_their_reports_and_one_page_of_findings(runs):
    def report(name):
        return (runs / name / "report.html").read_text("utf-8")

    assert sim.load(runs / "enemy-difficulty").summary.height == 51 * 2
    for part in ("Wounds against fame", "Too much fame", "Too little fame"):
        assert part in report("enemy-difficulty")
    assert sim.load(runs / "card-strength").summary.height == 69
    assert "Strength against cost" in report("card-strength")
    nemeses = sim.load(runs / "nemesis-difficulty")
    assert nemeses.breakdown("bot")["bot"].to_list() == ["novice", "steady", "expert"] * 2
    assert "As for skill" in report("nemesis-difficulty")
    assert "Rageborne" in (runs / "figure.svg").read_text("utf-8")

    run_analysis("findings", "--runs", runs, "--out", runs / "findings.md")
    page = (runs / "findings.md").read_text("utf-8")
    assert page.count("\n## ") == page.count("\n| --- |") == 5
    assert all("seed " in section for section in page.split("\n## ")[1:])
    for run in (sim.load(folder) for folder in runs.iterdir() if folder.is_dir()):
        assert run.finding in page and f"`{run.command}`" in page
    # Wilson's intervals for 0, 1 and 2 wins in 2 games.
    cells = ["0.0 (0.0 to 65.8)", "50.0 (9.4 to 90.6)", "100.0 (34.2 to 100.0)"]
    rate = nemeses.summary.filter(nemesis="rageborne")["win_rate"].item()
    assert f"| Rageborne | 1-2 | {cells[round(2 * rate)]} | 2 |" in page
    assert not re.search(rf"{re.escape(str(runs))}|\d s\b", page)


def test_a_missing_run_leaves_the_page_as_it_was(tmp_path, capsys):
    (tmp_path / "findings.md").write_text("earlier")
    with pytest.raises(SystemExit):
        run_analysis("findings", "--runs", tmp_path, "--out", tmp_path / "findings.md")
    assert "enemy-difficulty" in capsys.readouterr().err
    assert (tmp_path / "findings.md").read_text() == "earlier"
