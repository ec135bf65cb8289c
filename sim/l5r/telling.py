"""A logged game as text that a player can check against the rules."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from sim.core.english import counted
from sim.core.packing import word_of
from sim.core.records import Records
from sim.l5r.content import ELEMENTS
from sim.l5r.kernel.terms import NONE, Ending, Event, Exit, Phase, Zone
from sim.l5r.kits import PackedKit

_ABOUT_RINGS = {
    Event.DECLARE: "{who} declares a {type_after} {ring} conflict at {cards}",
    Event.RING_EFFECT: "{who} resolves the {ring} ring",
    Event.CLAIM: "{who} claims the {ring} ring",
    Event.SWITCH_RING: "The {ring} ring is now contested",
    Event.RETURN_RING: "{who} gives back the {ring} ring",
    Event.FORBID_RING: "{who} cannot declare {ring} in this phase",
    Event.RING_FATE: "{after} fate goes on the {ring} ring",
}
_ABOUT_TYPES = {
    Event.DUEL: "{cards} challenges {other} to a {type} duel",
    Event.SWITCH_TYPE: "The conflict is now {type}",
    Event.FAVOR: "{who} takes the Imperial Favor, set to {type}",
}
_OTHERS = {
    Event.MULLIGAN: "{who} sets aside {cards}",
    Event.FLIP: "{who} turns up {cards}",
    Event.DRAW: "{who} draws {cards}",
    Event.RESHUFFLE: "{who}'s {side} deck has run out",
    Event.FATE: "{who}: {amount:+} fate ({after})",
    Event.HONOR: "{who}: {amount:+} honor ({after})",
    Event.GIVE_HONOR: "{who} gives {opponent} {amount} honor (keeping {after})",
    Event.PASS: "{who} passes",
    Event.PLAY: "{who} plays {cards}",
    Event.ENTER: "{cards} enters play {entry} for {who}",
    Event.ATTACH: "{cards} goes on {other}",
    Event.DUPLICATE: "{who} discards a duplicate of {cards}",
    Event.USE: "{who} uses {cards}",
    Event.TARGET: "{who} picks {cards}",
    Event.CANCEL: "{cards} is cancelled",
    Event.PREVENT: "{cards} stays in play",
    Event.BID: "{who} bids {amount}",
    Event.CHANGE_BID: "{who}'s bid: {amount:+} ({after})",
    Event.DUEL_RESULT: "The duel: {cards} {amount}, {other} {after}",
    Event.PASS_CONFLICT: "{who} passes a conflict",
    Event.ATTACK: "Attacking: {cards}",
    Event.COVERT: "Kept out by covert: {cards}",
    Event.REVEAL: "{cards} is revealed",
    Event.DEFEND: "Defending: {cards}",
    Event.TOTALS: "Totals: {who} {amount}, {opponent} {after}. {verdict}",
    Event.BREAK: "{cards} breaks",
    Event.GLORY: "Glory: {who} {amount}, {opponent} {after}",
    Event.BOW: "{cards} bows",
    Event.READY: "{cards} readies",
    Event.STATUS: "{cards} is now {status}",
    Event.CARD_FATE: "{cards}: {amount:+} fate ({after})",
    Event.JOIN: "{cards} moves into the conflict",
    Event.GO_HOME: "{cards} goes home{bowed}",
    Event.MODIFY: "{cards} gets {amount:+}/{after:+}",
    Event.CONTROL: "{who} now controls {cards}",
    Event.COPY: "{cards} copies an ability of {other}",
    Event.DISCARD: "{discarded}",
    Event.TO_HAND: "{who} takes {cards} into hand",
    Event.TO_DECK: "{cards} goes {exit} its deck",
    Event.TO_PROVINCE: "{cards} goes into province {place}",
    Event.SHOW: "{who} shows {cards}",
    Event.PEEK: "{who} looks at {cards}",
}
_LINES = _ABOUT_RINGS | _ABOUT_TYPES | _OTHERS
RING_EVENTS = tuple(_ABOUT_RINGS)
TYPE_EVENTS = tuple(_ABOUT_TYPES)
TYPES = ("military", "political")

_LISTED = (Event.MULLIGAN, Event.FLIP, Event.DRAW, Event.ATTACK, Event.DEFEND, Event.DISCARD)
_TURNS = (Event.PLAY, Event.USE, Event.PASS, Event.DUPLICATE)
_FOLLOWING = (Event.FATE, Event.CARD_FATE, Event.ATTACH, Event.ENTER)
_EXITS: dict[int, str] = {Exit.TOP: "on top of", Exit.BOTTOM: "under", Exit.SHUFFLED: "into"}
_ENDINGS = {
    Ending.CONQUEST: "{who} wins by conquest.",
    Ending.HONOR: "{who} wins by honor.",
    Ending.DISHONOR: "{who} wins: {opponent} has no honor left.",
    Ending.UNFINISHED: "Unfinished: the game hit the limit on rounds or effects.",
}


def tell(kit: PackedKit, index: int, notes: Records, rounds: Records) -> str:
    """The set-up, each round with how it left things, and the ending."""
    teller, setup = Teller(kit), kit.setup
    one, other = teller.names
    lines = [
        f"Game {index}: {one} ({setup.bot} bot) against {other} ({setup.against_bot} bot)",
        *teller.lines(notes[notes["round"] == 0]),
    ]
    for note in rounds:
        lines += [
            "",
            f"Round {note['round']}: {teller.names[note['first']]} is first player",
            *teller.lines(notes[notes["round"] == note["round"]]),
            *map(teller.standing, teller.names, note["players"]),
        ]
    return "\n".join([*lines, "", teller.ending(notes[-1])]) + "\n"


class Teller:
    """Puts the notes of one game into words. Numbers in brackets are what results."""

    def __init__(self, kit: PackedKit) -> None:
        self._kit = kit
        names = (kit.setup.deck.name, kit.setup.against.name)
        self.names = (f"{names[0]} 1", f"{names[1]} 2") if names[0] == names[1] else names

    def standing(self, name: str, player: Any) -> str:
        return (
            f"  {name}: {player['honor']} honor, {player['fate']} fate, {player['hand']} in hand, "
            f"{counted(player['characters'], 'character')}, "
            f"{counted(player['broken'], 'province')} broken"
        )

    def ending(self, note: Any) -> str:
        return _ENDINGS[note["amount"]].format_map(self._fields([note]))

    def lines(self, notes: Records) -> Iterator[str]:
        """One line for each note, but cards in a row share one. Effects stand under their cause."""
        depth, in_turn = 1, False
        for (event, *_), group in groupby(notes, lambda n: (n["event"], n["seat"], n["amount"])):
            run = list(group)
            if event == Event.PHASE:
                depth = 2
                yield f"  {word_of(Phase(run[0]['amount'])).capitalize()} phase"
            for part in [run] if event in _LISTED else [[note] for note in run]:
                depth -= event == Event.END_CONFLICT
                if event not in _LINES:
                    continue
                inside = part[0]["source"] != NONE or (in_turn and event in _FOLLOWING)
                in_turn = event in _TURNS or (in_turn and inside)
                yield "  " * (depth + inside) + _LINES[event].format_map(self._fields(part))
                depth += event == Event.DECLARE

    def _name(self, card: int) -> str:
        id_ = self._kit.ids[card] if card != NONE else None
        return self._kit.content.cards[id_].name if id_ else ""

    def _fields(self, notes: Sequence[Any]) -> dict[str, object]:
        note = notes[0]
        seat, amount, after = int(note["seat"]), int(note["amount"]), int(note["after"])
        who, opponent = self.names[seat & 1], self.names[~seat & 1]
        cards = ", ".join(self._name(each["card"]) for each in notes)
        zone = "hand" if amount == Zone.HAND else "a province"
        winner = who if amount >= after else opponent
        return {
            "who": who,
            "opponent": opponent,
            "cards": cards,
            "other": self._name(note["other"]),
            "amount": amount,
            "after": after,
            "ring": ELEMENTS[amount % len(ELEMENTS)],
            "type": TYPES[amount & 1],
            "type_after": TYPES[after & 1],
            "side": "conflict" if amount else "dynasty",
            "entry": "in the conflict" if amount else "at home",
            "status": "ordinary" if not amount else "honored" if amount > 0 else "dishonored",
            "bowed": " bowed" if amount else "",
            "discarded": f"Discarded from play: {cards}"
            if amount == Zone.PLAY
            else f"{who} discards {cards} from {zone}",
            "exit": _EXITS.get(amount),
            "place": amount + 1,
            "verdict": f"{winner} wins" if amount or after else "Nobody wins",
        }
