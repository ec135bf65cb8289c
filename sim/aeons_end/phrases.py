"""Effects in plain English, as instructions to whoever does them."""

from collections.abc import Callable, Iterable
from typing import Any

from sim.aeons_end import effects as fx
from sim.core.assembling import word_for
from sim.core.names import slug

_WHO = {
    "you": "you",
    "any": "any player",
    "ally": "an ally",
    "another": "a different player",
    "that": "that player",
    "each": "each player",
    "each-ally": "each ally",
    "active": "the active player",
    "owner": "this card's owner",
    "next": "the player whose turn-order card it is",
    "lowest-life": "the player with the least life",
    "most-life": "the player with the most life",
    "most-charges": "the player with the most charges",
    "most-open-breaches": "the player with the most open breaches",
    "most-prepped-spells": "the player with the most prepped spells",
    "team": "the players together",
}
_WHICH = {
    "any": "any side minion",
    "strongest": "the side minion with the most life",
    "weakest": "the side minion with the least life",
    "each": "each side minion",
    "kin": "each minion of its kind",
    "new": "each minion that this card brought in",
}
_QUANTITIES = {
    "gravehold-life": "Gravehold's life",
    "nemesis-life": "the nemesis's life",
    "nemesis-tier": "the nemesis tier",
    "nemesis-deck": "cards in the nemesis deck",
    "turn-cards": "discarded turn-order cards",
    "nemesis-turn-cards": "discarded nemesis turn-order cards",
    "shared-turn-cards": "discarded wild and paired turn-order cards",
    "own-turn-cards": "own discarded turn-order cards",
    "curses": "cards in the curse deck",
    "most-prepped-spells": "the most spells that one player has prepped",
    "prepped-spells": "own prepped spells",
    "dearest-spell": "cost of a prepped spell",
    "adjacent-spells": "spells in adjacent breaches",
    "copies-prepped": "own other prepped copies",
    "team-copies-prepped": "other copies that anyone has prepped",
    "earlier-copies": "earlier copies this turn",
    "own-pile": "cards in its pile",
    "minion-life": "the minion's life",
    "arrival": "how many of its kind it made",
    "moved": "the number just moved",
    "last-cost": "that card's cost",
    "milled-tier": "that card's tier",
}
_FACTS = {
    "player-next": ("it is a player's card", "it is the nemesis's card"),
    "exhausted": ("exhausted", "not exhausted"),
    "own-turn": ("on your own turn", "outside your own turn"),
    "kills": ("that killed a minion of the nemesis deck", "that killed no such minion"),
    "milled-attack": ("it was an attack", "it was not an attack"),
}
_FROM = {
    "hand": "from hand",
    "discard": "from the discard pile",
    "hand-or-discard": "from hand or discard pile",
    "top-discard": "from the top of the discard pile",
    "deck-top": "from the top of the deck",
    "played": "from the play area",
}
_TO = {
    "hand": "into hand",
    "your-hand": "into your hand",
    "ally-hand": "into an ally's hand",
    "discard": "onto the discard pile",
    "ally-discard": "onto an ally's discard pile",
    "deck-top": "onto the deck",
    "deck-bottom": "to the bottom of its deck",
}
_TARGETS = {"any": "", "minion": " to a minion", "another": " to another target"}
_SIMPLE = {
    "pay-aether": "pay {n} aether",
    "charge": "gain {n} charge{s}",
    "lose-charges": "lose {n} charge{s}",
    "heal": "gain {n} life",
    "hurt": "take {n} damage",
    "heal-gravehold": "Gravehold gains {n} life",
    "hurt-gravehold": "Gravehold takes {n} damage",
    "trophy": "gain {n} trophy token{s}",
    "protect": "players and Gravehold take no damage this turn",
    "discount": "the next focus or opening this turn costs {n} less",
    "double-prep": "open breaches hold two spells this turn",
    "draw": "draw {n} card{s}",
    "destroy-this": "destroy this card",
    "move-this": "put this card {to}",
    "play-gem": "play a gem from hand{times}, then destroy it",
    "shuffle-deck": "shuffle deck and discard pile together",
    "curse": "take {n} curse{s} {to}",
    "keep-curses": "leave only {n} card{s} in the curse deck",
    "peek": "show the next turn-order card",
    "bury-turn-card": "put the next turn-order card at the bottom",
    "skip-turn-card": "discard the next turn-order card",
    "reset-turn-order": "shuffle back all discarded turn-order cards but one player's",
    "order-turn-deck": "put the turn-order deck in any order",
    "unleash": "unleash{times}",
    "run": "{routine}{times}",
    "add-tokens": "add {n} to {counter}",
    "remove-tokens": "remove {n} from {counter}",
    "set-tokens": "set {counter} to {n}",
    "heal-nemesis": "the nemesis gains {n} life",
    "hurt-minion": "the minion takes {n} damage",
    "heal-minion": "the minion gains {n} life",
    "set-minion-life": "the minion's life becomes {n}",
    "revive": "bring the latest {n} discarded {type}{s} back into play",
    "repeat-attack": "resolve the latest discarded attack again",
    "mill": "discard {n} card{s} from the nemesis deck unresolved",
    "order-nemesis-deck": "put the top {n} nemesis card{s} in any order",
    "recycle": "this card goes to the bottom of the nemesis deck",
    "extra-draw": "the nemesis draws {n} more card{s} this turn",
    "cancel-card": "discard that attack or power unresolved",
    "lose": "the players lose",
    "side-attack": "resolve a random card of the side deck",
    "summon": "bring {n} card{s} of the side deck into play",
    "mill-side": "discard {n} card{s} from the side deck",
    "reshuffle-side": "shuffle {n} discarded side card{s} back",
    "dismiss": "the minion goes {to}",
    "join-side": "the minion joins the most numerous kind of side minion",
}


