"""The map's entries, tactics and scenarios read back in plain English."""

from collections.abc import Iterator

from msgspec.structs import asdict

from sim.core.english import counted, listing, some_of, tallied
from sim.mage_knight.content import Content
from sim.mage_knight.map_models import Reward, Ruin, Site, Terrain, Tile
from sim.mage_knight.scenario_models import (
    TACTIC_EFFECTS,
    Layout,
    ReputationTrack,
    Scenario,
    Tactic,
)

ROLES = {
    "portal": "heroes start here, and cannot be attacked here",
    "village": "heroes can interact here",
    "glade": "it gives mana as a turn starts, and takes a wound away as one ends",
    "mine": "it gives a crystal as a turn ends",
    "rampager": "its enemy blocks the hex, and is provoked or challenged from next door",
    "keep": "once it is taken by assault, its owner can interact here and draws more cards nearby",
    "tower": "once it is taken by assault, anyone can interact here",
    "city": "a scenario's goal, where anyone can interact once it is taken by assault",
    "monastery": "heroes can interact here or burn it, and it adds a lesson to the unit offer",
    "lair": "an adventure site whose enemies stay until they are beaten",
    "dungeon": "an adventure site with fresh enemies for every entry",
    "ruins": "an adventure site that holds a ruin token",
}
_WARES = {
    "healing": "healing",
    "spell": "a spell",
    "lesson": "an advanced action of the unit offer",
    "advanced_action": "an advanced action",
    "artifact": "an artifact",
    "elite": "one more elite unit on offer",
}
_MISSION = {
    "city": "a city",
    "all_cities": "for all cities",
    "all_lead": "if every player leads one",
    "spare_round": "a spare round",
    "dummy_card": "a card in the dummy's deck",
    "uncalled": "for an uncalled last round",
}


def reward_in_words(reward: Reward) -> str:
    return listing(
        f"{count} fame" if noun == "fame" else counted(count, noun[:-1].replace("_", " "))
        for noun, count in asdict(reward).items()
        if count
    )


