"""The set-up flags of a balance study: of single fights, or with `--scenario` of whole games."""

from sim.core.english import listing
from sim.core.errors import InputError
from sim.core.labs import Choice, Choices, flag_of

_OF_SCENARIOS = (
    Choice("scenario", "names", "Study whole games of these scenarios, in place of single fights."),
    Choice("bot", "name", "random, novice, steady (the default) or expert."),
    Choice("against_bot", "name", "The opponents' bot. Default: the same."),
    Choice("pvp", "nothing", "In a scenario, rivals may attack each other."),
    Choice("city_levels", "names", "A scenario's city levels, such as 5,8.", are_numbers=True),
    Choice("gifts", "names", "Cards, units and skills that the hero starts a scenario with."),
    Choice("tactic", "name", "In a scenario, the hero takes it at the first chance."),
)
_OF_BOTH = (
    Choice("hero", "name", "Who fights or plays. Default: the common cards, or a random hero."),
    Choice(
        "players", "number", "Sets a fight's Source, or a scenario's seats. Default: the fewest."
    ),
)
_OF_FIGHTS = (
    Choice("enemy", "names", "One fight against these tokens or piles. Default: each pile."),
    Choice("one_by_one", "nothing", "Meet each of --enemy in a fight of its own."),
    Choice("site", "name", "keep, mage-tower, dungeon, tomb, monastery, red-city..."),
    Choice("city_level", "number", "Draw the city's garrison at this level."),
    Choice("night", "nothing", "It is night."),
    Choice("expansion", "name", "lost-legion adds its tokens to the piles."),
    Choice("seen", "names", "Tokens that are out of the piles."),
    Choice("goal", "name", "win (the default), or safe to put harm first."),
    Choice("hand", "names", "The cards held. Default: a hand dealt from the deck."),
    Choice("holding", "names", "Cards that are in every hand. The rest of it is dealt."),
    Choice("deck", "names", "The whole deck, in place of a starting deck."),
    Choice("level", "number", "Sets armor and hand limit. Default: 1."),
    Choice("crystals", "names", "Such as red*2,blue."),
    Choice("units", "names", "Such as peasants:wounded."),
    Choice("skills", "names", "The skills that can still be used."),
    Choice("source", "names", "The dice showing, or none. Default: a fresh roll."),
    Choice("die_used", "nothing", "The turn's Source die is gone."),
    Choice("mana", "names", "Mana tokens held."),
    Choice("reserve", "name", "Movement to pay first, as move=3. A hand that cannot has lost."),
    Choice("draw_pile", "names", "What a draw in the fight draws from, beside --hand."),
    Choice("offer", "names", "Advanced actions, spells and units on offer."),
    Choice("terrain", "name", "Where the hero stands, for effects that count it."),
    Choice("last_in_fame", "nothing", "The hero has the least fame."),
)
CHOICES = (*_OF_SCENARIOS, *_OF_BOTH, *_OF_FIGHTS)


def check_for_fights(choices: Choices) -> None:
    if "scenario" in choices:
        raise InputError("Single fights cannot be compared with games. Give both a --scenario.")
    if flags := _given(choices, _OF_SCENARIOS):
        raise InputError(f"A single fight takes no {flags}. For whole games, add --scenario NAME.")


def check_for_scenarios(choices: Choices) -> None:
    if flags := _given(choices, _OF_FIGHTS):
        meant = " A scenario's cities take --city-levels." * ("city_level" in choices)
        if choices.keys() & {"holding", "units", "skills"}:
            meant += " To start a hero with something, use --gifts."
        raise InputError(
            f"A whole game takes no {flags}. To study single fights, leave out --scenario.{meant}"
        )


def _given(choices: Choices, among: tuple[Choice, ...]) -> str:
    return listing((flag_of(each.name) for each in among if each.name in choices), "or")
