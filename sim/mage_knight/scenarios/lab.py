"""Whole scenarios as the balance studies see them. An entry is put on trial as a gift."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sim.core.bots import DEFAULT_BOT, neighbours_of
from sim.core.english import listing
from sim.core.errors import InputError
from sim.core.labs import MARGIN, WIN_RATE, Arena, Choices, Kind, Metric, Subject
from sim.core.names import split_list
from sim.mage_knight.choices import check_for_scenarios
from sim.mage_knight.content import Content
from sim.mage_knight.lab import subjects_of
from sim.mage_knight.scenarios import components
from sim.mage_knight.scenarios.game import Scenarios
from sim.mage_knight.scenarios.pacing import work_of_a_game
from sim.mage_knight.scenarios.setting import setup_in_words
from sim.mage_knight.scenarios.setups import Setup, check_setup, read_setup

_FAME = Metric("fame", "fame", most=50, is_rate=False, decimals=1, is_reward=True)
METRICS = {
    "score": replace(_FAME, column="score", name="score", is_unbounded=True),
    "goal": WIN_RATE,
    "fame": _FAME,
    "margin": MARGIN,
}
_DECKS = ("advanced-action", "spell", "artifact")
_NO_CARD = "the plain starting deck"
KINDS = {
    "card": Kind("card", "cards", _NO_CARD),
    **{deck: Kind("card", f"{deck.replace('-', ' ')}s", _NO_CARD) for deck in _DECKS},
    "unit": Kind("unit", "units", "no unit to start with"),
    "skill": Kind("skill", "skills", "no skill to start with"),
}
_HOW_IT_IS_GIVEN = {
    "card": "A card on trial is added to the hero's starting deck, for free",
    "unit": "A unit on trial is the hero's from the first turn, for free",
    "skill": "A skill on trial is the hero's from the first turn, beside those that are learnt",
}


class ScenarioLab:
    title = "Mage Knight"
    opponent = ("scenario", "scenarios")
    metrics: Mapping[str, Metric] = METRICS
    kinds: Mapping[str, Kind] = KINDS
    game = Scenarios()

    def __init__(self, choices: Choices) -> None:
        self._choices = choices

    def arenas(self, content: Content, choices: Choices) -> list[Arena]:
        return [
            Arena(
                setup.scenario,
                content.scenarios[setup.scenario].name,
                setup,
                work=work_of_a_game(content, setup),
            )
            for setup in _setups(content, choices)
        ]

    def setting(self, content: Content, arenas: Sequence[Arena]) -> list[str]:
        setup: Setup = arenas[0].setup
        lines = [setup_in_words(content, setup)] * (len(arenas) == 1)
        hero, *others = [content.heroes[id_].name for id_ in setup.heroes] or ["a random hero"]
        if all(arena.setup.players == 1 for arena in arenas):
            lines.append(f"The {setup.bot} bot plays {hero}.")
        else:
            company = f", with {listing(others)} at the table" * bool(others)
            rest = f"The {setup.against_bot or setup.bot} bot plays the others."
            lines.append(
                f"The figures are those of {hero} with the {setup.bot} bot{company}. {rest}"
            )
        lines += ["Heroes may attack each other."] * setup.pvp
        if setup.gifts:
            gifts = (_entry_name(content, id_) for id_ in setup.gifts)
            lines.append(f"The hero starts with {listing(gifts)}.")
        if setup.tactic:
            lines.append(
                f"The hero takes {content.tactics[setup.tactic].name} at the first chance."
            )
        return lines

    def caveats(
        self, content: Content, arenas: Sequence[Arena], subjects: Sequence[Subject]
    ) -> list[str]:
        how = _HOW_IT_IS_GIVEN[KINDS[subjects[0].kind].entries]
        return [f"{how}. In the baseline it is no gift, and can be gained as in any game."]

    def other_levels(self, content: Content, arena: Arena) -> list[Arena]:
        return []

    def other_bots(self, choices: Choices) -> list[str]:
        return neighbours_of(choices.get("bot", DEFAULT_BOT))

    def subjects(self, content: Content, kind: str) -> list[Subject]:
        """The usual ones are those that a hero could gain in all of the scenarios."""
        usual = set.intersection(
            *(_on_offer(content, setup, kind) for setup in _setups(content, self._choices))
        )
        return [
            replace(each, kind=kind, is_usual=each.id in usual)
            for each in subjects_of(content, KINDS[kind].entries)
            if kind not in _DECKS or content.cards[each.id].type == kind
        ]

    def widen(self, content: Content, choices: Choices, kind: str) -> Choices:
        return choices

    def involve(
        self, content: Content, choices: Choices, changed: Sequence[tuple[str, str]]
    ) -> Choices:
        """Enemies, tiles and sites come up as they do in any game."""

        def ids(*kinds: str) -> list[str]:
            return list(dict.fromkeys(id_ for kind, id_ in changed if kind in kinds))

        involved = dict(choices)
        owners = [*ids("hero"), *filter(None, (content.cards[id_].hero for id_ in ids("card")))]
        if owners and not split_list(choices.get("hero") or ()):
            involved["hero"] = owners[0]
        if ids("tactic") and "tactic" not in choices:
            involved["tactic"] = ids("tactic")[0]
        setup = _setups(content, involved)[0]
        had = {*setup.gifts, *content.starting_deck(next(iter(setup.heroes), None))}
        starters = {id_ for id_ in ids("card") if content.cards[id_].starting_copies}
        if missing := [id_ for id_ in ids("card", "unit", "skill") if id_ not in had | starters]:
            involved["gifts"] = [*setup.gifts, *missing]
        return involved

    def arrange(
        self, content: Content, setup: Setup, present: Sequence[Subject], absent: Sequence[Subject]
    ) -> Setup:
        on_trial = {subject.id for subject in (*present, *absent)}
        kept = [gift for gift in setup.gifts if gift not in on_trial]
        arranged = replace(setup, gifts=tuple(sorted([*kept, *(each.id for each in present)])))
        check_setup(content, arranged)
        return arranged

    def used(self, subject: Subject) -> None:
        """A game's row does not say what was played."""

    def company(self, kind: str) -> Sequence[str]:
        return ()