class WorldReader:
    """Has a method for each of these kinds of entry."""

    def __init__(self, content: Content, id_: str) -> None:
        self._content, self._id = content, id_

    def terrain(self, terrain: Terrain) -> Iterator[str]:
        if terrain.closed:
            yield "Cannot be entered" + " without an effect" * (terrain.closed != "always")
        else:
            yield f"Costs {terrain.day_cost} move by day, and {terrain.night_cost} at night"

    def site(self, site: Site) -> Iterator[str]:
        if site.hosts_fights or site.garrisons:
            yield from _defences(site)
        if site.role:
            yield f"On the map: {ROLES[site.role]}"
        if site.colour:
            yield f"Its crystals are {site.colour}"
        if site.recruits:
            yield f"Offers {listing(icon.replace('-', ' ') for icon in site.recruits)} units"
        prices = asdict(site.prices).items()
        if wares := [f"{_WARES[ware]} for {price}" for ware, price in prices if price]:
            yield f"Sells {listing(wares)}"
        if site.plunder_draws:
            yield f"Plundering draws {counted(site.plunder_draws, 'card')}"
        if reward := reward_in_words(site.reward):
            yield f"Reward: {reward}"

    def tile(self, tile: Tile) -> Iterator[str]:
        yield f"{tile.type} tile"
        for position, hex_ in tile.hexes.items():
            site = f", {self._content.sites[hex_.site].name}" if hex_.site else ""
            yield f"{position.replace('_', '-')}: {hex_.terrain}{site}"

    def ruin(self, ruin: Ruin) -> Iterator[str]:
        altar = ruin.altar
        task = f"Pay {altar.mana} {altar.colour} mana" if altar else "Defeat "
        reward = reward_in_words(ruin.reward) or "a shield alone"
        yield f"{task}{' + '.join(tallied(ruin.enemies))} for {reward}"
        if ruin.copies > 1:
            yield counted(ruin.copies, "token")

    def tactic(self, tactic: Tactic) -> Iterator[str]:
        effect = TACTIC_EFFECTS.get(tactic.effect or "", "no effect").format(**asdict(tactic))
        yield f"{tactic.time} tactic {tactic.number}: {effect}"

    def reputation(self, track: ReputationTrack) -> Iterator[str]:
        yield f"Influence from reputation -6 to 7: {', '.join(f'{n:+}' for n in track.influence)}"

    def scenario(self, scenario: Scenario) -> Iterator[str]:
        goal = "Find a city" if scenario.goal == "find-city" else "Conquer every city"
        team = ", as one team" * scenario.cooperative
        yield f"{goal} within {counted(scenario.rounds, 'round')}{team}"
        for players, layout in scenario.layouts.items():
            yield f"{counted(players, 'player')}: {_layout(layout)}"
        yield from self._special_rules(scenario)
        points = [f"{n} {_MISSION[what]}" for what, n in asdict(scenario.mission).items() if n]
        if points:
            yield f"Mission points: {listing(points)}"

    def _special_rules(self, scenario: Scenario) -> Iterator[str]:
        content = self._content
        left_out = [content.cards[id_].name for id_ in scenario.left_out_cards]
        left_out += [content.tiles[id_].name for id_ in scenario.left_out_tiles]
        start = f"{scenario.start_fame} fame and reputation {scenario.start_reputation:+}"
        track = content.tracks[scenario.reputation_track].name
        rules = {
            f"City levels {scenario.city_level_change:+}": scenario.city_level_change,
            f"Heroes start with {start}": scenario.start_fame or scenario.start_reputation,
            f"Reputation track: {track}": scenario.reputation_track != "standard",
            f"Source dice {scenario.extra_dice:+}": scenario.extra_dice,
            f"Units on offer {scenario.extra_units:+}": scenario.extra_units,
            f"{scenario.level_fame} fame for each level": scenario.level_fame,
            f"{scenario.exploring_fame} fame for each tile explored": scenario.exploring_fame,
            "No elite units": not scenario.elite_units,
            "A village unit is in the first offer": scenario.gentle_start,
            "Only the coast limits where tiles lie": scenario.free_placement,
            "The countryside comes in a fixed order": scenario.countryside_order,
            f"Left out: {some_of(left_out)}": left_out,
            f"With {listing(scenario.expansions)} enemies": scenario.expansions,
            "Cities count in the score": scenario.scores_cities,
        }
        return (rule for rule, holds in rules.items() if holds)


def _layout(layout: Layout) -> str:
    levels = listing(map(str, layout.city_levels))
    tiles = f"{layout.countryside} countryside and {layout.core} core tiles"
    cities = counted(layout.cities, "city", "cities") + f" of level {levels}" * bool(levels)
    extra = f", {counted(layout.extra_rounds, 'more round')}" * bool(layout.extra_rounds)
    return f"{layout.map} map, {tiles}, {cities}{extra}"


def _defences(site: Site) -> Iterator[str]:
    facts = {
        "fortified": site.fortified,
        "unfortified": not site.fortified,
        "under night rules": site.night_rules,
        "barred to units": site.units_barred,
        f"on {site.terrain}": site.terrain,
    }
    yield listing(fact for fact, holds in facts.items() if holds)
    if site.reputation:
        yield f"Attacking it gives reputation {site.reputation:+}"
    garrisons = [" + ".join(tallied(piles)) for piles in site.garrisons]
    if garrisons:
        yield f"Defenders{', by level' * (len(garrisons) > 1)}: {' | '.join(garrisons)}"
    bonus = site.bonus
    gains = {
        f"armor +{bonus.armor}": bonus.armor,
        f"+{bonus.fire_or_ice_attack} to fire or ice attacks": bonus.fire_or_ice_attack,
        f"+{bonus.coldfire_attack} to coldfire attacks": bonus.coldfire_attack,
        f"{bonus.physical_attackers_gain} on physical attacks": bonus.physical_attackers_gain,
    }
    if any(gains.values()):
        yield f"They gain {listing(gain for gain, holds in gains.items() if holds)}"
