"""Random play, with every index checked: what must hold at each decision, and of the rows."""

import random

import msgspec
import polars as pl
import pytest

from sim.core.errors import InputError
from sim.l5r.content import load_content
from sim.l5r.kernel.terms import DECK_CARDS, NONE, Zone
from sim.l5r.playing import Match, card_use
from sim.l5r.setups import Setup
from tests.l5r.decks import random_setup
from tests.l5r.position import bits
from tests.l5r.table import Table

CONTENT = load_content()
IN_PLAY = Zone.PLAY.value
LEVEL_BIDS = {"bid_policy": "always-3", "against_bid_policy": "always-3"}


def match(deck="crab", against="crane", **options):
    decks = (CONTENT.decks.get(each, each) for each in (deck, against))
    return Match(CONTENT, Setup(*decks, "random", "random", **options))


def derived(game):
    pieces = [bytes(game.pieces[slot]) for slot in bits(game.characters)]
    return pieces, list(game.marked), [bytes(player) for player in game.players]


def check_fresh(table):
    """No change has gone unnoticed by the constants."""
    before = derived(table.game)
    table.refresh()
    assert derived(table.game) == before


def check_cards(table):
    """Every card is in one place, and every record of that place agrees."""
    game = table.game
    zone_of = game.zone[:]
    for pack, piles in enumerate(game.piles):
        placed = [(n, zone) for zone, mask in enumerate(piles.zones[1:], 1) for n in bits(mask)]
        assert sorted(n for n, _ in placed) == bits(table.kit.packs[pack].cards)
        assert all(zone_of[pack << 6 | n] == zone for n, zone in placed)
        assert sorted(piles.deck[: piles.n_deck]) == bits(piles.zones[Zone.DECK])
        assert pack & 1 or not piles.zones[Zone.HAND]
    for seat, player in enumerate(game.players):
        zones = game.piles[2 * seat].zones
        held = {each.holds: n for n, each in enumerate(player.provinces) if each.holds != NONE}
        in_row = bits((zones[Zone.FACEUP] | zones[Zone.FACEDOWN]) & DECK_CARDS)
        assert held == {seat << 7 | n: game.place[seat << 7 | n] for n in in_row}
        assert player.fate >= 0 and 0 < player.honor < 25
    slots = bits(game.characters | game.attachments)
    in_play = [card for card, zone in enumerate(zone_of) if zone == IN_PLAY]
    assert sorted(game.pieces[slot].card for slot in slots) == in_play
    assert not game.fighting & ~game.characters and not game.honored & game.dishonored
    hosts = {slot: game.pieces[slot].host for slot in slots}
    for slot in slots:
        piece = game.pieces[slot]
        assert game.sides[piece.seat] >> slot & 1 and not game.sides[1 - piece.seat] >> slot & 1
        assert piece.fate >= 0 and (piece.fate > 0) == game.fated >> slot & 1
        assert bits(piece.attached) == [s for s in slots if hosts[s] == slot]
        assert piece.host == NONE or game.characters >> piece.host & 1


@pytest.mark.parametrize("seed", range(4))
def test_no_card_appears_or_vanishes(seed):
    table, rng = Table.dealt(CONTENT, random_setup(CONTENT, seed), seed), random.Random(seed)
    while table.asking:
        check_cards(table)
        check_fresh(table)
        assert table.game.decision.n_options > 1
        table.choose(1 if table.asking == "bid" else rng.randrange(table.game.decision.n_options))
    assert table.ending != "unfinished"


def test_every_card_gets_used_and_every_game_ends():
    used = set()
    for seed in range(50):
        setup = random_setup(CONTENT, seed, **LEVEL_BIDS)
        rows = Match(CONTENT, setup).play(seed, range(40))
        assert not rows["unfinished"].any()
        for against, deck in enumerate((setup.deck, setup.against)):
            uses = card_use(rows, deck, against)
            assert (uses["used"] <= uses["held"]).all()
            used |= set(uses.filter(pl.col("used") > 0)["card"])
    assert set(CONTENT.cards) - used == {"ancestral-lands", "entrenched-position", "pilgrimage"}