def plain(name: str) -> str:
    return slug(name).replace("-", " ")


def quantity(name: str) -> str:
    return _QUANTITIES.get(slug(name), plain(name))


def condition(count: str, at_least: int | None, at_most: int | None) -> str:
    if slug(count) in _FACTS and (at_least, at_most) in ((1, None), (None, 0)):
        return _FACTS[slug(count)][at_most == 0]
    if at_least is None:
        return f"{quantity(count)} = {at_most}" + " or less" * bool(at_most)
    if at_most is None:
        return f"{quantity(count)} = {at_least} or more"
    return f"{quantity(count)} = {at_least}" + f" to {at_most}" * (at_most != at_least)


def _amount(effect: fx.Counted) -> str:
    if getattr(effect, "all", False):
        return "all"
    if not effect.per:
        return str(effect.base)
    part = " + ".join(map(quantity, effect.quantities))
    if len(effect.quantities) > 1 and (abs(effect.bonus), effect.divide) != (1, 1):
        part = f"({part})"
    part = part if abs(effect.bonus) == 1 else f"{abs(effect.bonus)} x {part}"
    part = part if effect.divide == 1 else f"{part} / {effect.divide}, rounded up"
    sign = "-" if effect.bonus < 0 else "+"
    return f"({effect.base} {sign} {part})" if effect.base or sign == "-" else f"({part})"


