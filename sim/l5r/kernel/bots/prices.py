"""What honor, cards, characters and conflicts are worth as things stand, in about 1 fate."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.l5r.kernel.bots.brain import MOST_HONOR, Brain
from sim.l5r.kernel.bots.notes import Notes, Tally
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import CONFLICT, KEEP, NONE, STRONGHOLD, Phase, Type, Zone
from sim.l5r.kernel.zones import hand_of, is_known

_LONGEST_LIFE = 6


@compiled
def survey(kit: Kit, game: Game, notes: Notes) -> None:
    """Set the prices that all of a decision's options share."""
    brain = kit.brains[notes.brain]
    notes.seat = game.decision.seat
    notes.live = game.conflict.active != 0 and game.conflict.winner == NONE
    broken = max(count_bits(game.players[0].broken), count_bits(game.players[1].broken))
    notes.lateness = min(1.0, broken / max(1, kit.provinces_to_break))
    notes.persist = min(1.0, brain.body.persist / (1 + brain.body.late * notes.lateness))
    notes.glory = brain.ready.glory
    for seat in range(2):
        notes.scarcity[seat] = 1 / (1 + brain.price.crowd * count_bits(hand_of(game, seat)))
        attack = brain.ready.attack * (brain.ready.exposed if is_open(kit, game, 1 - seat) else 1.0)
        defend = brain.ready.defend * (brain.ready.exposed if is_open(kit, game, seat) else 1.0)
        mine, theirs = types_left(game, seat), types_left(game, 1 - seat)
        for type_ in range(2):
            uses = attack * (mine >> type_ & 1) + defend * (theirs >> type_ & 1)
            notes.uses[2 * seat + type_] = uses


@compiled
def is_open(kit: Kit, game: Game, seat: int) -> bool:
    """Whether a seat's stronghold can be attacked."""
    return count_bits(game.players[seat].broken) >= kit.provinces_to_break


@compiled
def types_left(game: Game, seat: int) -> int:
    """The types of conflict that a seat may yet declare in this conflict phase."""
    player = game.players[seat]
    if game.phase != Phase.CONFLICT or not player.opportunities:
        return 0
    return 3 & ~player.declared


@compiled
def side(notes: Notes, seat: int) -> float:
    return 1.0 if seat == notes.seat else -1.0


@compiled
def chance(lead: float, doubt: float) -> float:
    """An S-curve from 0 to 1. It needs no `exp`, whose last digit differs between machines."""
    return 0.5 + 0.5 * lead / (doubt + abs(lead))


@compiled
def honor_gain(kit: Kit, game: Game, notes: Notes, seat: int, change: int) -> float:
    """What a change in a seat's honor is worth to that seat."""
    brain, honor = kit.brains[notes.brain], min(game.players[seat].honor, MOST_HONOR)
    gain = brain.honor[max(0, min(honor + change, MOST_HONOR))] - brain.honor[honor]
    return gain if seat == notes.seat else gain * brain.price.rival_honor


@compiled
def hold_price(kit: Kit, game: Game, notes: Notes, card: int) -> float:
    """The worth of a card in its owner's hand."""
    brain = kit.brains[notes.brain]
    appeal = brain.cards[card].appeal if is_known(game, notes.seat, card) else 1.0
    return notes.scarcity[card >> 7] * (brain.price.card + brain.price.keep * appeal)


@compiled
def draw_gain(kit: Kit, game: Game, notes: Notes, seat: int, count: int) -> float:
    gain = count * kit.brains[notes.brain].price.draw * notes.scarcity[seat]
    if count > game.piles[2 * seat + CONFLICT].n_deck:
        gain += honor_gain(kit, game, notes, seat, -kit.reshuffle_honor)
    return gain


@compiled
def skill_power(brain: Brain, military: int, political: int) -> float:
    return brain.body.high * max(military, political) + brain.body.low * min(military, political)


@compiled
def card_power(kit: Kit, brain: Brain, card: int) -> float:
    """What a character would give in each round."""
    entry, profile = kit.cards[card], brain.cards[card]
    power = brain.body.base + skill_power(brain, entry.military, entry.political)
    return max(0.0, power + brain.body.glory * entry.glory + profile.ability + profile.nature)


