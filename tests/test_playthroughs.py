import pytest

from tests.playthroughs import FOLDER, NAMES, play


@pytest.mark.parametrize("name", NAMES)
def test_a_committed_playthrough_is_what_is_played_today(name):
    mend = "If the change is meant, run: python -m tests.playthroughs"
    assert play(name) == (FOLDER / f"{name}.txt").read_text("utf-8"), mend
