"""An entry that starts from another."""

import pytest
from msgspec.structs import replace

from sim.aeons_end import pools
from sim.core.content import SavedFile
from sim.core.mistakes import ContentError
from sim.games import GAMES
from sim.mage_knight.combat.situation import Situation


def load(*texts, game="aeons-end", changes=()):
    files = [SavedFile(f"{number}.toml", text) for number, text in enumerate(texts)]
    return GAMES[game].load_content(files, changes)


def mistakes(*texts):
    with pytest.raises(ContentError) as refusal:
        load(*texts)
    return [str(mistake) for mistake in refusal.value.mistakes]


SHIPPED = load()
IGNITE = SHIPPED.cards["ignite"]


@pytest.mark.parametrize("original", ["ignite", "IGNITE", IGNITE.aliases[0]])
def test_a_copy_has_its_own_name_and_set(original):
    content = load(f'[card.slow-burn]\nextends = "{original}"\ncost = 3')
    copy = replace(IGNITE, name="Slow Burn", aliases=(), set="home-made", cost=3)
    assert (content.cards["slow-burn"], content.cards["ignite"]) == (copy, IGNITE)
    assert pools.pile_pools(content, (), ()) == pools.pile_pools(SHIPPED, (), ())


def test_an_entry_that_extends_its_own_id_keeps_all_else():
    cheaper = '[card.ignite]\nextends = "ignite"\ncost = 3'
    wider = '[card.ignite]\nextends = "ignite"\nwide = true'
    assert load(cheaper, wider).cards["ignite"] == replace(IGNITE, cost=3, wide=True)


def test_the_original_may_come_later_and_is_taken_as_the_files_leave_it():
    content = load(
        '[card.a]\nextends = "b"\n[card.b]\nextends = "ignite"\nward = 1',
        '[card.ignite]\nextends = "ignite"\ncost = 9',
        changes="card.b.cost=2",
    )
    assert [(content.cards[id_].cost, content.cards[id_].ward) for id_ in "ab"] == [(9, 1), (2, 1)]
    assert [id_ for _, id_ in content.library.custom_entries] == ["a", "b", "ignite"]


def test_tables_merge_lists_are_replaced_and_none_takes_away():
    text = """[nemesis.calm]
        extends = "rageborne"
        counters.fury.start = 0
        unleash = []
        rating = "none"
        hard.routines.strike = "none"
    """
    calm, rageborne = load(text).nemeses["calm"], SHIPPED.nemeses["rageborne"]
    assert (calm.counters["fury"].start, calm.counters["fury"].most) == (0, 15)
    assert (calm.unleash, calm.rating, calm.hard.routines) == ((), None, {})
    assert (calm.cards, calm.routines) == (rageborne.cards, rageborne.routines)


@pytest.mark.parametrize("game", ["aeons-end", "mage-knight"])
def test_every_shipped_entry_can_extend_itself_unchanged(game):
    library = load(game=game).library
    text = "".join(f'[{kind}.{id_}]\nextends = "{id_}"\n' for kind, id_ in library.origins)
    assert load(text, game=game).library.digest() == library.digest()


def test_every_nemesis_can_be_copied_with_its_cards():
    text = "".join(f'[nemesis.{id_}-2]\nextends = "{id_}"\n' for id_ in SHIPPED.nemeses)
    copies = load(text).nemeses
    assert all(copies[f"{id_}-2"].cards == each.cards for id_, each in SHIPPED.nemeses.items())


def test_a_mage_knight_copy_joins_no_deck_or_pile():
    text = """
        card.fury.extends = "rage"
        card.vigil.extends = "cold-toughness"
        enemy.stalkers.extends = "prowlers"
        enemy.lurkers = { extends = "prowlers", expansion = "none" }
    """
    content, shipped = load(text, game="mage-knight"), load(game="mage-knight")
    assert content.starting_deck("tovak") == shipped.starting_deck("tovak")

    def green(content, **setting):
        return set(Situation(content, (), **setting).tokens_in("green"))

    assert green(content) - green(shipped) == {"lurkers"}
    assert green(content, expansion="home-made") - green(shipped) == {"lurkers", "stalkers"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('card.a.extends = "b"\ncard.b.extends = "a"\ncard.c.extends = "a"', "a -> b -> a"),
        ('card.ignite.extends = "a"\ncard.a.extends = "ignite"', "ignite -> a -> ignite"),
        ('card.a.extends = "a"', "no earlier entry has this id"),
        ('card.a.extends = "ignit"\ncard.b.extends = "a"', "Did you mean ignite?"),
        ('card.a.extends = "rageborne"', "unknown card 'rageborne'"),
        ("card.a.extends = 3", "must be an id in quotes, not 3"),
        ('card.a.extend = "ignite"', "Did you mean extends?"),
        ('card.a = { extends = "jade", cost = 100 }\ncard.b.extends = "a"', "card.a.cost"),
    ],
)
def test_a_bad_original_is_one_mistake(text, message):
    (mistake,) = mistakes(text)
    assert message in mistake


def test_long_chains_and_endless_copies_are_bounded():
    chain = "".join(f'level.l{n}.extends = "l{n + 1}"\n' for n in range(3000))
    assert load(chain + 'level.l3000.extends = "normal"').levels["l0"].player_life == 10
    (cycle,) = mistakes(chain + 'level.l3000.extends = "l0"')
    assert "-> ... -> l0" in cycle
    wordy = f'[set.a]\nname = "A"\naliases = {["x" * 80] * 2000}\n'
    copies = "".join(f'set.b{n}.extends = "a"\n' for n in range(40))
    assert "inherit over 5 MB" in mistakes(wordy, copies)[0]
