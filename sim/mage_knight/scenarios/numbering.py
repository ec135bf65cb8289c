"""The numbers by which the kernel knows the content's entries."""

from collections.abc import Iterable

from sim.mage_knight.content import WOUND, Content


class Numbering:
    """For each kind, every id with its number, in the order of the numbers."""

    def __init__(self, content: Content) -> None:
        self.cards = _numbered(content.cards, WOUND)
        self.units = _numbered(content.units)
        self.skills = _numbered(content.skills)
        self.enemies = _numbered(content.enemies)
        self.piles = _numbered(content.piles)
        self.sites = _numbered(content.sites, "")
        self.terrains = _numbered(content.terrains)
        self.tiles = _numbered(content.tiles)
        self.ruins = _numbered(content.ruins)
        self.tactics = _numbered(content.tactics)
        self.heroes = _numbered(content.heroes)


def _numbered(ids: Iterable[str], *first: str) -> dict[str, int]:
    return {id_: number for number, id_ in enumerate([*first, *sorted(ids)])}
