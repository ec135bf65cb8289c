"""The command as a user meets it. Prowlers have armor 3, attack 4 and fame 2."""

import errno
import os
import re
import shlex
import subprocess
import sys
import unicodedata
from pathlib import Path
from unittest.mock import Mock

import pytest

import sim
from tests.commands import HOME_MADE, environment, run, run_json, run_python, untimed

HEADLINE = "sim combat --enemy orc --hand rage,determination,swiftness,march,stamina"
FIGURES = ("p_win", "p_clean", "expected_wounds", "expected_fame")
CONTENT = f"--content {shlex.quote(str(HOME_MADE))}"
SHOT = "--enemy prowlers --hand swiftness"
WON, LOST = (1, 1, 0, 2), (0, 0, 2, 0)
NO_DICE = "--enemy prowlers --source none"

FLAG_CASES = {
    f"{SHOT} --source white": WON,
    f"{SHOT} --source none": LOST,
    f"{SHOT} --source gold": WON,
    f"{SHOT} --source gold --night": LOST,
    f"{SHOT} --source white --die-used": LOST,
    f"{SHOT} --source none --crystals white": WON,
    f"{SHOT} --source none --mana gold": WON,
    f"{SHOT} --source white --site keep": (1, 0, 2, 2),
    f"{SHOT} --source gold --site dungeon": LOST,
    f"{SHOT} --source none --level 7": (0, 0, 1, 0),
    f"{SHOT} --source white --set enemy.prowlers.armor=4": LOST,
    f"{SHOT},march --source white --reserve move=2": WON,
    f"{SHOT} --source white --reserve move=2": LOST,
    "--enemy prowlers:rampaging --hand swiftness --source white --site keep": WON,
    "--enemy prowlers --deck swiftness,wound --source white": WON,
    f"{NO_DICE} --hand rage,march": (1, 0, 2, 2),
    f"{NO_DICE} --hand rage,rage --goal safe": (0, 0, 0, 0),
    f"{NO_DICE} --hand rage,rage --prices win=1,wounds=3": (0, 0, 0, 0),
    f"{NO_DICE} --hand rage --hand march": (1, 0, 2, 2),
    f"{NO_DICE} --hand march --skills hot-swordsmanship": (1, 0, 2, 2),
    f"{NO_DICE} --hand rage,march --units utem-guardsmen": WON,
    f"{NO_DICE} --hand rage,march --units utem-guardsmen:spent": (1, 0, 0, 2),
    f"{NO_DICE} --hand rage,march --units utem-guardsmen:wounded": (1, 0, 2, 2),
    f"{NO_DICE} --hand rage,march --units peasants:banner-of-fear": (1, 1, 0, 3),
    f"{NO_DICE} --hand rage,march --units utem-guardsmen --site tomb": (1, 0, 2, 2),
    f"{NO_DICE} --hand rage --skills tovak-motivation --draw-pile march": (1, 0, 2, 2),
    f"{NO_DICE} --hand rage --skills motivation --hero tovak --draw-pile march": (1, 0, 2, 2),
    f"{SHOT} --source none --skills norowas-motivation --draw-pile wound --last-in-fame": WON,
    f"{SHOT} --source none --skills norowas-motivation --draw-pile wound": LOST,
    f"{NO_DICE} --hand magic-talent,rage --mana red --offer fireball": WON,
    f"{NO_DICE} --hand one-with-the-land --mana green --terrain swamp": (0, 0, 0, 0),
    f"{NO_DICE} --hand one-with-the-land --mana green --terrain plains": LOST,
    f"--enemy bog-troll --hand epee --units pikemen --source red {CONTENT}": (1, 1, 0, 4),
}


@pytest.mark.parametrize(("flags", "figures"), FLAG_CASES.items())
def test_each_flag_reaches_the_fight(flags, figures):
    answer = run_json(f"sim combat {flags} --no-advice")
    assert tuple(answer[name] for name in FIGURES) == figures


def lineups(flags):
    answer = run_json(f"sim combat {flags} --hand none --source none --no-advice")
    return {tuple(row["enemies"]): row["probability"] for row in answer["rows"]}


def test_seen_tokens_leave_the_pile():
    assert lineups("--enemy orc --seen prowlers,2x\\ diggers")[("prowlers",)] == pytest.approx(
        1 / 9
    )


def test_the_expansion_adds_tokens():
    assert ("orc-trackers",) not in lineups("--enemy orc")
    assert ("orc-trackers",) in lineups("--enemy orc --expansion lost-legion")


def test_a_site_or_a_city_level_gives_the_garrison():
    assert lineups("--site keep") == lineups("--enemy grey")
    assert lineups("--site red-city --city-level 2") == lineups("--enemy brown,violet")


def test_players_set_the_size_of_the_source():
    answer = run_json(f"sim combat {SHOT} --players 4")
    assert len(answer["rows"][0]["plays"][0]["source"]) == 6


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_the_korean_name_of_the_orc_pile(form):
    assert lineups(f"--enemy {unicodedata.normalize(form, '오크')}") == lineups("--enemy green")


