"""What comes out of the box for a scenario: its tiles, decks, tokens and skills."""

from sim.mage_knight.content import Content
from sim.mage_knight.scenario_models import Scenario


def tiles_of(content: Content, scenario: Scenario, type_: str) -> list[str]:
    """The tiles that can be drawn. Those in a fixed order are listed from the first."""
    ordered = type_ == "countryside" and scenario.countryside_order
    return [
        id_
        for id_ in ordered or sorted(content.tiles)
        if id_ in content.tiles
        and content.tiles[id_].type == type_
        and id_ not in scenario.left_out_tiles
    ]


def cards_of(content: Content, scenario: Scenario, players: int, type_: str) -> list[str]:
    """A common deck: MK-G90, MK-G111. A card that heroes start with is in none."""
    return [
        id_
        for id_, card in sorted(content.cards.items())
        if card.type == type_
        and not (card.hero or card.starting_copies or id_ in scenario.left_out_cards)
        and not (card.competitive and scenario.is_team(players))
    ]


def units_of(content: Content, elite: bool) -> list[str]:
    units = sorted(content.units.items())
    return [id_ for id_, unit in units if unit.elite == elite for _ in range(unit.copies)]


def tokens_of(content: Content, scenario: Scenario, pile: str) -> list[str]:
    return [
        id_
        for id_, enemy in sorted(content.enemies.items())
        if enemy.pile == pile and enemy.expansion in (None, *scenario.expansions)
        for _ in range(enemy.copies)
    ]


def ruins_of(content: Content) -> list[str]:
    return [id_ for id_, ruin in sorted(content.ruins.items()) for _ in range(ruin.copies)]


def skills_of(content: Content, scenario: Scenario, players: int, hero: str) -> list[str]:
    """MK-G90: of a hero's two interactive skills, one suits the game."""
    unsuited = "competitive" if scenario.is_team(players) else "cooperative"
    owners = (hero, content.heroes[hero].skills_of)
    return [
        id_
        for id_, skill in sorted(content.skills.items())
        if skill.hero in owners and skill.interactive != unsuited
    ]


def hero_pool(content: Content, named: tuple[str, ...]) -> list[str]:
    """Those that can be drawn for a free seat or the dummy."""
    taken = {*named, *(content.heroes[id_].skills_of for id_ in named)}
    return [id_ for id_, hero in sorted(content.heroes.items()) if hero.base and id_ not in taken]
