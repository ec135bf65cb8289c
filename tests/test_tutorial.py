"""The tutorial's own files and commands work, and its entries do what it says."""

import re
from pathlib import Path

from tests.aeons_end.table import Table
from tests.commands import ROOT, run

PAGE = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
FINISHED = ROOT / "notebooks" / "home-made.toml"


def blocks(language):
    return [text for its_language, text in BLOCKS if its_language == language]


def lay_out():
    table = Table("tide-mother", "tidewarden, jian", files=[FINISHED], market="ember-lance")
    return table, *table.players


def test_the_page_runs_from_top_to_bottom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written, said = [], []
    for language, text in BLOCKS:
        if language == "toml":
            written.append(text)
            Path("home-made.toml").write_text("\n".join(written), "utf-8")
        for line in text.replace("\\\n", "").splitlines() if language == "sh" else ():
            # The precision of the page's studies is not what is tested.
            plays = line.split()[1] not in ("check", "replay")
            finished = run(line + " --games 100" * plays)
            assert finished.status == 0, (line, finished.err)
            said.append(finished.out)
    assert said[0] == blocks("text")[0]
    assert any("Flood: +1 (3)" in text for text in said)
    assert FINISHED.read_text("utf-8").partition("\n")[2] == "\n".join(written)


def test_the_mistakes_are_told_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = blocks("toml")[0].replace("cost", "cots").replace("open-breaches", "open-breach")
    Path("home-made.toml").write_text(text, "utf-8")
    assert run("sim check home-made.toml").err.startswith(blocks("text")[1])


def test_the_flood_rises_past_its_marks_to_a_loss():
    table, warden, jian = lay_out()
    course = {}
    while not table.ending:
        course[table.counters["flood"]] = (warden.life, jian.life, table.gravehold)
        table.unleash()
    assert course == {
        **dict.fromkeys([2, 3, 4], (10, 10, 30)),
        **dict.fromkeys([5, 6, 7, 8], (9, 9, 30)),
        **dict.fromkeys([9, 10, 11], (9, 9, 26)),
    }
    assert (table.counters["flood"], table.ending) == (12, "nemesis-goal")


def test_three_aether_push_the_flood_back_onto_a_mark():
    table, warden, jian = lay_out()
    table.set_counter("flood", 6)
    table.main_phase(jian)
    table.aether = 5
    table.answer("push-back flood")
    assert (table.counters["flood"], table.aether, warden.life, jian.life) == (5, 2, 9, 9)
    assert not table.can("push-back flood")


def test_a_minion_counts_the_flood():
    table, *_ = lay_out()
    table.set_counter("flood", 7)
    table.put_in_play("brine-eel")
    table.resolve("brine-eel")
    assert table.gravehold == 27


def test_the_spell_and_the_mage_do_what_they_say():
    table, warden, jian = lay_out()
    warden.prep("ember-lance", "I")
    table.begin_turn(warden, "ember-lance", "yes", "crystal")
    assert (table.nemesis_life, jian.charges, len(warden.hand)) == (58, 1, 4)
    table.gravehold, warden.charges = 20, 5
    table.answer("ability tidewarden")
    assert (table.nemesis_life, table.gravehold, warden.charges) == (55, 23, 0)
