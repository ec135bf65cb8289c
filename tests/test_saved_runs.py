"""Saving and reopening runs, and what a report does with names that look like code."""

import base64
import csv
import io
import json
import re
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import sim
from tests.commands import FIXTURES, HOME_MADE, run

FILES = ["games.parquet", "report.html", "run.json", "summary.csv"]
HOSTILE = "=<script>a</script>[/b]$x^$ {{7*7}}"


@pytest.fixture(scope="module")
def fight():
    return sim.combat("orc", "rage,determination,epee", content=HOME_MADE)


@pytest.fixture(scope="module")
def table():
    return sim.combat_table("orc,grey", "tovak", games=8)


@pytest.fixture
def earlier(tmp_path):
    return Path(shutil.copytree(FIXTURES / "format-1-table", tmp_path / "run"))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("kind", ["fight", "table"])
def test_a_run_reopens_as_it_was_saved(kind, request, tmp_path):
    result = request.getfixturevalue(kind)
    folder = result.save(tmp_path / "new" / "실행 [1]")
    again = sim.load(folder)
    assert sorted(path.name for path in folder.iterdir()) == FILES
    assert (type(again), again.command, str(again)) == (type(result), result.command, str(result))
    assert again.to_dict() == result.to_dict()
    assert again.summary.equals(result.summary)
    assert again.scan().collect().equals(result.games)
    assert len(again.to_pandas(games=True)) == result.games.height
    assert not re.search(r'(src|href)="(?!data:)', (folder / "report.html").read_text("utf-8"))


def test_a_run_keeps_its_home_made_content(fight, tmp_path):
    saved = json.loads((fight.save(tmp_path / "run") / "run.json").read_bytes())
    assert saved["custom_content"] == [[str(HOME_MADE), HOME_MADE.read_text("utf-8")]]


def test_format_1_of_a_fight_still_opens():
    result = sim.load(FIXTURES / "format-1-combat")
    assert [row.enemies for row in result.rows] == [("bog-troll", "orc-summoners")]
    assert result.games["hand"].to_list() == [["epee", "march", "rage"]]
    assert result.events()["luck"].list.len().max() == 1
    assert "If Medusa is summoned" in str(result)
    assert "Bog Troll" in result._repr_html_()


def test_format_1_of_a_table_still_opens():
    result = sim.load(FIXTURES / "format-1-table" / "report.html")
    cells = result.summary.select("enemy", "hero", "time", "games").rows()
    assert cells == [("golems", "tovak", "day", 8), ("golems", "tovak", "night", 8)]
    assert result.games["weight"].sum() == pytest.approx(2)
    assert "Golems" in str(result)


def test_a_tables_finding_counts_the_easy_and_the_hard_enemies():
    # Any card gives 1 attack, and no starting hand has 99.
    armors = {"prowlers": 1, "diggers": 1, "wolf-riders": 1, "cursed-hags": 99, "ironclads": 99}
    changes = {f"enemy.{enemy}.armor": armor for enemy, armor in armors.items()}
    many = sim.combat_table(list(armors), "tovak", games=2, changes=changes).finding
    assert "beats 3 of the 5 enemies in at least 90% of fights, and 2 in under 10%." in many
    few = sim.combat_table("ironclads,diggers", "tovak", games=2, changes=changes).finding
    assert few == "A starting deck beats Diggers in 100% and Ironclads in 0% of fights."


def test_an_earlier_run_is_replaced(fight, earlier):
    opened = sim.load(earlier)
    fight.save(earlier)
    assert isinstance(sim.load(earlier), sim.CombatResult)
    assert list(earlier.parent.iterdir()) == [earlier]
    with pytest.raises(sim.InputError, match="changed since it was opened"):
        opened.scan()


def test_a_run_can_be_saved_over_itself_and_into_the_working_folder(earlier, monkeypatch):
    monkeypatch.chdir(earlier)
    opened = sim.load(".")
    opened.save(".")
    assert sorted(path.name for path in Path.cwd().iterdir()) == FILES
    assert opened.scan().collect().equals(sim.load(".").games)


