"""Random play, what bots cannot see, and what they must find."""

import random

import numpy as np
import pytest

from sim.mage_knight.combat.kernel.terms import Measure
from sim.mage_knight.duels.dealing import Dealer
from sim.mage_knight.duels.game import Duels
from sim.mage_knight.duels.kernel.terms import Act, Event, Verb
from sim.mage_knight.duels.setups import read_setups
from tests.duels.ring import Ring

CONTENT = Duels().load_content((), ())


def random_arguments(seed):
    luck = random.Random(seed)
    skills = [id_ for id_ in sorted(CONTENT.skills) if "loyalty" not in id_]
    given = {"night": luck.random() < 0.5, "retreat": luck.choice(["none", "desert"])}
    for prefix in ("", "against_"):
        given |= {
            f"{prefix}deck": [*luck.sample(sorted(CONTENT.cards), 9), "wound"],
            f"{prefix}units": luck.sample(sorted(CONTENT.units), 2),
            f"{prefix}skills": luck.sample(skills, 3),
            f"{prefix}crystals": "red,blue,green,white",
            f"{prefix}mana": "black",
            f"{prefix}level": luck.choice([1, 9]),
        }
    return given


def dealer_for(**given):
    return Dealer(CONTENT, read_setups(CONTENT, given)[0])


def win_rate(games=200, **given):
    rows = Duels().match(CONTENT, read_setups(CONTENT, given)[0]).play(0, np.arange(games))
    return rows["won"].mean(), (rows["ending"] == "lost").mean()


@pytest.mark.parametrize("seed", range(8))
def test_random_play_ends_and_no_card_or_die_appears_or_vanishes(seed):
    dealer = dealer_for(**random_arguments(seed), bot=("random", "steady")[seed % 2])
    for index in range(6):
        dealer.arena["n_logged"] = 0
        ring = Ring(index=index, dealer=dealer)
        ring.duel.is_logged = 1
        dice, sizes = sum(ring.aggressor.state.dice), [len(hero.hand) for hero in ring.heroes]
        for step in range(400):
            if ring.stage != "over":
                ring.command(Verb.CHOOSE, random.Random(step + index).getrandbits(62))
        assert ring.stage == "over"
        log = dealer.arena["log"][0, : dealer.arena["n_logged"][0]]
        for seat, hero in enumerate(ring.heroes):
            own, cards = log[log["seat"] == seat], int(hero.pack.array["cards"][0])
            drawn = sum(cards >> int(item) & 1 for item in own["first"][own["event"] == Event.DREW])
            lost = np.bitwise_count(own["first"][own["event"] == Event.KNOCKED_OUT]).sum()
            played = hero.state.tally[Measure.CARDS_PLAYED]
            assert len(hero.hand) + played + lost == sizes[seat] + drawn
            assert not hero.state.ready & hero.state.draw_pile
            assert min(*hero.state.dice, *hero.state.tokens, *hero.state.crystals) >= 0
        taken = sum(hero.fighter.n_dice_taken for hero in ring.heroes)
        assert sum(ring.defender.state.dice) + taken == dice


@pytest.mark.parametrize("bot", ["novice", "steady"])
def test_a_bot_plays_alike_whatever_the_other_holds_and_the_decks_hide(bot):
    dealer, n_changed = dealer_for(**random_arguments(3), bot=bot), 0
    for index in range(8):
        ring = Ring(index=index, dealer=dealer)
        for luck in range(400):
            if ring.stage == "over":
                break
            if not ring.mind.n_planned:
                twin = Ring(index=index, dealer=dealer)
                twin.duels[:] = ring.duels
                twin.command(Verb.RESAMPLE, luck)
                other = 1 - ring.duel.actor
                n_changed += twin.heroes[other].hand != ring.heroes[other].hand
                twin.command(Verb.CHOOSE, luck)
                ring.command(Verb.CHOOSE, luck)
                plans = [each.minds["plan"][0, : each.mind.n_planned + 1] for each in (ring, twin)]
                if twin.mind.n_visited:
                    assert np.array_equal(*(plan[plan["act"] != Act.DONE] for plan in plans))
            else:
                ring.command(Verb.CHOOSE, luck)
    assert n_changed > 20


FIVE_BLANKS = {"against_hand": "march*5", "against_deck": "march*5", "source": "none"}


@pytest.mark.parametrize(
    "given",
    [
        {"hand": "rage*2,determination,march"},
        {"hand": "concentration,rage,march,promise", "crystals": "green"},
        {"hand": "concentration,rage,march,stamina,promise"},
        {"hand": "agility,march,stamina,promise"},
        {"hand": "improvisation,march,promise,stamina", "mana": "red"},
        {"hand": "fireball", "crystals": "red"},
    ],
)
def test_steady_finds_the_one_attack_that_is_2_over_the_block(given):
    assert win_rate(5, **given, **FIVE_BLANKS) == (1, 0)


def test_steady_blocks_just_enough_and_strikes_back():
    """Attack 6 needs a block of 5 to stay. Then two Rages beat an empty hand."""
    given = {"hand": "rage*3", "against_hand": "determination,rage*2", "against_mana": "blue"}
    ring = Ring(**given).to_melee()
    ring.go(*["rage attack 2"] * 3)
    while ring.stage != "over":
        ring.command(Verb.CHOOSE)
    assert ring.winner == "defender"


def test_a_larger_search_plays_better():
    leads = [
        np.subtract(*win_rate(400, bot=bot, against_bot="steady"))
        for bot in ("random", "novice", "steady")
    ]
    assert leads[0] < -0.5 and leads[1] < leads[2]
