"""One seed's content for each game: what it starts from, and how it is played."""

from collections import Counter
from functools import partial
from random import Random
from unittest.mock import patch

import numpy as np
import pytest

import sim
from sim.aeons_end.playing import Match
from sim.aeons_end.setups import read_setup
from sim.core.content import SavedFile, data_folder
from sim.games import GAMES
from sim.l5r import deck_edits, playing, setups
from sim.mage_knight.combat.kit import PackedSituation
from sim.mage_knight.scenarios import playing as scenario_playing
from sim.mage_knight.scenarios import setups as scenario_setups
from tests.fuzzing.mutating import Mutator, table_of, text_of
from tests.scenarios.census import check_games
from tests.scenarios.position import Position

_SLOW_TO_PACK = ("card", "unit", "skill", "terrain")


def load(game, text, changes=()):
    """The content, read back; or None if it is refused, as it may be."""
    try:
        content = GAMES[game].load_content([SavedFile("fuzz.toml", text)], changes)
    except sim.InputError as error:
        assert "`$" not in str(error) and "Expected `" not in str(error), error
        return None
    for key in content.library.custom_entries:
        GAMES[game].read_back(content, *key)
    assert content.library.digest()
    return content


def _ids(tables, kind):
    return [id_ for its_kind, id_ in tables if its_kind == kind]


def _chosen(game, mutator):
    rng, entries = mutator.rng, mutator.entries
    counts = dict.fromkeys(entries, 1) | {"card": 4}
    keys = [(kind, id_) for kind, n in counts.items() for id_ in rng.sample([*entries[kind]], n)]
    if game == "aeons-end":
        nemesis = entries["nemesis"][_ids(keys, "nemesis")[0]]
        keys += [("nemesis_card", id_) for id_ in nemesis.cards[:4] + nemesis.side_deck[:2]]
        keys += [("card", id_) for id_ in nemesis.curses[:1]]
    return {(kind, id_): table_of(entries[kind][id_]) for kind, id_ in keys}


def _play_aeons_end(rng, tables, text):
    content = load("aeons-end", text)
    players = rng.randint(1, 4)
    setup = {
        "players": players,
        "level": _ids(tables, "level")[0],
        "mages": [*_ids(tables, "mage"), "all"],
        "market": [*(id_ for id_ in _ids(tables, "card") if id_ in content.supply), "all"],
        "basics": [
            *[id_ for id_ in _ids(tables, "nemesis_card") if id_ in content.basics][:1],
            "all",
        ],
    }
    for bot, games in [
        ("random", 40),
        ("novice", 10),
        ("steady", 20),
        ("expert", rng.random() < 0.2),
    ]:
        match = Match(content, read_setup(content, _ids(tables, "nemesis")[0], bot=bot, **setup))
        rows = match.play(1, np.arange(int(games)))
        assert (
            rows["margin"].is_between(-1, 1).all() and not (rows["won"] & rows["unfinished"]).any()
        )
        for column in ("gravehold_life", "nemesis_life", "player_life"):
            assert (rows[column] >= 0).all(), column
        if bot == "steady":
            assert match.tell(1, 0) and match.events(1, np.arange(2)).height
            assert match.turns(1, np.arange(3)).height == rows["turns"].head(3).sum()


def _play_mage_knight(rng, tables, text):
    files = [SavedFile("fuzz.toml", text)]
    hand = [*_ids(tables, "card"), rng.choice(["concentration", "maximal-effect", "wound"])]
    hurried = partial(PackedSituation, budget=50_000)
    with patch("sim.mage_knight.combat.answering.PackedSituation", hurried):
        result = sim.combat(
            [*_ids(tables, "enemy"), rng.choice(["diggers", "orc-summoners"])],
            rng.sample(hand, 3),
            units=_ids(tables, "unit"),
            skills=_ids(tables, "skill"),
            site=rng.choice([None, *_ids(tables, "site")]),
            terrain=_ids(tables, "terrain")[0],
            level=int(_ids(tables, "level")[0]),
            source="red,green",
            crystals="blue,white",
            night=rng.random() < 0.3,
            draw_pile="march,rage",
            offer="fireball,foresters,fire-bolt",
            advice=False,
            content=files,
        )
    assert 0 <= result.p_clean <= result.p_win + 1e-9 <= 1 + 2e-9 and str(result)
    replayed = result.rows[0].plays[0].play.outcome
    assert vars(replayed) == pytest.approx(vars(result.expected))
    sim.cycle("mage-knight", deck=hand * 2, games=3, content=files)


