"""Maps put each hex where its coordinates say."""

import numpy as np

from sim.reports.scenarios.map_figure import game_map
from sim.reports.scenarios.text_map import text_map
from sim.studies.scenarios.answer import GameMap, Spot, Step, Trail

TILE = {
    (0, 0): ("plains", "portal"),
    (1, -1): ("forest", ""),
    (1, 0): ("hills", "keep"),
    (0, 1): ("sea", ""),
    (-1, 1): ("lava", ""),
    (-1, 0): ("lake", ""),
    (0, -1): ("desert", "village"),
}


def charted(*trails):
    spots = (
        Spot(
            q=q,
            r=r,
            tile="a",
            terrain=ground,
            site=role,
            role=role,
            is_won=q == 1 > r > -1,
            owner=None,
        )
        for (q, r), (ground, role) in TILE.items()
    )
    return GameMap(index=0, title="A game", spots=tuple(spots), trails=trails)


def trail(hero, *steps):
    return Trail(
        hero=hero,
        steps=tuple(Step(q=q, r=r, round=n, turn=turn, fought=False) for q, r, n, turn in steps),
    )


TOVAK = trail("Tovak", (0, 0, 1, 0), (1, -1, 1, 2), (1, 0, 2, 3), (1, -1, 3, 1))


def test_the_text_map():
    lines = text_map(charted(TOVAK, trail("Goldyx", (0, 0, 1, 0)))).splitlines()
    assert lines[:6] == ["  :V: &&&", "      t12", "~~~ .P. ^K*", "    tg  t23", "  ??? ===", ""]
    assert "??? other" in lines[6] and "t is Tovak, g is Goldyx" in " ".join(lines)


def test_heroes_with_one_initial_get_letters():
    assert "a is Tovak, b is Thorn" in text_map(charted(TOVAK, trail("Thorn", (0, 0, 1, 0))))


def test_a_route_is_drawn_from_hex_to_hex_with_a_number_after_each_round():
    (axes,) = game_map(charted(TOVAK)).axes
    north_east, south_east = (0.5, 3**0.5 / 2), (0.5, -(3**0.5) / 2)
    strides = np.diff(axes.lines[0].get_xydata(), axis=0)
    assert np.allclose(strides, [north_east, south_east, np.negative(south_east)])
    assert [text.get_text() for text in axes.texts if text.get_text()[0].isdigit()] == ["1,3", "2"]