def test_a_hand_as_people_type_it():
    typed = run_json('sim combat --enemy prowlers --hand "Rage, Mana Draw, 2x march"')
    assert typed["rows"][0]["plays"][0]["hand"] == ["mana-draw", "march", "march", "rage"]
    unquoted = run_json("sim combat --hand rage, mana-draw, march*2, --enemy prowlers")
    assert untimed(unquoted) == untimed(typed)


def test_a_forgotten_content_file_is_pointed_out(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert "--content" not in run("sim nemesis 'Ash King'").err
    run("sim new ae nemesis 'Ash King'")
    assert run("sim nemesis 'Ash King'").err.endswith("add: --content ash-king.toml\n")
    assert "--content" not in run("sim nemesis --mages ash-king --content ash-king.toml").err


def test_python_takes_out_as_the_commands_do(monkeypatch, tmp_path):
    monkeypatch.setattr(sim.CombatResult, "_html", lambda *_, **__: "")
    fight = sim.combat("prowlers", "rage", out=tmp_path / "run")
    assert sim.load(tmp_path / "run").to_dict() == fight.to_dict()
    assert "--out" not in fight.command
    with pytest.raises(sim.InputError, match="is a file"):
        sim.cycle("l5r", out=tmp_path / "run" / "run.json")


def test_json_holds_the_keys_of_the_contract():
    answer = run_json(HEADLINE)
    others = {"exact", "rows", "method", "intervals", "omitted_effects", "seed", "games", "seconds"}
    assert answer.keys() >= {*FIGURES, *others}
    assert (answer["method"], answer["exact"], answer["intervals"]) == ("exact", True, {})
    assert len(answer["rows"]) == 6
    for row in answer["rows"]:
        assert row.keys() >= {*FIGURES, "exact", "enemies", "probability"}
        assert any("Result: " in line for line in row["play"])
    for name in FIGURES:
        assert answer[name] == pytest.approx(sum(row[name] for row in answer["rows"]) / 6)


def test_a_sample_has_intervals_and_follows_its_seed():
    first, second = (run_json(f"sim combat --enemy orc --games 40 --seed {n}") for n in (1, 2))
    assert (first["method"], first["exact"], first["games"], first["seed"]) == ("sampled", 0, 40, 1)
    assert all(low <= first[name] <= high for name, (low, high) in first["intervals"].items())
    assert first["intervals"].keys() == {*FIGURES}
    assert first["rows"] != second["rows"]


def test_precision_is_reached_where_fights_are_sampled(monkeypatch):
    monkeypatch.setattr("sim.mage_knight.combat.estimating.MAX_LISTED_DEALS", 1000)
    answer = run_json("sim combat --enemy golems --precision 0.04 --no-advice")
    low, high = answer["intervals"]["p_win"]
    assert 0.02 < (high - low) / 2 <= 0.04


def test_a_table_has_a_row_for_each_enemy_hero_and_time():
    answer = run_json("sim combat --table --enemy orc --hero tovak,krang --games 4")
    assert answer.keys() >= {"rows", "seed", "games", "seconds"}
    assert len({(row["enemy"], row["hero"], row["time"]) for row in answer["rows"]}) == 6 * 2 * 2


def test_the_headline_prints_figures_rows_and_plays():
    text = run(HEADLINE).out
    assert text.startswith("Against a face-down orc token\n")
    for label in ("Chance to win", "Chance to win unhurt", "Expected wounds", "Expected fame"):
        assert re.search(rf"^{label} +\d", text, re.MULTILINE)
    assert text.count("Best play against") == 6
    assert "Playing safe" in text
    assert "One more" in text
    assert "What if" not in run(f"{HEADLINE} --no-advice").out
    assert run(f"{HEADLINE} --all-plays").out.count("Result") > text.count("Result")


def test_an_interval_stands_whole_under_its_figure():
    lines = run("sim combat --enemy grey,grey --games 60 --no-advice").out.splitlines()
    under_rows = [line for line in lines if " n=" in line]
    assert under_rows
    assert all(len(re.findall(r"\d to \d", line)) == 4 for line in under_rows)


def test_notices_go_to_stderr_and_a_report_repeats_the_run(tmp_path):
    folder = shlex.quote(str(tmp_path / "run"))
    finished = run(f"sim combat {SHOT} --out {folder}")
    assert "report.html" in finished.err
    assert run(f"sim report {folder}") == (0, finished.out, "")


@pytest.mark.parametrize(
    "call",
    [
        lambda: sim.combat("오크", ["Rage", "2x march"], source=[], crystals="red", night=True),
        lambda: sim.combat("prowlers", [], units=iter(["peasants:spent"]), advice=False),
        lambda: sim.combat("orc", hero="tovak", games=12, seed=-3, players=2, goal="safe"),
        lambda: sim.combat("diggers", "rage,march", reserve=2, prices={"win": 2, "wounds": 0.5}),
        lambda: sim.combat("bog troll", "épée", content=(path for path in [HOME_MADE])),
        lambda: sim.combat(
            "prowlers",
            "rage",
            changes={"enemy.prowlers.name": "It's 🐺", "enemy.prowlers.attacks": [{"amount": 9}]},
        ),
        lambda: sim.combat_table(["golems"], ["tovak", "krang"], level=3, games=6, seed=4),
    ],
)
def test_the_recorded_command_gives_the_same_result(call):
    result = call()
    assert untimed(run_json(result.command)) == untimed(result.to_dict())


def test_list_gives_kinds_entries_and_paths_that_set_takes():
    assert {"kind": "hero", "entries": 7} in run_json("sim list mage-knight")["rows"]
    assert "bog-troll" in run(f"sim list mage-knight enemies {CONTENT}").out
    table = run("sim list mage-knight enemy prowlers").out.split("\n\n")[1].splitlines()[2:]
    changes = ["=".join([*line.split(), ""][:2]) for line in table]
    assert {"enemy.prowlers.armor=3", "enemy.prowlers.abilities="} <= {*changes}
    unchanged = run_json(f"sim combat {SHOT} --set {' --set '.join(changes)}")
    assert untimed(unchanged) == untimed(run_json(f"sim combat {SHOT}"))


def test_list_takes_a_type_of_card_or_a_name_alone():
    spells = {row["id"] for row in run_json("sim list ae spells")["rows"]}
    assert "ignite" in spells and "jade" not in spells
    assert run("sim list ae 점화") == run("sim list ae card ignite")
    assert "enemy werewolf, enemy wolf-riders" in run("sim list mk 늑대").err
    assert "Did you mean spell?" in run("sim list mk spels").err


def test_check_names_the_entries_of_a_valid_file():
    assert run(f"sim check {shlex.quote(str(HOME_MADE))}").out.splitlines()[:9] == [
        "Valid: 3 entries.",
        "  enemy.bog-troll: Bog Troll",
        "    Armor 5, attack 4, fame 4.",
        "    Poison.",
        "    1 token in the green pile.",
        "  card.epee: Épée",
        "    Red advanced action.",
        "    Basic: either attack 3, or block 2.",
        "    Powered (red mana): fire attack 5.",
    ]


def test_check_refuses_a_file_that_holds_nothing(tmp_path):
    (tmp_path / "deck.txt").touch()
    finished = run(f"sim check {shlex.quote(str(tmp_path / 'deck.txt'))}")
    assert finished.status == 2 and "has no entries" in finished.err


def test_version():
    assert run("sim --version").out == f"sim {sim.__version__}\n"


def test_one_fight_loads_no_heavy_library():
    finished = run_python("-X", "importtime", "-m", "sim", *f"combat {SHOT} --source red".split())
    imported = set(re.findall(r"\| +(\w+)$", finished.stderr, re.MULTILINE))
    assert "numba" in imported
    assert not imported & {"polars", "matplotlib", "jinja2", "joblib", "pandas", "pydantic"}


def test_a_closed_pipe_is_quiet_and_the_run_is_still_saved(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    finished = subprocess.run(
        [sys.executable, "-m", *f"sim combat {SHOT} --out".split(), tmp_path / "run"],
        stdout=writer,
        stderr=subprocess.PIPE,
        text=True,
        env=environment(PYTHONUNBUFFERED="1"),
    )
    os.close(writer)
    assert "Error" not in finished.stderr
    assert sim.load(tmp_path / "run").rows[0].enemies == ("prowlers",)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_line_of_error():
    with Path("/dev/full").open("w") as full:
        finished = subprocess.run(
            [sys.executable, "-m", "sim", "list", "mk"],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            env=environment(PYTHONUNBUFFERED=""),
        )
    assert finished.returncode == 1
    assert (
        finished.stderr == "Error: Cannot write the output: No space left on device. Make room.\n"
    )


def test_a_starter_that_cannot_be_written_leaves_no_file(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "write_text", Mock(side_effect=OSError(errno.ENOSPC, "Disk full")))
    assert "Disk full" in run("sim new ae spell spear").err
    assert list(tmp_path.iterdir()) == []


def test_running_out_of_memory_is_named(monkeypatch):
    monkeypatch.setattr("sim.mage_knight.combat.answering.answer", Mock(side_effect=MemoryError))
    finished = run(HEADLINE)
    assert (finished.status, finished.out, "Out of memory" in finished.err) == (1, "", True)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_korean_names_survive_a_console_that_lacks_them(encoding):
    finished = run_python("-m", "sim", "list", "mk", "pile", PYTHONIOENCODING=encoding)
    assert "오크" in finished.stdout.encode().decode("unicode_escape")
    assert set(finished.stdout.splitlines()[1]) == {"-"}


def test_ctrl_c_exits_130_and_saves_nothing(monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("sim.mage_knight.combat.answering.answer", interrupt)
    finished = run(f"{HEADLINE} --out {shlex.quote(str(tmp_path / 'run'))}")
    assert (finished.status, finished.out, list(tmp_path.iterdir())) == (130, "", [])