def _setups(content: Content, choices: Choices) -> list[Setup]:
    check_for_scenarios(choices)
    if not (names := split_list(choices["scenario"])):
        raise InputError("Name a scenario. For the names: sim list mage-knight scenario")
    find_gift = content.index("card", "unit", "skill").find
    gifts = tuple(sorted(map(find_gift, split_list(choices.get("gifts", ())))))
    tactic = content.index("tactic").find(choices["tactic"]) if "tactic" in choices else None
    as_given = ("players", "bot", "against_bot", "pvp", "city_levels")
    given = {name: choices[name] for name in as_given if name in choices}
    setups = (read_setup(content, name, heroes=choices.get("hero", ()), **given) for name in names)
    gifted = [replace(setup, gifts=gifts, tactic=tactic) for setup in dict.fromkeys(setups)]
    for setup in gifted:
        check_setup(content, setup)
    return gifted


def _on_offer(content: Content, setup: Setup, kind: str) -> set[str]:
    scenario, players = content.scenarios[setup.scenario], setup.players
    if kind == "unit":
        return {
            id_ for id_, unit in content.units.items() if scenario.elite_units or not unit.elite
        }
    if kind == "skill":
        heroes = setup.heroes[:1] or components.hero_pool(content, ())
        return {id_ for h in heroes for id_ in components.skills_of(content, scenario, players, h)}
    return {id_ for deck in _DECKS for id_ in components.cards_of(content, scenario, players, deck)}


def _entry_name(content: Content, id_: str) -> str:
    return (content.cards.get(id_) or content.units.get(id_) or content.skills[id_]).name