@compiled
def power_of(brain: Brain, game: Game, slot: int) -> float:
    piece = game.pieces[slot]
    profile = brain.cards[piece.card]
    power = brain.body.base + skill_power(brain, piece.military, piece.political)
    return max(0.0, power + brain.body.glory * piece.glory + profile.ability + profile.nature)


@compiled
def rounds_left(game: Game, notes: Notes, fate: int) -> float:
    """The conflict phases, after any under way, of a character with this fate. Later is less."""
    rounds, share = 0.0 if game.phase == Phase.CONFLICT else 1.0, 1.0
    for _ in range(min(fate, _LONGEST_LIFE)):
        share *= notes.persist
        rounds += share
    return rounds


@compiled
def ready_worth(
    brain: Brain, notes: Notes, seat: int, military: int, political: int, glory: int
) -> float:
    """Of having such a character ready at home, for the rest of this conflict phase."""
    use = max(military * notes.uses[2 * seat], political * notes.uses[2 * seat + 1])
    return use + (brain.ready.base if use else 0.0) + notes.glory * glory


@compiled
def readiness(brain: Brain, game: Game, notes: Notes, slot: int) -> float:
    piece = game.pieces[slot]
    if game.phase != Phase.CONFLICT:
        return power_of(brain, game, slot) if game.phase < Phase.CONFLICT else 0.0
    return ready_worth(brain, notes, piece.seat, piece.military, piece.political, piece.glory)


@compiled
def total_skill(game: Game, slots: int, type_: int) -> int:
    total = 0
    while slots:
        piece = game.pieces[lowest_bit(slots)]
        total += piece.political if type_ else piece.military
        slots &= slots - 1
    return total


@compiled
def province_worth(kit: Kit, game: Game, notes: Notes, seat: int, place: int) -> float:
    stake, broken = kit.brains[notes.brain].stake, count_bits(game.players[seat].broken)
    worth = stake.stronghold if place == KEEP else stake.province + stake.growth * broken
    if place != KEEP and is_open(kit, game, seat):
        worth = 0.0
    return worth * stake.own if seat == notes.seat else worth


@compiled
def seeming_strength(
    kit: Kit, game: Game, notes: Notes, seat: int, place: int, type_: int
) -> float:
    """A province's strength in a type of conflict, with a guess for one that is facedown."""
    brain, province = kit.brains[notes.brain], game.players[seat].provinces[place]
    strength = brain.plan.strength
    if is_known(game, notes.seat, province.card):
        strength = kit.cards[province.card].strength + brain.cards[province.card].walls[type_]
    if place == KEEP:
        return strength + kit.cards[seat << 7 | STRONGHOLD].strength
    if province.holds != NONE and game.zone[province.holds] == Zone.FACEUP:
        strength += kit.cards[province.holds].strength
    return strength


@compiled
def row_worth(kit: Kit, game: Game, notes: Notes, card: int) -> float:
    """How much better a dynasty card is for its province than an unseen one."""
    brain = kit.brains[notes.brain]
    if not is_known(game, notes.seat, card):
        return 0.0
    entry = kit.cards[card]
    if entry.type == Type.HOLDING:
        worth = brain.cards[card].ability + brain.price.holding * entry.strength
        return worth - brain.buy.clear_holding
    return card_power(kit, brain, card) - brain.buy.clear_cost * entry.cost - brain.buy.clear


@compiled
def _crossing(brain: Brain, notes: Notes, gap: float, swing: float) -> float:
    """The share of a stake that a swing wins. A lead is not added to, since it can wait."""
    if gap <= 0:
        return -1.0 if swing < gap else 0.0
    stick = notes.stakes.stick
    if swing >= gap:
        return stick + (1 - stick) * (swing - gap) / (swing - gap + brain.stake.overshoot)
    if swing > 0 and notes.stakes.reach >= gap:
        return stick * min(1.0, brain.stake.partial) * swing / gap
    return 0.0


@compiled
def score(brain: Brain, notes: Notes, tally: Tally) -> float:
    """A tally as one number."""
    if not notes.live or (not tally.swing and not tally.wall):
        return tally.value
    stakes = notes.stakes
    value = tally.value + brain.stake.point * tally.swing
    value += stakes.win * _crossing(brain, notes, stakes.win_gap, tally.swing)
    swing = tally.swing + tally.wall
    return value + stakes.province * _crossing(brain, notes, stakes.province_gap, swing)
