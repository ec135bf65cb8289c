"""The shorthand of the content tables.

An effect is options separated by `|`. An option is clauses separated by `;`. A clause is either
points, as in `ranged fire attack 3`, or a verb of `verbs.VERBS` followed by its words.
"""

from typing import NamedTuple

BASIC_COLOURS = ("red", "blue", "green", "white")
FACES = (*BASIC_COLOURS, "gold", "black")
POINT_KINDS = ("attack", "block", "move", "influence", "weaken")
WORTH_PLAYING_ALONE = ("lasting", "one", "all")


class Points(NamedTuple):
    kind: str
    amount: int
    element: str = "physical"
    reach: str = "melee"
    trait: str = ""
    """`antiswift`, or what is counted and added to the amount, such as `+icons`."""
    on_card: bool = False
    bonus: int = 0
    """What other cards' lasting effects add."""

    @property
    def sort(self):
        """The kind, with attacks told apart by their reach."""
        return self.reach if self.kind == "attack" else self.kind


def parse_clause(text):
    words = text.split()
    kind = next((word for word in words if word in POINT_KINDS), None)
    if kind is None or words[0] == "during":
        return tuple(int(word) if word.isdigit() else word for word in words)
    at = words.index(kind)
    element = next((w for w in words[:at] if w in ("fire", "ice", "coldfire")), "physical")
    reach = next((w for w in words[:at] if w in ("ranged", "siege")), "melee")
    return ("points", Points(kind, int(words[at + 1]), element, reach, "".join(words[at + 2 :])))


def parse(text):
    """The options of an effect. One with points and a further effect also comes without points."""
    options = [
        tuple(parse_clause(clause) for clause in option.split(";"))
        for option in text.split("|")
        if option.strip()
    ]
    alone = [
        tuple(clause for clause in option if clause[0] != "points")
        for option in options
        if any(clause[0] in WORTH_PLAYING_ALONE for clause in option)
    ]
    return tuple(dict.fromkeys(options + alone))


def any_points(amount, cost=""):
    """The text of a choice among the four plain kinds of points."""
    return "|".join(f"{cost}{kind} {amount}" for kind in ("move", "influence", "attack", "block"))
