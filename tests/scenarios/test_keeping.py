"""Packed records are made once, and again whenever the kept copy cannot be trusted."""

import pytest

from sim.mage_knight.scenarios import keeping
from sim.mage_knight.scenarios.kernel.atlas import Level
from sim.mage_knight.scenarios.setups import Setup
from sim.mage_knight.scenarios.tables import pack_table
from tests.scenarios.position import content_with


@pytest.fixture
def fame_kept(tmp_path, monkeypatch):
    """As a new process would ask. The record packed is given the fame `packs`."""
    monkeypatch.setenv("SIM_CACHE_DIR", str(tmp_path))

    def ask(given, packs):
        monkeypatch.setattr(keeping, "_latest", {})
        return keeping.kept(Level, given, lambda level: level.__setitem__("fame", packs))["fame"][0]

    return ask


def test_a_record_is_packed_again_only_for_other_content_or_code(fame_kept, monkeypatch):
    assert [fame_kept("a", 1), fame_kept("a", 2), fame_kept("b", 3)] == [1, 1, 3]
    monkeypatch.setattr(keeping, "_SOURCES", "edited")
    assert fame_kept("a", 4) == 4


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:3] + b"x" + b[4:]]
)
def test_a_damaged_file_is_written_anew(damage, fame_kept, tmp_path):
    fame_kept("a", 1)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [fame_kept("a", 2), fame_kept("a", 3)] == [2, 2]


def test_the_folder_stays_small_and_need_not_be_writable(fame_kept, tmp_path, monkeypatch):
    for number in range(keeping.FILES_KEPT + 3):
        fame_kept(number, 1)
    files = [*tmp_path.iterdir()]
    assert len(files) == keeping.FILES_KEPT
    monkeypatch.setenv("SIM_CACHE_DIR", str(files[0]))
    assert [fame_kept("a", 1), fame_kept("a", 2)] == [1, 2]


def test_a_changed_enemy_shows_in_its_token_though_the_plays_are_kept():
    def armors(*changes):
        content = content_with(*changes)
        tokens = pack_table(content, Setup("solo-conquest", 1))[0]["armoury"]["tokens"]
        return tokens["armor"][sorted(content.enemies).index("prowlers")]

    assert (armors("enemy.prowlers.armor=7"), armors()) == (7, 3)
