from tests.playthroughs import FILE, play_all


def test_the_committed_playthroughs_are_what_the_command_prints():
    mend = "If the change is meant, run: python -m tests.playthroughs"
    assert play_all() == FILE.read_text("utf-8"), mend