def test_rows_agree_with_their_endings():
    # With more honor on the table, a game can end in any way.
    content = load_content(changes=["card.yojin-no-shiro.honor=16"])
    decks = content.decks["lion"], content.decks["crane"]
    rows = Match(content, Setup(*decks, "random", "random")).play(1, range(400))
    assert set(rows["ending"]) == {"conquest", "honor", "dishonor"}
    for row in rows.iter_rows(named=True):
        winner, loser = ("", "against_") if row["won"] else ("against_", "")
        assert (row["margin"] > 0) == row["won"] and 0 < abs(row["margin"]) <= 1
        assert (row[f"{loser}honor"] == 0) == (row["ending"] == "dishonor")
        assert row["ending"] != "honor" or row[f"{winner}honor"] >= 25
        assert row["ending"] != "conquest" or row[f"{loser}broken"] >= 4


def test_a_game_depends_only_on_its_seed_and_index():
    whole = match().play(7, range(40))
    assert whole[[31, 4]].equals(match().play(7, [31, 4]))
    assert not whole.equals(match().play(8, range(40)))


def test_a_pair_shares_its_shuffles_and_swaps_the_first_player():
    setup = match().setup
    even, odd, later = (Table.dealt(CONTENT, setup, 3, index) for index in (4, 5, 6))
    assert (even.first.name, odd.first.name) == ("a", "b")
    assert even.a.conflict_deck == odd.a.conflict_deck != later.a.conflict_deck
    assert match().play(3, range(4)).select("pair", "first").rows() == [
        (pair, first) for pair in (0, 1) for first in (True, False)
    ]


def test_a_changed_card_leaves_the_order_of_the_others():
    crab = CONTENT.decks["crab"]
    conflict = (("rout", 1), *(item for item in crab.conflict[::-1] if item[0] != "assassination"))
    changed = msgspec.structs.replace(crab, conflict=conflict)
    one, other = (
        Table.dealt(CONTENT, match(deck).setup).a.conflict_deck for deck in (crab, changed)
    )
    one.remove("assassination")
    other.remove("rout")
    assert one == other


def test_a_mirror_match_is_even():
    won = match("dragon", "dragon").play(2, range(3000))["won"]
    assert won.mean() == pytest.approx(0.5, abs=0.03)


def test_bid_policies_hold_in_the_draw_phase():
    rows = match(bid_policy="always-2", against_bid_policy="always-5").play(1, range(50))
    assert rows.select("mean_bid", "against_mean_bid").unique().rows() == [(2, 5)]


def test_turns_and_events_retell_the_rows():
    played, games = match("phoenix", "unicorn"), range(40)
    rows, turns, events = (read(5, games) for read in (played.play, played.turns, played.events))
    last = turns.group_by("game", maintain_order=True).last()
    columns = ["honor", "against_honor", "broken", "against_broken"]
    assert last.select("round", *columns).rows() == rows.select("rounds", *columns).rows()
    declared = events.filter(event="declare", side="deck", ring="fire")
    assert len(declared) == rows["declared_fire"].sum() > 0
    assert played.tell(5, 3).count("\nRound ") == rows["rounds"][3]
    assert played.play(5, []).columns == rows.columns and played.events(5, []).is_empty()


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"conflict": (("banzai", 57),)}, "57 cards"),
        ({"conflict": (("banzia", 3),)}, "Did you mean banzai"),
        ({"dynasty": (("banzai", 3),)}, "not a dynasty card"),
        ({"provinces": ("pilgrimage",)}, "1 provinces"),
    ],
)
def test_a_deck_that_cannot_be_dealt_is_refused(change, problem):
    with pytest.raises(InputError, match=problem):
        match(msgspec.structs.replace(CONTENT.decks["crab"], **change))


def test_empty_decks_end_the_game():
    empty = msgspec.structs.replace(CONTENT.decks["crab"], dynasty=(), conflict=())
    assert match(empty).play(1, range(4)).select("won", "ending").unique().rows() == [
        (False, "dishonor")
    ]
    assert "no honor left" in match(empty).tell(1, 0)
