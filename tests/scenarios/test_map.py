"""Tiles, the lattice, and where tiles may lie (MK-G6, MK-G7, MK-G43 to MK-G48)."""

import heapq
from collections import Counter
from random import Random

import pytest

from sim.mage_knight.scenarios.kernel.entries import Verb
from sim.mage_knight.scenarios.kernel.moving import usual_cost
from sim.mage_knight.scenarios.setups import Setup
from tests.scenarios.position import content_with
from tests.scenarios.scenes import FAR, HERE, NE, E, frontier, hero, next_round, solo, step
from tests.scenarios.table import OFFSETS, Table, hexes_of

CONTENT = content_with()
OPENING = {(0, 1): "countryside-1", (1, 0): "countryside-2"}
NEIGHBOUR_SLOTS = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))
COLUMNS = {"open-3": (-1, 1), "open-4": (-2, 1), "open-5": (-2, 2)}
RECONNAISSANCE = {"scenario": "first-reconnaissance", "tiles": OPENING}


def tally(text):
    return {word: int(count) for word, count in map(str.split, text.split(", "))}


@pytest.mark.parametrize(
    ("types", "terrains", "sites"),
    [
        (
            ["countryside"],
            "plains 23, hills 17, forest 16, lake 6, mountain 5, swamp 4, desert 3, wasteland 3",
            "orcs 8, village 5, glade 5, keep 3, mage-tower 3, ruins 3, monastery 2, "
            "monster-den 2, dungeon 2",
        ),
        (
            ["core", "city"],
            "wasteland 12, hills 9, desert 7, lake 7, swamp 6, forest 5, mountain 4, city 4, "
            "plains 2",
            "draconum 6, ruins 4, keep 2, mage-tower 2, monastery 2, tomb 2, spawning-grounds 2, "
            "orcs 2, village 1, glade 1, red-city 1, blue-city 1, green-city 1, white-city 1",
        ),
    ],
)
def test_the_tiles_add_up(types, terrains, sites):
    hexes = [
        h for tile in CONTENT.tiles.values() if tile.type in types for h in tile.hexes.values()
    ]
    mines = {f"mine-{colour}": 1 for colour in ("red", "blue", "green", "white")}
    assert Counter(hex_.terrain for hex_ in hexes) == tally(terrains)
    assert Counter(hex_.site for hex_ in hexes if hex_.site) == tally(sites) | mines


@pytest.mark.parametrize(
    ("target", "by_day", "by_night"),
    [((2, -1), 5, 5), ((2, -3), 6, 6), ((1, -3), 7, 9), ((4, -2), 9, 9), ((4, -3), 12, 14)],
)
def test_the_cheapest_quiet_routes_of_the_opening(target, by_day, by_night):
    for round_, cost in ((1, by_day), (2, by_night)):
        table = Table(hero((0, 0)), round=round_, **RECONNAISSANCE)
        hexes = table.game.hexes
        orcs = {table.number_at(place) for place in ((1, -4), (3, -3))}
        assert all(table[table.place_of(orc)].piles == ["green"] for orc in orcs)
        queue, best = [(0, 0, [])], {}
        while queue:
            spent, here, route = heapq.heappop(queue)
            if best.setdefault(table.place_of(here), (spent, route))[1] is route:
                for there in set(hexes[here].neighbours) - {-1} - orcs:
                    if not orcs & set(hexes[here].neighbours) & set(hexes[there].neighbours):
                        price = spent + usual_cost(table.packed, table.game, there)
                        heapq.heappush(queue, (price, there, [*route, table.place_of(there)]))
        (a,) = table.players
        a.gain(move=cost)
        a.do(*map(step, best[target][1]))
        assert (best[target][0], a.at, a.move, a.n_fights) == (cost, target, 0, 0)


def test_the_short_way_to_the_second_glade_provokes():
    table = Table(hero((0, 0)), **RECONNAISSANCE)
    (a,) = table.players
    a.gain(move=11)
    a.do(*map(step, [(1, 0), (2, -1), (3, -2), (4, -3)]))
    assert table.battle == table[3, -3].enemies and a.at == (4, -3)


def test_w13_the_slots_of_the_opening():
    slots = frontier(Table(**RECONNAISSANCE))
    assert slots == {
        (0, 2): [(1, -4), (2, -4)],  # the second is a lake
        (1, 1): [(2, -4), (2, -3), (3, -3), (4, -3)],
        (2, 0): [(4, -3), (4, -2)],
    }


def test_w12_two_slots_from_one_hex():
    table = Table(hero((4, -3)), **RECONNAISSANCE)
    (a,) = table.players
    a.gain(move=4)
    a.do("explore 1,1", "explore 2,0")
    assert (a.move, a.fame, a.n_explored) == (0, 2, 2)
    assert (table[4, -5].terrain, table[6, -4].site) == ("forest", "mage-tower")


def test_exploring_needs_two_move_and_a_rim_hex_and_gives_no_fame_in_a_conquest():
    _, a = solo(at=E)
    a.gain(move=1)
    assert not a.can("explore")
    a.gain(move=5)
    a.do(step(HERE))
    assert not a.can("explore")
    a.do(step(E), "explore 1,1")
    assert (a.move, a.fame) == (0, 0)