def _play_scenario(rng, tables, text):
    content = load("mage-knight", text)
    (id_,) = _ids(tables, "scenario")
    players = rng.choice([*content.scenarios[id_].layouts])
    gifts = (*_ids(tables, "card"), *_ids(tables, "unit"), *_ids(tables, "skill"))
    pvp = not content.scenarios[id_].is_team(players)
    for bot, games in [("random", 6), ("steady", 1)]:
        setup = scenario_setups.Setup(id_, players, bot=bot, pvp=pvp, gifts=gifts)
        check_games(Position(content, setup), games)
    match = scenario_playing.Match(content, setup)
    assert match.tell(1, 0) and match.events(1, [0]).height and match.chart(1, 0).hexes


def _play_l5r(rng, tables, text):
    content = load("l5r", text)
    decks = [content.decks[id_] for id_ in (_ids(tables, "deck")[0], rng.choice([*content.decks]))]
    for id_ in _ids(tables, "card"):
        decks = [deck_edits.with_card(content.cards, deck, id_) for deck in decks]
    for bots, games in [(("random", "random"), 40), (("steady", "novice"), 6)]:
        match = playing.Match(content, setups.Setup(*decks, *bots))
        rows = match.play(1, np.arange(games))
        assert rows["margin"].is_between(-1, 1).all()
        assert not (rows["won"] & rows["unfinished"]).any()
        assert (rows["honor"] >= 0).all() and (rows["against_honor"] >= 0).all()
        assert match.tell(1, 0) and match.events(1, np.arange(2)).height
        rounds = match.turns(1, np.arange(3))
        assert rounds.height == rows["rounds"].head(3).sum() and (rounds["fate"] >= 0).all()


PLAYS = {
    "aeons-end": _play_aeons_end,
    "mage-knight": _play_mage_knight,
    "scenarios": _play_scenario,
    "l5r": _play_l5r,
}
"""`scenarios` is Mage Knight's content, played in whole games."""


def _game_of(name):
    return "mage-knight" if name == "scenarios" else name


def _can_be_set_up(tables):
    content = load("mage-knight", text_of(tables))
    (id_,) = _ids(tables, "scenario")
    try:
        return content and scenario_setups.read_setup(content, id_)
    except sim.InputError:
        return False


def grown(game, seed):
    """Real entries after many changes, each kept only if the loader accepts it."""
    mutator = Mutator(_game_of(game), Random(seed))
    tables = _chosen(_game_of(game), mutator)
    if game == "scenarios" and seed % 5 < 4:
        # Changed items take seconds to pack, so most seeds change only the world.
        tables = {key: table for key, table in tables.items() if key[0] not in _SLOW_TO_PACK}
    for _ in range(20):
        changed = mutator.mutated(mutator.mutated(tables))
        is_kept = _can_be_set_up(changed) if game == "scenarios" else load(game, text_of(changed))
        tables = changed if is_kept else tables
    return tables


def play(game, seed):
    """Whether the seed's content was played, or its set-up refused."""
    tables = grown(game, seed)
    try:
        PLAYS[game](Random(seed), tables, text_of(tables))
    except sim.InputError:
        return Counter(["set-up refused"])
    return Counter(["played"])


def spoil(game, seed):
    """Load junk values, a garbled shipped file and garbled changes, and count how each fared."""
    rng, game = Random(seed), _game_of(game)
    mutator = Mutator(game, rng)
    tables = _chosen(game, mutator)
    kind, id_ = rng.choice(list(tables))
    line = rng.choice(text_of({(kind, id_): tables[kind, id_]}).splitlines()[1:])
    change = mutator.garbled(f"{kind}.{id_}.{line}".replace('"', "", 2))
    for _ in range(rng.choice([1, 3, 20])):
        tables = mutator.mutated(tables, wild=rng.random() < 0.6)
    text = rng.choice(sorted(data_folder(game).glob("*.toml"))).read_text("utf-8")
    for _ in range(rng.choice([1, 1, 3])):
        text = mutator.garbled(text)
    loaded = (
        load(game, text_of(tables), [change][: seed % 2]),
        load(game, text),
        load(game, "", change),
    )
    return Counter("loaded" if content else "refused" for content in loaded)