class Phrasing:
    """Words effects. `card_name` gives a player card's name for its id."""

    def __init__(self, card_name: Callable[[str], str]) -> None:
        self._card_name = card_name

    def steps(self, effects: Iterable[fx.Effect]) -> str:
        return "; ".join(map(self._step, effects)) or "nothing"

    def _group(self, effects: fx.Effects) -> str:
        """Brackets show where a list of several steps ends."""
        text = self.steps(effects)
        return f"[{text}]" if len(effects) > 1 or ", otherwise " in text else text

    def _step(self, effect: Any) -> str:
        text = self._control(effect) or self._action(effect)
        if getattr(effect, "optional", False) and not isinstance(effect, fx.Moving | fx.Cast):
            text = f"may {text}"
        who = getattr(effect, "who", "you")
        return text if who == "you" or isinstance(effect, fx.Player) else f"{_WHO[who]}: {text}"

    def _control(self, effect: fx.Effect) -> str:
        otherwise = getattr(effect, "otherwise", ())
        rest = f", otherwise {self._group(otherwise)}" if otherwise else ""
        then = self._group(getattr(effect, "then", ()))
        match effect:
            case fx.Choose():
                return f"either {', or '.join(map(self._group, effect.options))}"
            case fx.May(pay=()):
                return f"optionally, {then}{rest}"
            case fx.May():
                return f"may {self._group(effect.pay)}, and if so {then}{rest}"
            case fx.If() | fx.While():
                test = condition(effect.count, effect.at_least, effect.at_most)
                return f"{word_for(effect)} {test}, {then}{rest}"
            case fx.Table():
                rows = (f"from {row.at_least}, {self._group(row.then)}" for row in effect.rows)
                return f"by {quantity(effect.count)}: {' | '.join(rows)}"
            case fx.Repeat():
                return f"{_amount(effect)} times: {then}"
            case fx.Player(then=(fx.Damage() as damage,)) if damage.per:
                return f"{then}, counting for {self._player(effect)}"
            case fx.Player():
                return f"{self._player(effect)}: {then}"
            case fx.Minion():
                return f"for {_WHICH[effect.which]}: {then}"
        return ""

    def _player(self, effect: fx.Player) -> str:
        if not effect.count:
            return _WHO[effect.who]
        named = f" ({self._card_name(effect.card)})" if effect.card else ""
        floor = condition(effect.count, effect.at_least, None)
        if effect.who != "most":
            return f"{_WHO[effect.who]} with {floor}{named}"
        most = f"the player who leads in {quantity(effect.count)}{named}"
        return f"{most}, if {floor}" if effect.at_least else most

    def _action(self, effect: Any) -> str:
        n = _amount(effect) if isinstance(effect, fx.Counted) else "1"
        match effect:
            case fx.Aether():
                only = f", for {plain(effect.only)}" if effect.only else ""
                return f"gain {n} aether{only}"
            case fx.Damage():
                target = _TARGETS.get(effect.target, " to another minion")
                return f"deal {n} damage{target}{', split freely' * effect.split}"
            case fx.Focus(breach="any"):
                return "focus a breach"
            case fx.Focus():
                cheapest = effect.breach == "cheapest"
                return "focus the cheapest breach" if cheapest else f"focus breach {effect.breach}"
            case fx.DestroyBreach():
                return "destroy a breach" + " that the spell was in" * effect.that
            case fx.UpgradeBreach():
                which = " or ".join(effect.breaches)
                return f"swap open breach {which} for one that adds {effect.extra} damage"
            case fx.Prep():
                spell = (
                    f"a spell {_FROM[effect.source]}" if effect.source in _FROM else "that spell"
                )
                return f"prep {spell} in an open{' or closed' * effect.closed} breach"
            case fx.Cast():
                return _cast(effect, n)
            case fx.Moving():
                return self._moving(effect, n)
            case fx.Gain():
                return self._gain(effect, n)
            case fx.NextGain():
                must = "may" if effect.to == "deck-top" else "must"
                return f"the next card gained this turn {must} go {_TO[effect.to]}"
            case fx.Devour():
                article = "" if effect.pile in ("any", "each") else "the "
                return f"devour {n} from {article}{effect.pile} {effect.type or 'supply'} pile"
            case fx.ReturnTurnCard():
                whose = "player (not wild)" if effect.whose == "not-wild" else effect.whose
                return f"shuffle back {'every' if effect.all else 'a'} discarded {whose} turn card"
            case fx.Activate():
                what = "resolve the minion's " + ("entry effect" if effect.entry else "effect")
                return what + ", without the damage to itself" * effect.spare
        unnamed = "its first counter" + " that is not full" * isinstance(effect, fx.AddTokens)
        return _SIMPLE[word_for(effect)].format(
            n=n,
            s="s" * (n != "1"),
            times={"1": "", "2": " twice"}.get(n, f" {n} times"),
            to=_TO.get(getattr(effect, "to", "")),
            type=getattr(effect, "type", ""),
            routine=plain(getattr(effect, "routine", "")),
            counter=plain(getattr(effect, "counter", None) or unnamed),
        )

    def _moving(self, effect: fx.Moving, n: str) -> str:
        prepped = effect.source == "prepped"
        kind = effect.type or ("spell" if prepped else "card")
        noun = (self._card_name(effect.card) if effect.card else kind) + "s" * (n != "1")
        words = [
            word_for(effect),
            "up to" * effect.optional,
            n,
            {True: "aligned", False: "misaligned", None: ""}[effect.aligned],
            f"prepped {noun}" if prepped else f"{noun} {_FROM[effect.source]}",
            f"(among {effect.among})" * (effect.among > 1),
            f"costing at least {effect.min_cost}" * bool(effect.min_cost),
            f"costing at most {effect.max_cost}" * (effect.max_cost < 99),
            _TO[effect.to] if isinstance(effect, fx.Move) else "",
        ]
        return " ".join(filter(None, words)) + ", dearest first" * effect.dearest

    def _gain(self, effect: fx.Gain, n: str) -> str:
        pile = {"any": "", "cheapest": " from the cheapest pile", "own": " from this card's pile"}
        text = f"gain a supply {effect.type or 'card'}{pile[effect.pile]}"
        text += f" costing at most {n}" * (n != "99")
        text += f" {_TO[effect.to]}" * (effect.to != "discard")
        return f"{text}, then {self._group(effect.then)}" if effect.then else text


def _cast(effect: fx.Cast, n: str) -> str:
    text = f"cast {'up to ' * effect.optional}{n} prepped spell{'s' * (n != '1')}"
    text += " of any player" if effect.whose == "any" else " of your own"
    text += " from this turn" * effect.fresh + " twice" * effect.twice
    text += f" with {effect.extra} more damage" * bool(effect.extra)
    if effect.to == "prepped":
        return f"{text}, which stays prepped"
    return text if effect.to == "discard" else f"{text}, which then goes {_TO[effect.to]}"
