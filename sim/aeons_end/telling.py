"""A logged game as text that a player can check against the rulebook."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from sim.aeons_end.assembling import NUMERALS
from sim.aeons_end.kernel.terms import NONE, TOKEN_SUBJECT, WILD_TURN, Ending, Event, Purse, Zone
from sim.aeons_end.kits import PackedKit
from sim.core.names import slug
from sim.core.records import Records

_ABOUT_CARDS = {
    Event.PLAY: "{who} plays {cards}",
    Event.BUY: "{who} buys {cards}",
    Event.GAIN: "{who} gains {cards} {zone}",
    Event.PREP: "{who} preps {cards} in breach {breach}",
    Event.CAST: "{who} casts {cards} from {spot}",
    Event.USE: "{who} uses {cards}, prepped in {spot}",
    Event.DRAW: "{who} draws {cards}",
    Event.DISCARD: "Onto {who}'s discard pile: {cards}",
    Event.DESTROY: "{who} destroys {cards}",
    Event.TO_HAND: "{who} takes {cards} into hand",
    Event.TO_DECK: "Onto {who}'s deck: {cards}",
    Event.CURSE: "{who} is given {cards} {zone}",
    Event.DEVOUR: "{nemesis} devours {amount} {cards} ({after} left)",
}
_ABOUT_THREATS = {
    Event.DAMAGE: "{who} deals {amount} to {threat} ({left})",
    Event.NEMESIS_DRAW: "{nemesis} draws {threat} ({kind})",
    Event.ENTER: "{threat} enters play with {after} {unit}",
    Event.RESOLVE: "{threat} acts",
    Event.COUNTDOWN: "{threat} loses a token ({after} left)",
    Event.MINION_LIFE: "{threat}: {amount:+} life ({after})",
    Event.LEAVE: "{threat} is discarded",
    Event.RECYCLE: "{threat} goes to the bottom of its deck",
    Event.BUY_OFF: "{who} pays to discard {threat}",
    Event.MILL: "{threat} is taken off its deck unresolved",
}
_OTHERS = {
    Event.AETHER: "+{amount} aether{purse} ({after})",
    Event.PAY: "-{amount} aether ({after})",
    Event.CHARGES: "{who}'s charges: {amount:+} ({after})",
    Event.FOCUS: "{who} focuses breach {breach} (step {after})",
    Event.OPEN: "{who} opens breach {breach}",
    Event.ABILITY: "{who} uses {ability}",
    Event.SHUFFLE: "{who} shuffles deck and discard pile together",
    Event.HURT: "{who} loses {amount} life ({after})",
    Event.HEAL: "{who} gains {amount} life ({after})",
    Event.HURT_GRAVEHOLD: "Gravehold loses {amount} life ({after})",
    Event.HEAL_GRAVEHOLD: "Gravehold gains {amount} life ({after})",
    Event.HEAL_NEMESIS: "{nemesis} gains {amount} life ({after})",
    Event.EXHAUSTED: "{who} is exhausted",
    Event.DESTROY_BREACH: "{who} destroys breach {breach}",
    Event.UPGRADE_BREACH: "{who}'s breach {breach} now adds {after} damage",
    Event.UNLEASH: "Unleash",
    Event.TOKENS: "{counter}: {amount:+} ({after})",
    Event.PEEK: "The next turn-order card is {turn_card}",
    Event.BURY_TURN_CARD: "The turn-order card {turn_card} goes to the bottom",
    Event.SKIP_TURN_CARD: "The turn-order card {turn_card} is discarded",
    Event.RETURN_TURN_CARD: "The turn-order card {turn_card} is shuffled back",
    Event.ORDER_TURN_CARD: "Next in the turn order goes {turn_card}",
}
_LINES = _ABOUT_CARDS | _ABOUT_THREATS | _OTHERS
CARD_EVENTS = tuple(_ABOUT_CARDS)
THREAT_EVENTS = tuple(_ABOUT_THREATS)

_LISTED = (Event.DRAW, Event.DISCARD)
_ZONES = {Zone.HAND: "into hand", Zone.DECK_TOP: "onto the deck", Zone.DISCARD: "as a discard"}
_ENDINGS = {
    Ending.NEMESIS_SLAIN: "The players win: the nemesis is slain.",
    Ending.OUTLASTED: "The players win: the nemesis has no cards left.",
    Ending.GRAVEHOLD_FELL: "The players lose: Gravehold has fallen.",
    Ending.ALL_EXHAUSTED: "The players lose: all are exhausted.",
    Ending.NEMESIS_GOAL: "The players lose: the nemesis has reached its goal.",
    Ending.UNFINISHED: "Unfinished: the game hit the limit on turns or effects.",
}


def tell(kit: PackedKit, outcome: Any, notes: Records, turns: Records) -> str:
    """The set-up, each turn with how it left things, and the ending."""
    teller = Teller(kit, outcome["mages"])
    content, setup = kit.content, kit.setup
    piles = (content.cards[kit.cards[pile]] for pile in outcome["piles"])
    blanks = setup.replaced_of("nemesis_card")
    lines = [
        f"Game {outcome['index']}: {', '.join(teller.mages)} against {kit.nemesis.name}, "
        f"{content.levels[setup.level].name.lower()} level, played by the {setup.bot} bot",
        f"Market: {', '.join(f'{card.name} ({card.cost})' for card in piles)}",
        *(f"{content.nemesis_cards[id_].name} is a blank." for id_ in blanks),
        *teller.lines(notes[notes["turn"] == 0]),
    ]
    for turn in turns:
        happened = notes[notes["turn"] == turn["turn"]]
        lines += ["", teller.heading(turn), *teller.lines(happened), teller.standing(turn)]
    return "\n".join([*lines, "", _ENDINGS[outcome["ending"]]]) + "\n"


class Teller:
    """Puts the notes of one game into words. Numbers in brackets are what results."""

    def __init__(self, kit: PackedKit, mages: Records) -> None:
        self._kit = kit
        self._seated = [kit.content.mages[kit.mages[mage]] for mage in mages[: kit.setup.players]]
        self.mages = [mage.name for mage in self._seated]

    def heading(self, turn: Any) -> str:
        if turn["seat"] == NONE:
            return f"Turn {turn['turn']}: {self._kit.nemesis.name}"
        hand = self._cards(turn["hand"][: turn["n_hand"]]) or "nothing"
        return f"Turn {turn['turn']}: {self.mages[turn['seat']]}, holding {hand}"

    def standing(self, turn: Any) -> str:
        lives = [f"{name} {life}" for name, life in zip(self.mages, turn["lives"], strict=False)]
        nemesis = f"{self._kit.nemesis.name} {turn['nemesis_life']}"
        return f"  Life: Gravehold {turn['gravehold_life']}, {', '.join(lives)}, {nemesis}"

    def lines(self, notes: Records) -> Iterator[str]:
        """One line for each note, but draws and discards in a row share one, as do payments."""
        lines: list[str] = []
        paid = ""
        for (event, _), group in groupby(notes, lambda note: (note["event"], note["seat"])):
            run = list(group)
            for part in [run] if event in _LISTED else [[note] for note in run]:
                if event not in _LINES:
                    continue
                text = _LINES[event].format_map(self._fields(part))
                if event == Event.AETHER and lines:
                    lines[-1] += f": {text}" if ": " not in lines[-1] else f", {text}"
                elif event == Event.PAY:
                    lines += [paid] if paid else []
                    paid = text
                elif paid and event in (Event.BUY, Event.CHARGES, Event.FOCUS, Event.OPEN):
                    lines, paid = [*lines, f"{text}: {paid}"], ""
                else:
                    lines, paid = [*lines, *filter(None, [paid]), text], ""
        return (f"  {line}" for line in [*lines, paid] if line)

    def _cards(self, numbers: Any) -> str:
        return ", ".join(self._kit.content.cards[self._kit.cards[card]].name for card in numbers)

    def _fields(self, notes: list[Any]) -> dict[str, object]:
        kit, note = self._kit, notes[0]
        event, seat, subject = Event(note["event"]), note["seat"], int(note["subject"])
        amount, after = int(note["amount"]), int(note["after"])
        fields: dict[str, object] = {"amount": amount, "after": after, "nemesis": kit.nemesis.name}
        fields |= {"breach": NUMERALS[amount & 3], "zone": _ZONES.get(amount)}  # type: ignore[call-overload]
        if seat != NONE:
            fields |= {"who": self.mages[seat], "ability": self._seated[seat].ability_name}
        if event in (Event.CAST, Event.USE):
            owner = "" if amount >> 3 == seat else f"{self.mages[amount >> 3]}'s "
            fields["spot"] = f"{owner}breach {fields['breach']}"
        if event in _ABOUT_CARDS:
            fields["cards"] = self._cards(note["subject"] for note in notes)
        elif event in _ABOUT_THREATS:
            fields |= self._threat(subject, after)
        elif event == Event.AETHER:
            purse = Purse(subject).name.lower().replace("_", " ")
            fields["purse"] = "" if subject == Purse.ANYTHING else f" for {purse}"
        elif event == Event.TOKENS:
            fields["counter"] = self._counter(subject).capitalize()
        elif "{turn_card}" in _LINES[event]:
            pairs = ["wild", "1/2", "3/4", kit.nemesis.name]
            fields["turn_card"] = (
                pairs[subject - WILD_TURN] if subject >= WILD_TURN else self.mages[subject]
            )
        return fields

    def _counter(self, number: int) -> str:
        return slug(list(self._kit.nemesis.counters)[number]).replace("-", " ")

    def _threat(self, subject: int, after: int) -> dict[str, object]:
        kit = self._kit
        if subject == TOKEN_SUBJECT:
            tokens = self._counter(kit.records[0]["nemesis"]["token_counter"])
            return {"threat": f"the {tokens}", "left": f"{after} killed"}
        if subject == NONE:
            return {"threat": kit.nemesis.name, "left": after}
        card = kit.content.nemesis_cards[kit.threats[subject]]
        unit = "life" if card.type == "minion" else "token" + "s" * (after != 1)
        return {
            "threat": card.name,
            "left": after,
            "kind": f"tier {card.tier} {card.type}",
            "unit": unit,
        }