@pytest.mark.parametrize("name", ["notes.txt", "report.html", "run.json"])
def test_a_foreign_folder_is_left_alone(fight, tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(sim.InputError, match=f"holds '{name}'"):
        fight.save(tmp_path)
    with pytest.raises(sim.InputError, match="is a file"):
        fight.save(tmp_path / name / "run")
    assert contents(tmp_path) == {tmp_path / name: b"{}"}


def test_a_run_with_a_users_file_in_it_is_refused_before_solving(earlier):
    (earlier / "notes.txt").write_text("mine")
    before = contents(earlier)
    finished = run(f"sim combat --enemy orc --out {shlex.quote(str(earlier))}")
    assert (finished.status, finished.out) == (2, "")
    assert contents(earlier) == before


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(28, "No space left"), sim.InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
@pytest.mark.parametrize("step", ["write_text", "rename"])
def test_a_failed_save_leaves_the_earlier_run(fight, earlier, monkeypatch, step, failure, raised):
    before, works = contents(earlier.parent), getattr(Path, step)

    def fail_on_the_draft(path, *arguments):
        if ".draft" in str(path):
            raise failure
        return works(path, *arguments)

    monkeypatch.setattr(Path, step, fail_on_the_draft)
    with pytest.raises(raised):
        fight.save(earlier)
    assert contents(earlier.parent) == before
    assert list(earlier.parent.iterdir()) == [earlier]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:200], "is damaged"),
        (lambda text: "[]", "is damaged"),
        (lambda text: "[" * 100_000, "is damaged"),
        (lambda text: text.replace('"p_win"', '"p_won"'), "is damaged"),
        (lambda text: text.replace('"format":1', '"format":2'), "later version. Upgrade"),
        (lambda text: text.replace('"combat-table"', '"tournament"'), "later version. Upgrade"),
    ],
)
def test_a_damaged_or_later_run_is_refused(earlier, spoil, message):
    file = earlier / "run.json"
    file.write_text(spoil(file.read_text("utf-8")), "utf-8")
    finished = run(f"sim report {shlex.quote(str(earlier))}")
    assert (finished.status, finished.out) == (2, "")
    assert message in finished.err


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    with pytest.raises(sim.InputError, match="not a saved run"):
        sim.load(tmp_path)


def test_damage_that_still_parses_is_caught_by_the_checksums(fight, tmp_path):
    folder = fight.save(tmp_path)
    fight.games.slice(1).write_parquet(folder / "games.parquet")
    with pytest.raises(sim.InputError, match=r"games\.parquet is missing or damaged"):
        sim.load(folder).scan()
    saved = json.loads((folder / "run.json").read_bytes())
    (folder / "run.json").write_text(json.dumps(saved, indent=2))
    assert sim.load(folder).p_win == fight.p_win
    (folder / "run.json").write_text(json.dumps(saved).replace('"p_win": 0.', '"p_win": 0.0', 1))
    with pytest.raises(sim.InputError, match="do not match their checksum"):
        sim.load(folder)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda file: file.write_bytes(b"PAR1")])
def test_without_its_games_a_run_still_has_its_summary(earlier, spoil):
    spoil(earlier / "games.parquet")
    result = sim.load(earlier)
    assert result.summary.height == 2
    for read in (result.scan, lambda: result.games):
        with pytest.raises(sim.InputError, match="Make the run again: sim combat --table"):
            read()


@pytest.mark.parametrize("kind", ["fight", "table"])
def test_hostile_names_stay_text(kind, tmp_path):
    changes = {f"{entry}.name": HOSTILE for entry in ("enemy.diggers", "card.rage", "hero.tovak")}
    if kind == "fight":
        result = sim.combat("orc", "rage,rage", source="red", changes=changes)
    else:
        result = sim.combat_table("orc,grey", "tovak", games=4, changes=changes)
    folder = result.save(tmp_path / "run")
    page = (folder / "report.html").read_text("utf-8")
    for html in (page, result._repr_html_()):
        assert "<script" not in html
        assert "=&lt;script&gt;a&lt;/script&gt;[/b]$x^$ {{7*7}}" in html
    plots = [
        ElementTree.fromstring(base64.b64decode(d)) for d in re.findall(r'base64,(.*?)"', page)
    ]
    assert plots
    for plot in plots:
        assert not plot.findall(".//{*}script")
        assert "=<script>a</script>" in "".join(plot.itertext())
    result.plot().savefig(io.BytesIO(), format="png")
    assert all(word in str(result) for word in HOSTILE.split())
    with (folder / "summary.csv").open(encoding="utf-8", newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert f"'{HOSTILE}" in cells
    assert HOSTILE not in cells