def allowed(shape, laid, next_tile, is_spare, is_free):
    """MK-G44 to MK-G47, from the sheet."""

    def touching(a, b):
        return [(a + da, b + db) for da, db in NEIGHBOUR_SLOTS if (a + da, b + db) in laid]

    is_core = CONTENT.tiles[next_tile].type != "countryside"
    for a, b in {(a + da, b + db) for a, b in laid for da, db in NEIGHBOUR_SLOTS} - set(laid):
        first, last = COLUMNS.get(shape, (0, 99))
        near = touching(a, b)
        if not (a >= 0 and a + b >= 0 and first <= b <= last):
            continue
        if is_free:
            yield a, b
        elif is_core and shape == "wedge" and 0 in (a, b):
            continue
        elif is_spare or is_core:
            yield from [(a, b)] * (len(near) >= (3 if is_spare else 2))
        elif len(near) >= 2 or len(touching(*near[0])) >= 2:
            yield a, b


@pytest.mark.parametrize(
    ("scenario", "players", "shape"),
    [
        ("first-reconnaissance", 4, "wedge"),
        ("solo-conquest", 1, "wedge"),
        ("full-cooperation", 2, "open-5"),
        ("blitz-conquest", 4, "open-4"),
        ("blitz-conquest", 4, "open-3"),
    ],
)
def test_tiles_lie_where_they_may_and_never_overlap(scenario, players, shape):
    changes = ["scenario.blitz-conquest.four_players.map=open-3"] * (shape == "open-3")
    for seed in range(4):
        table = Table.dealt(Setup(scenario, players), seed, content=content_with(*changes))
        game, rng = table.game, Random(seed)
        laid = [(0, 0), (0, 1), (1, 0), (1, -1)][: game.n_tiles]
        assert len(laid) == 3 + (shape != "wedge")
        while pile := next((pile for pile in (game.tile_deck, game.spare_tiles) if pile.n), None):
            top, is_spare = table.read(pile, "tiles")[0], not game.tile_deck.n
            slots = sorted(allowed(shape, laid, top, is_spare, scenario.startswith("first")))
            assert sorted(frontier(table)) == slots
            if not slots:
                break
            laid.append(rng.choice(slots))
            pile.n -= 1
            table.command(Verb.LAY, table.numbering.tiles[top], *laid[-1])
        places = [table.place_of(number) for number in range(game.n_hexes)]
        assert not frontier(table) and not game.tile_deck.n
        assert places == [place for slot in laid for place in hexes_of(*slot)]
        assert len(set(places)) == len(places)
        numbers = {place: number for number, place in enumerate(places)}
        for (q, r), hex_ in zip(places, game.hexes, strict=False):
            assert hex_.neighbours[:] == [
                numbers.get((q + dq, r + dr), -1) for dq, dr in OFFSETS[1:]
            ]


@pytest.mark.parametrize(("players", "countryside"), [(1, 8), (2, 8), (3, 9), (4, 11)])
def test_w2_the_first_tile_deck(players, countryside):
    table, city_places = Table.dealt(Setup("first-reconnaissance", players)), set()
    for index in range(12):
        table.redeal(index)
        tiles = table.read(table.game.tiles, "tiles")[::-1] + table.read(
            table.game.tile_deck, "tiles"
        )
        assert tiles[:-3] == ["start-a", *(f"countryside-{n + 1}" for n in range(countryside))]
        types = [CONTENT.tiles[id_].type for id_ in tiles[-3:]]
        assert sorted(types) == ["city", "core", "core"] and not table.game.spare_tiles.n
        city_places.add(types.index("city"))
    assert city_places == {0, 1, 2}


def test_spare_tiles_are_countryside_and_then_core_without_cities():
    table = Table.dealt(Setup("solo-conquest", 1))
    types = [CONTENT.tiles[id_].type for id_ in table.read(table.game.spare_tiles, "tiles")]
    assert types == ["countryside"] * 4 + ["core"] * 2


@pytest.mark.parametrize("round_", [1, 2])
def test_a_new_tile_gets_its_tokens(round_):
    words = ("orcs", "draconum", "keep", "mage-tower", "ruins", "monastery", "monster-den")
    places = hexes_of(1, 0)
    table, _ = solo(dict(zip(places, words, strict=True)), {"round": round_}, at=(0, 0))
    assert [(table[place].piles, table[place].hidden) for place in places] == [
        (["green"], 0),
        (["red"], 0),
        (["grey"], 1),
        (["violet"], 1),
        ([], round_ == 2),
        ([], 0),
        ([], 0),
    ]
    assert table[places[4]].ruin and len(table.offer("lessons")) == 1


@pytest.mark.parametrize(
    ("words", "round_", "hidden"),
    [("keep", 1, 0), ("keep", 2, 1), ("mage-tower", 1, 0), ("mage-tower", 2, 1),
     ("city red-city", 1, 0), ("city red-city", 2, 0), ("ruins", 2, 1)],
)  # fmt: skip
def test_what_turns_up_next_door(words, round_, hidden):
    table, a = solo({NE: words}, {"round": round_}, at=(1, -2))
    assert table[NE].hidden
    a.walk(HERE)
    assert table[NE].hidden == hidden


def test_a_ruin_turns_up_underfoot():
    table, a = solo({NE: "ruins"}, {"round": 2})
    a.walk(NE)
    assert not table[NE].hidden


def test_dawn_turns_up_ruins_and_the_garrisons_next_to_a_hero():
    table, _ = solo({NE: "keep", FAR: "ruins", (4, -2): "mage-tower"}, {"round": 2})
    next_round(table)
    assert [table[place].hidden for place in (NE, FAR, (4, -2))] == [0, 0, 1]


def test_cities_take_their_levels_in_the_order_of_discovery():
    table, _ = solo(table={"tiles": {(0, 1): "core-7", (1, 0): "core-6"}}, at=(0, 0))
    assert table[HERE].piles == ["grey", "white", "white"]
    assert table[FAR].piles == ["violet", "violet", "white", "white"]
